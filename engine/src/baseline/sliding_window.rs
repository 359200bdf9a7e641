//! The sliding-window method: each window starts and ends on a set bit, so the table needs only
//! odd multiples. A base takes 2^(w − 1) + b/(w + 1) additions and b doublings.

use super::{Tally, Term};
use crate::execute::Phase;
use crate::point::{Jacobian, Projective, Weierstrass};

pub fn multiply<C: Weierstrass>(tally: &mut Tally, term: &Term<C>, window: u32) -> Jacobian<C> {
    let mut odd_multiples = vec![Jacobian::from(term.base); 1 << (window - 1)];
    let twice = tally.shift(&odd_multiples[0], 1);
    for index in 1..odd_multiples.len() {
        odd_multiples[index] = tally.add(&odd_multiples[index - 1], &twice);
    }
    tally.lap(Phase::Recode);

    let (mut product, mut unread) = (Jacobian::IDENTITY, term.bits());
    while unread > 0 {
        if term.digit(unread - 1, 1) == 0 {
            (product, unread) = (tally.shift(&product, 1), unread - 1);
            continue;
        }
        let widest = window.min(unread);
        let width = widest - term.digit(unread - widest, widest).trailing_zeros();
        unread -= width;
        product = tally.shift(&product, width);
        product = tally.add(&product, &odd_multiples[term.digit(unread, width) / 2]);
    }
    tally.lap(Phase::Accumulate);
    product
}
