//! Chooses how a call runs on a given table. The choice is never stored in a file.

use std::sync::Mutex;

use fixbase_arith::Kernel;

use super::sorted::{self, Tiling, most_workers};
use super::{Call, Meter, Phase, sliding, straus, streaming};
use crate::cost::{Prices, Work, Workload};
use crate::layout::{Layout, MAX_WINDOW, Method};
use crate::point::{Jacobian, Projective, Weierstrass};
use crate::recode::{Grid, Recoding};
use crate::support::error::{Cause, Error};
use crate::support::threads;

/// A call this short is not worth the few microseconds that weighing its other schedules takes.
const BRIEF_SECONDS: f64 = 10e-6;
/// One this short gives up on narrower windows once they seem to lose.
const SHORT_SECONDS: f64 = 300e-6;
/// On up to this many scalars, no buckets beat a lookup table's own digits.
const LOOKUP_SCALARS: usize = 1024;
/// A streaming thread gets at least this many digits.
const DIGITS_PER_STREAM: f64 = 1024.0;
/// What handing work to the pool may allocate, for each thread.
const POOL_BYTES: usize = 2048;

/// What a table's calls may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub kernel: Kernel,
    pub scratch: u64,
    pub parallel: bool,
    pub pin: Pin,
    /// Whether a call that reads the bases alone must split its scalars just as the layout does.
    pub pins_glv: bool,
}

/// How much of the schedule is settled ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pin {
    /// Nothing: a call may use any window that suits its scalars.
    Free,
    /// The layout's window and method, wherever scratch allows.
    Window,
    /// The layout's window, on the streaming executor: for the papers' experiments.
    Streaming {
        /// Whether digits are signed.
        signed: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Executor {
    Sorted(Tiling),
    Streaming {
        buckets: usize,
        workers: usize,
    },
    /// With the layout of the table that it makes.
    Straus(Layout, Tiling),
    Sliding,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub grid: Grid,
    pub executor: Executor,
    pub work: Work,
    pub seconds: f64,
}

impl Settings {
    pub fn new(scratch: u64) -> Self {
        Self { kernel: Kernel::detect(), scratch, parallel: true, pin: Pin::Free, pins_glv: false }
    }

    pub fn check_scratch(&self, layout: &Layout) -> Result<(), Error> {
        match streaming::bucket_bytes(layout) as u64 {
            needed if self.scratch < needed => {
                Err(Cause::ScratchBudget { limit: self.scratch, needed }.into())
            }
            _ => Ok(()),
        }
    }

    /// The limit, as a number that sums of sizes cannot overflow.
    pub fn usable_scratch(&self) -> usize {
        self.scratch.min(isize::MAX as u64 / 4) as usize
    }
}

/// The schedules of a table's latest kinds of call. Choosing one can take as long as a small call.
#[derive(Default)]
pub struct Schedules(Mutex<[Option<(Question, Schedule)>; 4]>);

type Question = (Settings, Workload, usize);

impl Schedules {
    /// [`Schedule::choose`] on the caller's threads, always for the same `layout`.
    pub fn choose(&self, layout: &Layout, settings: &Settings, workload: &Workload) -> Schedule {
        let question = (*settings, *workload, threads::available(settings.parallel));
        if let Some((_, schedule)) = threads::lock(&self.0).iter().flatten().find(|known| known.0 == question)
        {
            return *schedule;
        }
        let schedule = Schedule::choose(layout, settings, workload, question.2);
        let mut latest = threads::lock(&self.0);
        latest.rotate_right(1);
        latest[0] = Some((question, schedule));
        schedule
    }
}

impl Schedule {
    /// The fastest schedule that `settings` allow. They have passed `check_scratch`.
    pub fn choose(layout: &Layout, settings: &Settings, workload: &Workload, threads: usize) -> Self {
        let (scheduler, native) = (Scheduler::new(layout, settings, workload, threads), Grid::native(layout));
        let sliding = scheduler.sliding().filter(|_| settings.pin == Pin::Free);
        if let Some(brief) = sliding.filter(|sliding| sliding.seconds < BRIEF_SECONDS) {
            return brief;
        }
        match (settings.pin, scheduler.sorted(native)) {
            (Pin::Streaming { signed }, _) => scheduler.streaming(Grid {
                recoding: if signed { Recoding::Signed } else { Recoding::Unsigned },
                ..Grid::signed(layout, native.window)
            }),
            (Pin::Window, Some(sorted)) if native.recoding != Recoding::Signed => sorted,
            (Pin::Window, sorted) => scheduler.streaming(native).or_faster(sorted),
            (Pin::Free, Some(sorted))
                if native.recoding == Recoding::Lookup && workload.most <= LOOKUP_SCALARS =>
            {
                sorted
            }
            (Pin::Free, sorted) => {
                let mut best = scheduler
                    .streaming(native)
                    .or_faster(sorted)
                    .or_faster(sliding)
                    .or_faster(scheduler.straus());
                best = scheduler.best_window(best, layout.rows(), &|window| Grid::signed(layout, window));
                if !layout.edwards() && (layout.rows() > 1 || scheduler.bare(1).glv != layout.glv()) {
                    best = scheduler.best_window(best, 1, &|window| scheduler.bare(window));
                }
                best
            }
        }
    }

    /// The fastest schedule on one thread with the layout's own digits, or with no buckets if `settings`
    /// allow. Other windows are left out: the planner weighs those as layouts of their own.
    pub fn native(layout: &Layout, settings: &Settings, workload: &Workload) -> Self {
        let scheduler = Scheduler::new(layout, &Settings { pins_glv: true, ..*settings }, workload, 1);
        let best = scheduler.best_on(Grid::native(layout));
        if settings.pin == Pin::Free && layout.method() == Method::Bare && layout.window() <= 6 {
            best.or_faster(scheduler.straus()).or_faster(scheduler.sliding())
        } else {
            best
        }
    }

    /// A schedule for each executor that can take the call, however slow.
    #[cfg(test)]
    pub fn each(layout: &Layout, settings: &Settings, workload: &Workload) -> Vec<Self> {
        let (scheduler, native) = (Scheduler::new(layout, settings, workload, 1), Grid::native(layout));
        let all = [
            scheduler.sorted(native),
            Some(scheduler.streaming(native)),
            scheduler.sliding(),
            scheduler.straus(),
        ];
        all.into_iter().flatten().collect()
    }

    fn or_faster(self, other: Option<Self>) -> Self {
        other.filter(|other| other.seconds < self.seconds).unwrap_or(self)
    }

    /// Gives `put` the sum of each of the call's jobs in turn.
    pub(crate) fn run<C: Weierstrass>(&self, call: &Call<'_>, put: &mut dyn FnMut(Jacobian<C>)) {
        let jobs = 0..call.feed.jobs;
        match &self.executor {
            Executor::Sorted(tiling) => sorted::run(call, self.grid, tiling, put),
            Executor::Straus(lookup, tiling) => straus::run(call, lookup, tiling, put),
            Executor::Sliding => jobs.for_each(|job| put(sliding::sum(call, job, &self.grid))),
            &Executor::Streaming { buckets, workers } => {
                jobs.for_each(|job| put(self.stream(call, job, buckets, workers)))
            }
        }
    }

    /// Streams a share of a job's scalars on each worker, with buckets of its own.
    fn stream<C: Weierstrass>(
        &self,
        call: &Call<'_>,
        job: usize,
        buckets: usize,
        workers: usize,
    ) -> Jacobian<C> {
        let (total, count) = (Mutex::new(Jacobian::IDENTITY), call.feed.len(job));
        let (share, entries) = (count.div_ceil(workers).max(1), bytemuck::cast_slice(call.entries.of(job)));
        threads::for_each(workers, (0..count).step_by(share), |start| {
            let mut meter = Meter::start_task(call.profile);
            let (sum, additions) = call.feed.with(job, |job| {
                let range = start..count.min(start + share);
                let stream = streaming::Stream { layout: call.layout, grid: &self.grid, entries, job, range };
                stream.sum(&mut vec![bytemuck::Zeroable::zeroed(); buckets])
            });
            meter.lap(Phase::Accumulate, additions.accumulate);
            meter.lap(Phase::Reduce, additions.reduce);
            let mut total = threads::lock(&total);
            *total = total.plus(&sum);
        });
        *threads::lock(&total)
    }
}

/// Weighs the schedules of one call.
#[derive(Clone, Copy)]
struct Scheduler<'a> {
    layout: &'a Layout,
    workload: &'a Workload,
    kernel: Kernel,
    scratch: usize,
    threads: usize,
    /// Whether a schedule on the bases alone splits its scalars.
    bare_glv: bool,
}

impl<'a> Scheduler<'a> {
    fn new(layout: &'a Layout, settings: &Settings, workload: &'a Workload, threads: usize) -> Self {
        // One limit serves every window. Otherwise a narrow one would win threads by its extra digits.
        let threads = if threads > 1 { threads.min(most_workers(layout, workload)) } else { 1 };
        let bare_glv =
            if settings.pins_glv { layout.glv() } else { layout.spec().glv.is_some() && workload.is_wide() };
        Self {
            layout,
            workload,
            kernel: settings.kernel,
            scratch: settings.usable_scratch(),
            threads,
            bare_glv,
        }
    }

    fn bare(&self, window: u32) -> Grid {
        Grid::bare(self.layout.spec(), window, self.bare_glv)
    }

    fn priced(&self, grid: Grid, executor: Executor, work: Work, workers: usize) -> Schedule {
        let is_on_lanes = matches!(executor, Executor::Sorted(_) | Executor::Straus(..));
        let prices = Prices::of(if is_on_lanes { self.kernel } else { Kernel::Scalar });
        Schedule { grid, executor, work, seconds: work.seconds(grid.spec, &prices) / workers as f64 }
    }

    /// `best`, or a faster schedule on some window's grid, in which `rows` rows share their buckets.
    fn best_window(&self, mut best: Schedule, rows: u32, grid: &dyn Fn(u32) -> Grid) -> Schedule {
        let useful = (self.workload.most.saturating_mul(rows as usize).max(1).ilog2() + 2).min(MAX_WINDOW);
        // Time falls and then rises as the window narrows, though not smoothly.
        let (mut previous, mut rises) = (f64::INFINITY, 0);
        for grid in (1..=useful).rev().map(grid).filter(|grid| grid.window <= grid.spacing.bits(0)) {
            let schedule = self.best_on(grid);
            rises = if schedule.seconds > previous.max(1.3 * best.seconds) { rises + 1 } else { 0 };
            if rises >= 2 && best.seconds < SHORT_SECONDS {
                break;
            }
            (best, previous) = (best.or_faster(Some(schedule)), schedule.seconds);
        }
        best
    }

    fn best_on(&self, grid: Grid) -> Schedule {
        self.streaming(grid).or_faster(self.sorted(grid))
    }

    fn sorted(&self, grid: Grid) -> Option<Schedule> {
        let Self { layout, workload, scratch, threads, .. } = *self;
        let priced = |tiling: Tiling| {
            let work = sorted::estimate(layout, &grid, workload, &tiling, self.kernel);
            self.priced(grid, Executor::Sorted(tiling), work, tiling.workers)
        };
        let tiling = Tiling::fit(layout, &grid, workload, scratch, threads)?;
        Some(priced(tiling).or_faster(tiling.keeping_buckets(layout, &grid, workload).map(priced)))
    }

    /// Streaming has no room for the state of LFG, of cosets or of sums of entries, and takes signed digits instead.
    fn streaming(&self, mut grid: Grid) -> Schedule {
        if matches!(grid.recoding, Recoding::Lfg | Recoding::Pairs | Recoding::Subsets | Recoding::Cosets) {
            grid = Grid::signed(self.layout, grid.window);
        }
        let bucket = streaming::bucket_bytes(self.layout);
        let on = |workers: usize| {
            let room = self.scratch / workers - if workers > 1 { POOL_BYTES } else { 0 };
            let buckets = (room / bucket).min(1 << grid.bucket_bits());
            let work = streaming::estimate(self.layout, &grid, self.workload, buckets, workers);
            self.priced(grid, Executor::Streaming { buckets, workers }, work, workers)
        };
        if self.threads == 1 {
            return on(1);
        }
        let for_digits = (self.workload.digits(&grid, None) / DIGITS_PER_STREAM) as usize;
        let most = self.threads.min(self.scratch / (POOL_BYTES + bucket)).min(for_digits);
        let halvings = core::iter::successors(Some(most), |workers| Some(workers / 2))
            .take_while(|&workers| workers > 1);
        halvings.fold(on(1), |best, workers| best.or_faster(Some(on(workers))))
    }

    fn sliding(&self) -> Option<Schedule> {
        let (most, spec) = (self.workload.most, self.layout.spec());
        let is_possible = most <= sliding::MOST_SCALARS && !self.layout.edwards();
        let windows = (2..=5)
            .filter(|&window| is_possible && sliding::scratch_bytes(spec, window, most) <= self.scratch);
        let with = |grid| self.priced(grid, Executor::Sliding, sliding::estimate(&grid, self.workload), 1);
        windows.map(|window| with(self.bare(window))).reduce(|best, other| best.or_faster(Some(other)))
    }

    fn straus(&self) -> Option<Schedule> {
        if self.workload.most > straus::MOST_SCALARS || self.layout.edwards() {
            return None;
        }
        let (one_job, jobs) = (self.workload.gathered(), self.workload.jobs as f64);
        let with_window = |window| {
            let (lookup, scratch) = straus::lookup(&self.bare(window), self.workload, self.scratch)?;
            let sorted = Scheduler { layout: &lookup, workload: &one_job, scratch, ..*self }
                .sorted(Grid::native(&lookup))?;
            let Executor::Sorted(tiling) = sorted.executor else { return None };
            let mut work = Work::default();
            work.add(&sorted.work, jobs);
            work.add(&straus::estimate(&lookup, self.workload), jobs);
            Some(self.priced(sorted.grid, Executor::Straus(lookup, tiling), work, tiling.workers))
        };
        [4, 5].into_iter().filter_map(with_window).reduce(|best, other| best.or_faster(Some(other)))
    }
}
