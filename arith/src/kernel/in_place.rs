//! Products that write over an operand, which the vector fields share.
#![allow(unsafe_code)]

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
