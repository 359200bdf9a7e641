//! Sums buckets by their weights, at two additions a bucket.
//!
//! A running sum is serial, so it cannot share inversions. Instead, Σ i·Bᵢ is Σ 2^j·Sⱼ, where Sⱼ
//! sums the buckets whose index has bit j. [Halving](crate::kernel::Adder::halve) finds all Sⱼ, and
//! Horner's rule does the rest.

use super::accumulate::{Buckets, Summer, Sums};
use crate::execute::Phase;
use crate::kernel::{self, Term};
use crate::point::{Affine, Jacobian, RunningSum, Weierstrass};
use crate::support::piles::Piles;

/// The weights of a task's buckets, which lie in runs of equal length.
pub struct Weights<'a> {
    /// The place in its set of each run's first bucket.
    pub firsts: &'a [u32],
    /// A power of two.
    pub run_buckets: usize,
    /// The weight of each bucket of a set, unless they rise evenly from 1.
    pub listed: Option<&'a [u32]>,
    /// Weights differ by multiples of 2^`step_bits`.
    pub step_bits: u32,
}

impl Weights<'_> {
    fn of(&self, bucket: usize) -> u32 {
        let place =
            self.firsts[bucket >> self.run_buckets.ilog2()] + (bucket & (self.run_buckets - 1)) as u32;
        self.listed.map_or((place << self.step_bits) + 1, |weights| weights[place as usize])
    }

    fn first_of(&self, run: usize) -> u32 {
        self.of(run * self.run_buckets)
    }
}

/// Whether runs of `length` buckets, of which a `share` is occupied, are halved as they stand. Halving
/// pays for empty buckets too.
pub fn is_dense(length: usize, share: f64) -> bool {
    length <= 16 || share >= 0.55
}

/// Into how many stretches each of `stretches` is dealt out, so that they nearly fill the lanes.
pub fn interleaving(stretches: usize, length: usize, lanes: usize) -> usize {
    let fills_lanes = |ways: &usize| 8 * (stretches * ways).next_multiple_of(lanes) <= 9 * stretches * ways;
    [1, 2, 4].into_iter().find(fills_lanes).unwrap_or(lanes).min(length)
}

impl Summer<'_> {
    /// The weighted sum of each run.
    pub fn weighted_sums<C: Weierstrass>(
        &mut self,
        buckets: Buckets<C>,
        weights: &Weights<'_>,
    ) -> Vec<Jacobian<C>> {
        let (runs, length) = (weights.firsts.len(), weights.run_buckets);
        let sums = match buckets {
            Buckets::Few(sums) => return self.running_sums(&sums, weights),
            Buckets::Many(sums) => sums,
        };
        let occupied = sums.occupancy().filter(|&is_occupied| is_occupied).count();
        if weights.listed.is_none() && is_dense(length, occupied as f64 / (runs * length) as f64) {
            self.phase = Phase::Reduce;
            let (bit_sums, bits) = (self.bit_sums(sums, runs, length), length.ilog2() as usize);
            return self.horner(weights, bits, &|run, place| &bit_sums[run * (bits + 1) + place]);
        }
        let buckets = self.merge_halves(sums);
        self.phase = Phase::Reduce;
        let (sums, bits) = self.rows_and_columns(buckets, weights);
        let bit_sums = self.bit_sums(sums, 2 * runs, 1 << bits);
        // The rows' plain sum is not wanted.
        self.horner(weights, 2 * bits, &|run, place| {
            &bit_sums[2 * run * (bits + 1) + place + usize::from(place > bits)]
        })
    }

    fn running_sums<C: Weierstrass>(
        &mut self,
        sums: &[(usize, Jacobian<C>)],
        weights: &Weights<'_>,
    ) -> Vec<Jacobian<C>> {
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
        self.meter.lap(Phase::Reduce, additions);
        totals
    }

    /// Closes the gaps between weights, whatever their size, at the same two additions a bucket.
    ///
    /// A weight less its run's first has a low digit and a high one, and its bucket joins a column and
    /// a row by them. This returns each run's column sums, then its row sums, and the bits of a digit.
    fn rows_and_columns<C: Weierstrass>(
        &mut self,
        buckets: Piles<Affine<C>>,
        weights: &Weights<'_>,
    ) -> (Sums<C>, usize) {
        let occupied = buckets.iter().enumerate().filter_map(|(bucket, pile)| {
            let (run, term) = (bucket >> weights.run_buckets.ilog2(), Term::new(pile.first()?));
            Some((run, ((weights.of(bucket) - weights.first_of(run)) >> weights.step_bits) as usize, term))
        });
        let occupied: Vec<_> = occupied.collect();
        let greatest = occupied.iter().map(|&(_, offset, _)| offset).max().unwrap_or(0);
        let bits = (usize::BITS - greatest.leading_zeros()).div_ceil(2) as usize;
        let columns =
            occupied.iter().map(|&(run, offset, term)| (((2 * run) << bits) + offset % (1 << bits), term));
        // Row 0 has no weight, but column 0 counts toward the run's plain sum.
        let rows = occupied.iter().filter(|(_, offset, _)| offset >> bits > 0);
        let rows = rows.map(|&(run, offset, term)| (((2 * run + 1) << bits) + (offset >> bits), term));
        let terms = Piles::sort((2 * weights.firsts.len()) << bits, columns.chain(rows), Term::NONE);
        drop(occupied);
        (self.sum_piles(terms, false), bits)
    }

    /// For each stretch of `length` buckets, their sum and then each Sⱼ.
    ///
    /// Stretches too few to fill the lanes are dealt out by the low bits of the index. Halving those
    /// settles the high bits, and halving across them the low ones.
    fn bit_sums<C: Weierstrass>(&mut self, sums: Sums<C>, stretches: usize, length: usize) -> Vec<Affine<C>> {
        let ways = interleaving(stretches, length, self.adder.kernel.lanes());
        let (low, high) = (ways.ilog2() as usize, (length / ways).ilog2() as usize);
        let mut terms = Vec::with_capacity((stretches * length) << u32::from(sums.glv));
        for (stretch, way) in cells(stretches, ways) {
            (way..length).step_by(ways).for_each(|index| terms.extend(sums.terms(stretch * length + index)));
        }
        let (dealt, additions) = self.adder.halve(&terms, sums.glv, length / ways);
        self.meter.lap(Phase::Reduce, additions);
        if ways == 1 {
            return dealt;
        }
        drop(terms);
        drop(sums);

        let across = cells(stretches, high + 1).flat_map(|(stretch, place)| {
            (0..ways).map(move |way| (stretch * ways + way) * (high + 1) + place)
        });
        let terms: Vec<_> = across.map(|index| Term::new(&dealt[index])).collect();
        let (across, additions) = self.adder.halve(&terms, false, ways);
        self.meter.lap(Phase::Reduce, additions);
        drop(terms);
        drop(dealt);
        let sum = |(stretch, place): (usize, usize)| {
            let (high_place, low_place) = if place <= low { (0, place) } else { (place - low, 0) };
            across[(stretch * (high + 1) + high_place) * (low + 1) + low_place]
        };
        cells(stretches, low + high + 1).map(sum).collect()
    }

    /// For each run, its first weight times `sum(run, 0)`, plus 2^j steps times `sum(run, j + 1)` for each j
    /// below `bits`.
    fn horner<'a, C: Weierstrass>(
        &mut self,
        weights: &Weights<'_>,
        bits: usize,
        sum: &dyn Fn(usize, usize) -> &'a Affine<C>,
    ) -> Vec<Jacobian<C>> {
        let (runs, step_bits) = (0..weights.firsts.len(), weights.step_bits as usize);
        let top = runs
            .clone()
            .map(|run| weights.first_of(run).ilog2() as usize + 1)
            .fold(bits + step_bits, usize::max);
        let (mut terms, mut additions) = (Vec::with_capacity(runs.len() * 2 * top), 0);
        for run in runs {
            for bit in (0..top).rev() {
                let points = [
                    (step_bits..bits + step_bits).contains(&bit).then(|| sum(run, bit - step_bits + 1)),
                    (weights.first_of(run) >> bit & 1 == 1).then(|| sum(run, 0)),
                ];
                terms.extend(points.map(|point| point.map_or(Term::NONE, Term::new)));
                additions += 1 + points.iter().flatten().filter(|point| !point.is_identity()).count() as u64;
            }
        }
        let lines: Vec<_> = terms.chunks(2 * top).collect();
        let sums = kernel::horner(self.adder.kernel, &lines, &[1, 0].repeat(top));
        self.meter.lap(Phase::Reduce, additions.saturating_sub(2 * lines.len() as u64));
        sums
    }
}

/// Each (row, column), row by row.
fn cells(rows: usize, columns: usize) -> impl ExactSizeIterator<Item = (usize, usize)> {
    (0..rows * columns).map(move |index| (index / columns, index % columns))
}
