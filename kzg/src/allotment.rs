//! Divides one budget between the table for commitments and the table for cell proofs.

use std::iter::once;

use fixbase::bls12_381::G1;
use fixbase::{Builder, Layout, Method};

use crate::error::{Error, Result};
use crate::schedule::Schedule;
use crate::{FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL, Work, fk20};

/// A budget, and what the user has said about its use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allotment {
    pub table_limit: u64,
    /// The work that has the budget to itself.
    pub only: Option<Work>,
    pub commitment_layout: Option<Layout>,
}

impl Allotment {
    /// The engine's builder for the table of `work`, with its share of the budget.
    pub fn builder(&self, schedule: Schedule, work: Work) -> Result<Builder<G1>> {
        let table_bytes = match self.only {
            None => share(schedule, self.table_limit, work)?,
            Some(only) if only == work => self.table_limit,
            Some(only) => {
                let message =
                    format!("this call needs the table for {work:?}, but the budget is for {only:?} only");
                return Err(Error::table(message));
            }
        };
        let layout = self.commitment_layout.filter(|_| work == Work::Commitments);
        Ok(layout.into_iter().fold(work.builder(schedule, table_bytes), Builder::layout))
    }

    /// Finds out now, and not on first use, whether the budget and the scratch can do any work.
    pub fn check(&self, schedule: Schedule) -> Result<()> {
        let work = self.only.unwrap_or(Work::Commitments);
        work.builder(schedule, self.table_limit).method(Method::Bare).plan(work.bases())?;
        Ok(())
    }
}

/// A table that is worth having: its size, and its predicted time for one blob.
#[derive(Clone, Copy)]
struct Step {
    bytes: u64,
    seconds: f64,
}

impl Work {
    /// The number of bases in this work's table.
    pub(crate) fn bases(self) -> usize {
        match self {
            Self::Commitments => FIELD_ELEMENTS_PER_BLOB,
            Self::CellProofs => fk20::BASES,
        }
    }

    fn bases_per_msm(self) -> usize {
        match self {
            Self::Commitments => FIELD_ELEMENTS_PER_BLOB,
            Self::CellProofs => FIELD_ELEMENTS_PER_CELL,
        }
    }

    fn builder(self, schedule: Schedule, table_bytes: u64) -> Builder<G1> {
        schedule.builder(table_bytes).split(self.bases_per_msm())
    }

    /// The planner's choices as the budget grows, from the bases alone.
    fn steps(self, schedule: Schedule) -> Result<Vec<Step>> {
        let (plan, msms) =
            (self.builder(schedule, 0).plan(self.bases())?, self.bases() / self.bases_per_msm());
        let candidates = once(plan.chosen()).chain(plan.upgrades());
        Ok(candidates
            .map(|c| Step { bytes: c.layout().table_bytes(), seconds: c.seconds() * msms as f64 })
            .collect())
    }
}

/// The bytes of `total` that go to the table for `work`.
///
/// The division is the one that the planner expects to commit to a blob and prove its cells
/// soonest. It does not depend on which table is asked for first, so a cache serves every run.
fn share(schedule: Schedule, total: u64, work: Work) -> Result<u64> {
    if total == 0 {
        return Ok(0);
    }
    let (commitments, cells) = (Work::Commitments.steps(schedule)?, Work::CellProofs.steps(schedule)?);
    let pairs = commitments.iter().flat_map(|a| cells.iter().map(move |b| (a, b)));
    let fitting = pairs.filter(|(a, b)| a.bytes + b.bytes <= total);
    match (fitting.min_by(|(a, b), (c, d)| (a.seconds + b.seconds).total_cmp(&(c.seconds + d.seconds))), work)
    {
        (Some((step, _)), Work::Commitments) | (Some((_, step)), Work::CellProofs) => Ok(step.bytes),
        (None, Work::Commitments) => Ok(total),
        (None, Work::CellProofs) => Err(Error::table(format_args!(
            "a budget of {total} bytes leaves no room for cell proofs: give 0, or at least {}",
            commitments[0].bytes + cells[0].bytes
        ))),
    }
}

#[cfg(test)]
mod tests {
    use fixbase::Budget;

    use super::*;

    #[test]
    fn the_tables_fit_the_budget_and_beat_an_even_division() {
        let schedule = Schedule::new(Budget::table_bytes(0));
        let plan = |work: Work, bytes| *work.builder(schedule, bytes).plan(work.bases()).unwrap().chosen();
        for total in [2 << 20, 5 << 20, 24 << 20, 64 << 20, 1 << 30, u64::MAX] {
            let works = [Work::Commitments, Work::CellProofs];
            let [a, b] = works.map(|work| plan(work, share(schedule, total, work).unwrap()));
            let [even_a, even_b] = works.map(|work| plan(work, total / 2));
            assert!(a.layout().table_bytes() + b.layout().table_bytes() <= total, "{total}");
            assert!(
                a.seconds() + 128.0 * b.seconds() <= even_a.seconds() + 128.0 * even_b.seconds(),
                "{total}"
            );
        }
    }
}
