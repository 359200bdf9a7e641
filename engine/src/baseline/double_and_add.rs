//! Double-and-add from the lowest bit up: Algorithm 1 of Srazali's thesis, its "trivial MSM".
//!
//! It takes as many additions as the naive sum. They cost more, since it is the base that doubles,
//! and so it does not stay affine.

use super::{Tally, Term};
use crate::point::{Jacobian, Projective, Weierstrass};

pub fn multiply<C: Weierstrass>(tally: &mut Tally, term: &Term<C>) -> Jacobian<C> {
    let (mut product, mut power) = (Jacobian::IDENTITY, Jacobian::from(term.base));
    for position in 0..term.bits() {
        if position > 0 {
            power = tally.shift(&power, 1);
        }
        if term.digit(position, 1) == 1 {
            product = tally.add(&product, &power);
        }
    }
    product
}
