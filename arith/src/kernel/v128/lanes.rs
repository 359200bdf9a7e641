//! Four field elements at once. `docs/kernels.md` proves these bounds, which debug builds assert:
//!
//! | | limbs, in magnitude | value, in magnitude |
//! |---|---|---|
//! | tight | 2^29 + 1 | 2p |
//! | loose | 2^29 + 1 | 4p |

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::limbs::{self, Limbs};
use super::product::Modulus;
use crate::field::{Fp, Lanes, Mask, Prime, PrimeLanes};
use crate::kernel::in_place::{InPlace, products_in_place};

const TIGHT: u32 = 2;
const LOOSE: u32 = 2 * TIGHT;

/// Four elements modulo `P`, limb by limb.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Integers<P, const W: usize, const L: usize>(Limbs<W>, PhantomData<P>);

// SAFETY: it is `repr(transparent)` over plain vectors.
unsafe impl<P, const W: usize, const L: usize> Zeroable for Integers<P, W, L> {}
// SAFETY: as above.
unsafe impl<P: Prime<W, L>, const W: usize, const L: usize> Pod for Integers<P, W, L> {}

impl<P: Prime<W, L>, const W: usize, const L: usize> Integers<P, W, L> {
    const MODULUS: &Modulus<W, L> = &Modulus::of(&P::MODULUS);

    #[inline(always)]
    fn new(limbs: Limbs<W>) -> Self {
        Self(limbs, PhantomData)
    }

    fn is_within(&self, bound: u32) -> bool {
        Self::MODULUS.is_within(&self.0, bound)
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> InPlace for Integers<P, W, L> {
    #[inline(always)]
    unsafe fn multiply_to<const SQUARE: bool>(
        out: *mut Self,
        a: *const Self,
        b: *const Self,
        minus: *const Self,
    ) {
        // SAFETY: the caller's promise, and `Self` is transparent.
        unsafe {
            debug_assert!((*a).is_within(TIGHT) && (*b).is_within(LOOSE));
            multiply_to::<SQUARE, W, L>(out.cast(), a.cast(), b.cast(), minus.cast(), Self::MODULUS);
        }
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> Lanes for Integers<P, W, L> {
    type Element = Fp<P, W, L>;
    const COUNT: usize = super::vector::LANES;

    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self {
        Self::new(Limbs::load([&element(0).0, &element(1).0, &element(2).0, &element(3).0]))
    }

    #[inline(always)]
    fn scatter(&self, mut put: impl FnMut(usize, Self::Element)) {
        debug_assert!(self.is_within(TIGHT));
        for (lane, words) in Self::MODULUS.store(&self.0).iter().enumerate() {
            put(lane, Fp::from_montgomery(*words));
        }
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self::new(self.0.plus(&other.0))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        Self::new(self.0.minus(&other.0))
    }

    #[inline(always)]
    fn signed_sub(&self, negated: Mask, other: &Self) -> Self {
        Self::new(self.0.signed_minus(negated, &other.0))
    }

    #[inline(always)]
    fn settle(&self) -> Self {
        debug_assert!(self.is_within(12));
        Self::new(Self::MODULUS.settled(&self.0))
    }

    /// The lowest limb of a multiple of the prime tells nearly every other value apart.
    #[inline(always)]
    fn zeros(&self) -> Mask {
        if limbs::zeros(Self::MODULUS.lowest_settled(&self.0)) == 0 { 0 } else { self.settle().0.zeros() }
    }

    #[inline(always)]
    fn gathered_zeros(&self) -> Mask {
        if limbs::zeros(self.0[0]) == 0 { 0 } else { self.0.zeros() }
    }

    #[inline(always)]
    fn blend(&self, mask: Mask, other: &Self) -> Self {
        Self::new(self.0.blend(mask, &other.0))
    }

    #[inline(always)]
    fn negate_where(&self, mask: Mask) -> Self {
        Self::new(self.0.negated_where(mask))
    }

    products_in_place!();
}

/// A column has no room for a second product, so each is reduced at once.
impl<P: Prime<W, L>, const W: usize, const L: usize> PrimeLanes for Integers<P, W, L> {
    type Unreduced = Self;

    #[inline(always)]
    fn unreduced(&self, loose: &Self) -> Self {
        self.mul(loose)
    }

    #[inline(always)]
    fn unreduced_of_sums(tight: [&Self; 2], loose: [&Self; 2]) -> Self {
        loose[0].add(loose[1]).settle().mul(&tight[0].add(tight[1]))
    }

    #[inline(always)]
    fn set_reduced(&mut self, plus: &Self, (first, second): (&Self, Option<&Self>), take_self: bool) {
        let others = second.into_iter().chain(take_self.then_some(&*self));
        *self = others.fold(plus.sub(first), |rest, minus| rest.sub(minus)).settle();
    }
}

/// # Safety
///
/// `out` is valid for writes, and the others for reads, but that `minus` may be null.
#[inline(never)]
pub unsafe fn multiply_to<const SQUARE: bool, const W: usize, const L: usize>(
    out: *mut Limbs<W>,
    a: *const Limbs<W>,
    b: *const Limbs<W>,
    minus: *const Limbs<W>,
    modulus: &Modulus<W, L>,
) {
    // SAFETY: the caller's promise. The references are dead by the time that `out` is written.
    unsafe { out.write(modulus.product::<SQUARE>(&*a, &*b, minus.as_ref())) }
}
