//! A reference to a point, with a sign.
#![allow(unsafe_code)]

use core::marker::PhantomData;

use fixbase_arith::{Lanes, Mask, mask_of};

use crate::point::{Affine, Weierstrass};
use crate::support::piles::Piles;

/// A point or its negation, in one word: the sign is the low bit of the point's address.
#[derive(Clone, Copy)]
pub struct Term<'a, C: Weierstrass>(*const Affine<C>, PhantomData<&'a Affine<C>>);

impl<C: Weierstrass> Default for Term<'_, C> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<C: Weierstrass> zeroize::DefaultIsZeroes for Term<'_, C> {}

/// Terms that are to be summed.
pub type Line<'a, C> = &'a [Term<'a, C>];

impl<'a, C: Weierstrass> Term<'a, C> {
    /// The term that adds nothing.
    pub const NONE: Self = {
        // Zero bytes are the identity on every curve.
        const ZEROS: &[u64; 24] = &[0; 24];
        assert!(size_of::<Affine<C>>() <= size_of_val(ZEROS) && align_of::<Affine<C>>() <= align_of::<u64>());
        Self(ZEROS.as_ptr().cast(), PhantomData)
    };

    #[inline(always)]
    pub fn new(point: &'a Affine<C>) -> Self {
        Self(point, PhantomData)
    }

    #[inline(always)]
    pub fn negated_if(self, negate: bool) -> Self {
        const { assert!(align_of::<Affine<C>>() > 1) };
        Self(self.0.map_addr(|address| address ^ usize::from(negate)), PhantomData)
    }

    #[inline(always)]
    pub fn point(self) -> &'a Affine<C> {
        // SAFETY: without its sign bit, the pointer is the reference that `new` was given, or that of `NONE`.
        unsafe { &*self.0.map_addr(|address| address & !1) }
    }

    #[inline(always)]
    fn is_negated(self) -> bool {
        self.0.addr() & 1 == 1
    }

    #[inline(always)]
    pub fn value(self) -> Affine<C> {
        self.point().negate_where(self.is_negated().into())
    }

    /// Starts to bring the point into the cache.
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.0);
    }
}

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..size_of::<T>().div_ceil(64) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 CPU has the instruction, and it never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(value.cast::<i8>().wrapping_add(64 * line)) };
    }
    let _ = value;
}

/// Term `index` of a line, where a line that has ended goes on with [`Term::NONE`].
#[inline(always)]
pub fn term_at<'a, C: Weierstrass>(line: &[Term<'a, C>], index: usize) -> Term<'a, C> {
    line.get(index).copied().unwrap_or(Term::NONE)
}

/// The indices of the lines of at least `shortest` terms, longest first, so that the lanes of a
/// pack end together.
pub fn longest_first<C: Weierstrass>(lines: &[Line<'_, C>], shortest: usize) -> Vec<u32> {
    let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let keyed = (0..).zip(lines).filter(|(_, line)| line.len() >= shortest);
    Piles::sort(longest + 1, keyed.map(|(index, line)| (longest - line.len(), index)), 0).items
}

/// A term in each lane.
pub struct Gathered<C: Weierstrass, L> {
    pub point: Affine<C, L>,
    pub negated: Mask,
    /// The lanes in which it is the identity.
    pub absent: Mask,
}

impl<C: Weierstrass, L: Lanes<Element = C::Base>> Gathered<C, L> {
    /// The first of `terms`.
    #[inline(always)]
    pub fn new(terms: &[Term<'_, C>]) -> Self {
        L::apart(
            #[inline(always)]
            || {
                let terms = &terms[..L::COUNT];
                let point = Affine::new(
                    L::gather(|lane| &terms[lane].point().x),
                    L::gather(|lane| &terms[lane].point().y),
                );
                Self {
                    negated: mask_of(L::COUNT, |lane| terms[lane].is_negated()),
                    absent: point.y.gathered_zeros(),
                    point,
                }
            },
        )
    }

    #[inline(always)]
    pub fn value(&self) -> Affine<C, L> {
        L::apart(
            #[inline(always)]
            || if self.negated == 0 { self.point } else { self.point.negate_where(self.negated) },
        )
    }
}
