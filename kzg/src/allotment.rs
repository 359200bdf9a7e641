//! Divides one budget between the table for commitments and the table for cell proofs.

use std::iter::once;

use fixbase::bls12_381::G1;
use fixbase::{Builder, Candidate, Layout, Method};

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
    fn choices(self, schedule: Schedule) -> Result<Vec<Candidate>> {
        let plan = self.builder(schedule, 0).plan(self.bases())?;
        Ok(once(plan.chosen()).chain(plan.upgrades()).copied().collect())
    }
}

/// The bytes of `total` that go to the table for `work`.
///
/// The division makes the product of the two predicted times least, so a percent counts the same in
/// both: their sum would starve commitments for a sliver of the slower cell proofs. It does not
/// depend on which table is asked for first, so a cache serves every run.
fn share(schedule: Schedule, total: u64, work: Work) -> Result<u64> {
    if total == 0 {
        return Ok(0);
    }
    let (commitments, cells) = (Work::Commitments.choices(schedule)?, Work::CellProofs.choices(schedule)?);
    let bytes = |choice: &Candidate| choice.layout().table_bytes();
    let cost = |(a, b): &(&Candidate, &Candidate)| a.seconds() * b.seconds();
    let pairs = commitments.iter().flat_map(|a| cells.iter().map(move |b| (a, b)));
    let best = pairs.filter(|(a, b)| bytes(a) + bytes(b) <= total).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    match (best, work) {
        (Some((choice, _)), Work::Commitments) | (Some((_, choice)), Work::CellProofs) => Ok(bytes(choice)),
        (None, Work::Commitments) => Ok(total),
        (None, Work::CellProofs) => Err(Error::table(format_args!(
            "a budget of {total} bytes leaves no room for cell proofs: give 0, or at least {}",
            bytes(&commitments[0]) + bytes(&cells[0])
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
            assert!(a.seconds() * b.seconds() <= even_a.seconds() * even_b.seconds(), "{total}");
        }
    }
}
