//! The streaming executor: AdaptiveSetBucket, with no allocation and no inversion.
//!
//! It keeps a wide window with only d buckets, by passing over the scalars once for each range of
//! d digits. With a bucket for every digit it is Pippenger's method. Algorithm 4 of the paper is
//! wrong as printed: the total must take in the running sum after every bucket, and that running
//! sum must live on from one range to the next. Here a [`RunningSum`] does both.

use core::ops::Range;

use bytemuck::Pod;

use crate::cost::{Count, Work, Workload, occupied};
use crate::layout::Layout;
use crate::point::{Affine, Edwards, Jacobian, Projective, RunningSum, Weierstrass, Xyzz};
use crate::recode::{Grid, Recoding};
use crate::scalar::{BLOCK, Block, Bytes, Job, blocks};
use crate::support::bits;

/// The scratch of one bucket, in either form.
pub type BucketRoom<F> = [F; 4];

pub fn bucket_bytes(layout: &Layout) -> usize {
    4 * layout.spec().coordinate_bytes
}

/// A form of bucket, with the form of entry that adds to it.
trait Bucket<C: Weierstrass>: Projective + Pod {
    type Entry: Pod;

    fn plus_entry(&self, entry: &Self::Entry, negate: bool, image: bool) -> Self;
    fn to_jacobian(self) -> Jacobian<C>;
}

impl<C: Weierstrass> Bucket<C> for Xyzz<C> {
    type Entry = Affine<C>;

    fn plus_entry(&self, entry: &Affine<C>, negate: bool, image: bool) -> Self {
        self.plus_affine(&if image { entry.image() } else { *entry }.negate_where(negate.into()))
    }

    fn to_jacobian(self) -> Jacobian<C> {
        Xyzz::to_jacobian(self)
    }
}

impl<C: Weierstrass> Bucket<C> for Edwards<C> {
    type Entry = crate::point::EdwardsEntry<C::Base>;

    fn plus_entry(&self, entry: &Self::Entry, negate: bool, _: bool) -> Self {
        Edwards::plus_entry(self, entry, negate)
    }

    fn to_jacobian(self) -> Jacobian<C> {
        Edwards::to_jacobian(self)
    }
}

/// The additions and doublings that a stream took.
#[derive(Default)]
pub struct Additions {
    pub accumulate: u64,
    pub reduce: u64,
}

/// A range of a job's scalars, which is read again and again. Its digits are signed, unsigned or lookups.
pub(crate) struct Stream<'a, C: Weierstrass> {
    pub layout: &'a Layout,
    pub grid: &'a Grid,
    pub entries: &'a [C::Base],
    pub job: &'a Job<'a>,
    pub range: Range<usize>,
}

impl<C: Weierstrass> Stream<'_, C> {
    fn for_each_block(&self, take: &mut dyn FnMut(&Block)) {
        self.job.for_each_block(&self.grid.spec.order, self.range.clone(), take);
    }

    /// `scratch` has room for at least one bucket.
    pub fn sum(&self, scratch: &mut [BucketRoom<C::Base>]) -> (Jacobian<C>, Additions) {
        if const { C::EDWARDS.is_some() } && self.layout.edwards() {
            self.sum_in::<Edwards<C>>(bytemuck::cast_slice_mut(scratch))
        } else {
            self.sum_in::<Xyzz<C>>(bytemuck::cast_slice_mut(scratch))
        }
    }

    fn sum_in<B: Bucket<C>>(&self, buckets: &mut [B]) -> (Jacobian<C>, Additions) {
        let (mut total, mut additions) = (B::IDENTITY, Additions::default());
        let mut longest = 0;
        self.for_each_block(&mut |block| {
            for (_, scalar) in block.iter() {
                self.grid.for_each_part(scalar, |part, _| longest = part.bits().max(longest));
            }
        });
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
    fn fill<B: Bucket<C>>(
        &self,
        buckets: &mut [B],
        bottom: u32,
        set: u32,
        longest: u32,
        additions: &mut u64,
    ) -> u32 {
        let (grid, entries) = (self.grid, bytemuck::cast_slice::<_, B::Entry>(self.entries));
        let (rows, mut next) = (grid.spacing.row_of(longest - set * grid.window) + 1, 0);
        let sieve = Sieve { bottom, held: buckets.len() as u32, lookup: grid.recoding == Recoding::Lookup };
        buckets.fill(B::IDENTITY);
        let mut add = |slot: usize, row: u32, digit: i32, image: bool| {
            let multiplier = if sieve.lookup { digit.unsigned_abs() as usize } else { 1 };
            let entry = self.layout.first_entry(slot) + self.layout.row_entry(row) + multiplier - 1;
            let bucket = &mut buckets[(sieve.weight(digit) - bottom) as usize];
            *additions += u64::from(!bucket.is_identity());
            *bucket = bucket.plus_entry(&entries[entry], digit < 0, image);
        };
        if let Some(bytes) = self.job.list.as_bytes().filter(|_| has_one_digit_a_set(grid)) {
            let mut digits = [0; BLOCK];
            for block in blocks(self.range.clone()) {
                let start = block.start;
                let kept = sieve.sift(grid, set, bytes, start, &mut digits[..block.len()], &mut next);
                for place in bits::places(kept & self.job.present(block)) {
                    add(self.job.slot(start + place), 0, digits[place], false);
                }
            }
            return next;
        }
        self.for_each_block(&mut |block| {
            for (slot, scalar) in block.iter() {
                grid.for_each_part(scalar, |part, image| {
                    for row in 0..rows {
                        let (position, width) = grid.place(row, set);
                        let digit = grid.digit(part, position, width);
                        if sieve.keeps(digit, &mut next) {
                            add(slot, row, digit, image);
                        }
                    }
                });
            }
        });
        next
    }
}

/// Whether a pass reads only one digit of a scalar, which is too few to pay for making its part.
fn has_one_digit_a_set(grid: &Grid) -> bool {
    grid.spacing.bits(0) >= grid.spec.digit_bits(false) && !grid.glv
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

    /// Reads one digit of each scalar from `start` on, and returns the places of those that have a bucket.
    /// A pass drops most digits, so this loop stands apart, with no branch on them and no call.
    #[inline(never)]
    fn sift(
        self,
        grid: &Grid,
        set: u32,
        bytes: &Bytes<'_>,
        start: usize,
        digits: &mut [i32],
        next: &mut u32,
    ) -> u64 {
        let (grid, order, mut kept, mut below) = (*grid, &grid.spec.order, 0, *next);
        let (position, width) = grid.place(0, set);
        for (place, digit) in digits.iter_mut().enumerate() {
            let integer = bytes.integer(start + place);
            // Two branches, as in `Order::centre`. The rare one reads again, so `integer` needs no address.
            *digit = if order.is_above(&integer) {
                grid.whole_digit(&integer, position, width)
            } else {
                grid.whole_digit(&order.reduce(&bytes.integer(start + place)), position, width)
            };
            kept |= u64::from(self.keeps(*digit, &mut below)) << place;
        }
        *next = below;
        kept
    }
}

/// The work of streaming `workload` through `buckets` buckets on each of `workers` threads.
pub fn estimate(layout: &Layout, grid: &Grid, workload: &Workload, buckets: usize, workers: usize) -> Work {
    // In products, with a field addition as a seventh of one.
    let (mixed, full) = if layout.edwards() { (8.0, 10.3) } else { (11.0 + f64::from(grid.glv) / 2.0, 15.0) };
    let (streams, scalars) =
        ((workload.jobs * workers) as f64, (workload.nonzero() + workload.places / 4.0) / workers as f64);
    let read_cost = if has_one_digit_a_set(grid) {
        1
    } else {
        (grid.most_places() / grid.sets + 1) << u32::from(grid.glv)
    };
    let mut work = Work::default();
    for class in workload.set_classes(grid, None) {
        let digits = class.digits / workers as f64;
        let occupied = occupied(class.buckets, digits);
        let passes = ((class.buckets as usize).div_ceil(buckets) as f64).min(occupied + 1.0);
        let (sets, reads) = (streams * class.sets, passes * scalars);
        let accumulate = digits - occupied;
        // A gap too wide for the running sum's accumulators takes about an addition a bit.
        let gap_bits = ((class.buckets / occupied.max(1.0) / 4.0) as u32 + 1).ilog2();
        let reduce = (occupied - 0.5).max(0.0) * (2.0 + f64::from(gap_bits));
        let doublings = f64::from(grid.window) * (class.sets - class.lowest) / class.sets;
        work.additions += sets * (accumulate + reduce + doublings);
        work[Count::ScalarProducts] += sets * (accumulate * mixed + reduce * full + doublings * 10.0);
        work[Count::StreamedDigits] += sets * reads * f64::from(read_cost);
        // A pass clears and scans every bucket, however few its digits reach.
        work[Count::Slots] += sets * passes * (buckets * bucket_bytes(layout) / 16) as f64;
        work[Count::Scalars] += sets * passes * workload.conversions(grid) / workers as f64;
        work.add_misses(layout, sets * digits * 4.0);
    }
    work
}
