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
        let sieve = Sieve { bottom, held: buckets.len() as u32, lookup: grid.recoding == Recoding::Lookup };
        buckets.fill(B::IDENTITY);
        let mut add = |index: usize, row: u32, digit: i32, image: bool| {
            let multiplier = if sieve.lookup { digit.unsigned_abs() as usize } else { 1 };
            let entry = (self.first_base + index) * per_base + row as usize * multiples + multiplier - 1;
            let bucket = &mut buckets[(sieve.weight(digit) - bottom) as usize];
            *additions += u64::from(!bucket.is_identity());
            *bucket = bucket.plus_entry(&entries[entry], digit < 0, image);
        };
        if has_one_digit_a_set(self.layout) {
            let mut digits = [0; u64::BITS as usize];
            for start in (0..self.scalars).step_by(digits.len()) {
                let digits = &mut digits[..(self.scalars - start).min(u64::BITS as usize)];
                let mut kept = self.sift(sieve, start, set, digits, &mut next);
                while kept != 0 {
                    let place = kept.trailing_zeros() as usize;
                    add(start + place, 0, digits[place], false);
                    kept &= kept - 1;
                }
            }
            return next;
        }
        for index in 0..self.scalars {
            grid.for_each_part(&(self.scalar)(index), |part, image| {
                for row in 0..rows {
                    let digit = grid.part_digit(part, row * grid.stride + offset, width);
                    if sieve.keeps(digit, &mut next) {
                        add(index, row, digit, image);
                    }
                }
            });
        }
        next
    }

    /// Reads a digit of each scalar from `start` on, and returns a bit for each that `sieve` keeps.
    /// A pass drops most digits, so this loop stands apart, with no branch on them and no call.
    #[inline(never)]
    fn sift(&self, sieve: Sieve, start: usize, set: u32, digits: &mut [i32], next: &mut u32) -> u64 {
        let (grid, mut kept, mut below) = (*self.grid, 0, *next);
        let (position, width) = (set * grid.window, grid.width(set));
        for (place, digit) in digits.iter_mut().enumerate() {
            *digit = grid.whole_digit(&(self.scalar)(start + place), position, width);
            kept |= u64::from(sieve.keeps(*digit, &mut below)) << place;
        }
        *next = below;
        kept
    }
}

/// Whether a pass reads only one digit of a scalar, which is too few to pay for making its part.
fn has_one_digit_a_set(layout: &Layout) -> bool {
    layout.rows() == 1 && !layout.glv()
}

/// The weights that one pass holds buckets for.
#[derive(Clone, Copy)]
struct Sieve {
    bottom: u32,
    held: u32,
    /// A digit picks a multiple, and they all share the bucket of weight 1.
    lookup: bool,
}

impl Sieve {
    #[inline(always)]
    fn weight(self, digit: i32) -> u32 {
        digit.unsigned_abs().min(if self.lookup { 1 } else { u32::MAX })
    }

    /// Whether `digit` has a bucket. If its weight is below them all, `next` rises to it.
    #[inline(always)]
    fn keeps(self, digit: i32, next: &mut u32) -> bool {
        let weight = self.weight(digit);
        *next = core::hint::select_unpredictable(weight < self.bottom, weight, 0).max(*next);
        weight.wrapping_sub(self.bottom) < self.held
    }
}

/// The work of streaming `workload` through `buckets` buckets on each of `workers` threads.
pub fn estimate(layout: &Layout, grid: &Grid, workload: &Workload, buckets: usize, workers: usize) -> Work {
    // In products, with a field addition as a seventh of one.
    let (mixed, full) = if layout.edwards() { (8.0, 10.3) } else { (11.0 + f64::from(grid.glv) / 2.0, 15.0) };
    let (streams, scalars) = ((workload.jobs * workers) as f64, workload.scalars as f64 / workers as f64);
    let read_cost = if has_one_digit_a_set(layout) { 1 } else { (layout.rows() + 1) << u32::from(grid.glv) };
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
        work[Count::StreamedDigits] += sets * reads * f64::from(read_cost);
        work[Count::Scalars] += sets * reads * workload.conversions(grid);
        work.add_misses(layout, sets * digits * 4.0);
    }
    work
}
