//! Pippenger's bucket method, with the three refinements that Srazali's thesis compares.
//!
//! Each place of w bits sorts the bases into buckets by their digits, and sums the buckets by their
//! weights. It takes (b/w)·(n + 2^w) additions and b doublings.

use core::fmt;

use super::term::longest;
use super::{Tally, Term};
use crate::execute::Phase;
use crate::point::{Jacobian, Projective, RunningSum, Weierstrass, Xyzz};
use crate::support::threads;

/// What is added to the plain bucket method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refinements {
    /// Signed digits, which halve the buckets.
    pub signed: bool,
    /// The gap-aware reduction, which spends nothing on empty buckets.
    pub gaps: bool,
    /// Each place is a task for the caller's pool.
    pub parallel: bool,
}

impl Refinements {
    /// Every mix, from none to all three.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|mix| Self { signed: mix & 1 != 0, gaps: mix & 2 != 0, parallel: mix & 4 != 0 })
    }

    pub(super) fn buckets(self, window: u32) -> usize {
        if self.signed { 1 << (window - 1) } else { (1 << window) - 1 }
    }
}

impl fmt::Display for Refinements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [(self.signed, "+signed"), (self.gaps, "+gaps"), (self.parallel, "+parallel")];
        names.into_iter().filter(|&(on, _)| on).try_for_each(|(_, name)| f.write_str(name))
    }
}

pub fn sum<C: Weierstrass>(
    tally: &mut Tally,
    terms: &[Term<C>],
    window: u32,
    refinements: Refinements,
) -> Jacobian<C> {
    // The last carry of signed digits takes one more bit.
    let places = (longest(terms) + u32::from(refinements.signed)).div_ceil(window);
    let (mut sums, profile) = (vec![Xyzz::IDENTITY; places as usize], tally.profile);
    threads::for_each(
        threads::available(refinements.parallel),
        sums.iter_mut().zip(0..places),
        |(sum, place)| {
            let tally = &mut Tally::start(profile);
            let buckets = fill(tally, terms, place * window, window, refinements);
            tally.lap(Phase::Accumulate);
            *sum = if refinements.gaps { reduce_by_gaps(tally, &buckets) } else { reduce(tally, &buckets) };
            tally.lap(Phase::Reduce);
        },
    );

    // The tasks have booked their own time.
    *tally = Tally::start(profile);
    let total = sums.iter().rev().fold(Jacobian::IDENTITY, |total, sum| {
        let shifted = tally.shift(&total, window);
        tally.add(&shifted, &sum.to_jacobian())
    });
    tally.lap(Phase::Reduce);
    total
}

/// The buckets of the digits at `position`, from weight 1 up.
fn fill<C: Weierstrass>(
    tally: &mut Tally,
    terms: &[Term<C>],
    position: u32,
    window: u32,
    refinements: Refinements,
) -> Vec<Xyzz<C>> {
    let mut buckets = vec![Xyzz::IDENTITY; refinements.buckets(window)];
    for term in terms {
        let mut digit = term.digit(position, window) as isize;
        if refinements.signed {
            // Booth's rule: a place's top bit moves to the place above as a carry.
            let carry = if position == 0 { 0 } else { term.digit(position - 1, 1) as isize };
            digit += carry - (digit >> (window - 1) << window);
        }
        if digit != 0 && !term.base.is_identity() {
            let bucket = &mut buckets[digit.unsigned_abs() - 1];
            tally.additions += u64::from(!bucket.is_identity());
            *bucket = bucket.plus_affine(&if digit < 0 { term.base.negate_where(1) } else { term.base });
        }
    }
    buckets
}

/// Adds the running sum to the total once for every weight, whether or not its bucket is empty.
fn reduce<C: Weierstrass>(tally: &mut Tally, buckets: &[Xyzz<C>]) -> Xyzz<C> {
    let (mut running, mut total) = (Xyzz::IDENTITY, Xyzz::IDENTITY);
    for bucket in buckets.iter().rev() {
        running = tally.add(&running, bucket);
        total = tally.add(&total, &running);
    }
    total
}

fn reduce_by_gaps<C: Weierstrass>(tally: &mut Tally, buckets: &[Xyzz<C>]) -> Xyzz<C> {
    let mut running = RunningSum::new();
    for (index, bucket) in buckets.iter().enumerate().rev() {
        running.push(index as u32 + 1, bucket);
    }
    let (total, additions) = running.finish();
    tally.additions += additions;
    total
}
