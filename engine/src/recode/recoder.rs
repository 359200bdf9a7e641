//! Turns a run of scalars into the digits that the sorted executor sums.

use std::sync::OnceLock;

use super::lfg::{self, BucketSet};
use super::pairs::Pairing;
use super::{Grid, Part, Recoding};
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

/// Where a digit lies in a part, and what that adds to its key and to its entry.
#[derive(Clone, Copy)]
struct Place {
    position: u32,
    width: u32,
    set_key: u32,
    row_entry: u32,
}

pub struct Recoder<'a> {
    layout: &'a Layout,
    pub grid: Grid,
    lfg: Option<&'a BucketSet>,
    /// The places of the longest part, lowest first.
    places: Vec<Place>,
}

impl<'a> Recoder<'a> {
    /// `bucket_set` is where the table keeps its LFG set from one call to the next.
    pub fn new(layout: &'a Layout, grid: Grid, bucket_set: &'a OnceLock<Box<BucketSet>>) -> Self {
        let lfg = (grid.recoding == Recoding::Lfg)
            .then(|| &**bucket_set.get_or_init(|| BucketSet::new(grid.window, lfg::top_digit(&grid)).into()));
        let mut recoder = Self { layout, grid, lfg, places: Vec::new() };
        let set_shift = recoder.bucket_bits() + u32::from(grid.glv);
        let places = (0..grid.most_places()).map(|place| {
            let (row, set) = (place / grid.sets, place % grid.sets);
            Place {
                position: row * grid.stride + set * grid.window,
                width: grid.width(set),
                set_key: set << set_shift,
                row_entry: row * layout.multiples() as u32,
            }
        });
        recoder.places = places.collect();
        recoder
    }

    /// The bytes that a recoder holds, and those that a call to `recode` needs besides its digits.
    pub fn bytes(grid: &Grid) -> (usize, usize) {
        let places = grid.most_places() as usize * size_of::<Place>();
        match grid.recoding {
            Recoding::Lfg => (places + BucketSet::bytes(grid.window), 0),
            Recoding::Pairs => (places, size_of::<u32>() << grid.window),
            _ => (places, 0),
        }
    }

    /// The weight of each bucket of a set, unless bucket i simply has the weight i + 1.
    pub fn weights(&self) -> Option<&[u32]> {
        self.lfg.map(|set| &set.weights[1..])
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
        let mut digits = vec![Digit::default(); scalars.len() * self.grid.most_digits()];
        let mut pairing = (self.grid.recoding == Recoding::Pairs).then(|| Pairing::new(self.layout));
        let (per_base, origin) = (self.layout.entries_per_base(), self.origin(first_base));
        let mut count = 0;
        for (base, scalar) in (first_base..).zip(scalars) {
            let first_entry = (base * per_base - origin) as u32;
            self.grid.for_each_part(&scalar, |part, image| {
                count = match &mut pairing {
                    Some(pairing) => self.places_of(part).fold(count, |count, place| {
                        match part.unsigned_digit(place.position, place.width) {
                            0 => count,
                            value => {
                                pairing.push(&mut digits, count, value - 1, first_entry + place.row_entry)
                            }
                        }
                    }),
                    None => count + self.write_digits(part, image, first_entry, &mut digits[count..]),
                };
            });
        }
        digits.truncate(count);
        digits
    }

    fn places_of(&self, part: &Part) -> impl Iterator<Item = &Place> {
        let bits = part.bits;
        self.places.iter().take_while(move |place| place.position <= bits)
    }

    /// Writes the nonzero digits of `part` to `out`, and returns how many there are.
    #[inline]
    fn write_digits(&self, part: &Part, image: bool, first_entry: u32, out: &mut [Digit]) -> usize {
        let (glv, mut count) = (u32::from(self.grid.glv), 0);
        // Buckets and multipliers count from 1.
        let mut put = |place: &Place, bucket: u32, multiplier: u32, negative: bool| {
            if bucket != 0 {
                let key = place.set_key | (bucket - 1) << glv | u32::from(image);
                out[count] = Digit::new(
                    key,
                    first_entry + place.row_entry + multiplier - 1,
                    negative != part.negative,
                );
                count += 1;
            }
        };
        if let Some(lfg) = self.lfg {
            let mut carry = false;
            for place in self.places_of(part) {
                let form = lfg.form(part.unsigned_digit(place.position, place.width), carry);
                carry = form.carries;
                put(place, form.member, form.multiplier, carry);
            }
            // Only the leading digit of a short scalar can carry, and there is a place above it.
            if carry {
                put(&self.places[self.places_of(part).count()], 1, 1, false);
            }
        } else if self.grid.recoding == Recoding::Lookup {
            for place in self.places_of(part) {
                let value = part.signed_digit(place.position, place.width);
                put(place, u32::from(value != 0), value.unsigned_abs(), value < 0);
            }
        } else {
            for place in self.places_of(part) {
                let value = part.signed_digit(place.position, place.width);
                put(place, value.unsigned_abs(), 1, value < 0);
            }
        }
        count
    }
}

impl Grid {
    /// The most digits that a part has.
    fn most_places(&self) -> u32 {
        self.digits_in(self.spec.digit_bits(self.glv) - 1)
    }

    /// The most digits that a scalar has.
    pub fn most_digits(&self) -> usize {
        (self.most_places() as usize) << u32::from(self.glv)
    }
}
