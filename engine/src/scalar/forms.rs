//! The forms in which callers hold scalars. An adapter adds its library's field elements.

use core::ops::Range;

use fixbase_arith::words;

use super::{Integer, Order, Signed};
use crate::support::bits;

/// The places in a block.
pub const BLOCK: usize = 64;

/// Cuts a range of scalars into blocks. The last may be short.
#[inline]
pub fn blocks(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(BLOCK).map(move |start| start..end.min(start + BLOCK))
}

/// The places of a block that hold a one, and those that hold anything else but zero.
#[derive(Clone, Copy, Default)]
pub struct Kinds {
    pub ones: u64,
    pub others: u64,
}

impl Kinds {
    /// Those of up to [`BLOCK`] integers.
    #[inline(always)]
    pub fn of(integers: impl DoubleEndedIterator<Item = Integer>) -> Self {
        integers.rfold(Self::default(), |Self { ones, others }, [low, upper @ ..]| {
            let is_other = upper.iter().fold(low >> 1, |any, word| any | word) != 0;
            Self { ones: ones << 1 | low & u64::from(!is_other), others: others << 1 | u64::from(is_other) }
        })
    }
}

/// One scalar. The two tests are quick ones, and may miss a value that is not reduced.
pub(crate) trait Scalar: Sized + Sync {
    /// Whether it is in Montgomery form, so that [`signed`](Self::signed) costs a product.
    const IS_CONVERTED: bool = false;
    /// The most bits that its magnitude can have.
    const WIDEST: u32 = u32::MAX;

    fn is_zero(&self) -> bool;
    fn is_one(&self) -> bool;
    fn signed(&self, order: &Order) -> Signed;

    #[inline]
    fn kinds(block: &[Self]) -> Kinds {
        let (nonzero, ones) =
            (bits::passing(block, |scalar| !scalar.is_zero()), bits::passing(block, Self::is_one));
        Kinds { ones, others: nonzero & !ones }
    }
}

/// Scalars of any one form, read a block at a time.
pub(crate) trait List: Sync {
    fn len(&self) -> usize;
    fn is_converted(&self) -> bool;
    fn widest(&self) -> u32 {
        u32::MAX
    }
    /// The list itself, if its scalars can be read in place.
    fn as_bytes(&self) -> Option<&Bytes<'_>> {
        None
    }
    /// Sorts up to [`BLOCK`] scalars into zeros, ones and others.
    fn kinds(&self, block: Range<usize>) -> Kinds;
    /// Sets `out[place]` to scalar `start + place`, for each of `places`.
    fn read(&self, order: &Order, start: usize, places: u64, out: &mut [Signed; BLOCK]);
}

impl<T: Scalar> List for &[T] {
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    fn is_converted(&self) -> bool {
        T::IS_CONVERTED
    }

    fn widest(&self) -> u32 {
        T::WIDEST
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        T::kinds(&self[block])
    }

    fn read(&self, order: &Order, start: usize, places: u64, out: &mut [Signed; BLOCK]) {
        for place in bits::places(places) {
            out[place] = self[start + place].signed(order);
        }
    }
}

/// The scalars of a plain sum.
pub struct Ones(pub usize);

impl List for Ones {
    fn len(&self) -> usize {
        self.0
    }

    fn is_converted(&self) -> bool {
        false
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        Kinds { ones: bits::first(block.len()), others: 0 }
    }

    fn read(&self, _: &Order, _: usize, _: u64, out: &mut [Signed; BLOCK]) {
        out.fill(Signed::ONE);
    }
}

impl Scalar for bool {
    fn is_zero(&self) -> bool {
        !self
    }

    fn is_one(&self) -> bool {
        *self
    }

    fn signed(&self, order: &Order) -> Signed {
        u8::from(*self).signed(order)
    }

    #[inline]
    fn kinds(block: &[Self]) -> Kinds {
        let ones = block.try_into().map_or_else(|_| bits::passing(block, Self::is_one), bits::pack);
        Kinds { ones, others: 0 }
    }
}

macro_rules! machine_integers {
    ($($type:ty),+) => {$(
        impl Scalar for $type {
            const WIDEST: u32 = Self::BITS;

            #[inline]
            fn is_zero(&self) -> bool {
                *self == 0
            }

            #[inline]
            fn is_one(&self) -> bool {
                *self == 1
            }

            #[inline]
            fn signed(&self, order: &Order) -> Signed {
                let value = i128::from(*self);
                let (magnitude, negative) = (words::from_u128(value.unsigned_abs()), value < 0);
                // Only a toy group has an order that a machine integer can reach.
                let centred = if order.half[3] == 0 { order.centre(&magnitude) } else { Signed { magnitude, negative: false } };
                Signed { negative: centred.negative != negative, ..centred }
            }
        }
    )+};
}

machine_integers!(u8, u16, u32, u64, i8, i16, i32, i64);

/// Integers of [`Order::bytes`] bytes each, end to end. They may be above the order.
pub struct Bytes<'a> {
    pub bytes: &'a [u8],
    pub width: usize,
    pub big_endian: bool,
}

impl Bytes<'_> {
    #[inline(always)]
    pub fn integer(&self, index: usize) -> Integer {
        // The streaming executor reads its scalars again for each pass, so the usual form has a short way.
        if self.width == 32 && !self.big_endian {
            let words = self.bytes.as_chunks::<32>().0[index].as_chunks().0;
            return core::array::from_fn(|i| words.get(i).map_or(0, |&word| u64::from_le_bytes(word)));
        }
        let bytes = self.bytes[index * self.width..][..self.width].as_chunks().0;
        core::array::from_fn(|i| match bytes.len().checked_sub(i + 1) {
            None => 0,
            Some(mirrored) if self.big_endian => u64::from_be_bytes(bytes[mirrored]),
            Some(_) => u64::from_le_bytes(bytes[i]),
        })
    }
}

impl List for Bytes<'_> {
    fn len(&self) -> usize {
        self.bytes.len() / self.width
    }

    fn is_converted(&self) -> bool {
        false
    }

    fn as_bytes(&self) -> Option<&Bytes<'_>> {
        Some(self)
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        Kinds::of(block.map(|index| self.integer(index)))
    }

    fn read(&self, order: &Order, start: usize, places: u64, out: &mut [Signed; BLOCK]) {
        for place in bits::places(places) {
            out[place] = order.centre(&self.integer(start + place));
        }
    }
}

impl Scalar for Signed {
    fn is_zero(&self) -> bool {
        self.bits() == 0
    }

    fn is_one(&self) -> bool {
        *self == Self::ONE
    }

    fn signed(&self, _: &Order) -> Signed {
        *self
    }
}
