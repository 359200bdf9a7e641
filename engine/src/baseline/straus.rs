//! Straus's method: the fixed-window method on all bases at once, so that they share their
//! doublings. It takes n·(2^w + b/w) additions and b doublings.

use super::fixed_window::multiples;
use super::tally::normalize;
use super::term::longest;
use super::{Tally, Term};
use crate::execute::Phase;
use crate::point::{Jacobian, Projective, Weierstrass};

pub fn sum<C: Weierstrass>(tally: &mut Tally, terms: &[Term<C>], window: u32) -> Jacobian<C> {
    let tables: Vec<_> = terms.iter().flat_map(|term| multiples(tally, &term.base, window)).collect();
    let tables = normalize(&tables);
    tally.lap(Phase::Recode);

    let mut total = Jacobian::IDENTITY;
    for place in (0..longest(terms).div_ceil(window)).rev() {
        total = tally.shift(&total, window);
        for (term, table) in terms.iter().zip(tables.chunks(1 << window)) {
            total = tally.add_affine(&total, &table[term.digit(place * window, window)]);
        }
    }
    total
}
