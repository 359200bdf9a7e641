//! Chooses the layout for a budget.
//!
//! Every candidate is priced whatever the table budget, and the candidates are then climbed from
//! the smallest up, stepping only to one that gains enough for each doubling of its size.
//! The budget picks the last step that
//! fits, so a larger budget never gives a slower plan.

use crate::cost::Workload;
use crate::execute::{Schedule, Settings};
use crate::layout::Layout;
use crate::support::error::{Cause, Error};
use crate::support::memory::Memory;

/// A larger table must take this share of the time for each doubling of its size, and for two at least.
const WORTH_HAVING: f64 = 0.99;
const RUNNERS_UP: usize = 4;

/// The largest table that is planned unasked: three quarters of the machine's memory, and at most a
/// quarter of the address space.
pub fn memory_limit() -> u64 {
    static MEMORY: std::sync::LazyLock<Option<Memory>> = std::sync::LazyLock::new(Memory::detect);
    MEMORY.map_or(u64::MAX, |memory| memory.total / 4 * 3).min(1 << (usize::BITS - 2))
}

/// A layout, and what the cost model expects of it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    layout: Layout,
    additions: f64,
    seconds: f64,
}

impl Candidate {
    /// What the table would store.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The expected additions and doublings in one MSM.
    pub fn additions(&self) -> u64 {
        self.additions.round() as u64
    }

    /// The predicted time of one MSM on one thread, on a typical CPU of this machine's maker.
    /// Ratios between candidates carry over to other CPUs better than the times do.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    fn bytes(&self) -> u64 {
        self.layout.table_bytes()
    }

    /// Whether this is enough faster than `smaller` to pay for its memory.
    fn is_worth_more_than(&self, smaller: &Self) -> bool {
        let doublings = (self.bytes() as f64 / smaller.bytes().max(1) as f64).log2();
        self.seconds < WORTH_HAVING.powf(doublings.max(2.0)) * smaller.seconds
    }
}

/// The planner's choice, and what it passed over.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What every budget would choose, smallest first, and how many of those fit this one.
    steps: Vec<Candidate>,
    fitting: usize,
    runners_up: Vec<Candidate>,
}

impl Plan {
    /// The layout that [`Builder::build`](crate::Builder::build) makes.
    pub fn chosen(&self) -> &Candidate {
        &self.steps[self.fitting - 1]
    }

    /// Other layouts that fit, fastest first: the best few, and the best of each method. One may be
    /// a little faster than the choice, though not by enough to be worth its memory.
    pub fn runners_up(&self) -> &[Candidate] {
        &self.runners_up
    }

    /// What larger table budgets would choose, smallest first.
    pub fn upgrades(&self) -> &[Candidate] {
        &self.steps[self.fitting..]
    }

    pub(crate) fn steps(&self) -> &[Candidate] {
        &self.steps
    }

    /// Chooses among `layouts`, of which there is at least one, within `limit` bytes. No table but the
    /// smallest is chosen past the machine's memory, unless its size `is_forced`.
    pub(crate) fn search(
        layouts: Vec<Layout>,
        limit: u64,
        is_forced: bool,
        settings: &Settings,
        workload: &Workload,
    ) -> Result<Self, Error> {
        settings.check_scratch(&layouts[0])?;
        let bases = layouts[0].bare_bytes();
        let jobs = workload.jobs.max(1) as f64;
        let mut candidates: Vec<_> = (layouts.into_iter())
            .map(|layout| {
                let schedule = Schedule::native(&layout, settings, workload);
                Candidate {
                    layout,
                    additions: schedule.work.additions / jobs,
                    seconds: schedule.seconds / jobs,
                }
            })
            .collect();
        candidates.sort_by(|a, b| a.bytes().cmp(&b.bytes()).then(a.seconds.total_cmp(&b.seconds)));
        let needed = candidates[0].bytes();
        candidates.retain(|candidate| is_forced || candidate.bytes() <= needed.max(memory_limit()));

        let mut steps = vec![candidates[0]];
        for candidate in &candidates {
            if candidate.is_worth_more_than(&steps[steps.len() - 1]) {
                steps.push(*candidate);
            }
        }
        let room = if limit == 0 { bases } else { limit };
        let fitting = steps.partition_point(|step| step.bytes() <= room);
        let Some(&chosen) = steps[..fitting].last() else {
            let what =
                if needed == bases { "the bases alone take" } else { "a table with these options takes" };
            return Err(Cause::TableBudget { limit, needed, what }.into());
        };

        candidates.retain(|candidate| candidate.bytes() <= room && candidate.layout != chosen.layout);
        candidates.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let mut runners_up: Vec<Candidate> = Vec::new();
        for candidate in candidates {
            let is_like = |other: &Candidate| other.layout.method() == candidate.layout.method();
            if runners_up.len() < RUNNERS_UP || !(is_like(&chosen) || runners_up.iter().any(is_like)) {
                runners_up.push(candidate);
            }
        }
        Ok(Self { steps, fitting, runners_up })
    }
}
