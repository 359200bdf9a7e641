//! Recoding: every method is a way to turn scalars into (bucket, entry, sign).
//!
//! A scalar becomes one or two [`Part`]s, and a [`Grid`] cuts each into digits. The digit in row j
//! and set s starts at bit `j·stride + s·window`. A table stores 2^(j·stride)·P for each row, so
//! the digits of one set share their buckets whatever their row (Brickell, Gordon, McCurley and
//! Wilson: BGMW). Each further set costs one more reduction and `window` doublings, and a single
//! row is Pippenger's method.

mod glv;
#[cfg(feature = "std")]
pub mod lfg;
#[cfg(feature = "std")]
mod pairs;
#[cfg(feature = "std")]
mod recoder;

pub use glv::Lattice;
#[cfg(feature = "std")]
pub use recoder::{Digit, Recoder};

use crate::curve::{Integer, Spec};
use crate::layout::{Layout, Method};
use crate::words;

/// A scalar or a GLV half of one, as a sign and a magnitude.
#[derive(Clone, Copy)]
pub struct Part {
    /// Twice the magnitude, which gives the lowest signed digit a bit to look back at. The spare
    /// bytes let any window be read with no bounds check.
    doubled: [u8; 72],
    pub bits: u32,
    pub negative: bool,
}

impl Part {
    #[inline]
    fn new(magnitude: &Integer, negative: bool) -> Self {
        let mut doubled = [0; 72];
        doubled[..40].copy_from_slice(bytemuck::bytes_of(&words::add(magnitude, magnitude)));
        Self { doubled, bits: words::bit_length(magnitude), negative }
    }

    /// The `width + 1` bits from the one below `position`.
    #[inline]
    fn window(&self, position: u32, width: u32) -> u32 {
        let bytes = &self.doubled[position as usize / 8 % 64..][..4];
        bytemuck::pod_read_unaligned::<u32>(bytes) >> (position % 8) & ((2 << width) - 1)
    }

    #[inline]
    pub fn unsigned_digit(&self, position: u32, width: u32) -> u32 {
        self.window(position, width) >> 1
    }

    /// Booth's digit, in −2^(width − 1)..=2^(width − 1). It takes the top bit of the window below
    /// as its carry, so digits of any widths can be read in any order.
    #[inline]
    pub fn signed_digit(&self, position: u32, width: u32) -> i32 {
        booth(self.window(position, width), width)
    }
}

/// The signed digit of `width` bits, given them and the bit below.
#[inline]
fn booth(bits: u32, width: u32) -> i32 {
    ((bits + 1) >> 1) as i32 - (bits >> width << width) as i32
}

/// What a digit selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recoding {
    /// A bucket, by its magnitude. Every table has the rows that this needs.
    Signed,
    /// A bucket, with twice as many of them.
    Unsigned,
    /// A bucket of the LFG set, and a multiple of the row's point.
    Lfg,
    /// As `Unsigned`, but two entries of a chunk that meet in a bucket give way to their sum.
    Pairs,
    /// A multiple of the row's point, and no bucket.
    Lookup,
}

/// How a call cuts scalars into digits.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub spec: &'static Spec,
    pub recoding: Recoding,
    pub window: u32,
    pub sets: u32,
    pub stride: u32,
    pub glv: bool,
}

impl Grid {
    /// The digits that `layout` was made for.
    pub fn native(layout: &Layout) -> Self {
        let recoding = match layout.method() {
            Method::Bare | Method::Bgmw => Recoding::Signed,
            Method::Lfg => Recoding::Lfg,
            Method::Pairs => Recoding::Pairs,
            Method::Lookup => Recoding::Lookup,
        };
        Self { recoding, ..Self::signed(layout, layout.window()) }
    }

    /// Signed digits of any `window` over the rows of `layout`. A row's last digit may be narrower.
    pub fn signed(layout: &Layout, window: u32) -> Self {
        let (spec, stride, glv) = (layout.spec(), layout.stride(), layout.glv());
        Self { spec, recoding: Recoding::Signed, window, sets: stride.div_ceil(window), stride, glv }
    }

    pub fn is_signed(&self) -> bool {
        !matches!(self.recoding, Recoding::Unsigned | Recoding::Pairs)
    }

    /// A set has at most 2^`bucket_bits` buckets.
    pub fn bucket_bits(&self) -> u32 {
        if self.recoding == Recoding::Lookup { 0 } else { self.window - u32::from(self.is_signed()) }
    }

    /// The digits in a part of `bits` bits, a last carry included.
    pub fn digits_in(&self, bits: u32) -> u32 {
        bits / self.stride * self.sets + (bits % self.stride + 1).div_ceil(self.window)
    }

    /// Calls `visit` with each part of `scalar`, and whether it multiplies the GLV image of the base.
    #[inline]
    pub fn for_each_part(&self, scalar: &Integer, mut visit: impl FnMut(&Part, bool)) {
        if !self.is_signed() && !self.glv {
            return visit(&Part::new(scalar, false), false);
        }
        // Centring saves the bit that a signed digit's last carry needs, and makes −1 as short as 1.
        let (negated, _) = words::sub(&self.spec.order, scalar);
        let negative = words::compare(scalar, &self.spec.half_order).is_gt();
        let magnitude = [scalar, &negated][usize::from(negative)];
        match &self.spec.glv {
            Some(lattice) if self.glv => {
                for (half, image) in lattice.split(magnitude).into_iter().zip([false, true]) {
                    visit(&Part::new(&words::from_u128(half.unsigned_abs()), negative != (half < 0)), image);
                }
            }
            _ => visit(&Part::new(magnitude, negative), false),
        }
    }

    /// A digit of `part`, with the part's sign.
    #[inline]
    pub fn part_digit(&self, part: &Part, position: u32, width: u32) -> i32 {
        let digit = if self.is_signed() {
            part.signed_digit(position, width)
        } else {
            part.unsigned_digit(position, width) as i32
        };
        if part.negative { -digit } else { digit }
    }

    /// A digit of a scalar that is not split, in a fraction of the time that making its part takes.
    /// The digits have the sum of the part's, and end no later, but need not be the same ones.
    #[inline(always)]
    pub fn whole_digit(&self, scalar: &Integer, position: u32, width: u32) -> i32 {
        if !self.is_signed() {
            return words::bits_at(scalar, position) as i32 & ((1 << width) - 1);
        }
        // Booth's digits read two's complement as it stands, so centring needs no negation. The
        // last word ends in copies of the sign, and a digit that stops there loses nothing.
        let negative = words::compare(scalar, &self.spec.half_order).is_gt();
        let (centred, _) = words::sub(scalar, &words::masked(&self.spec.order, negative));
        let width = width.min(8 * size_of::<Integer>() as u32 - position);
        let bits = if position == 0 { centred[0] << 1 } else { words::bits_at(&centred, position - 1) };
        booth(bits as u32 & ((2 << width) - 1), width)
    }

    #[inline]
    pub fn width(&self, set: u32) -> u32 {
        self.window.min(self.stride - set * self.window)
    }
}
