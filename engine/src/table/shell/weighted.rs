//! What the first sum on secrets finds out about a table's bases, for a caller that keeps it from run to run.

use super::handle::Table;
use crate::support::error::Error;
use crate::table::erased::{AnyPoints, AnyScalars};

impl<C> Table<C> {
    /// For each k from 1 until 2^k covers the bases, the sum of them all by the weights 1, 2, …, 2^k − 1, 1, 2 and
    /// so on. A sum at the [full level](crate::Level::FULL) needs one of these, and its first call takes about a
    /// tenth longer to find it.
    pub fn weighted_sums(&self) -> Result<AnyPoints, Error> {
        let mut sums = AnyPoints::new(self.curve());
        for bits in 1..=self.points().max(2).next_power_of_two().ilog2() {
            let weights = Vec::from_iter((1..1_u64 << bits).cycle().take(self.points()));
            sums.append(&self.msm_any(AnyScalars::small(&weights))?)?;
        }
        Ok(sums)
    }

    /// Spares the first call that time. `sums` are the [`weighted_sums`](Self::weighted_sums) of the same bases;
    /// if they are not, sums on secrets are wrong with no error.
    pub fn with_weighted_sums(self, sums: &AnyPoints) -> Result<Self, Error> {
        let jacobians = self.curve().engine.lift(sums.expect(self.curve())?);
        self.stored.weighted_sum.given.get_or_init(|| (self.points(), jacobians));
        Ok(self)
    }
}
