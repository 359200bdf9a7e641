//! Turns a run of scalars into the digits that the sorted executor sums.

use super::lfg::{self, BucketSet};
use super::pairs::Pairing;
use super::{Grid, Recoding};
use crate::curve::Integer;
use crate::layout::Layout;

/// "Add this entry to that bucket."
#[derive(Clone, Copy, Default)]
pub struct Digit {
    /// From the highest bits: the set, the bucket, and under GLV whether the entry's image is meant.
    pub key: u32,
    signed_entry: u32,
}

impl Digit {
    /// An entry is counted from [`Recoder::origin`], and is below this.
    pub const ENTRY_LIMIT: usize = 1 << 31;

    #[inline]
    pub fn new(key: u32, entry: u32, negative: bool) -> Self {
        Self { key, signed_entry: entry << 1 | u32::from(negative) }
    }

    #[inline]
    pub fn entry(self) -> u32 {
        self.signed_entry >> 1
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.signed_entry & 1 == 1
    }
}

pub struct Recoder<'a> {
    layout: &'a Layout,
    pub grid: Grid,
    lfg: Option<BucketSet>,
}

impl<'a> Recoder<'a> {
    pub fn new(layout: &'a Layout, grid: Grid) -> Self {
        let lfg =
            (grid.recoding == Recoding::Lfg).then(|| BucketSet::new(grid.window, lfg::top_digit(&grid)));
        Self { layout, grid, lfg }
    }

    /// The bytes that a recoder holds, and those that a call to `recode` needs besides its digits.
    pub fn bytes(grid: &Grid) -> (usize, usize) {
        match grid.recoding {
            Recoding::Lfg => (BucketSet::bytes(grid.window), 0),
            Recoding::Pairs => (0, size_of::<u32>() << grid.window),
            _ => (0, 0),
        }
    }

    /// The weight of each bucket of a set, unless bucket i simply has the weight i + 1.
    pub fn weights(&self) -> Option<&[u32]> {
        self.lfg.as_ref().map(|set| &set.weights[1..])
    }

    /// The bits that number the buckets of a set.
    pub fn bucket_bits(&self) -> u32 {
        self.weights().map_or(self.grid.bucket_bits(), |weights| weights.len().next_power_of_two().ilog2())
    }

    /// The entry from which digits count, for scalars that start at `first_base`.
    pub fn origin(&self, first_base: usize) -> usize {
        if self.grid.recoding == Recoding::Pairs { 0 } else { first_base * self.layout.entries_per_base() }
    }

    /// The nonzero digits of `scalars`, which belong to the bases from `first_base` on.
    pub fn recode(
        &self,
        first_base: usize,
        scalars: &mut dyn ExactSizeIterator<Item = Integer>,
    ) -> Vec<Digit> {
        let (grid, multiples) = (&self.grid, self.layout.multiples() as u32);
        let mut digits = Vec::with_capacity(scalars.len() * grid.most_digits());
        let mut pairing = (grid.recoding == Recoding::Pairs).then(|| Pairing::new(self.layout));
        let (per_base, origin) = (self.layout.entries_per_base(), self.origin(first_base));
        let (bucket_bits, glv) = (self.bucket_bits(), u32::from(grid.glv));
        for (base, scalar) in (first_base..).zip(scalars) {
            let first_entry = (base * per_base - origin) as u32;
            grid.for_each_part(&scalar, |part, image| {
                let digit = |row: u32, set: u32, bucket: u32, multiplier: u32, negative: bool| {
                    let key = (set << bucket_bits | bucket) << glv | u32::from(image);
                    Digit::new(key, first_entry + row * multiples + multiplier - 1, negative != part.negative)
                };
                if let Some(lfg) = &self.lfg {
                    let mut carry = false;
                    grid.for_each_place(part, |row, set, position, width| {
                        let form = lfg.form(part.unsigned_digit(position, width) + u32::from(carry));
                        carry = form.carries;
                        if form.member != 0 {
                            digits.push(digit(row, set, form.member - 1, form.multiplier, carry));
                        }
                    });
                    // Only the leading digit of a short scalar can carry, and there is a row above it.
                    if carry {
                        let place = grid.digits_in(part.bits);
                        digits.push(digit(place / grid.sets, place % grid.sets, 0, 1, false));
                    }
                } else if grid.is_signed() {
                    let lookup = grid.recoding == Recoding::Lookup;
                    grid.for_each_place(part, |row, set, position, width| {
                        let value = part.signed_digit(position, width);
                        if value != 0 {
                            let magnitude = value.unsigned_abs();
                            let (bucket, multiplier) =
                                if lookup { (0, magnitude) } else { (magnitude - 1, 1) };
                            digits.push(digit(row, set, bucket, multiplier, value < 0));
                        }
                    });
                } else {
                    grid.for_each_place(part, |row, set, position, width| {
                        match (part.unsigned_digit(position, width), &mut pairing) {
                            (0, _) => {}
                            (value, Some(pairing)) => pairing.push(&mut digits, value - 1, first_entry + row),
                            (value, None) => digits.push(digit(row, set, value - 1, 1, false)),
                        }
                    });
                }
            });
        }
        digits
    }
}

impl Grid {
    /// The most digits that a scalar has.
    pub fn most_digits(&self) -> usize {
        (self.digits_in(self.spec.digit_bits(self.glv) - 1) as usize) << u32::from(self.glv)
    }
}
