//! Chooses how a call runs on a given table. The choice is made for each call, and never stored.

use super::{Work, Workload, cost, estimate};
use crate::error::{Cause, Error};
use crate::execute::tiling::{Tiling, most_workers};
use crate::execute::{sliding, streaming};
use crate::kernel::Kernel;
use crate::layout::{Layout, Method, Shape};
use crate::precompute::multiples_scratch;
use crate::recode::{Grid, Recoding};

/// Straus's method is tried on bare bases up to this many. It wins up to about 100.
const STRAUS_BASES: usize = 256;
/// A call this short is not worth the few microseconds that weighing its other schedules takes.
const BRIEF_SECONDS: f64 = 60e-6;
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
}

/// How much of the schedule is settled ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pin {
    /// Nothing: a call with few digits may use a narrower window than the layout's.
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
    /// Straus's method: build a lookup table of one row, with this layout, and use it once.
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
        Self { kernel: Kernel::detect(), scratch, parallel: true, pin: Pin::Free }
    }

    pub fn check_scratch(&self, layout: &Layout) -> Result<(), Error> {
        match streaming::bucket_bytes(layout) as u64 {
            needed if self.scratch < needed => {
                Err(Cause::ScratchBudget { limit: self.scratch, needed }.into())
            }
            _ => Ok(()),
        }
    }
}

/// Weighs the schedules of one call.
struct Scheduler<'a> {
    layout: &'a Layout,
    workload: &'a Workload,
    kernel: Kernel,
    scratch: usize,
    threads: usize,
}

impl Schedule {
    /// The fastest schedule that `settings` allow. They have passed `check_scratch`.
    pub fn choose(layout: &Layout, settings: &Settings, workload: &Workload, threads: usize) -> Self {
        let scheduler = Scheduler::new(layout, settings, workload, threads);
        let (native, sliding) =
            (Grid::native(layout), scheduler.sliding().filter(|_| settings.pin == Pin::Free));
        if let Some(brief) = sliding.filter(|sliding| sliding.seconds < BRIEF_SECONDS) {
            return brief;
        }
        match (settings.pin, scheduler.sorted(layout, native, workload, scheduler.scratch)) {
            (Pin::Streaming { signed }, _) => scheduler.streaming(Grid {
                recoding: if signed { Recoding::Signed } else { Recoding::Unsigned },
                ..native
            }),
            // No buckets beat no buckets at all, and the smallest calls have no time to look.
            (_, Some(sorted)) if native.recoding == Recoding::Lookup => sorted,
            (Pin::Window, Some(sorted)) if native.recoding != Recoding::Signed => sorted,
            (Pin::Window, sorted) => scheduler.streaming(native).or_faster(sorted),
            (Pin::Free, sorted) => {
                let mut best = scheduler.streaming(native).or_faster(sorted).or_faster(scheduler.straus());
                // Time falls and then rises as the window narrows, though not smoothly.
                let mut previous = f64::INFINITY;
                for window in (1..layout.window() + u32::from(native.recoding != Recoding::Signed)).rev() {
                    let signed = scheduler.best_on(Grid::signed(layout, window));
                    if signed.seconds > previous.max(1.3 * best.seconds) {
                        break;
                    }
                    (best, previous) = (best.or_faster(Some(signed)), signed.seconds);
                }
                best.or_faster(sliding)
            }
        }
    }

    /// The fastest schedule on one thread with the layout's own digits, or with no buckets if `settings`
    /// allow. Narrower windows are left out: the planner weighs those as layouts of their own.
    pub fn native(layout: &Layout, settings: &Settings, workload: &Workload) -> Self {
        let scheduler = Scheduler::new(layout, settings, workload, 1);
        let best = scheduler.best_on(Grid::native(layout));
        if settings.pin == Pin::Free && layout.window() <= 6 {
            best.or_faster(scheduler.straus()).or_faster(scheduler.sliding())
        } else {
            best
        }
    }

    fn or_faster(self, other: Option<Self>) -> Self {
        other.filter(|other| other.seconds < self.seconds).unwrap_or(self)
    }
}

impl<'a> Scheduler<'a> {
    fn new(layout: &'a Layout, settings: &Settings, workload: &'a Workload, threads: usize) -> Self {
        let scratch = settings.scratch.min(isize::MAX as u64 / 4) as usize;
        // One limit serves every window. Otherwise a narrow one would win threads by its extra digits.
        let threads =
            if threads > 1 { threads.min(most_workers(&Grid::native(layout), workload)) } else { 1 };
        Self { layout, workload, kernel: settings.kernel, scratch, threads }
    }

    fn priced(&self, grid: Grid, executor: Executor, work: Work, workers: usize) -> Schedule {
        let prices = match (executor, self.kernel) {
            (Executor::Streaming { .. } | Executor::Sliding, _) | (_, Kernel::Scalar) => &cost::SCALAR,
            (_, Kernel::Avx2) => &cost::AVX2,
            (_, Kernel::Avx512) => &cost::AVX512,
        };
        let seconds = work.seconds(grid.spec, prices, self.kernel != Kernel::Scalar) / workers as f64;
        Schedule { grid, executor, work, seconds }
    }

    fn best_on(&self, grid: Grid) -> Schedule {
        self.streaming(grid).or_faster(self.sorted(self.layout, grid, self.workload, self.scratch))
    }

    fn sorted(&self, layout: &Layout, grid: Grid, workload: &Workload, scratch: usize) -> Option<Schedule> {
        let tiling =
            Tiling::fit(layout, &grid, workload, scratch, self.threads).filter(|_| !layout.edwards())?;
        let work = estimate::sorted(layout, &grid, workload, &tiling, self.kernel);
        Some(self.priced(grid, Executor::Sorted(tiling), work, tiling.workers))
    }

    /// Streaming has no room for the state of LFG or pair sums, and takes signed digits instead.
    fn streaming(&self, mut grid: Grid) -> Schedule {
        if matches!(grid.recoding, Recoding::Lfg | Recoding::Pairs) {
            grid.recoding = Recoding::Signed;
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
        let job_digits = self.workload.digits(&grid) / self.workload.jobs.max(1) as f64;
        let most = self
            .threads
            .min(self.scratch / (POOL_BYTES + bucket))
            .min((job_digits / DIGITS_PER_STREAM) as usize);
        let halvings = core::iter::successors(Some(most), |workers| Some(workers / 2))
            .take_while(|&workers| workers > 1);
        halvings.fold(on(1), |best, workers| best.or_faster(Some(on(workers))))
    }

    fn sliding(&self) -> Option<Schedule> {
        let (layout, bases) = (self.layout, self.workload.scalars);
        if layout.method() != Method::Bare || bases > sliding::MOST_BASES {
            return None;
        }
        let windows = (2..=5).filter(|&window| sliding::scratch_bytes(layout, window, bases) <= self.scratch);
        let with = |window| {
            let work = sliding::estimate(layout, window, self.workload);
            self.priced(Grid::signed(layout, window), Executor::Sliding, work, 1)
        };
        windows.map(with).reduce(|best, other| best.or_faster(Some(other)))
    }

    fn straus(&self) -> Option<Schedule> {
        let (spec, bases) = (self.layout.spec(), self.workload.scalars);
        if self.layout.method() != Method::Bare || bases > STRAUS_BASES {
            return None;
        }
        let mut one_job = *self.workload;
        one_job.jobs = 1;
        let with_window = |window| {
            let shape = Shape {
                method: Method::Lookup,
                window,
                rows: 1,
                chunks: 0,
                glv: self.layout.glv(),
                edwards: false,
            };
            let lookup = Layout::new(spec, bases, shape).ok()?;
            let scratch = self.scratch.checked_sub(lookup.table_bytes() as usize)?;
            let building = bases * lookup.entry_bytes()
                + multiples_scratch(bases * lookup.multiples(), spec.coordinate_bytes);
            let sorted = self
                .sorted(&lookup, Grid::native(&lookup), &one_job, scratch)
                .filter(|_| building <= scratch)?;
            let Executor::Sorted(tiling) = sorted.executor else { return None };
            let mut work = Work::default();
            work.add(&sorted.work, self.workload.jobs as f64);
            work.add(&estimate::multiples(&lookup), self.workload.jobs as f64);
            Some(self.priced(sorted.grid, Executor::Straus(lookup, tiling), work, tiling.workers))
        };
        [4, 5].into_iter().filter_map(with_window).reduce(|best, other| best.or_faster(Some(other)))
    }
}
