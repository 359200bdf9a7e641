//! The fixed-window method: a table of the base's multiples below 2^w, and one addition from it
//! for each w bits. A base takes 2^w + b/w additions and b doublings.

use super::{Tally, Term};
use crate::execute::Phase;
use crate::point::{Affine, Jacobian, Projective, Weierstrass};

/// 0, P, 2P, … (2^window − 1)·P.
pub fn multiples<C: Weierstrass>(tally: &mut Tally, base: &Affine<C>, window: u32) -> Vec<Jacobian<C>> {
    let mut table = vec![Jacobian::IDENTITY; 1 << window];
    for multiple in 1..table.len() {
        table[multiple] = tally.add_affine(&table[multiple - 1], base);
    }
    table
}

pub fn multiply<C: Weierstrass>(tally: &mut Tally, term: &Term<C>, window: u32) -> Jacobian<C> {
    let table = multiples(tally, &term.base, window);
    tally.lap(Phase::Recode);
    let mut product = Jacobian::IDENTITY;
    for place in (0..term.bits().div_ceil(window)).rev() {
        product = tally.shift(&product, window);
        product = tally.add(&product, &table[term.digit(place * window, window)]);
    }
    tally.lap(Phase::Accumulate);
    product
}
