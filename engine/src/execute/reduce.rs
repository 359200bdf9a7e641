//! Sums buckets by their weights, at two additions a bucket.
//!
//! A running sum is serial, so it cannot share inversions. Instead, Σ i·Bᵢ is Σ 2^j·Sⱼ, where Sⱼ
//! sums the buckets whose index has bit j, and *halving* finds all Sⱼ in log m rounds: add the upper
//! half of the buckets onto the lower half, and go on with both halves, the upper one being what
//! sums to the top bit's S.

use super::Phase;
use super::accumulate::{Buckets, Summer};
use crate::curve::Coordinate;
use crate::groups::Groups;
use crate::kernel::Term;
use crate::point::{Affine, Jacobian, RunningSum};

/// The weights of a task's buckets, which lie in runs of equal length.
pub struct Weights<'a> {
    /// The place in its set of each run's first bucket.
    pub firsts: &'a [u32],
    /// A power of two.
    pub run_buckets: usize,
    /// The weight of each bucket of a set, unless that is its place plus one.
    pub listed: Option<&'a [u32]>,
}

impl Weights<'_> {
    fn of(&self, bucket: usize) -> u32 {
        let place = self.firsts[bucket / self.run_buckets] + (bucket % self.run_buckets) as u32;
        self.listed.map_or(place + 1, |weights| weights[place as usize])
    }

    fn first_of(&self, run: usize) -> u32 {
        self.of(run * self.run_buckets)
    }
}

/// The weighted sum of each run.
pub fn weighted_sums<F: Coordinate>(
    summer: &mut Summer<'_>,
    buckets: Buckets<F>,
    weights: &Weights<'_>,
) -> Vec<Jacobian<F>> {
    summer.phase = Phase::Reduce;
    match buckets {
        Buckets::Few(sums) => running_sums(summer, &sums, weights),
        Buckets::Dense(mut buckets) if weights.listed.is_none() => {
            let length = weights.run_buckets;
            halve(summer, &mut buckets, length);
            horner(summer, weights, length.ilog2(), |run, bit| {
                &buckets[run * length + bit.map_or(0, |bit| 1 << bit)]
            })
        }
        Buckets::Dense(buckets) => {
            let (mut lines, bits) = rows_and_columns(summer, buckets, weights);
            halve(summer, &mut lines, 1 << bits);
            horner(summer, weights, 2 * bits, |run, bit| {
                &lines[((2 * run) << bits)
                    + bit.map_or(0, |bit| (((bit / bits) << bits) + (1 << (bit % bits))) as usize)]
            })
        }
    }
}

fn running_sums<F: Coordinate>(
    summer: &mut Summer<'_>,
    sums: &[(usize, Jacobian<F>)],
    weights: &Weights<'_>,
) -> Vec<Jacobian<F>> {
    let (mut sums, mut additions) = (sums.iter().rev().peekable(), 0);
    let totals = (0..weights.firsts.len()).rev().map(|run| {
        let mut running = RunningSum::new();
        while let Some((bucket, sum)) = sums.next_if(|(bucket, _)| *bucket >= run * weights.run_buckets) {
            running.push(weights.of(*bucket), sum);
        }
        let (total, count) = running.finish();
        additions += count;
        total
    });
    let mut totals: Vec<_> = totals.collect();
    totals.reverse();
    summer.meter.lap(Phase::Reduce, additions);
    totals
}

/// Closes the gaps between listed weights, whatever their size, at the same two additions a bucket.
///
/// A weight less its run's first has a low digit and a high one, and its bucket joins a column and
/// a row by them. This returns each run's column sums, then its row sums, and the bits of a digit.
fn rows_and_columns<F: Coordinate>(
    summer: &mut Summer<'_>,
    buckets: Vec<Affine<F>>,
    weights: &Weights<'_>,
) -> (Vec<Affine<F>>, u32) {
    let occupied = buckets.iter().enumerate().filter(|(_, sum)| !sum.is_identity()).map(|(bucket, sum)| {
        let run = bucket / weights.run_buckets;
        (run, (weights.of(bucket) - weights.first_of(run)) as usize, Term::new(sum))
    });
    let greatest = occupied.clone().map(|(_, offset, _)| offset).max().unwrap_or(0);
    let bits = (usize::BITS - greatest.leading_zeros()).div_ceil(2);
    let keyed = occupied.flat_map(|(run, offset, term)| {
        let (column, row) = (offset % (1 << bits), offset >> bits);
        // Row 0 has no weight, but column 0 counts toward the run's plain sum.
        [(((2 * run) << bits) + column, term), (((2 * run + 1) << bits) + row, term)]
            .into_iter()
            .take(1 + usize::from(row > 0))
    });
    (summer.sum_groups(Groups::sort((2 * weights.firsts.len()) << bits, keyed, Term::NONE)), bits)
}

/// In each stretch of `length` points, leaves their sum at index 0, and at index 2^j the sum of
/// those whose index has bit j. An identity costs no addition.
fn halve<F: Coordinate>(summer: &mut Summer<'_>, points: &mut [Affine<F>], length: usize) {
    let mut additions = Vec::with_capacity(points.len() / 2);
    for half in (0..length.ilog2()).rev().map(|bit| 1 << bit) {
        additions.clear();
        for stretch in (0..points.len()).step_by(length) {
            let upper_halves = core::iter::successors(Some(2 * half), |start| Some(2 * start))
                .take_while(|&start| start < length);
            for start in upper_halves.chain([0]) {
                for low in stretch + start..stretch + start + half {
                    match (points[low].is_identity(), points[low + half].is_identity()) {
                        (_, true) => {}
                        (true, false) => points[low] = points[low + half],
                        (false, false) => additions.push(low as u32),
                    }
                }
            }
        }
        let pairs = additions.iter().map(|&low| [low as usize, low as usize, low as usize + half]);
        summer.kernel.add_pairs(points, pairs, summer.tiling.width());
        summer.meter.lap(Phase::Reduce, additions.len() as u64);
    }
}

/// For each run, its first weight times `sum(run, None)`, plus 2^j times `sum(run, Some(j))` for
/// each j below `bits`.
fn horner<'a, F: Coordinate>(
    summer: &mut Summer<'_>,
    weights: &Weights<'_>,
    bits: u32,
    sum: impl Fn(usize, Option<u32>) -> &'a Affine<F>,
) -> Vec<Jacobian<F>> {
    let runs = 0..weights.firsts.len();
    let top = runs.clone().map(|run| weights.first_of(run).ilog2() + 1).fold(bits, u32::max);
    let (mut terms, mut additions) = (Vec::with_capacity(runs.len() * 2 * top as usize), 0);
    for run in runs {
        let first = weights.first_of(run);
        for bit in (0..top).rev() {
            let points =
                [(bit < bits).then(|| sum(run, Some(bit))), (first >> bit & 1 == 1).then(|| sum(run, None))];
            terms.extend(points.map(|point| point.map_or(Term::NONE, Term::new)));
            additions += 1 + points.iter().flatten().filter(|point| !point.is_identity()).count() as u64;
        }
    }
    let lines: Vec<_> = terms.chunks(2 * top as usize).collect();
    let sums = summer.kernel.horner(&lines, &[1, 0].repeat(top as usize));
    summer.meter.lap(Phase::Reduce, additions.saturating_sub(2 * lines.len() as u64));
    sums
}
