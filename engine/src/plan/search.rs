//! Chooses the layout for a budget.
//!
//! Every candidate is priced whatever the table budget, and the candidates are then climbed from
//! the smallest up, stepping only to one that is enough faster. The budget picks the last step that
//! fits, so a larger budget never gives a slower plan.

use super::{Schedule, Settings, Workload};
use crate::curve::Spec;
use crate::error::{Cause, Error};
use crate::layout::{Layout, MAX_WINDOW, Method, Shape};

/// A larger table must take less than this share of the time.
const WORTH_HAVING: f64 = 0.98;
/// Beyond these windows the entries of one base, or the bucket set, outgrow every cache.
const WIDEST_LOOKUP: u32 = 16;
const WIDEST_PAIRS: u32 = 8;
/// Pair sums are built in memory, and no larger table of them has been seen to win.
const MOST_PAIRS_BASES: usize = 256;
const RUNNERS_UP: usize = 4;

/// What the user has fixed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forced {
    pub method: Option<Method>,
    pub window: Option<u32>,
    pub rows: Option<u32>,
    pub chunks: Option<u32>,
    pub glv: Option<bool>,
    pub edwards: Option<bool>,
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

    /// The predicted time of one MSM on one thread, on the CPU that the model was fitted on.
    /// Ratios between candidates carry over to other CPUs better than the times do.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

/// The planner's choice, and what it passed over.
#[derive(Clone, Debug)]
pub struct Plan {
    chosen: Candidate,
    runners_up: Vec<Candidate>,
    upgrades: Vec<Candidate>,
}

impl Plan {
    /// The layout that [`Builder::build`](crate::Builder::build) makes.
    pub fn chosen(&self) -> &Candidate {
        &self.chosen
    }

    /// Other layouts that fit, fastest first: the best few, and the best of each method. One may be
    /// a little faster than the choice, though not by enough to be worth its memory.
    pub fn runners_up(&self) -> &[Candidate] {
        &self.runners_up
    }

    /// What larger table budgets would choose, smallest first.
    pub fn upgrades(&self) -> &[Candidate] {
        &self.upgrades
    }

    pub(crate) fn search(
        spec: &'static Spec,
        points: usize,
        limit: u64,
        forced: &Forced,
        settings: &Settings,
        workload: &Workload,
    ) -> Result<Self, Error> {
        let layouts = forced.layouts(spec, points)?;
        settings.check_scratch(&layouts[0])?;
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
        let bytes = |candidate: &Candidate| candidate.layout.table_bytes();
        candidates.sort_by(|a, b| bytes(a).cmp(&bytes(b)).then(a.seconds.total_cmp(&b.seconds)));

        let bases = points as u64 * 2 * spec.coordinate_bytes as u64;
        let room = if limit == 0 { bases } else { limit };
        let mut steps = vec![candidates[0]];
        for candidate in &candidates {
            if candidate.seconds < WORTH_HAVING * steps[steps.len() - 1].seconds {
                steps.push(*candidate);
            }
        }
        let upgrades = steps.split_off(steps.partition_point(|step| bytes(step) <= room));
        let Some(&chosen) = steps.last() else {
            let needed = bytes(&candidates[0]);
            let what =
                if needed == bases { "the bases alone take" } else { "a table with these options takes" };
            return Err(Cause::TableBudget { limit, needed, what }.into());
        };

        candidates.retain(|candidate| bytes(candidate) <= room && candidate.layout != chosen.layout);
        candidates.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let mut runners_up: Vec<Candidate> = Vec::new();
        for candidate in candidates {
            let is_like = |other: &Candidate| other.layout.method() == candidate.layout.method();
            if runners_up.len() < RUNNERS_UP || !(is_like(&chosen) || runners_up.iter().any(is_like)) {
                runners_up.push(candidate);
            }
        }
        Ok(Self { chosen, runners_up, upgrades })
    }
}

impl Forced {
    /// The layouts worth pricing that have all that is forced, or why there are none.
    fn layouts(&self, spec: &'static Spec, points: usize) -> Result<Vec<Layout>, Error> {
        let (mut layouts, mut objection) = (Vec::new(), None);
        let either =
            |forced: Option<bool>, possible: bool| forced.unwrap_or(false)..=forced.unwrap_or(possible);
        let switches = |range: core::ops::RangeInclusive<bool>| {
            [false, true].into_iter().filter(move |on| range.contains(on))
        };
        for method in self.methods(points) {
            let (bgmw, pairs) = (method == Method::Bgmw, method == Method::Pairs);
            for edwards in switches(either(self.edwards, spec.has_edwards_form && bgmw)) {
                for glv in switches(either(self.glv, spec.glv.is_some() && !pairs && !edwards)) {
                    for window in self.windows(method, points) {
                        let digits = spec.digit_bits(glv).div_ceil(window.max(1));
                        for (rows, chunks) in self.sizes(method, digits) {
                            match Layout::new(
                                spec,
                                points,
                                Shape { method, window, rows, chunks, glv, edwards },
                            ) {
                                // One row of Weierstrass entries is the bases alone under another name.
                                Ok(_) if bgmw && rows == 1 && !edwards && self.method.is_none() => {}
                                Ok(layout) => layouts.push(layout),
                                Err(reason) => objection = objection.filter(|_| !bgmw).or(Some(reason)),
                            }
                        }
                    }
                }
            }
        }
        match objection {
            Some(reason) if layouts.is_empty() => Err(Cause::Options(reason).into()),
            _ => Ok(layouts),
        }
    }

    fn methods(&self, points: usize) -> impl Iterator<Item = Method> {
        let method = self.method.or(self.chunks.map(|_| Method::Pairs));
        let worth_pricing = move |&other: &Method| other != Method::Pairs || points <= MOST_PAIRS_BASES;
        Method::ALL
            .iter()
            .copied()
            .filter(move |other| method.map_or(worth_pricing(other), |method| method == *other))
    }

    fn windows(&self, method: Method, points: usize) -> core::ops::RangeInclusive<u32> {
        // A window much wider than this leaves most buckets empty even with every row stored.
        let useful = (points.max(1).ilog2() + 7).min(MAX_WINDOW);
        let (narrowest, widest) = match method {
            Method::Bare | Method::Bgmw => (2, useful),
            Method::Lfg => (4, useful),
            Method::Pairs => (2, WIDEST_PAIRS),
            Method::Lookup => (2, WIDEST_LOOKUP),
        };
        // Many rows need many digits.
        let narrowest = if self.rows.is_some() { 1 } else { narrowest };
        self.window.unwrap_or(narrowest)..=self.window.unwrap_or(widest)
    }

    /// Rows and chunks. Both divide the digits, so only the least for each quotient is of use.
    fn sizes(&self, method: Method, digits: u32) -> impl Iterator<Item = (u32, u32)> {
        let (pairs, Self { rows, chunks, .. }) = (method == Method::Pairs, *self);
        let forced = if pairs { chunks } else { rows.or((method == Method::Bare).then_some(1)) };
        let next = move |&size: &u32| {
            (forced.is_none() && size < digits).then(|| digits.div_ceil(digits.div_ceil(size) - 1))
        };
        core::iter::successors(forced.or(Some(1)), next)
            .map(move |size| if pairs { (rows.unwrap_or(digits), size) } else { (size, chunks.unwrap_or(0)) })
    }
}
