//! The expected work of the sorted executor, found by following its steps on averages.

use fixbase_arith::Kernel;

use super::Tiling;
use super::accumulate::{is_few, segment_length};
use super::reduce::{interleaving, is_dense};
use crate::cost::{Count, DOUBLING, FULL_ADDITION, MIXED_ADDITION, Work, Workload, occupied};
use crate::layout::Layout;
use crate::recode::lfg::{BucketSet, top_digit};
use crate::recode::{Grid, Recoding};

/// An addition of a halving, which reads no entry, as a share of one in a line.
const HALVING: f64 = 0.95;
/// An LFG digit, which is looked up, or one of cosets, as a multiple of a signed one.
const HARD_DIGIT: f64 = 1.3;

pub fn estimate(layout: &Layout, grid: &Grid, workload: &Workload, tiling: &Tiling, kernel: Kernel) -> Work {
    let mut work = Work::default();
    let (jobs, tiles) = (workload.jobs as f64, tiling.tiles as f64);
    work[Count::Scalars] = jobs * (workload.nonzero() / 2.0 + workload.conversions(grid));
    work[Count::Slots] = jobs * (workload.places / 8.0 + f64::from(grid.sets));
    if grid.recoding == Recoding::Lfg {
        work[Count::Slots] += f64::from(1 << grid.window);
    }
    for class in workload.set_classes(grid, Some(layout)) {
        let (mut terms, mut buckets, sets) = (class.digits / tiles, class.buckets, jobs * class.sets);
        work[Count::SortedDigits] += sets
            * class.digits
            * if matches!(grid.recoding, Recoding::Lfg | Recoding::Cosets) { HARD_DIGIT } else { 1.0 };
        match grid.recoding {
            Recoding::Lfg => buckets = buckets.min(BucketSet::estimated_size(grid.window, top_digit(grid))),
            Recoding::Pairs => terms *= unpaired_share(layout, terms),
            _ => {}
        }
        work.add_misses(layout, sets * tiles * terms);
        if grid.glv && !workload.is_wide() {
            // Each bucket is still merged with its empty half.
            work[Count::Lines] += sets * occupied(buckets, terms) / 2.0;
        }

        // Below 1 where a task takes several sets.
        let pass_sets = tiling.jobs as f64 * class.sets;
        let for_limits = (buckets / tiling.task_buckets as f64).max(terms / tiling.task_digits() as f64);
        let tasks_per_set = (for_limits * pass_sets).ceil().max(tiling.workers as f64) / pass_sets;
        let (runs, buckets) = ((1.0 / tasks_per_set).max(1.0), (buckets / tasks_per_set).max(1.0));
        let mut task = Task { work: Work::default(), kernel, tiling, grid, runs, buckets };
        let (terms, tasks) = (terms / tasks_per_set, sets * tasks_per_set);
        if tiling.keeps_buckets {
            let kept = occupied(buckets, terms * tiles / 2.0) * (1.0 - 1.0 / tiles);
            task.accumulate(terms + kept);
            task.work[Count::Lines] += buckets;
            work.add(&core::mem::take(&mut task.work), tasks * tiles);
            task.reduce(terms * tiles);
            work.add(&task.work, tasks);
        } else {
            if task.accumulate(terms) {
                task.reduce(terms);
            }
            work.add(&task.work, tasks * tiles);
        }

        let shifts = jobs * (class.sets - class.lowest);
        work.additions += shifts * f64::from(grid.window + 1);
        work[Count::ScalarProducts] += shifts * (f64::from(grid.window) * DOUBLING + FULL_ADDITION);
    }
    work
}

/// The terms that are left of each digit once those of a chunk and a bucket have paired up. Of k
/// such digits ⌈k/2⌉ are left, and k is about a Poisson variable.
fn unpaired_share(layout: &Layout, digits: f64) -> f64 {
    let chunks = f64::from(layout.rows().div_ceil(layout.chunks()));
    let mean = (digits / f64::from((1 << layout.window()) - 1)).min(layout.chunk_entries() as f64).max(1e-9)
        / chunks;
    0.5 + (1.0 - (-2.0 * mean).exp()) / (4.0 * mean)
}

/// An average task.
struct Task<'a> {
    work: Work,
    kernel: Kernel,
    tiling: &'a Tiling,
    grid: &'a Grid,
    runs: f64,
    buckets: f64,
}

impl Task<'_> {
    /// Returns whether the buckets are still to be reduced.
    fn accumulate(&mut self, mut terms: f64) -> bool {
        let (halves, filled) = (1.0 + f64::from(self.grid.glv), occupied(self.buckets, terms));
        let piles = occupied(halves * self.buckets, terms);
        self.work[Count::Tasks] = 1.0;
        // A run scans a whole bin, however few of its buckets the digits reach.
        self.work[Count::Slots] = (2.0 + halves) * self.buckets.max(f64::from(1 << self.tiling.bin_bits));
        // The longest pile lies this many standard deviations above the mean.
        let deviations = (2.0 * piles.max(1.0).ln()).sqrt() * f64::from(self.buckets > self.runs);
        let mut longest = terms / piles + deviations * (terms / piles).sqrt();
        loop {
            // Tiles cannot count on this: kept buckets are affine, and most tasks may exceed a mean that is few.
            if self.tiling.tiles == 1
                && is_few(self.kernel, terms as usize, piles.round() as usize, self.runs as usize)
            {
                self.few(terms, piles, longest, filled);
                return false;
            }
            if longest <= 1.0 {
                break;
            }
            (terms, longest) = self.level(terms, piles, longest);
        }
        if self.grid.glv {
            // The image takes a seventh product.
            self.rounds(piles - filled, (filled / self.tiling.width() as f64).ceil());
            self.work[Count::AffineAdditions] += 1.15 * filled - (piles - filled);
        }
        true
    }

    /// Reduces the buckets that `terms` terms have filled.
    fn reduce(&mut self, terms: f64) {
        let (filled, length) = (occupied(self.buckets, terms), self.buckets / self.runs);
        let is_lfg = self.grid.recoding == Recoding::Lfg;
        if !is_lfg && is_dense(length as usize, filled / self.buckets) {
            self.halve(self.runs, length, filled);
            return self.horner(length.log2());
        }
        let side = (length * if is_lfg { 2.4 } else { 1.0 }).sqrt().log2().ceil().exp2();
        let (mut terms, piles) = (2.0 * filled, occupied(2.0 * side * self.runs, 2.0 * filled));
        let mut longest = 2.0 * terms / piles;
        self.work[Count::SortedDigits] += terms;
        while longest > 1.0 {
            (terms, longest) = self.level(terms, piles, longest);
        }
        self.halve(2.0 * self.runs, side, piles);
        self.horner(2.0 * side.log2());
    }

    fn halve(&mut self, stretches: f64, length: f64, filled: f64) {
        let (lanes, bits) = (self.kernel.lanes(), length.log2().ceil());
        let ways = interleaving(stretches.round() as usize, length.ceil() as usize, lanes) as f64;
        let busy_lanes = (stretches * ways / lanes as f64 - 0.01).ceil() * lanes as f64;
        let additions = (busy_lanes * (2.0 * length / ways - (length / ways).log2() - 2.0)).max(0.0);
        let across = stretches * ways * (bits + 1.0) * f64::from(ways > 1.0);
        self.work.additions += (2.0 * filled - stretches * (bits + 2.0)).max(0.0);
        self.work[Count::AffineAdditions] += HALVING * (additions + 1.5 * across);
        self.work[Count::Inversions] += bits + (additions / self.tiling.width() as f64).floor() / 2.0;
        self.work[Count::Lines] += stretches * (length / 3.0 + bits) + across;
    }

    /// Returns the terms of the next level, and its longest pile.
    fn level(&mut self, terms: f64, piles: f64, longest: f64) -> (f64, f64) {
        let segment = segment_length(terms as usize, self.tiling) as f64;
        let lines =
            if longest <= segment { piles } else { (terms / segment + piles * 0.45).max(piles).min(terms) };
        let rounds = longest.min(segment).ceil() - 1.0;
        self.rounds(
            terms - lines,
            rounds + ((terms - lines) / self.tiling.width() as f64 - rounds / 2.0).max(0.0),
        );
        self.work[Count::Lines] += lines.min(terms - lines);
        self.work[Count::Slots] += self.buckets + lines;
        (lines, (longest / segment).ceil())
    }

    fn rounds(&mut self, additions: f64, rounds: f64) {
        self.work.additions += additions;
        self.work[Count::Inversions] += rounds;
        self.work[Count::AffineAdditions] += additions + rounds * (self.kernel.lanes() - 1) as f64;
    }

    fn horner(&mut self, bits: f64) {
        self.work.additions += 2.0 * bits * self.runs;
        self.on_lanes(self.runs, (bits + 1.0) * (DOUBLING + MIXED_ADDITION));
    }

    fn few(&mut self, terms: f64, piles: f64, longest: f64, filled: f64) {
        let segments = (self.kernel.lanes() as f64 / piles.max(1.0)).min(longest.sqrt()).floor().max(1.0);
        let (lines, mean) = (piles * segments, terms / piles);
        let steps = if lines > self.kernel.lanes() as f64 {
            mean + (longest - mean) * self.kernel.lanes() as f64 / lines / 2.0
        } else {
            longest
        };
        self.on_lanes(lines, (steps / segments - 1.0).max(0.0) * MIXED_ADDITION);
        let gap_bits = (self.buckets / filled / 3.0).log2().max(0.0);
        let reduction = (lines + filled * (1.0 + gap_bits) - 2.0 * self.runs).max(0.0);
        self.work.additions += terms - lines + reduction;
        self.work[Count::Lines] += lines;
        self.work[Count::ScalarProducts] += reduction * FULL_ADDITION;
    }

    /// `lines` lines of `products` products each.
    fn on_lanes(&mut self, lines: f64, products: f64) {
        let lanes = self.kernel.lanes() as f64;
        if lines < 1.5 {
            self.work[Count::ScalarProducts] += products;
        } else {
            self.work[Count::LaneProducts] += (lines / lanes - 0.01).ceil() * lanes * products;
        }
    }
}
