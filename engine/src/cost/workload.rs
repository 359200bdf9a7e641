//! The size of a call, and the widths of its scalars.

use crate::layout::Layout;
use crate::point::Spec;
use crate::recode::{Grid, Recoding};
use crate::scalar::{CLASSES, Census};

/// What is expected of a call. But for `most`, it steers only the speed: any schedule is right for
/// any scalars. It is rounded, so that calls of one kind have the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Workload {
    pub jobs: usize,
    /// The scalars of an average job, zeros too.
    pub places: f64,
    /// No job has more nonzero scalars.
    pub most: usize,
    /// Whether scalars are in Montgomery form, so that each reading costs a conversion.
    converted: bool,
    /// The nonzero scalars of an average job, and their bits, in classes of rising width.
    classes: [(f64, u32); CLASSES],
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

/// The nearest number with four significant bits.
fn rounded(count: f64) -> f64 {
    f64::from_bits((count.to_bits() + (1 << 48)) >> 49 << 49)
}

impl Workload {
    /// Scalars of `bits` random bits, or of the full width.
    pub fn uniform(spec: &Spec, jobs: usize, scalars: usize, bits: Option<u32>) -> Self {
        let bits = bits.unwrap_or(u32::MAX).min(spec.digit_bits(false) - 1);
        let (places, mut classes) = (scalars as f64, [(0.0, 0); CLASSES]);
        classes[0] = (places * (1.0 - 1.0 / f64::from(1 << bits.min(30))), bits);
        Self { jobs, places, most: scalars, converted: true, classes }
    }

    pub fn of(spec: &Spec, census: &Census) -> Self {
        let (full, mut classes) = (spec.digit_bits(false) - 1, census.classes);
        // A sample may miss a few wide scalars, which the narrowest windows would make slow.
        let sampled: usize = classes[1..].iter().map(|&(count, _)| count).sum();
        if classes[CLASSES - 1].0 == 0 {
            classes[CLASSES - 1] = ((sampled / 1024).min(12), full.min(census.widest));
        }
        let mean = |count: usize| rounded(count as f64 / census.jobs.max(1) as f64);
        let step = 1 << (census.most / 8).max(1).ilog2();
        Self {
            jobs: census.jobs,
            places: mean(census.places),
            most: census.most.next_multiple_of(step),
            converted: census.converted,
            classes: classes.map(|(count, bits)| (mean(count), if bits + 16 < full { bits } else { full })),
        }
    }

    /// One of the jobs, with its zeros left out and its scalars already read.
    pub fn gathered(&self) -> Self {
        Self { jobs: 1, places: self.nonzero(), converted: false, ..*self }
    }

    /// The nonzero scalars of an average job.
    pub fn nonzero(&self) -> f64 {
        self.classes.iter().map(|&(count, _)| count).sum()
    }

    /// Whether most of the work is in scalars that GLV would split.
    pub fn is_wide(&self) -> bool {
        let bits = |least: u32| -> f64 {
            self.classes
                .iter()
                .filter(|class| class.1 > least)
                .map(|&(count, bits)| count * f64::from(bits))
                .sum()
        };
        4.0 * bits(128) > bits(0)
    }

    /// The costly conversions in one reading of an average job's scalars.
    pub fn conversions(&self, grid: &Grid) -> f64 {
        let each = |bits: u32| f64::from(self.converted && bits > 1) + f64::from(grid.glv && bits > 127);
        self.classes.iter().map(|&(count, bits)| count * each(bits)).sum()
    }

    /// The expected digits of `count` scalars of `bits` bits, and the sets that they reach.
    fn spread(grid: &Grid, count: f64, bits: u32) -> (f64, u32) {
        if bits <= 1 {
            // Signed digits of one bit write 1 as 2 − 1.
            let digits = 1 + u32::from(grid.recoding == Recoding::Signed && grid.window == 1);
            return (count * f64::from(digits), grid.sets.min(digits));
        }
        if grid.recoding == Recoding::Cosets {
            // Half of all short scalars are even, and take one more term.
            let digits = f64::from(grid.digits_in(bits) + grid.digits_in(bits - 1) + 1) / 2.0;
            return (count * if grid.is_short(bits) { digits } else { f64::from(grid.most_places()) }, 1);
        }
        let most = grid.spec.digit_bits(grid.glv) - 1;
        let parts = if grid.glv && bits > most { [most; 2] } else { [bits, 0] };
        let digits = parts.iter().filter(|&&bits| bits > 0).map(|&bits| {
            // The last digit is often zero if it holds no more than a carry.
            f64::from(grid.digits_in(bits) + grid.digits_in(bits - 1)) / 2.0
        });
        let nonzero = 1.0 - 1.0 / f64::from(1 << grid.window);
        (digits.sum::<f64>() * nonzero * count, grid.sets.min(grid.digits_in(parts[0])))
    }

    /// The sets, in bands that the same classes of scalars reach. `merging` is the table, if digits
    /// can use its subset sums.
    pub fn set_classes(&self, grid: &Grid, merging: Option<&Layout>) -> impl Iterator<Item = SetClass> {
        let (by_bits, all_buckets) = (grid.recoding == Recoding::Subsets, f64::from(1 << grid.bucket_bits()));
        // A change of sign ends a subset, and full scalars have random signs.
        let longest_run = if by_bits && self.is_wide() { 2 } else { usize::MAX };
        let k = merging.map_or(1, Layout::subset_slots).min(longest_run);
        let merged = move |digits: f64| {
            let unchosen = (0..k).fold(1.0, |odds, _| odds * (1.0 - digits / self.places).max(0.0));
            if k == 1 { digits } else { self.places / k as f64 * (1.0 - unchosen) }
        };
        // For each class: the sets that it reaches, and its digits and their buckets in each.
        let loads = self.classes.map(|(count, bits)| {
            let count = if bits == 1 && !by_bits && count > 0.0 { merged(count) } else { count };
            let (digits, sets) = if count > 0.0 { Self::spread(grid, count, bits) } else { (0.0, 0) };
            let digits = digits / f64::from(sets.max(1));
            (sets, digits, if bits < grid.window { f64::from(1 << bits) - 1.0 } else { all_buckets })
        });
        let mut below = 0;
        loads.into_iter().filter_map(move |(sets, ..)| {
            let first = below;
            below = below.max(sets);
            let reaching = loads.iter().filter(|load| load.0 > first);
            let digits: f64 = reaching.clone().map(|load| load.1).sum();
            // Beside the crowded buckets of short scalars, a few wide ones fill one bucket each.
            let is_mixed = reaching.clone().any(|load| load.2 < all_buckets);
            let buckets: f64 = reaching.map(|load| if is_mixed { load.2.min(load.1) } else { load.2 }).sum();
            (sets > first).then(|| SetClass {
                sets: (sets - first).into(),
                lowest: (first == 0).into(),
                digits: if by_bits { merged(digits) } else { digits },
                // `clamp` can panic, which would link the printing of floats into firmware.
                buckets: buckets.max(1.0).min(all_buckets),
            })
        })
    }

    /// The expected digits of an average job.
    pub fn digits(&self, grid: &Grid, merging: Option<&Layout>) -> f64 {
        self.set_classes(grid, merging).map(|class| class.sets * class.digits).sum()
    }
}
