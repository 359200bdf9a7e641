//! What the vector fields share: 48-bit limbs, products in place, and the exact test for zero.

use crate::field::LIMB_BITS;
use crate::field::{Field, Lanes, Mask};
use crate::words;

pub const MASK: i64 = (1 << LIMB_BITS) - 1;

/// The unsigned limbs of an integer.
pub const fn cut<const W: usize, const L: usize>(words: &[u64; W]) -> [i64; L] {
    let mut limbs = [0; L];
    let mut i = 0;
    while i < L {
        limbs[i] = words::bits_at(words, LIMB_BITS * i as u32) as i64 & MASK;
        i += 1;
    }
    limbs
}

/// An integer in units of its top limb.
pub const fn top<const W: usize, const L: usize>(words: &[u64; W]) -> f64 {
    let limbs = cut::<W, L>(words);
    limbs[L - 1] as f64 + limbs[L - 2] as f64 / (1u64 << LIMB_BITS) as f64
}

#[inline(always)]
pub fn first_words<const W: usize>(words: [u64; 8]) -> [u64; W] {
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&words)[..8 * W])
}

/// A vector field whose product may overwrite an operand. A copy of eight elements takes as long as a
/// tenth of a product.
pub trait InPlace: Sized {
    /// Sets `out` to `a · b − minus`, where `b` may be loose and `minus` may be null. For a `SQUARE`,
    /// `a` and `b` are one.
    ///
    /// # Safety
    ///
    /// `out` is valid for writes, and the others for reads. Any of them may be equal.
    unsafe fn multiply_to<const SQUARE: bool>(
        out: *mut Self,
        a: *const Self,
        b: *const Self,
        minus: *const Self,
    );

    #[inline(always)]
    fn multiply<const SQUARE: bool>(&self, other: &Self, minus: Option<&Self>) -> Self {
        let mut product = core::mem::MaybeUninit::uninit();
        // SAFETY: the pointers are valid, and the call writes the whole product.
        unsafe {
            Self::multiply_to::<SQUARE>(
                product.as_mut_ptr(),
                self,
                other,
                minus.map_or(core::ptr::null(), |minus| minus),
            );
            product.assume_init()
        }
    }
}

/// Writes the products of [`Lanes`] for a type that is [`InPlace`].
macro_rules! products_in_place {
    () => {
        #[inline(always)]
        fn mul(&self, loose: &Self) -> Self {
            self.multiply::<false>(loose, None)
        }

        #[inline(always)]
        fn mul_sub(&self, loose: &Self, minus: &Self) -> Self {
            self.multiply::<false>(loose, Some(minus))
        }

        #[inline(always)]
        fn square(&self) -> Self {
            self.multiply::<true>(self, None)
        }

        #[inline(always)]
        fn square_sub(&self, minus: &Self) -> Self {
            self.multiply::<true>(self, Some(minus))
        }

        #[inline(always)]
        fn chain(&mut self, denominator: &Self, numerator: &mut Self) {
            let (product, numerator) = (&raw mut *self, &raw mut *numerator);
            // SAFETY: the pointers come from references.
            unsafe {
                Self::multiply_to::<false>(numerator, product, numerator, core::ptr::null());
                Self::multiply_to::<false>(product, product, denominator, core::ptr::null());
            }
        }

        #[inline(always)]
        fn take_from_product(&mut self, tight: &Self, loose: &Self) {
            let minus = &raw mut *self;
            // SAFETY: the pointers come from references.
            unsafe { Self::multiply_to::<false>(minus, tight, loose, minus) };
        }

        #[inline(always)]
        fn take_from_square(&mut self, tight: &Self) {
            let minus = &raw mut *self;
            // SAFETY: the pointers come from references.
            unsafe { Self::multiply_to::<true>(minus, tight, tight, minus) };
        }
    };
}
pub(super) use products_in_place;

/// The lanes that hold zero, for the rare value whose lowest limb cannot rule that out.
#[cold]
pub fn exact_zeros<V: Lanes>(value: &V) -> Mask {
    let mut zeros = 0;
    value.settle().scatter(|lane, element| zeros |= Mask::from(element.is_zero()) << lane);
    zeros
}
