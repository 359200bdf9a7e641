//! Shares the bins of a pass out into tasks of about equal work.
//!
//! Tasks own ranges of buckets, so no bucket is reduced twice. The exception is a bin too heavy for
//! one task, which skewed digits make: it is split by slices, and is small beside its digits.

use core::ops::Range;

use super::Tiling;
use super::slices::Slice;
use crate::support::piles::Piles;

/// Consecutive bins of one set, with the digits that some slices of one MSM have for them.
#[derive(Clone)]
pub struct Run {
    pub bins: Range<u32>,
    pub slices: Range<u32>,
}

/// The runs of each task. A task pads its runs to the same power of two of buckets. A bin that
/// `is_due` is in a run even if it has no digits.
pub fn share_out(
    slices: &[Slice],
    tiling: &Tiling,
    bins_per_set: u32,
    is_due: &dyn Fn(usize) -> bool,
) -> Piles<Run> {
    let bins = slices.first().map_or(0, |slice| slice.digits.iter().len());
    let digits: usize = slices.iter().map(|slice| slice.digits.total()).sum();
    let jobs = slices.chunk_by(|a, b| a.job == b.job);
    let buckets = ((jobs.clone().count() * bins) << tiling.bin_bits).min(digits);
    let count = digits.div_ceil(tiling.task_digits()).max(buckets.div_ceil(tiling.task_buckets)).max(1);
    let share =
        if tiling.workers > 1 { digits.div_ceil(count.next_multiple_of(tiling.workers)) } else { digits };
    let share = share.max(1);
    let heavy = tiling.task_digits().min(share + share / 2);

    let runs = Piles { items: Vec::new(), bounds: vec![0] };
    let mut tasks = Tasks { runs, tiling, share, taken: 0, due: share, digits: 0, widest: 0 };
    let (mut loads, mut first) = (vec![0; bins], 0);
    for job in jobs {
        let all = first..first + job.len() as u32;
        first = all.end;
        loads.fill(0);
        for slice in job {
            for (load, bounds) in loads.iter_mut().zip(slice.digits.bounds.windows(2)) {
                *load += (bounds[1] - bounds[0]) as usize;
            }
        }
        for (bin, &load) in (0..).zip(&loads).filter(|&(bin, &load)| load > 0 || is_due(bin as usize)) {
            let same_set = |run: &Run| run.bins.start / bins_per_set == bin / bins_per_set;
            if load <= heavy {
                let grown = tasks.last().filter(|run| run.slices == all && same_set(run));
                let grown = grown.map(|run| Run { bins: run.bins.start..bin + 1, ..run.clone() });
                tasks.add(load, grown, Run { bins: bin..bin + 1, slices: all.clone() });
                continue;
            }
            for (index, slice) in all.clone().zip(job) {
                let grown = tasks.last().filter(|run| run.bins.start == bin && index > all.start);
                let grown = grown.map(|run| Run { slices: run.slices.start..index + 1, ..run.clone() });
                let load = slice.digits.span(bin as usize..bin as usize + 1).len();
                tasks.add(load, grown, Run { bins: bin..bin + 1, slices: index..index + 1 });
            }
        }
    }
    tasks.close();
    tasks.runs
}

/// The finished tasks, and the one that is being filled.
struct Tasks<'a> {
    runs: Piles<Run>,
    tiling: &'a Tiling,
    share: usize,
    /// The digits of all tasks so far, and where the next share ends. Counting from the start keeps
    /// rounding from piling up in the last task.
    taken: usize,
    due: usize,
    /// The digits of the open task.
    digits: usize,
    /// The most bins in a run of the open task.
    widest: usize,
}

impl Tasks<'_> {
    fn open(&self) -> &[Run] {
        &self.runs.items[self.runs.bounds[self.runs.bounds.len() - 1] as usize..]
    }

    fn last(&self) -> Option<&Run> {
        self.open().last()
    }

    /// Takes in `digits` more digits, by replacing the last run with `grown` if that fits, and
    /// otherwise as the run `alone`.
    fn add(&mut self, digits: usize, grown: Option<Run>, alone: Run) {
        let runs = self.open().len() + usize::from(grown.is_none());
        let widest = self.widest.max(grown.as_ref().map_or(1, |run| run.bins.len()));
        let middle = self.taken + digits / 2;
        let fits = middle < self.due
            && self.digits + digits <= self.tiling.task_digits()
            && runs <= self.tiling.task_runs()
            && (runs * widest.next_power_of_two()) << self.tiling.bin_bits <= self.tiling.task_buckets;
        if !fits {
            self.close();
        }
        while middle >= self.due {
            self.due += self.share;
        }
        self.taken += digits;
        let run = match grown {
            Some(grown) if fits => {
                self.runs.items.pop();
                grown
            }
            _ => alone,
        };
        (self.digits, self.widest) = (self.digits + digits, self.widest.max(run.bins.len()));
        self.runs.items.push(run);
    }

    fn close(&mut self) {
        if !self.open().is_empty() {
            self.runs.bounds.push(self.runs.items.len() as u32);
        }
        (self.digits, self.widest) = (0, 0);
    }
}
