//! The size of a call, and the widths of its scalars.

use crate::curve::{Integer, Spec};
use crate::recode::Grid;
use crate::words;

/// What is expected of a call. It steers only the speed: any schedule is right for any scalars.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub jobs: usize,
    /// The most scalars in one MSM.
    pub scalars: usize,
    /// Whether scalars are in Montgomery form, so that each reading costs a conversion.
    pub converted: bool,
    /// The share of scalars that have the full width.
    full: f64,
    /// The share of scalars that are short but not zero, and their most bits.
    short: f64,
    short_bits: u32,
}

/// Some sets of one MSM that expect the same load.
pub struct SetClass {
    pub sets: f64,
    /// 1 if the lowest set is among them, else 0.
    pub lowest: f64,
    /// The nonzero digits in each.
    pub digits: f64,
    /// The buckets in each that those digits can reach.
    pub buckets: f64,
}

/// About how many of `buckets` buckets get any of `digits` random digits: B(1 − e^(−D/B)).
pub fn occupied(buckets: f64, digits: f64) -> f64 {
    let x = digits / buckets;
    buckets * (1.0 - 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * 0.25))))
}

impl Workload {
    /// Scalars of `bits` random bits, or of the full width.
    pub fn uniform(spec: &Spec, jobs: usize, scalars: usize, bits: Option<u32>) -> Self {
        let short_bits = bits.filter(|&bits| bits + 1 < spec.digit_bits(false));
        let short = f64::from(short_bits.is_some());
        Self { jobs, scalars, converted: true, full: 1.0 - short, short, short_bits: short_bits.unwrap_or(0) }
    }

    /// Judges the widths from a sample of `scalar(job, index)`.
    pub fn sampled(
        spec: &Spec,
        jobs: usize,
        scalars: usize,
        converted: bool,
        scalar: impl Fn(usize, usize) -> Integer,
    ) -> Self {
        let all = jobs.saturating_mul(scalars);
        let samples = all.min(32 + all / 32);
        let (mut full, mut short, mut short_bits) = (0.0, 0.0, 0);
        for sample in 0..samples {
            // Steps of the golden ratio fall in with no period that a witness may have.
            let spot = (sample as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let spot =
                if samples == all { sample } else { ((u128::from(spot) * all as u128) >> 64) as usize };
            let integer = scalar(spot / scalars, spot % scalars);
            match words::bit_length(&integer).min(words::bit_length(&words::sub(&spec.order, &integer).0)) {
                0 => {}
                bits if bits + 16 < spec.digit_bits(false) => {
                    (short, short_bits) = (short + 1.0, bits.max(short_bits))
                }
                _ => full += 1.0,
            }
        }
        // The sample may have missed a few wide scalars, which a narrow window would make slow.
        if samples < all && full == 0.0 {
            full = 0.25;
        }
        let samples = samples.max(1) as f64;
        Self { jobs, scalars, converted, full: full / samples, short: short / samples, short_bits }
    }

    /// The costly conversions in each reading of a scalar.
    pub fn conversions(&self, grid: &Grid) -> f64 {
        f64::from(self.converted) + f64::from(grid.glv)
    }

    /// The expected digits of one MSM's scalars of `bits` bits, which are `share` of them, and the
    /// sets that they reach.
    fn spread(&self, grid: &Grid, bits: u32, share: f64) -> (f64, u32) {
        let most = grid.spec.digit_bits(grid.glv) - 1;
        let parts = if grid.glv { [bits.min(most), bits.saturating_sub(most).min(most)] } else { [bits, 0] };
        let digits = parts.iter().filter(|&&bits| bits > 0).map(|&bits| {
            // The last digit is often zero if it holds no more than a carry.
            f64::from(grid.digits_in(bits) + grid.digits_in(bits - 1)) / 2.0
        });
        let nonzero = 1.0 - 1.0 / f64::from(1 << grid.window);
        let sets = if share > 0.0 { grid.sets.min(grid.digits_in(parts[0])) } else { 0 };
        (digits.sum::<f64>() * nonzero * share * self.scalars as f64, sets)
    }

    /// The sets that short scalars reach, and the rest.
    pub fn set_classes(&self, grid: &Grid) -> impl Iterator<Item = SetClass> + use<> {
        let (short, short_sets) = self.spread(grid, self.short_bits, self.short);
        let (full, full_sets) = self.spread(grid, grid.spec.digit_bits(false) - 1, self.full);
        let (full, buckets) = (full / f64::from(full_sets.max(1)), f64::from(1 << grid.bucket_bits()));
        let reach = if self.short_bits < grid.window {
            buckets.min(f64::from(1 << self.short_bits) + full)
        } else {
            buckets
        };
        [
            (short_sets, true, short / f64::from(short_sets) + full, reach),
            (full_sets.saturating_sub(short_sets), short_sets == 0, full, buckets),
        ]
        .into_iter()
        .filter(|&(sets, ..)| sets > 0)
        .map(|(sets, lowest, digits, buckets)| SetClass {
            sets: sets.into(),
            lowest: lowest.into(),
            digits,
            buckets,
        })
    }

    /// The expected digits of the whole call.
    pub fn digits(&self, grid: &Grid) -> f64 {
        self.set_classes(grid).map(|class| class.sets * class.digits).sum::<f64>() * self.jobs as f64
    }
}
