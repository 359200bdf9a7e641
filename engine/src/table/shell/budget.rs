//! How much memory the caller grants.

use fixbase_arith::in_default_state;

use crate::plan::{Plan, divide};
use crate::support::error::Error;

/// Hard limits on the memory of a table, and on the working memory of a call.
///
/// ```
/// use fixbase::Budget;
///
/// let budget = Budget::table_bytes(64 << 20).with_scratch_bytes(4 << 20);
/// assert_eq!(budget.scratch_limit(), 4 << 20);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    table: u64,
    scratch: u64,
}

impl Budget {
    /// The scratch limit unless one is set: 64 MiB. A call takes only what it can use, which is
    /// about 2 MiB for 4096 scalars.
    pub const DEFAULT_SCRATCH_BYTES: u64 = 64 << 20;

    /// Limits all that a table holds but its header, the bases too.
    ///
    /// Zero means the bases alone. Any other limit below their size is an error when planning.
    pub const fn table_bytes(bytes: u64) -> Self {
        Self { table: bytes, scratch: Self::DEFAULT_SCRATCH_BYTES }
    }

    /// Limits the peak heap memory of one call over all its threads, not counting the sums that it
    /// returns. The least that works is one bucket, of two affine points' size.
    #[must_use]
    pub const fn with_scratch_bytes(self, bytes: u64) -> Self {
        Self { scratch: bytes, ..self }
    }

    /// Divides the table limit among several tables, so that they take the least time together.
    ///
    /// Each use is a table's [plan](crate::Builder::plan), made with its hints and any budget, and a
    /// weight such as how often its MSM runs. Each share keeps this scratch limit, and makes its builder
    /// choose the layout that was counted on. A limit of zero gives each table zero.
    ///
    /// ```
    /// use fixbase::{Budget, Table, bls12_381::{G1, G2}};
    ///
    /// let bare = Budget::table_bytes(0);
    /// let witness = Table::<G1>::builder(bare).scalar_bits(1).plan(30_000)?;
    /// let quotient = Table::<G2>::builder(bare).plan(30_000)?;
    /// let shares = Budget::table_bytes(64 << 20).divide(&[(&witness, 1.0), (&quotient, 1.0)])?;
    /// assert!(shares[0].table_limit() < shares[1].table_limit());
    /// # Ok::<(), fixbase::Error>(())
    /// ```
    pub fn divide(self, uses: &[(&Plan, f64)]) -> Result<Vec<Self>, Error> {
        Ok(in_default_state(|| divide(self.table, uses))?
            .into_iter()
            .map(|table| Self { table, ..self })
            .collect())
    }

    /// The limit on the table.
    pub const fn table_limit(self) -> u64 {
        self.table
    }

    /// The limit on scratch.
    pub const fn scratch_limit(self) -> u64 {
        self.scratch
    }
}
