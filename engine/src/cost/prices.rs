//! What each [`Count`] costs, by kernel and by the kind of machine.

use fixbase_arith::Kernel;

use super::work::{COUNTS, Count, Work};
use crate::point::Spec;

#[derive(Clone, Copy)]
pub struct Prices {
    /// In nanoseconds, on BLS12-381 G1.
    pub each: [f64; COUNTS],
    pub is_vector: bool,
}

// From timed calls on an AMD Zen 4, and for AVX2 a Zen 3 too. `cargo run --release -p fixbase-benches --bin fit -- KERNEL` fits a row.
const SCALAR: [f64; COUNTS] = [255.0, 37.1, 37.0, 2800.0, 50.0, 1.4, 7.0, 7.0, 22.0, 10.0, 20.0, 4000.0];
const AVX2: [f64; COUNTS] = [110.0, 16.0, 40.0, 3600.0, 48.0, 6.0, 9.0, 0.0, 35.0, 3.0, 10.0, 5000.0];
const AVX512F: [f64; COUNTS] = [96.0, 14.0, 40.0, 4600.0, 60.0, 6.0, 7.0, 0.0, 35.0, 3.0, 11.0, 6000.0];
const AVX512: [f64; COUNTS] = [77.0, 10.0, 40.0, 4600.0, 60.0, 6.0, 7.0, 0.0, 35.0, 3.0, 11.0, 6000.0];

/// An addition on an Intel Ice Lake over its price above, as fitted on the scalar kernel, AVX2, AVX-512 F
/// and IFMA. The first also scales all that is not on the lanes.
#[cfg(feature = "std")]
const INTEL: [f64; 4] = [278.0 / SCALAR[0], 146.0 / AVX2[0], 84.5 / AVX512F[0], 56.1 / AVX512[0]];

impl Prices {
    /// The scalar kernel on no machine in particular.
    pub const PORTABLE: Self = Self { each: SCALAR, is_vector: false };

    #[cfg(feature = "std")]
    pub fn of(kernel: Kernel) -> Self {
        use Count::{AffineAdditions, LaneProducts};
        let (mut each, on_lanes) = match kernel {
            // Each has four lanes that stand to its CPU's scalar product about as these do, and plans need only ratios.
            Kernel::Avx2 | Kernel::Simd128 | Kernel::Neon => (AVX2, INTEL[1]),
            Kernel::Avx512f => (AVX512F, INTEL[2]),
            Kernel::Avx512 => (AVX512, INTEL[3]),
            _ => (SCALAR, INTEL[0]),
        };
        if *crate::support::machine::IS_INTEL {
            for (count, price) in each.iter_mut().enumerate() {
                let is_on_lanes = count == AffineAdditions as usize || count == LaneProducts as usize;
                *price *= if is_on_lanes { on_lanes } else { INTEL[0] };
            }
        }
        Self { each, is_vector: kernel != Kernel::Scalar }
    }
}

impl Work {
    /// The time on one thread.
    pub fn seconds(&self, spec: &Spec, prices: &Prices) -> f64 {
        let [scalar, lanes] =
            [spec.product_cost[0], spec.product_cost[usize::from(prices.is_vector)]].map(f64::from);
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
        scaled.counts.iter().zip(prices.each).map(|(count, price)| count * price).sum::<f64>() * 1e-9
    }
}
