//! The sorted executor, which does most of the work: a counting sort by bucket, then batch-affine
//! sums on the kernel. A lookup table is the case of one bucket.
//!
//! A *pass* has two parallel phases:
//!
//! 1. A thread recodes a slice of the scalars, and sorts its digits into bins of buckets.
//! 2. A thread takes a task, which is some bins of every slice. It sorts their digits by bucket, sums
//!    each bucket, and sums the buckets by their weights.
//!
//! An MSM too large for one pass goes in tiles, which read the table in order. Its buckets are then
//! kept from one to the next if they fit, and only the last pass reduces them.

mod accumulate;
mod estimate;
mod kept;
mod reduce;
mod slices;
mod tasks;
mod tiling;

use std::sync::Mutex;

pub use estimate::estimate;
pub use tiling::{Tiling, most_workers};

use self::accumulate::{Buckets, Summer};
use self::kept::{Kept, Taken};
use self::reduce::Weights;
use self::slices::{Slice, Slicer};
use self::tasks::{Run, share_out};
use super::{Call, Meter, Phase};
use crate::kernel::{Adder, Term};
use crate::point::{Jacobian, Projective, Weierstrass};
use crate::recode::{Grid, Recoding};
use crate::support::piles::{Counts, Piles};
use crate::support::threads;

/// Gives `put` the sum of each job in turn.
pub(crate) fn run<C: Weierstrass>(
    call: &Call<'_>,
    grid: Grid,
    tiling: &Tiling,
    put: &mut dyn FnMut(Jacobian<C>),
) {
    let slicer = Slicer::new(call, grid, tiling);
    for first_job in (0..call.feed.jobs).step_by(tiling.jobs) {
        let jobs = first_job..call.feed.jobs.min(first_job + tiling.jobs);
        let totals = Mutex::new(vec![Jacobian::IDENTITY; jobs.len() * grid.sets as usize]);
        let (mut unread, kept) = (slicer.unread(jobs), tiling.keeps_buckets.then(|| Kept::new(&slicer)));
        while !unread.is_empty() {
            let slices = slicer.next_pass(&mut unread);
            let (kept, is_last) = (kept.as_ref(), unread.is_empty());
            Pass { slicer: &slicer, slices: &slices, kept, is_last, first_job, totals: &totals }.run();
        }
        let mut meter = Meter::start(call.profile);
        for sets in threads::lock(&totals).chunks(grid.sets as usize) {
            put(sets.iter().rfold(Jacobian::IDENTITY, |total, sum| total.shifted(grid.window).plus(sum)));
            let shifts = sets.iter().rposition(|sum| !sum.is_identity()).unwrap_or(0);
            meter.lap(Phase::Reduce, shifts as u64 * u64::from(grid.window + 1));
        }
    }
}

/// The second phase of a pass.
struct Pass<'a, C: Weierstrass> {
    slicer: &'a Slicer<'a>,
    slices: &'a [Slice],
    kept: Option<&'a Kept<C>>,
    is_last: bool,
    first_job: usize,
    /// The sum of each set of each job, from `first_job` on.
    totals: &'a Mutex<Vec<Jacobian<C>>>,
}

impl<C: Weierstrass> Pass<'_, C> {
    fn run(&self) {
        let Slicer { call, tiling, bins_per_set, .. } = self.slicer;
        let is_due = |bin| self.is_last && self.kept.is_some_and(|kept| kept.has(bin));
        let tasks = share_out(self.slices, tiling, *bins_per_set, &is_due);
        let (count, queue) = (tasks.iter().len(), Mutex::new(tasks.iter()));
        // Under the lock, so that a profile lists the tasks in the order of the queue.
        let next = || threads::lock(&queue).next().map(|runs| (runs, Meter::start_task(call.profile)));
        threads::on_workers(tiling.workers.min(count), &|| {
            let mut adder = Adder::new(call.kernel, tiling.width());
            std::iter::from_fn(next).for_each(|(runs, meter)| self.task(&mut adder, runs, meter));
        });
    }

    fn task(&self, adder: &mut Adder, runs: &[Run], meter: Meter<'_>) {
        let Slicer { tiling, recoder, bins_per_set, .. } = self.slicer;
        let mut summer = Summer { adder, tiling, meter, phase: Phase::Accumulate };
        let run_bins = runs.iter().map(|run| run.bins.len()).max().unwrap_or(1).next_power_of_two();
        let taken = self.kept.map(|kept| kept.take(runs, run_bins)).unwrap_or_default();
        let terms = self.sort(runs, run_bins, &taken);
        summer.meter.lap(Phase::Sort, 0);

        if let Some(kept) = self.kept.filter(|_| !self.is_last) {
            let buckets = summer.sum_piles(terms, recoder.grid.glv);
            drop(taken);
            let buckets = summer.merge_halves(buckets);
            kept.put_back(&mut summer, runs, run_bins, &buckets);
        } else {
            let buckets: Buckets<C> = summer.fill_buckets(terms, recoder.grid.glv, runs.len());
            drop(taken);
            let firsts: Vec<u32> =
                runs.iter().map(|run| (run.bins.start % bins_per_set) << tiling.bin_bits).collect();
            let weights = Weights {
                firsts: &firsts,
                run_buckets: run_bins << tiling.bin_bits,
                listed: recoder.weights(),
                step_bits: (recoder.grid.recoding == Recoding::Cosets).into(),
            };
            self.add_to_totals(runs, &summer.weighted_sums(buckets, &weights));
        }
    }

    /// The terms of `runs` by key, where each run has the keys of `run_bins` bins.
    fn sort<'a>(&'a self, runs: &[Run], run_bins: usize, taken: &'a Taken<C>) -> Piles<Term<'a, C>> {
        let (key_bits, glv) = (self.slicer.key_bits, self.slicer.recoder.grid.glv);
        // Each slice's digits for each run, with what turns their keys into the task's.
        let spans = runs.iter().enumerate().flat_map(|(place, run)| {
            let shift = ((place * run_bins) << key_bits).wrapping_sub((run.bins.start as usize) << key_bits);
            let slices = self.slices[run.slices.start as usize..run.slices.end as usize].iter();
            slices.map(move |slice| {
                (slice.job, shift, slice.digits.span(run.bins.start as usize..run.bins.end as usize))
            })
        });
        let mut counts = Counts::new((runs.len() * run_bins) << key_bits);
        counts.count(taken.terms(glv).map(|(key, _)| key));
        for (_, shift, digits) in spans.clone() {
            counts.count(digits.iter().map(|digit| shift.wrapping_add(digit.key())));
        }
        let mut terms = counts.into_room(Term::NONE);
        terms.place(taken.terms(glv));
        for (job, shift, digits) in spans {
            let entries = self.slicer.call.points(job);
            terms.place(digits.iter().map(|digit| {
                (
                    shift.wrapping_add(digit.key()),
                    Term::new(&entries[digit.entry()]).negated_if(digit.is_negative()),
                )
            }));
        }
        terms
    }

    fn add_to_totals(&self, runs: &[Run], sums: &[Jacobian<C>]) {
        let (mut totals, sets) = (threads::lock(self.totals), self.slicer.recoder.grid.sets as usize);
        for (run, sum) in runs.iter().zip(sums) {
            let job = self.slices[run.slices.start as usize].job - self.first_job;
            let total = &mut totals[job * sets + (run.bins.start / self.slicer.bins_per_set) as usize];
            *total = total.plus(sum);
        }
    }
}
