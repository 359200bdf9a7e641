//! Shamir's trick: all scalars share their doublings, and one bit of each of g scalars picks one
//! of the 2^g subset sums of their bases. It takes (n/g)·(2^g + b) additions and b doublings.
//!
//! The trick proper has g = 2. With g = n it is what Grigaitis calls Straus's method.

use super::tally::normalize;
use super::term::longest;
use super::{Tally, Term};
use crate::execute::Phase;
use crate::point::{Jacobian, Projective, Weierstrass};

pub fn sum<C: Weierstrass>(tally: &mut Tally, terms: &[Term<C>], group_size: usize) -> Jacobian<C> {
    let mut subset_sums = Vec::new();
    for group in terms.chunks(group_size) {
        let start = subset_sums.len();
        subset_sums.push(Jacobian::IDENTITY);
        for term in group {
            for without in start..subset_sums.len() {
                subset_sums.push(tally.add_affine(&subset_sums[without], &term.base));
            }
        }
    }
    let subset_sums = normalize(&subset_sums);
    tally.lap(Phase::Recode);

    let mut total = Jacobian::IDENTITY;
    for position in (0..longest(terms)).rev() {
        total = tally.shift(&total, 1);
        for (group, sums) in terms.chunks(group_size).zip(subset_sums.chunks(1 << group_size)) {
            let subset = group.iter().rev().fold(0, |subset, term| subset << 1 | term.digit(position, 1));
            total = tally.add_affine(&total, &sums[subset]);
        }
    }
    total
}
