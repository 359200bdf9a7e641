//! Divides one budget between the table for commitments and the table for cell proofs.

use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Layout, Method, Plan};

use crate::error::{Error, Result};
use crate::math::fk20;
use crate::math::runner::Runner;
use crate::types::{FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL};

/// The calls that need a table, grouped by the table that they need.
///
/// The verifiers, `compute_cells` and `recover_cells` need none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// Commitments, blob proofs and proofs of one value.
    Commitments,
    /// Cell proofs, computed or recovered.
    CellProofs,
}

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
    pub fn builder(&self, runner: Runner, work: Work) -> Result<Builder<G1>> {
        let table_bytes = match self.only {
            None => share(runner, self.table_limit, work)?,
            Some(only) if only == work => self.table_limit,
            Some(only) => {
                let message =
                    format!("this call needs the table for {work:?}, but the budget is for {only:?} only");
                return Err(Error::table(message));
            }
        };
        let layout = self.commitment_layout.filter(|_| work == Work::Commitments);
        Ok(layout.into_iter().fold(work.builder(runner, table_bytes), Builder::planned))
    }

    /// Finds out now, and not on first use, whether the budget and the scratch can do any work.
    pub fn check(&self, runner: Runner) -> Result<()> {
        let work = self.only.unwrap_or(Work::Commitments);
        work.builder(runner, self.table_limit).method(Method::Bare).plan(work.bases())?;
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

    fn builder(self, runner: Runner, table_bytes: u64) -> Builder<G1> {
        runner.builder(table_bytes).split(self.bases_per_msm())
    }

    /// The plan for the bases alone, and the weight that makes its time count as one.
    fn usage(self, runner: Runner) -> Result<(Plan, f64)> {
        let plan = self.builder(runner, 0).plan(self.bases())?;
        let weight = 1.0 / plan.chosen().seconds();
        Ok((plan, weight))
    }
}

/// The bytes of `total` that go to the table for `work`.
///
/// A percent counts the same in both works: their plain times would starve commitments for a sliver of
/// the slower cell proofs. The division does not depend on which table is asked for first, so a cache
/// serves every run.
fn share(runner: Runner, total: u64, work: Work) -> Result<u64> {
    let uses = [Work::Commitments.usage(runner)?, Work::CellProofs.usage(runner)?];
    match (Budget::table_bytes(total).divide(&uses.each_ref().map(|(plan, weight)| (plan, *weight))), work) {
        (Ok(shares), _) => Ok(shares[usize::from(work == Work::CellProofs)].table_limit()),
        (Err(_), Work::Commitments) => Ok(total),
        (Err(_), Work::CellProofs) => Err(Error::table(format_args!(
            "a budget of {total} bytes leaves no room for cell proofs: give 0, or at least {}",
            uses.iter().map(|(plan, _)| plan.chosen().layout().table_bytes()).sum::<u64>()
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_fit_the_budget_and_beat_an_even_division() {
        let runner = Runner::new(Budget::table_bytes(0));
        let plan = |work: Work, bytes| *work.builder(runner, bytes).plan(work.bases()).unwrap().chosen();
        for total in [2 << 20, 5 << 20, 24 << 20, 64 << 20, 1 << 30, u64::MAX] {
            let works = [Work::Commitments, Work::CellProofs];
            let [a, b] = works.map(|work| plan(work, share(runner, total, work).unwrap()));
            let [even_a, even_b] = works.map(|work| plan(work, total / 2));
            assert!(a.layout().table_bytes() + b.layout().table_bytes() <= total, "{total}");
            let [x, y] = works.map(|work| work.usage(runner).unwrap().1);
            assert!(
                x * a.seconds() + y * b.seconds() <= x * even_a.seconds() + y * even_b.seconds(),
                "{total}"
            );
        }
    }
}
