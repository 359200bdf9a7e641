//! The streaming executor: AdaptiveSetBucket, with no allocation and no inversion.
//!
//! It keeps a wide window with only d buckets, by passing over the scalars once for each range of
//! d digits. With a bucket for every digit it is Pippenger's method. Algorithm 4 of the paper is
//! wrong as printed: the total must take in the running sum after every bucket, and that running
//! sum must live on from one range to the next. Here a [`RunningSum`] does both.

use bytemuck::Pod;

use crate::curve::{Coordinate, Integer};
use crate::layout::Layout;
use crate::plan::{Count, Work, Workload};
use crate::point::{Affine, Edwards, Jacobian, Projective, RunningSum, Xyzz};
use crate::recode::{Grid, Recoding};
use crate::words;

/// The scratch of one bucket, in either form.
pub type Slot<F> = [F; 4];

pub fn bucket_bytes(layout: &Layout) -> usize {
    4 * layout.spec().coordinate_bytes
}

/// A form of bucket, with the form of entry that adds to it.
trait Bucket<F>: Projective + Pod {
    type Entry: Pod;

    fn plus_entry(&self, entry: &Self::Entry, negate: bool, image: bool) -> Self;
    fn to_jacobian(self) -> Jacobian<F>;
}

impl<F: Coordinate> Bucket<F> for Xyzz<F> {
    type Entry = Affine<F>;

    fn plus_entry(&self, entry: &Affine<F>, negate: bool, image: bool) -> Self {
        self.plus_affine(&if image { entry.image() } else { *entry }.negate_where(negate.into()))
    }

    fn to_jacobian(self) -> Jacobian<F> {
        Xyzz::to_jacobian(self)
    }
}

impl<F: Coordinate> Bucket<F> for Edwards<F> {
    type Entry = crate::point::EdwardsEntry<F>;

    fn plus_entry(&self, entry: &Self::Entry, negate: bool, _: bool) -> Self {
        Edwards::plus_entry(self, entry, negate)
    }

    fn to_jacobian(self) -> Jacobian<F> {
        Edwards::to_jacobian(self)
    }
}

/// The additions and doublings that a stream took.
#[derive(Default)]
pub struct Additions {
    pub accumulate: u64,
    pub reduce: u64,
}

/// An MSM whose scalars can be read again and again. Its digits are signed, unsigned or lookups.
pub struct Stream<'a, F, S> {
    pub layout: &'a Layout,
    pub grid: &'a Grid,
    pub entries: &'a [F],
    pub first_base: usize,
    pub scalars: usize,
    pub scalar: S,
}

impl<F: Coordinate, S: Fn(usize) -> Integer> Stream<'_, F, S> {
    /// `scratch` has at least one slot.
    pub fn sum(&self, scratch: &mut [Slot<F>]) -> (Jacobian<F>, Additions) {
        if F::EDWARDS.is_some() && self.layout.edwards() {
            self.sum_in::<Edwards<F>>(bytemuck::cast_slice_mut(scratch))
        } else {
            self.sum_in::<Xyzz<F>>(bytemuck::cast_slice_mut(scratch))
        }
    }

    fn sum_in<B: Bucket<F>>(&self, buckets: &mut [B]) -> (Jacobian<F>, Additions) {
        let (mut total, mut additions) = (B::IDENTITY, Additions::default());
        let mut longest = 0;
        for index in 0..self.scalars {
            self.grid.for_each_part(&(self.scalar)(index), |part, _| longest = part.bits.max(longest));
        }
        for set in (0..self.grid.sets.min(self.grid.digits_in(longest))).rev() {
            let mut running = RunningSum::new();
            let mut top = (1_u32 << self.grid.bucket_bits()) - u32::from(!self.grid.is_signed());
            while top > 0 {
                let held = buckets.len().min(top as usize);
                let (buckets, bottom) = (&mut buckets[..held], top + 1 - held as u32);
                top = self.fill(buckets, bottom, set, longest, &mut additions.accumulate);
                for (index, bucket) in buckets.iter().enumerate().rev() {
                    running.push(bottom + index as u32, bucket);
                }
            }
            let (sum, reduction) = running.finish();
            additions.reduce +=
                reduction + if total.is_identity() { 0 } else { u64::from(self.grid.window) + 1 };
            total = total.shifted(self.grid.window).plus(&sum);
        }
        (total.to_jacobian(), additions)
    }

    /// One pass: fills the buckets of `set` that have the weights from `bottom` on. It returns the
    /// greatest weight below them that any digit has, so that empty ranges cost no pass.
    fn fill<B: Bucket<F>>(
        &self,
        buckets: &mut [B],
        bottom: u32,
        set: u32,
        longest: u32,
        additions: &mut u64,
    ) -> u32 {
        let (grid, entries) = (self.grid, bytemuck::cast_slice::<F, B::Entry>(self.entries));
        let (offset, width) = (set * grid.window, grid.width(set));
        let (per_base, multiples) = (self.layout.entries_per_base(), self.layout.multiples());
        let (rows, mut next) = ((longest - offset) / grid.stride + 1, 0);
        buckets.fill(B::IDENTITY);
        // `entry` counts from the first of the base's entries in `row`.
        let mut offer = |weight: u32, index: usize, row: u32, entry: usize, negate: bool, image: bool| {
            next = next.max(core::hint::select_unpredictable(weight < bottom, weight, 0));
            if let Some(bucket) = buckets.get_mut(weight.wrapping_sub(bottom) as usize) {
                let first = (self.first_base + index) * per_base + row as usize * multiples;
                *additions += u64::from(!bucket.is_identity());
                *bucket = bucket.plus_entry(&entries[first + entry], negate, image);
            }
        };
        if grid.recoding == Recoding::Unsigned && !grid.glv {
            // A pass skips most digits, so their cost counts. These are plain bits of the
            // scalar, which are read in a third of the time that making a part takes.
            for row in 0..rows {
                for index in 0..self.scalars {
                    let bits = words::bits_at(&(self.scalar)(index), row * grid.stride + offset);
                    offer(bits as u32 & ((1 << width) - 1), index, row, 0, false, false);
                }
            }
            return next;
        }
        for index in 0..self.scalars {
            grid.for_each_part(&(self.scalar)(index), |part, image| {
                for row in 0..rows {
                    let position = row * grid.stride + offset;
                    let digit = if grid.is_signed() {
                        part.signed_digit(position, width)
                    } else {
                        part.unsigned_digit(position, width) as i32
                    };
                    let (weight, entry) = match (grid.recoding, digit.unsigned_abs()) {
                        (Recoding::Lookup, magnitude @ 1..) => (1, magnitude as usize - 1),
                        (_, magnitude) => (magnitude, 0),
                    };
                    offer(weight, index, row, entry, (digit < 0) != part.negative, image);
                }
            });
        }
        next
    }
}

/// The work of streaming `workload` through `buckets` buckets on each of `workers` threads.
pub fn estimate(layout: &Layout, grid: &Grid, workload: &Workload, buckets: usize, workers: usize) -> Work {
    // In products, with a field addition as a seventh of one.
    let (mixed, full) = if layout.edwards() { (8.0, 10.3) } else { (11.0 + f64::from(grid.glv) / 2.0, 15.0) };
    let (streams, scalars) = ((workload.jobs * workers) as f64, workload.scalars as f64 / workers as f64);
    let mut work = Work::default();
    for class in workload.set_classes(grid) {
        let digits = class.digits / workers as f64;
        let occupied = crate::plan::occupied(class.buckets, digits);
        let passes = ((class.buckets / buckets as f64 + 0.999) as u32 as f64).min(occupied + 1.0);
        let (sets, reads) = (streams * class.sets, passes * scalars);
        let accumulate = digits - occupied;
        // A gap too wide for the running sum's accumulators takes about an addition a bit.
        let gap_bits = ((class.buckets / occupied.max(1.0) / 4.0) as u32 + 1).ilog2();
        let reduce = (occupied - 0.5).max(0.0) * (2.0 + f64::from(gap_bits));
        let doublings = f64::from(grid.window) * (class.sets - class.lowest) / class.sets;
        work.additions += sets * (accumulate + reduce + doublings);
        work[Count::ScalarProducts] += sets * (accumulate * mixed + reduce * full + doublings * 10.0);
        work[Count::StreamedDigits] += sets * reads * f64::from((layout.rows() + 1) << u32::from(grid.glv));
        work[Count::Scalars] += sets * reads * workload.conversions(grid);
        work.add_misses(layout, sets * digits * 4.0);
    }
    work
}
