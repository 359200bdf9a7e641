//! The expected work of the sorted executor, found by following its steps on averages.

use super::{Count, DOUBLING, FULL_ADDITION, MIXED_ADDITION, Work, Workload, occupied};
use crate::execute::tiling::Tiling;
use crate::execute::{is_few, segment_length};
use crate::kernel::Kernel;
use crate::layout::Layout;
use crate::recode::lfg::{BucketSet, top_digit};
use crate::recode::{Grid, Recoding};

pub fn sorted(layout: &Layout, grid: &Grid, workload: &Workload, tiling: &Tiling, kernel: Kernel) -> Work {
    let mut work = Work::default();
    let (jobs, tiles) = (workload.jobs as f64, workload.scalars.div_ceil(tiling.scalars).max(1) as f64);
    work[Count::Scalars] = jobs * workload.scalars as f64 * (1.0 + workload.conversions(grid));
    if grid.recoding == Recoding::Lfg {
        work[Count::Slots] += f64::from(1 << grid.window);
    }
    for class in workload.set_classes(grid) {
        let (mut terms, mut buckets) = (class.digits / tiles, class.buckets);
        let sets = jobs * tiles * class.sets;
        work[Count::SortedDigits] += sets * terms;
        match grid.recoding {
            Recoding::Lfg => buckets = buckets.min(BucketSet::estimated_size(grid.window, top_digit(grid))),
            Recoding::Pairs => terms *= unpaired_share(layout, terms),
            _ => {}
        }
        work.add_misses(layout, sets * terms);

        // Below 1 where a task takes several sets.
        let pass_sets = tiling.jobs as f64 * class.sets;
        let for_limits = (buckets / tiling.task_buckets as f64).max(terms / tiling.task_digits() as f64);
        let tasks_per_set = (for_limits * pass_sets).ceil().max(tiling.workers as f64) / pass_sets;
        let (runs, terms) = ((1.0 / tasks_per_set).max(1.0), terms / tasks_per_set);
        let mut task =
            Task { work: Work::default(), kernel, tiling, runs, buckets: (buckets / tasks_per_set).max(1.0) };
        task.sum(grid, terms);
        work.add(&task.work, sets * tasks_per_set);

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

/// The work of building the multiples for Straus's method.
pub fn multiples(lookup: &Layout) -> Work {
    let mut work = Work { additions: (lookup.points() * (lookup.multiples() - 1)) as f64, ..Work::default() };
    work[Count::Inversions] = f64::from(lookup.window() - 1);
    work[Count::AffineAdditions] = 1.5 * work.additions + 8.0 * work[Count::Inversions];
    work[Count::Lines] = 2.0 * work.additions;
    work
}

impl Work {
    pub fn add(&mut self, other: &Self, times: f64) {
        self.additions += other.additions * times;
        for (count, other) in self.counts.iter_mut().zip(other.counts) {
            *count += other * times;
        }
    }
}

/// An average task.
struct Task<'a> {
    work: Work,
    kernel: Kernel,
    tiling: &'a Tiling,
    runs: f64,
    buckets: f64,
}

impl Task<'_> {
    fn sum(&mut self, grid: &Grid, mut terms: f64) {
        let (halves, filled) = (1.0 + f64::from(grid.glv), occupied(self.buckets, terms));
        let mut groups = occupied(halves * self.buckets, terms);
        self.work[Count::Tasks] = 1.0;
        self.work[Count::Slots] = (2.0 + halves) * self.buckets;
        self.work[Count::ScalarProducts] = (halves - 1.0) * groups / 2.0;
        // The longest group lies this many standard deviations above the mean.
        let deviations = (2.0 * groups.max(1.0).ln()).sqrt() * f64::from(self.buckets > self.runs);
        let mut longest = terms / groups + deviations * (terms / groups).sqrt();
        let mut first = true;
        loop {
            if is_few(self.kernel, terms as usize, groups.round() as usize, self.runs as usize) {
                return self.few(terms, groups, longest, filled);
            }
            if !first && longest <= 1.0 {
                break;
            }
            (terms, longest) = self.level(terms, groups, longest);
            if first {
                (groups, longest, first) = (filled, longest * halves, false);
            }
        }
        let (mut length, mut filled) = (self.buckets / self.runs, filled);
        if grid.recoding == Recoding::Lfg {
            let side = (2.4 * length).sqrt();
            let (mut terms, groups) = (2.0 * filled, occupied(2.0 * side * self.runs, 2.0 * filled));
            let mut longest = 2.0 * terms / groups;
            while longest > 1.0 {
                (terms, longest) = self.level(terms, groups, longest);
            }
            self.horner((side * side).log2());
            (length, filled) = (side, groups);
        } else {
            self.horner(length.log2());
        }
        // In a sparse run the first halvings find few pairs, and each bit's sum takes its own terms.
        let sparseness = (length * self.runs / filled).log2().max(0.0);
        let additions = (filled * (2.0 + sparseness / 2.0) - self.runs * (length.log2() + 2.0)).max(0.0);
        self.rounds(additions, length.log2().ceil() + (additions / self.tiling.width() as f64).floor() / 2.0);
        self.work[Count::Lines] += additions;
    }

    /// Returns the terms of the next level, and its longest group.
    fn level(&mut self, terms: f64, groups: f64, longest: f64) -> (f64, f64) {
        let segment = segment_length(terms as usize, self.tiling) as f64;
        let lines = if longest <= segment {
            groups
        } else {
            (terms / segment + groups * 0.45).max(groups).min(terms)
        };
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

    fn few(&mut self, terms: f64, groups: f64, longest: f64, filled: f64) {
        let segments = (self.kernel.lanes() as f64 / groups.max(1.0)).min(longest.sqrt()).floor().max(1.0);
        let (lines, mean) = (groups * segments, terms / groups);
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
