//! How much memory the caller grants.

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

    /// The limit on the table.
    pub const fn table_limit(self) -> u64 {
        self.table
    }

    /// The limit on scratch.
    pub const fn scratch_limit(self) -> u64 {
        self.scratch
    }
}
