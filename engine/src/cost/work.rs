//! What a call is expected to do, counted.

use core::ops::{Index, IndexMut};

use crate::layout::Layout;

/// What a call spends time on.
#[derive(Clone, Copy, Debug)]
pub enum Count {
    /// Batch-affine additions, idle lanes included.
    AffineAdditions,
    /// Field products in projective formulas on the lanes, idle ones included.
    LaneProducts,
    /// Field products outside the kernel.
    ScalarProducts,
    /// Rounds of batch-affine additions.
    Inversions,
    /// Sums that the kernel starts and stores.
    Lines,
    /// Buckets that are scanned, empty or not.
    Slots,
    /// Digits that are recoded and sorted.
    SortedDigits,
    /// Digits that a streaming pass looks at.
    StreamedDigits,
    /// Conversions of a scalar from Montgomery form. A GLV split counts as one too.
    Scalars,
    /// Entries that miss the second-level cache.
    NearMisses,
    /// Entries that miss the last-level cache too.
    FarMisses,
    /// Pieces of work that a thread takes.
    Tasks,
}

pub const COUNTS: usize = Count::Tasks as usize + 1;

/// Field products in the Jacobian formulas, with their field additions.
pub const MIXED_ADDITION: f64 = 12.0;
pub const FULL_ADDITION: f64 = 17.0;
pub const DOUBLING: f64 = 8.0;

/// The part of each cache that a table can count on, in bytes.
const NEAR_CACHE: f64 = (512 << 10) as f64;
const FAR_CACHE: f64 = (12 << 20) as f64;
/// Each doubling of a table beyond this size lengthens the page walks, by about as much as the miss itself.
const PAGE_REACH: u64 = 64 << 20;

/// The expected counts of a call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub counts: [f64; COUNTS],
    /// All additions and doublings, of whatever form.
    pub additions: f64,
}

impl Index<Count> for Work {
    type Output = f64;

    fn index(&self, count: Count) -> &f64 {
        &self.counts[count as usize]
    }
}

impl IndexMut<Count> for Work {
    fn index_mut(&mut self, count: Count) -> &mut f64 {
        &mut self.counts[count as usize]
    }
}

impl Work {
    /// Counts the cache misses of `reads` entries that are spread evenly over the table.
    pub fn add_misses(&mut self, layout: &Layout, reads: f64) {
        let missed = |cache: f64| reads * (1.0 - cache / (layout.table_bytes() as f64).max(cache));
        self[Count::NearMisses] += missed(NEAR_CACHE);
        let doublings = (layout.table_bytes() / PAGE_REACH).max(1).ilog2();
        self[Count::FarMisses] += missed(FAR_CACHE) * (0.6 + 0.6 * f64::from(doublings));
    }

    pub fn add(&mut self, other: &Self, times: f64) {
        self.additions += other.additions * times;
        for (count, other) in self.counts.iter_mut().zip(other.counts) {
            *count += other * times;
        }
    }
}
