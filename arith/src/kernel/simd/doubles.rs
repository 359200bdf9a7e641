//! Field elements in vectors of doubles, of any width.
//!
//! An element is `L` signed 48-bit limbs. `docs/kernels.md` proves these bounds, which debug builds
//! assert:
//!
//! | | limbs, in magnitude | value, in magnitude |
//! |---|---|---|
//! | tight | 2^47 + 2^8 | p |
//! | loose | 2^48 + 2^9 | 2p |
//!
//! All that is longer than a few instructions is a function of its own, and is shared by the primes
//! of one length.
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use seq_macro::seq;

use super::doubles_product::{
    self, Constants, Modulus, PRODUCT, RADIX, SHARED, SHIFT, SQUARE, UNREDUCED, Unreduced, carried, split,
};
use super::limbs;
use super::vector::Vector;
use crate::field::{Fp, Lanes, MOST_LANES, Mask, Prime, PrimeLanes};
use crate::kernel::in_place::{InPlace, products_in_place};

const TIGHT_LIMB: f64 = RADIX / 2.0 + 256.0;

/// An element modulo `P` in each lane of `V`, limb by limb.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Doubles<V, P, const W: usize, const L: usize>([V; L], PhantomData<P>);

// SAFETY: it is `repr(transparent)` over plain vectors.
unsafe impl<V: Vector, P, const W: usize, const L: usize> Zeroable for Doubles<V, P, W, L> {}
// SAFETY: as above.
unsafe impl<V: Constants, P: Prime<W, L>, const W: usize, const L: usize> Pod for Doubles<V, P, W, L> {}

impl<V: Constants, P: Prime<W, L>, const W: usize, const L: usize> Doubles<V, P, W, L> {
    /// Whether butterflies use a twiddle's shifts. That has been timed on four lanes alone.
    const SHIFTS: bool = L == 6 && V::LANES == 4;

    #[inline(always)]
    fn modulus() -> &'static Modulus<V, L> {
        V::modulus::<P, W, L>()
    }

    #[inline(always)]
    fn new(limbs: [V; L]) -> Self {
        Self(limbs, PhantomData)
    }

    /// Whether this is within the bounds of a sum of `terms` tight values.
    #[inline(never)]
    fn is_within(&self, terms: f64) -> bool {
        let top = const { limbs::top::<W, L>(&P::MODULUS) + 2.0 };
        (0..L)
            .all(|i| doubles_product::is_within(self.0[i], terms * if i == L - 1 { top } else { TIGHT_LIMB }))
    }
}

impl<V: Constants, P: Prime<W, L>, const W: usize, const L: usize> InPlace for Doubles<V, P, W, L> {
    #[inline(always)]
    unsafe fn multiply_to<const IS_SQUARE: bool>(
        out: *mut Self,
        a: *const Self,
        b: *const Self,
        minus: *const Self,
    ) {
        // SAFETY: the caller's promise, and `Self` is transparent.
        unsafe {
            debug_assert!((*a).is_within(1.0) && (*b).is_within(2.0));
            if IS_SQUARE {
                multiply_to::<V, SQUARE, L>(out.cast(), a.cast(), b.cast(), minus.cast(), Self::modulus());
            } else {
                multiply_to::<V, PRODUCT, L>(out.cast(), b.cast(), a.cast(), minus.cast(), Self::modulus());
            }
        }
    }
}

impl<V: Constants, P: Prime<W, L>, const W: usize, const L: usize> Lanes for Doubles<V, P, W, L> {
    type Element = Fp<P, W, L>;
    const COUNT: usize = V::LANES;

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        V::apart(work)
    }

    #[inline(always)]
    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self {
        Self::new(load(&seq!(LANE in 0..8 { [#(&element(LANE % V::LANES).0,)*] })))
    }

    #[inline(always)]
    fn scatter(&self, mut put: impl FnMut(usize, Self::Element)) {
        debug_assert!(self.is_within(1.0));
        for (lane, words) in store(&self.0, Self::modulus())[..V::LANES].iter().enumerate() {
            put(lane, Fp::from_montgomery(*words));
        }
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self::new(limbwise!(i => self.0[i].add(other.0[i])))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        Self::new(limbwise!(i => self.0[i].sub(other.0[i])))
    }

    #[inline(always)]
    fn settle(&self) -> Self {
        Self::new(settle(&self.0, Self::modulus()))
    }

    /// The lowest limb of a multiple of the prime tells nearly every other value apart.
    #[inline(always)]
    fn zeros(&self) -> Mask {
        if split(Self::modulus().lowered(&self.0, 0)).0.zeros() == 0 { 0 } else { limbs::exact_zeros(self) }
    }

    #[inline(always)]
    fn gathered_zeros(&self) -> Mask {
        let mut zeros = self.0[0].zeros();
        if zeros != 0 {
            seq!(I in 1..8 { if const { I < L } { zeros &= self.0[I].zeros(); }});
        }
        zeros
    }

    #[inline(always)]
    fn blend(&self, mask: Mask, other: &Self) -> Self {
        Self::new(limbwise!(i => self.0[i].blend(mask, other.0[i])))
    }

    #[inline(always)]
    fn negate_where(&self, mask: Mask) -> Self {
        Self::new(limbwise!(i => self.0[i].negate_where(mask)))
    }

    products_in_place!();

    #[inline(always)]
    fn shifted(&self) -> [Self; 2] {
        debug_assert!(self.is_within(1.0));
        if !Self::SHIFTS {
            return [*self; 2];
        }
        let once = shift(&self.0, Self::modulus());
        [Self::new(once), Self::new(shift(&once, Self::modulus()))]
    }

    #[inline(always)]
    fn butterfly(&mut self, other: &mut Self, twiddle: &Self, shifted: Option<&[Self; 2]>) {
        debug_assert!(self.is_within(2.0) && other.is_within(2.0));
        let (values, value) = ([&mut self.0, &mut other.0], &twiddle.0);
        match shifted.filter(|_| Self::SHIFTS) {
            Some([once, twice]) => {
                butterfly::<V, SHARED, L>(values, [value, &once.0, &twice.0], Self::modulus())
            }
            None => butterfly::<V, PRODUCT, L>(values, [value; 3], Self::modulus()),
        }
    }

    #[inline(always)]
    fn inverse_butterfly(&mut self, other: &mut Self, twiddle: &Self, shifted: Option<&[Self; 2]>) {
        debug_assert!(self.is_within(2.0) && other.is_within(2.0));
        let (values, value) = ([&mut self.0, &mut other.0], &twiddle.0);
        match shifted.filter(|_| Self::SHIFTS) {
            Some([once, twice]) => {
                inverse_butterfly::<V, SHARED, L>(values, [value, &once.0, &twice.0], Self::modulus())
            }
            None => inverse_butterfly::<V, PRODUCT, L>(values, [value; 3], Self::modulus()),
        }
    }
}

impl<V: Constants, P: Prime<W, L>, const W: usize, const L: usize> PrimeLanes for Doubles<V, P, W, L> {
    type Unreduced = Unreduced<V>;

    #[inline(always)]
    fn unreduced(&self, loose: &Self) -> Unreduced<V> {
        debug_assert!(self.is_within(1.0) && loose.is_within(2.0));
        unreduced(&self.0, &loose.0)
    }

    #[inline(always)]
    fn unreduced_of_sums(tight: [&Self; 2], loose: [&Self; 2]) -> Unreduced<V> {
        unreduced(&tight[0].add(tight[1]).0, &carried(loose[0].add(loose[1]).0))
    }

    #[inline(always)]
    fn set_reduced(
        &mut self,
        plus: &Unreduced<V>,
        minus: (&Unreduced<V>, Option<&Unreduced<V>>),
        take_self: bool,
    ) {
        reduce_to(&mut self.0, plus, minus, take_self, Self::modulus());
    }
}

/// # Safety
///
/// `out` is valid for writes, and the others for reads, but that `minus` may be null.
#[inline(always)]
unsafe fn multiply_to<V: Vector, const SOURCE: u8, const L: usize>(
    out: *mut [V; L],
    a: *const [V; L],
    b: *const [V; L],
    minus: *const [V; L],
    modulus: &Modulus<V, L>,
) {
    // SAFETY: the caller's promise. The references are dead by the time that `out` is written.
    V::apart(
        #[inline(always)]
        move || unsafe { out.write(modulus.reduce::<SOURCE>([&*a, &*b, &*b, &*b], &[], minus.as_ref())) },
    );
}

#[inline(always)]
fn shift<V: Vector, const L: usize>(value: &[V; L], modulus: &Modulus<V, L>) -> [V; L] {
    V::apart(
        #[inline(always)]
        move || modulus.reduce::<SHIFT>([value; 4], &[], None),
    )
}

/// Both results have tight limbs, and values below 2p.
#[inline(always)]
fn butterfly<V: Vector, const SOURCE: u8, const L: usize>(
    [a, b]: [&mut [V; L]; 2],
    [twiddle, once, twice]: [&[V; L]; 3],
    modulus: &Modulus<V, L>,
) {
    V::apart(
        #[inline(always)]
        move || {
            let turned = modulus.uncarried::<SOURCE>([b, twiddle, once, twice], &[]);
            let kept: [V; L] = limbwise!(i => modulus.lowered(a, i));
            *a = carried(limbwise!(i => kept[i].add(turned[i])));
            *b = carried(limbwise!(i => kept[i].sub(turned[i])));
        },
    );
}

/// As in [`butterfly`].
#[inline(always)]
fn inverse_butterfly<V: Vector, const SOURCE: u8, const L: usize>(
    [a, b]: [&mut [V; L]; 2],
    [twiddle, once, twice]: [&[V; L]; 3],
    modulus: &Modulus<V, L>,
) {
    V::apart(
        #[inline(always)]
        move || {
            let difference: [V; L] = limbwise!(i => a[i].sub(b[i]));
            *a = modulus.settled(&limbwise!(i => a[i].add(b[i])));
            *b = modulus.reduce::<SOURCE>([&difference, twiddle, once, twice], &[], None);
        },
    );
}

#[inline(always)]
fn unreduced<V: Vector, const L: usize>(a: &[V; L], b: &[V; L]) -> Unreduced<V> {
    V::apart(
        #[inline(always)]
        move || doubles_product::unreduced(a, b),
    )
}

#[inline(always)]
fn reduce_to<V: Vector, const L: usize>(
    out: &mut [V; L],
    plus: &Unreduced<V>,
    minus: (&Unreduced<V>, Option<&Unreduced<V>>),
    take_out: bool,
    modulus: &Modulus<V, L>,
) {
    V::apart(
        #[inline(always)]
        move || {
            let mut value = seq!(I in 0..16 { [#(plus[I].sub(minus.0[I]),)*] });
            if let Some(minus) = minus.1 {
                value = seq!(I in 0..16 { [#(value[I].sub(minus[I]),)*] });
            }
            *out = modulus.reduce::<UNREDUCED>(
                [&modulus.limbs; 4],
                core::hint::black_box(&value),
                take_out.then_some(out),
            );
        },
    );
}

#[inline(always)]
fn settle<V: Vector, const L: usize>(value: &[V; L], modulus: &Modulus<V, L>) -> [V; L] {
    V::apart(
        #[inline(always)]
        move || modulus.settled(value),
    )
}

#[inline(always)]
fn load<V: Vector, const W: usize, const L: usize>(elements: &[&[u64; W]; MOST_LANES]) -> [V; L] {
    V::apart(
        #[inline(always)]
        move || carried(V::load(elements)),
    )
}

#[inline(always)]
fn store<V: Vector, const W: usize, const L: usize>(
    value: &[V; L],
    modulus: &Modulus<V, L>,
) -> [[u64; W]; MOST_LANES] {
    V::apart(
        #[inline(always)]
        move || V::store(value, &modulus.limbs),
    )
}
