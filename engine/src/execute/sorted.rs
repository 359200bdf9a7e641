//! The sorted executor, which does most of the work: a counting sort by bucket, then batch-affine
//! sums on the kernel. A lookup table is the case of one bucket.
//!
//! A pass has two parallel phases. In the first, a thread recodes a slice of the scalars and sorts
//! its digits into bins of buckets. In the second, a thread takes some bins from every slice, sorts
//! them by bucket, and sums and reduces those buckets.

use core::ops::Range;
use std::sync::Mutex;

use super::accumulate::Summer;
use super::reduce::{Weights, weighted_sums};
use super::tasks::{Run, Slice, share_out};
use super::tiling::Tiling;
use super::{Call, Meter, Phase};
use crate::curve::Curve;
use crate::groups::Groups;
use crate::kernel::Term;
use crate::point::{Affine, Jacobian, Projective};
use crate::recode::{Digit, Grid, Recoder};
use crate::threads;

struct Sorted<'a, 'call, C: Curve> {
    call: &'a Call<'call, C>,
    recoder: Recoder<'a>,
    tiling: Tiling,
    bins_per_set: u32,
    /// A digit's key without this many low bits is its bin.
    key_bits: u32,
}

/// Gives `put` the sum of each job in turn.
pub fn run<C: Curve>(
    call: &Call<'_, C>,
    grid: Grid,
    tiling: &Tiling,
    put: &mut dyn FnMut(Jacobian<C::Coordinate>),
) {
    let mut meter = Meter::start(call.profile);
    let recoder = Recoder::new(call.layout, grid, call.bucket_set);
    meter.lap(Phase::Recode, 0);
    let tiling = Tiling { bin_bits: tiling.bin_bits.min(recoder.bucket_bits()), ..*tiling };
    let (bins_per_set, key_bits) =
        (1 << (recoder.bucket_bits() - tiling.bin_bits), tiling.bin_bits + u32::from(grid.glv));
    let sorted = Sorted { call, recoder, tiling, bins_per_set, key_bits };

    for first in (0..call.jobs).step_by(tiling.jobs) {
        let jobs = first..call.jobs.min(first + tiling.jobs);
        let totals = Mutex::new(vec![Jacobian::IDENTITY; jobs.len() * grid.sets as usize]);
        let longest = jobs.clone().map(|job| (call.job)(job).scalars.len()).max().unwrap_or(0);
        for start in (0..longest).step_by(tiling.scalars) {
            sorted.pass(jobs.clone(), start..start + tiling.scalars, &totals);
        }
        let mut meter = Meter::start(call.profile);
        for sets in threads::lock(&totals).chunks(grid.sets as usize) {
            put(sets.iter().rfold(Jacobian::IDENTITY, |total, sum| total.shifted(grid.window).plus(sum)));
            let shifts = sets.iter().rposition(|sum| !sum.is_identity()).unwrap_or(0);
            meter.lap(Phase::Reduce, shifts as u64 * u64::from(grid.window + 1));
        }
    }
}

impl<'call, C: Curve> Sorted<'_, 'call, C> {
    /// Adds what the `tile` of each job's scalars contributes to the sum of each of its sets.
    fn pass(&self, jobs: Range<usize>, tile: Range<usize>, totals: &Mutex<Vec<Jacobian<C::Coordinate>>>) {
        let (workers, length) = (self.tiling.workers, self.tiling.slice);
        let mut slices = Vec::with_capacity(jobs.len() * tile.len().div_ceil(length));
        for job in jobs.clone() {
            let end = tile.end.min((self.call.job)(job).scalars.len());
            slices.extend((tile.start..end).step_by(length).map(|start| Slice {
                job,
                scalars: start..end.min(start + length),
                digits: Groups { items: Vec::new(), bounds: Vec::new() },
            }));
        }
        threads::for_each(workers, slices.iter_mut(), |slice| self.recode(slice));

        let tasks = share_out(&slices, &self.tiling, self.bins_per_set);
        threads::for_each(workers, tasks.iter(), |runs| {
            let sums = self.sum_runs(&slices, runs);
            let mut totals = threads::lock(totals);
            for (run, sum) in runs.iter().zip(&sums) {
                let (job, set) =
                    (slices[run.slices.start as usize].job - jobs.start, run.bins.start / self.bins_per_set);
                let total = &mut totals[job * self.recoder.grid.sets as usize + set as usize];
                *total = total.plus(sum);
            }
        });
    }

    fn recode(&self, slice: &mut Slice) {
        let mut meter = Meter::start(self.call.profile);
        let job = (self.call.job)(slice.job);
        let mut scalars = slice.scalars.clone().map(|index| job.scalars.get(index));
        let digits = self.recoder.recode(job.first_base + slice.scalars.start, &mut scalars);
        meter.lap(Phase::Recode, 0);
        let (bins, key_bits) = ((self.recoder.grid.sets * self.bins_per_set) as usize, self.key_bits);
        slice.digits = Groups::sort(
            bins,
            digits.iter().map(|&digit| ((digit.key >> key_bits) as usize, digit)),
            Digit::default(),
        );
        meter.lap(Phase::Sort, 0);
    }

    /// One task: the sum of each run's buckets by their weights.
    fn sum_runs(&self, slices: &[Slice], runs: &[Run]) -> Vec<Jacobian<C::Coordinate>> {
        let meter = Meter::start(self.call.profile);
        let mut summer =
            Summer { kernel: self.call.kernel, tiling: &self.tiling, meter, phase: Phase::Accumulate };
        let run_bins = runs.iter().map(|run| run.bins.len()).max().unwrap_or(1).next_power_of_two();
        let terms = self.sort(slices, runs, run_bins << self.key_bits);
        summer.meter.lap(Phase::Sort, 0);

        let firsts: Vec<u32> =
            runs.iter().map(|run| (run.bins.start % self.bins_per_set) << self.tiling.bin_bits).collect();
        let weights = Weights {
            firsts: &firsts,
            run_buckets: run_bins << self.tiling.bin_bits,
            listed: self.recoder.weights(),
        };
        let buckets = summer.fill_buckets(terms, self.recoder.grid.glv, runs.len());
        let sums = weighted_sums(&mut summer, buckets, &weights);
        summer.meter.finish_task();
        sums
    }

    /// The terms of `runs` by key, with `run_keys` groups for each run.
    fn sort(&self, slices: &[Slice], runs: &[Run], run_keys: usize) -> Groups<Term<'call, C::Coordinate>> {
        let keyed = runs.iter().enumerate().flat_map(|(place, run)| {
            let shift = (place * run_keys).wrapping_sub((run.bins.start as usize) << self.key_bits);
            slices[run.slices.start as usize..run.slices.end as usize].iter().flat_map(move |slice| {
                let job = (self.call.job)(slice.job);
                let origin = self.recoder.origin(job.first_base + slice.scalars.start);
                let entries: &[Affine<C::Coordinate>] = &bytemuck::cast_slice(job.entries)[origin..];
                slice.digits.span(run.bins.start as usize..run.bins.end as usize).iter().map(move |digit| {
                    let term = Term::new(&entries[digit.entry() as usize]).negated_if(digit.is_negative());
                    (shift.wrapping_add(digit.key as usize), term)
                })
            })
        });
        Groups::sort(runs.len() * run_keys, keyed, Term::NONE)
    }
}
