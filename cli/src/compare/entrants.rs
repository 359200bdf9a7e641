//! Who takes part at each step: the best plan of each method, and the classical algorithms.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, ensure};
use fixbase::baseline::Baseline;
use fixbase::{AnyCurve, AnyPoints, Builder, Kernel, Layout, Method};
use fixbase_formats::format_size;

use super::inputs::scalar_bits;
use super::sweep::{Axis, Step, input_bytes};
use crate::flags::bases_bytes;
use crate::report::note;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    Table(Method),
    Classical(Baseline),
}

impl Algorithm {
    pub fn all() -> impl Iterator<Item = Self> {
        Method::ALL.iter().copied().map(Self::Table).chain(Baseline::all().map(Self::Classical))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(method) => method.fmt(f),
            Self::Classical(baseline) => baseline.fmt(f),
        }
    }
}

/// What one name after `--method` stands for.
#[derive(Clone)]
pub struct Algorithms(Vec<Algorithm>);

impl Algorithms {
    /// All that some names stand for, each once.
    pub fn union(names: &[Self]) -> Vec<Algorithm> {
        Algorithm::all().filter(|algorithm| names.iter().any(|name| name.0.contains(algorithm))).collect()
    }
}

impl FromStr for Algorithms {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Pippenger's refinements may come in any order.
        let parts = |name: &str| {
            let mut parts: Vec<_> = name.trim().split('+').map(str::to_ascii_lowercase).collect();
            parts.sort();
            parts
        };
        let is_meant = |algorithm: &Algorithm| {
            let family = if matches!(algorithm, Algorithm::Table(_)) { "tables" } else { "classical" };
            [&algorithm.to_string(), family, "all"].iter().any(|name| parts(name) == parts(text))
        };
        let meant: Vec<_> = Algorithm::all().filter(is_meant).collect();
        let names: Vec<_> = Algorithm::all().map(|algorithm| algorithm.to_string()).collect();
        ensure!(!meant.is_empty(), "the names are tables, classical, all, {}", names.join(", "));
        Ok(Self(meant))
    }
}

/// An algorithm with all its parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contender {
    Table(Layout),
    /// The window is zero if the algorithm has none.
    Classical(Baseline, u32),
}

impl Contender {
    pub fn algorithm(&self) -> Algorithm {
        match *self {
            Self::Table(layout) => Algorithm::Table(layout.method()),
            Self::Classical(baseline, _) => Algorithm::Classical(baseline),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(layout) => layout.fmt(f),
            Self::Classical(baseline, 0) => baseline.fmt(f),
            Self::Classical(baseline, window) => write!(f, "{baseline}, window {window}"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entrant {
    pub step: Step,
    pub contender: Contender,
    pub table_bytes: u64,
    /// Whether the planner picks it when it is free to pick the method.
    pub chosen: bool,
}

/// What holds for every step.
pub struct Contest {
    pub curve: AnyCurve,
    /// Unless the user has given bases, they are random.
    pub bases: Option<AnyPoints>,
    pub algorithms: Vec<Algorithm>,
    pub chunks: Option<u32>,
    pub kernel: Kernel,
    pub room: u64,
}

impl Contest {
    pub fn builder(&self, step: &Step) -> Builder<AnyCurve> {
        let builder = self.curve.builder(step.budget()).kernel(self.kernel).trust_bases();
        let short = Some(step.scalar_bits).filter(|&bits| bits < scalar_bits(self.curve));
        let builder = short.into_iter().fold(builder, Builder::scalar_bits);
        let builder = step.window.into_iter().fold(builder, Builder::window);
        self.chunks.into_iter().fold(builder, Builder::chunks)
    }

    /// All that can be measured, step by step. It says on stderr what it skips, but for a
    /// method with no table in a budget that another method fits.
    pub fn entrants(&self, axis: Axis, steps: &[Step]) -> Vec<Entrant> {
        let mut entrants = Vec::new();
        for step in steps {
            let skip =
                |why: &dyn fmt::Display| note(format_args!("skipped at {axis} {}: {why}", axis.label(step)));
            let Some(room) = self.room.checked_sub(input_bytes(self.curve, step.points)) else {
                skip(&"the bases and scalars do not fit in this machine's memory");
                continue;
            };
            let mut found = self.tables(step).inspect_err(|error| skip(error)).unwrap_or_default();
            // The classical algorithms have no use for a budget.
            if axis != Axis::Budget || *step == steps[0] {
                let classical = self.algorithms.iter().filter_map(|algorithm| match *algorithm {
                    Algorithm::Classical(baseline) => Some(self.classical(baseline, step, room)),
                    Algorithm::Table(_) => None,
                });
                found.extend(classical.filter_map(|entrant| entrant.inspect_err(|error| skip(error)).ok()));
            }
            for entrant in found {
                if entrant.table_bytes <= room {
                    entrants.push(entrant);
                } else {
                    let [needed, room] = [entrant.table_bytes, room].map(format_size);
                    skip(&format_args!(
                        "{} takes {needed}, and memory has room for {room}",
                        entrant.contender
                    ));
                }
            }
        }
        entrants
    }

    /// The best plan of each method that fits, or why none does.
    fn tables(&self, step: &Step) -> Result<Vec<Entrant>> {
        let given = self.bases.as_ref().map(|bases| bases.select(0..step.points)).transpose()?;
        let builder = self.builder(step).identities(given.map_or(0, |bases| bases.identities()));
        let plan = |builder: Builder<AnyCurve>| builder.plan(step.points).map(|plan| *plan.chosen().layout());
        let choice = plan(builder.clone()).ok();
        let (mut entrants, mut objection) = (Vec::new(), None);
        for &method in
            Method::ALL.iter().filter(|&&method| self.algorithms.contains(&Algorithm::Table(method)))
        {
            let chosen = choice.filter(|choice| choice.method() == method);
            match chosen.map_or_else(|| plan(builder.clone().method(method)), Ok) {
                // One row of BGMW is the bases alone, which are there already.
                Ok(layout) if method == Method::Bgmw && !entrants.is_empty() && is_bases_alone(&layout) => {}
                Ok(layout) => entrants.push(Entrant {
                    step: *step,
                    contender: Contender::Table(layout),
                    table_bytes: layout.table_bytes(),
                    chosen: chosen.is_some(),
                }),
                Err(error) if self.chunks.is_some() && method == Method::Pairs => objection = Some(error),
                Err(error) => objection = objection.or(Some(error)),
            }
        }
        match objection {
            Some(error) if entrants.is_empty() => Err(error.into()),
            _ => Ok(entrants),
        }
    }

    /// `baseline` at the forced window, or at the one with the fewest additions that fits.
    fn classical(&self, baseline: Baseline, step: &Step, room: u64) -> Result<Entrant> {
        let Step { points, scalar_bits, threads, .. } = *step;
        let windows = match (baseline.windows(), step.window) {
            (None, _) => 0..=0,
            (Some(windows), None) => windows,
            (Some(windows), Some(window)) => {
                ensure!(windows.contains(&window), "{baseline} has no window of {window} bits");
                window..=window
            }
        };
        let limit = step.scratch.min(room);
        let cost = |&window: &u32| baseline.window_cost(window, points, scalar_bits);
        let window = windows
            .filter(|&window| baseline.scratch_bytes(self.curve, window, points, threads) <= limit)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .ok_or_else(|| anyhow!("{baseline} needs more than {} of scratch", format_size(limit)))?;
        let contender = Contender::Classical(baseline, window);
        Ok(Entrant { step: *step, contender, table_bytes: bases_bytes(self.curve, points), chosen: false })
    }
}

fn is_bases_alone(layout: &Layout) -> bool {
    layout.rows() == 1 && !layout.edwards()
}
