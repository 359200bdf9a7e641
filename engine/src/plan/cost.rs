//! The cost model: a call's time is the sum of some counts, each times its price on the kernel.

use core::ops::{Index, IndexMut};

use crate::curve::Spec;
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

const COUNTS: usize = Count::Tasks as usize + 1;

/// Field products in the Jacobian formulas, with their field additions.
pub const MIXED_ADDITION: f64 = 12.0;
pub const FULL_ADDITION: f64 = 17.0;
pub const DOUBLING: f64 = 8.0;

/// The price of each [`Count`] on BLS12-381 G1, in nanoseconds.
pub type Prices = [f64; COUNTS];

// Fitted by `cargo run --release -p fixbase-benches --bin fit -- KERNEL`, on an AMD Zen 4.
pub const SCALAR: Prices = [247.1, 37.1, 37.0, 2811.6, 57.0, 1.4, 10.3, 5.2, 15.3, 14.7, 23.4, 4038.3];
pub const AVX2: Prices = [89.6, 14.8, 39.9, 2600.9, 42.4, 6.8, 10.6, 0.0, 30.3, 7.5, 6.2, 3124.3];
/// The median of three fits.
pub const AVX512: Prices = [66.2, 9.0, 47.5, 3605.6, 33.5, 10.1, 11.1, 0.0, 36.3, 10.1, 15.0, 3883.3];

/// The part of each cache that a table can count on, in bytes.
const NEAR_CACHE: f64 = (512 << 10) as f64;
const FAR_CACHE: f64 = (12 << 20) as f64;
/// Each doubling of a table beyond this size lengthens the page walks, by about half a far miss.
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
        self[Count::FarMisses] += missed(FAR_CACHE) * (1.0 + f64::from(doublings) / 2.0);
    }

    /// The time on one thread. `vector` tells whether the prices are those of a vector kernel.
    pub fn seconds(&self, spec: &Spec, prices: &Prices, vector: bool) -> f64 {
        let [scalar, lanes] = [spec.product_cost[0], spec.product_cost[usize::from(vector)]].map(f64::from);
        let size = spec.coordinate_bytes as f64 / 48.0;
        let mut scaled = *self;
        for (count, factor) in [
            (Count::AffineAdditions, lanes),
            (Count::LaneProducts, lanes),
            (Count::ScalarProducts, scalar),
            (Count::Inversions, size),
            (Count::Lines, size),
            (Count::NearMisses, size),
            (Count::FarMisses, size),
        ] {
            scaled[count] *= factor;
        }
        scaled.counts.iter().zip(prices).map(|(count, price)| count * price).sum::<f64>() * 1e-9
    }
}
