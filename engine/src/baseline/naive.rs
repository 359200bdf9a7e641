//! The naive sum: multiply each base by its scalar, and add the products.
//!
//! With the binary method from the highest bit down, n scalars of b bits take 1.5·nb additions.

use super::{Tally, Term};
use crate::point::{Jacobian, Projective, Weierstrass};

/// Adds up the products that `multiply` gives.
pub fn sum<C: Weierstrass>(
    tally: &mut Tally,
    terms: &[Term<C>],
    multiply: impl Fn(&mut Tally, &Term<C>) -> Jacobian<C>,
) -> Jacobian<C> {
    terms.iter().fold(Jacobian::IDENTITY, |total, term| {
        let product = multiply(tally, term);
        tally.add(&total, &product)
    })
}

pub fn multiply<C: Weierstrass>(tally: &mut Tally, term: &Term<C>) -> Jacobian<C> {
    (0..term.bits()).rev().fold(Jacobian::IDENTITY, |product, position| {
        let doubled = tally.shift(&product, 1);
        if term.digit(position, 1) == 1 { tally.add_affine(&doubled, &term.base) } else { doubled }
    })
}
