//! What a comparison varies, and over which values.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use clap::ValueEnum;
use fixbase::{AnyCurve, Budget};
use fixbase_formats::{format_size, parse_count, parse_size};

use super::inputs::scalar_bits;
use crate::flags::{bases_bytes, default_budget};
use crate::threads;

/// A default sweep of budgets has no more steps than this after zero.
const MOST_BUDGETS: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Axis {
    Budget,
    Scratch,
    Points,
    Window,
    ScalarBits,
    Threads,
}

/// One step of a sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// Unset, it is that of `generate`.
    pub budget: Option<u64>,
    pub scratch: u64,
    pub points: usize,
    pub window: Option<u32>,
    pub scalar_bits: u32,
    pub threads: usize,
}

impl Step {
    pub fn budget(&self) -> Budget {
        Budget::table_bytes(self.budget.unwrap_or_default()).with_scratch_bytes(self.scratch)
    }
}

/// The name of the flag that would hold the axis still.
impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("none is skipped").get_name())
    }
}

impl Axis {
    /// Where `step` lies on this axis, for people to read.
    pub fn label(self, step: &Step) -> String {
        match self {
            Self::Budget => size_label(step.budget().table_limit()),
            Self::Scratch => size_label(step.scratch),
            Self::Points => step.points.to_string(),
            Self::Window => step.window.unwrap_or_default().to_string(),
            Self::ScalarBits => step.scalar_bits.to_string(),
            Self::Threads => step.threads.to_string(),
        }
    }

    fn moved(self, held: Step, value: u64) -> Step {
        let narrow = value.try_into().unwrap_or(u32::MAX);
        match self {
            Self::Budget => Step { budget: Some(value), ..held },
            Self::Scratch => Step { scratch: value, ..held },
            Self::Points => Step { points: value as usize, ..held },
            Self::Window => Step { window: Some(narrow), ..held },
            Self::ScalarBits => Step { scalar_bits: narrow, ..held },
            Self::Threads => Step { threads: value as usize, ..held },
        }
    }

    fn default_values(self, points: usize, bases_bytes: u64) -> Vec<u64> {
        let powers_up_to = |most: u64, stride: usize| {
            (0..=most.ilog2()).step_by(stride).map(|power| 1 << power).chain([most]).collect()
        };
        match self {
            Self::Budget => {
                // From twice the bases to 64 times, which holds every row of LFG, or to 256 MiB.
                let least = bases_bytes.min(1 << 56).next_power_of_two().ilog2() + 1;
                let most = (least + 5).max(28);
                let stride = (most - least + 1).div_ceil(MOST_BUDGETS) as usize;
                (least..=most).rev().step_by(stride).map(|power| 1 << power).chain([0]).collect()
            }
            Self::Scratch => (10..=26).step_by(2).map(|power| 1 << power).collect(),
            Self::Points => powers_up_to(points as u64, 2),
            Self::Window => {
                let widest = u64::from(points.ilog2() + 4).clamp(8, 24);
                (widest.saturating_sub(9).max(2)..=widest).collect()
            }
            Self::ScalarBits => vec![1, 8, 16, 32, 64, 128, u64::MAX],
            Self::Threads => powers_up_to(threads::cores() as u64, 1),
        }
    }
}

/// An axis, and its values unless they are left to the default.
#[derive(Clone)]
pub struct Sweep {
    pub axis: Axis,
    pub values: Vec<u64>,
}

impl Sweep {
    /// `held` at each value, from the least up.
    pub fn steps(&self, curve: AnyCurve, held: Step) -> Vec<Step> {
        let mut values = self.values.clone();
        if values.is_empty() {
            values = self.axis.default_values(held.points, bases_bytes(curve, held.points));
        }
        values.sort_unstable();
        let complete = |step: Step| Step {
            budget: step.budget.or(Some(default_budget(curve, step.points))),
            scalar_bits: step.scalar_bits.min(scalar_bits(curve)),
            ..step
        };
        let mut steps: Vec<_> =
            values.into_iter().map(|value| complete(self.axis.moved(held, value))).collect();
        steps.dedup();
        steps
    }
}

/// Reads `window` or `window=8,10,12`.
impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, list) = text.split_once('=').map_or((text, None), |(name, list)| (name, Some(list)));
        let axis = Axis::from_str(name, true).ok().filter(|&axis| axis != Axis::Budget);
        let axis =
            axis.context("sweep scratch, points, window, scalar-bits or threads; budgets go in --budgets")?;
        let parse = |value: &str| {
            let value = if axis == Axis::Scratch { parse_size(value)? } else { parse_count(value)? as u64 };
            ensure!(value > 0, "the values start at 1");
            ensure!(
                axis != Axis::Threads || value <= threads::MOST.into(),
                "there are at most {} threads",
                threads::MOST
            );
            Ok(value)
        };
        Ok(Self {
            axis,
            values: list.iter().flat_map(|list| list.split(',')).map(parse).collect::<Result<_>>()?,
        })
    }
}

/// A generous bound on the bases, the scalars, and the copies of them that the peer makes.
pub fn input_bytes(curve: AnyCurve, points: usize) -> u64 {
    bases_bytes(curve, points).saturating_mul(8)
}

/// Such as `64 MiB`, if the size is a whole number of some unit.
pub fn round_size(bytes: u64) -> Option<String> {
    let units =
        [(1 << 30, "GiB"), (1 << 20, "MiB"), (1_000_000_000, "GB"), (1_000_000, "MB"), (1 << 10, "KiB")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| bytes.is_multiple_of(unit) && bytes > 0)?;
    Some(format!("{} {name}", bytes / unit))
}

pub fn size_label(bytes: u64) -> String {
    if bytes == 0 { "0".into() } else { round_size(bytes).unwrap_or_else(|| format_size(bytes)) }
}
