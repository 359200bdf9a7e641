//! The bases that a polynomial's scalars go with.

use fixbase::Table;
use fixbase::bls12_381::G1;

use crate::error::Result;
use crate::math::runner::Runner;
use crate::setup::Setup;
use crate::tables::store::Store;

/// What a polynomial's scalars are.
///
/// Evaluations are at the powers of ω = 7^((r − 1) / n), where n is the committer's length rounded
/// up to a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// The coefficients of 1, X, X², ...
    Coefficients,
    /// The values at 1, ω, ω², ...
    Evaluations,
    /// The same values in bit-reversed order, as a blob has them.
    BitReversedEvaluations,
}

impl Form {
    /// The number of setup points that a polynomial of `length` scalars depends on.
    pub(crate) fn setup_points(self, length: usize) -> usize {
        match self {
            Self::Coefficients => length,
            _ => length.checked_next_power_of_two().unwrap_or(usize::MAX),
        }
    }

    /// The table of the first `length` bases of this form.
    pub(crate) fn table(
        self,
        store: &Store,
        runner: Runner,
        builder: &fixbase::Builder<G1>,
        length: usize,
    ) -> Result<Table<G1>> {
        let (recipe, derive): (_, fn(&Setup, _, _) -> _) = match self {
            Self::Coefficients => ("monomial", Setup::monomial),
            Self::Evaluations => ("Lagrange", Setup::lagrange),
            Self::BitReversedEvaluations => ("bit-reversed Lagrange", Setup::bit_reversed_lagrange),
        };
        store.table(recipe, builder, length, || {
            let mut bases = derive(&store.setup, runner, self.setup_points(length))?;
            bases.truncate(length);
            Ok(bases)
        })
    }
}
