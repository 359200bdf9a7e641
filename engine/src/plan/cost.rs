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

// Fitted by `cargo run --release -p fixbase-benches --bin fit -- KERNEL`, on an AMD Zen 3.
pub const SCALAR: Prices = [299.4, 41.1, 46.8, 3100.0, 59.0, 5.9, 17.1, 6.5, 14.6, 9.4, 27.5, 5634.0];
pub const AVX2: Prices = [113.2, 19.9, 46.7, 3174.0, 68.5, 4.4, 15.6, 0.0, 27.9, 10.6, 6.7, 5057.0];
/// Not fitted: on an AMD Zen 5, work on these lanes takes about 0.6 of its time on AVX2's.
pub const AVX512: Prices = {
    let mut prices = AVX2;
    prices[Count::AffineAdditions as usize] *= 0.6;
    prices[Count::LaneProducts as usize] *= 0.6;
    prices
};

/// The part of each cache that a table can count on, in bytes.
const NEAR_CACHE: f64 = (512 << 10) as f64;
const FAR_CACHE: f64 = (12 << 20) as f64;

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
        self[Count::FarMisses] += missed(FAR_CACHE);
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
