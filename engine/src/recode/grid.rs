//! Where the digits of a scalar lie.

use fixbase_arith::words;

use crate::layout::{Layout, Method, Spacing};
use crate::point::Spec;
use crate::scalar::{Integer, Signed};

/// Booth's digit, in −2^(width − 1)..=2^(width − 1), given its bits and the one below. That one is
/// its carry, so digits of any widths can be read in any order.
#[inline(always)]
pub fn booth(bits: u64, width: u32) -> i64 {
    let bits = bits & ((2 << width) - 1);
    ((bits + 1) >> 1) as i64 - (bits >> width << width) as i64
}

/// The signed digit of `width` bits at `position`.
#[inline]
pub fn signed_digit(magnitude: &Integer, position: u32, width: u32) -> i32 {
    booth(if position == 0 { magnitude[0] << 1 } else { words::bits_at(magnitude, position - 1) }, width)
        as i32
}

/// The unsigned digit of `width` bits at `position`.
#[inline(always)]
fn unsigned_digit(magnitude: &Integer, position: u32, width: u32) -> i32 {
    words::bits_at(magnitude, position) as i32 & ((1 << width) - 1)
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
    /// One bit of each scalar of a chunk selects a subset of it, and there is no bucket.
    Subsets,
    /// A bucket of odd weight, and a coset of the row's point.
    Cosets,
}

/// How a call cuts scalars into digits.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub spec: &'static Spec,
    pub recoding: Recoding,
    pub window: u32,
    pub sets: u32,
    pub spacing: Spacing,
    pub glv: bool,
}

impl Grid {
    /// The digits that `layout` was made for.
    pub fn native(layout: &Layout) -> Self {
        let (recoding, window) = match layout.method() {
            Method::Bare | Method::Bgmw => (Recoding::Signed, layout.window()),
            Method::Lfg => (Recoding::Lfg, layout.window()),
            Method::Pairs => (Recoding::Pairs, layout.window()),
            Method::Lookup => (Recoding::Lookup, layout.window()),
            Method::Subsets => (Recoding::Subsets, 1),
            Method::Cosets => {
                return Self { recoding: Recoding::Cosets, sets: 1, ..Self::signed(layout, layout.window()) };
            }
        };
        Self { recoding, ..Self::signed(layout, window) }
    }

    /// Signed digits of any `window` over the rows of `layout`. A row's last digit may be narrower.
    pub fn signed(layout: &Layout, window: u32) -> Self {
        let (spec, spacing, glv) = (layout.spec(), layout.spacing(), layout.glv());
        Self {
            spec,
            recoding: Recoding::Signed,
            window,
            sets: spacing.bits(0).div_ceil(window),
            spacing,
            glv,
        }
    }

    /// Signed digits over the bases alone, which are the first row of any table.
    pub fn bare(spec: &'static Spec, window: u32, glv: bool) -> Self {
        let sets = spec.digit_bits(glv).div_ceil(window);
        Self { spec, recoding: Recoding::Signed, window, sets, spacing: Spacing::even(sets * window), glv }
    }

    pub fn is_signed(&self) -> bool {
        !matches!(self.recoding, Recoding::Unsigned | Recoding::Pairs)
    }

    /// A set has at most 2^`bucket_bits` buckets.
    pub fn bucket_bits(&self) -> u32 {
        if self.recoding == Recoding::Lookup { 0 } else { self.window - u32::from(self.is_signed()) }
    }

    /// The digits in a part of `bits` bits, a last carry included. For cosets it is the usual count.
    pub fn digits_in(&self, bits: u32) -> u32 {
        if self.recoding == Recoding::Cosets {
            // The last digit is a weight alone, in which the carry from below takes a bit or two.
            return (self.spacing.row_of((bits + 1).saturating_sub(self.window))
                + 1
                + u32::from(bits > self.window))
            .min(self.spacing.coset_rows());
        }
        let row = self.spacing.row_of(bits);
        let below = self.spacing.sum_before(row, |bits| bits.div_ceil(self.window));
        below + (bits - self.spacing.start(row) + 1).div_ceil(self.window)
    }

    /// Whether coset digits save more than the one term that it takes to keep a part of `bits` bits short.
    #[inline]
    pub fn is_short(&self, bits: u32) -> bool {
        bits + 4 * self.window < self.spec.digit_bits(false)
    }

    /// The most digits that a part has.
    pub fn most_places(&self) -> u32 {
        match self.recoding {
            Recoding::Cosets => self.spacing.coset_rows(),
            _ => self.digits_in(self.spec.digit_bits(self.glv) - 1),
        }
    }

    /// The most digits that a scalar has.
    pub fn most_digits(&self) -> usize {
        ((self.most_places() as usize) << u32::from(self.glv))
            + usize::from(self.recoding == Recoding::Cosets)
    }

    /// The first bit of a digit, and its width, which is zero where a narrow row ends before `set`.
    #[inline]
    pub fn place(&self, row: u32, set: u32) -> (u32, u32) {
        let (start, bits) = (self.spacing.start(row) + set * self.window, self.spacing.bits(row));
        (
            start,
            if self.recoding == Recoding::Cosets {
                bits
            } else {
                self.window.min(bits.saturating_sub(set * self.window))
            },
        )
    }

    /// Calls `visit` with each part of `scalar`, and whether it multiplies the GLV image of the base.
    #[inline(always)]
    pub fn for_each_part(&self, scalar: &Signed, mut visit: impl FnMut(&Signed, bool)) {
        match &self.spec.glv {
            Some(lattice) if self.glv => {
                let [first, second] = lattice.split(scalar);
                visit(&first, false);
                if second.magnitude[0] | second.magnitude[1] != 0 {
                    visit(&second, true);
                }
            }
            _ if self.is_signed() => visit(scalar, false),
            _ => visit(&Signed { magnitude: self.spec.order.residue(scalar), negative: false }, false),
        }
    }

    /// A digit of a `reduced` scalar, with no part made of it. The digits of a scalar must all come from
    /// here or all from [`digit`](Self::digit), as they carry differently.
    #[inline(always)]
    pub fn whole_digit(&self, reduced: &Integer, position: u32, width: u32) -> i32 {
        if !self.is_signed() {
            return unsigned_digit(reduced, position, width);
        }
        // Booth's digits read two's complement as it stands, so centring needs no negation. The
        // last word ends in copies of the sign, and a digit that stops there loses nothing.
        let negative = words::compare(reduced, &self.spec.order.half).is_gt();
        let (centred, _) = words::sub(reduced, &words::masked(&self.spec.order.value, negative));
        signed_digit(&centred, position, width.min(8 * size_of::<Integer>() as u32 - position))
    }

    /// A digit of `part`, with the part's sign.
    #[inline]
    pub fn digit(&self, part: &Signed, position: u32, width: u32) -> i32 {
        let digit = if self.is_signed() {
            signed_digit(&part.magnitude, position, width)
        } else {
            unsigned_digit(&part.magnitude, position, width)
        };
        core::hint::select_unpredictable(part.negative, -digit, digit)
    }
}
