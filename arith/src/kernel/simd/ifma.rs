//! Eight field elements at once, on AVX-512 with the 52-bit integer multiply-add (IFMA).
//!
//! An element is `L` unsigned 48-bit limbs, which leaves each four spare bits for lazy sums.
//! `docs/kernels.md` proves these bounds, which debug builds assert:
//!
//! | | limbs | value |
//! |---|---|---|
//! | tight | below 2^48 | below 1.9p |
//! | loose | below 2^51 | below 3.9p |
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]

use core::arch::x86_64::*;
use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable, cast};
use seq_macro::seq;

use super::ifma_product::{Modulus, Unreduced, V, normalized, product, square};
use super::limbs;
use super::vector::{intrinsics, out_of_line};
use super::zmm::{both_ends, transpose};
use crate::field::{Fp, Lanes, MOST_LANES, Mask, Prime, PrimeLanes};
use crate::kernel::in_place::{InPlace, products_in_place};

/// Eight elements modulo `P`, limb by limb.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ifma<P, const W: usize, const L: usize>([V; L], PhantomData<P>);

// SAFETY: it is `repr(transparent)` over plain vectors.
unsafe impl<P, const W: usize, const L: usize> Zeroable for Ifma<P, W, L> {}
// SAFETY: as above.
unsafe impl<P: Prime<W, L>, const W: usize, const L: usize> Pod for Ifma<P, W, L> {}

impl<P: Prime<W, L>, const W: usize, const L: usize> Ifma<P, W, L> {
    const MODULUS: &Modulus<L> = &Modulus::of::<P, W>();

    #[inline(always)]
    fn new(limbs: [V; L]) -> Self {
        Self(limbs, PhantomData)
    }

    /// Limb `i` of `factor · p`, with each limb raised at the cost of the next, so that taking a tight
    /// value from twice p leaves no limb negative.
    #[inline(always)]
    fn padding(factor: i64, i: usize) -> V {
        cast([factor * (Self::MODULUS.limbs[i] + if i < L - 1 { 1 << 48 } else { 0 } - i64::from(i > 0)); 8])
    }

    #[inline(never)]
    fn is_within(&self, limb: u64, value: f64) -> bool {
        let bound =
            |i| if i == L - 1 { (value * const { limbs::top::<W, L>(&P::MODULUS) }) as u64 } else { limb };
        (0..L).all(|i| cast::<V, [u64; 8]>(self.0[i]).iter().all(|&limb| limb <= bound(i)))
    }

    fn is_tight(&self) -> bool {
        self.is_within(1 << 48, 1.9)
    }

    fn is_loose(&self) -> bool {
        self.is_within((1 << 51) - 1, 3.9)
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> InPlace for Ifma<P, W, L> {
    #[inline(always)]
    unsafe fn multiply_to<const SQUARE: bool>(
        out: *mut Self,
        a: *const Self,
        b: *const Self,
        minus: *const Self,
    ) {
        // SAFETY: the caller's promise, `Self` is transparent, and a proof has led here.
        unsafe {
            debug_assert!((*a).is_tight() && (*b).is_loose());
            multiply_to::<SQUARE, L>(out.cast(), a.cast(), b.cast(), minus.cast(), Self::MODULUS);
        }
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> Lanes for Ifma<P, W, L> {
    type Element = Fp<P, W, L>;
    const COUNT: usize = 8;

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        apart(work)
    }

    #[inline(always)]
    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self {
        Self::new(load(&seq!(LANE in 0..8 { [#(&element(LANE).0,)*] })))
    }

    #[inline(always)]
    fn scatter(&self, mut put: impl FnMut(usize, Self::Element)) {
        debug_assert!(self.is_tight());
        for (lane, words) in store(&self.0, Self::MODULUS).iter().enumerate() {
            put(lane, Fp::from_montgomery(*words));
        }
    }

    products_in_place!();

    intrinsics! {
        add(&self, other: &Self) -> Self = Self::new(limbwise!(i => _mm512_add_epi64(self.0[i], other.0[i])));
        sub(&self, other: &Self) -> Self = {
            debug_assert!(other.is_tight());
            Self::new(limbwise!(i => _mm512_sub_epi64(_mm512_add_epi64(self.0[i], Self::padding(2, i)), other.0[i])))
        };
        signed_sub(&self, negated: Mask, other: &Self) -> Self = Self::new(limbwise!(i => {
            let raised = _mm512_add_epi64(self.0[i], Self::padding(2, i));
            _mm512_sub_epi64(_mm512_mask_sub_epi64(raised, negated as u8, Self::padding(3, i), self.0[i]), other.0[i])
        }));
        blend(&self, mask: Mask, other: &Self) -> Self =
            Self::new(limbwise!(i => _mm512_mask_blend_epi64(mask as u8, self.0[i], other.0[i])));
        gathered_zeros(&self) -> Mask = {
            let mut any = self.0[0];
            seq!(I in 1..8 { if const { I < L } { any = _mm512_or_si512(any, self.0[I]); }});
            _mm512_testn_epi64_mask(any, any).into()
        };
        // The lowest limb of a multiple of the prime tells nearly every other value apart.
        zeros(&self) -> Mask = {
            let lowest = Self::MODULUS.lowered(&self.0, 0, Self::MODULUS.multiple(&self.0, 0.5));
            if _mm512_testn_epi64_mask(lowest, _mm512_set1_epi64(limbs::MASK)) == 0 { 0 } else { limbs::exact_zeros(self) }
        };
    }

    #[inline(always)]
    fn settle(&self) -> Self {
        self.negate_where(0)
    }

    #[inline(always)]
    fn negate_where(&self, mask: Mask) -> Self {
        Self::new(settle(&self.0, mask, Self::MODULUS))
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> PrimeLanes for Ifma<P, W, L> {
    type Unreduced = Unreduced;

    #[inline(always)]
    fn unreduced(&self, loose: &Self) -> Unreduced {
        debug_assert!(self.is_tight() && loose.is_loose());
        unreduced(&self.0, &loose.0)
    }

    #[inline(always)]
    fn unreduced_of_sums(tight: [&Self; 2], loose: [&Self; 2]) -> Unreduced {
        unreduced(&tight[0].add(tight[1]).0, &normalized(loose[0].add(loose[1]).0))
    }

    #[inline(always)]
    fn set_reduced(&mut self, plus: &Unreduced, minus: (&Unreduced, Option<&Unreduced>), take_self: bool) {
        reduce_to(&mut self.0, plus, minus, take_self, Self::MODULUS);
    }
}

#[inline(always)]
fn apart<T>(work: impl FnOnce() -> T) -> T {
    out_of_line!("avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi", work)
}

/// # Safety
///
/// `out` is valid for writes, and the others for reads, but that `minus` may be null.
#[inline(always)]
unsafe fn multiply_to<const SQUARE: bool, const L: usize>(
    out: *mut [V; L],
    a: *const [V; L],
    b: *const [V; L],
    minus: *const [V; L],
    modulus: &Modulus<L>,
) {
    // SAFETY: the caller's promise. The references are dead by the time that `out` is written.
    apart(
        #[inline(always)]
        move || unsafe {
            let limbs = modulus.reduce(if SQUARE { square(&*a) } else { product(&*a, &*b) });
            out.write(match minus.as_ref() {
                Some(minus) => modulus.settled(&limbwise!(i => _mm512_sub_epi64(limbs[i], minus[i]))),
                None => normalized(limbs),
            });
        },
    );
}

#[inline(always)]
fn unreduced<const L: usize>(a: &[V; L], b: &[V; L]) -> Unreduced {
    apart(
        #[inline(always)]
        move || product(a, b),
    )
}

#[inline(always)]
fn reduce_to<const L: usize>(
    out: &mut [V; L],
    plus: &Unreduced,
    minus: (&Unreduced, Option<&Unreduced>),
    take_out: bool,
    modulus: &Modulus<L>,
) {
    // SAFETY: a proof has led here.
    apart(
        #[inline(always)]
        move || unsafe {
            let mut value = seq!(I in 0..16 { [#(_mm512_sub_epi64(plus[I], minus.0[I]),)*] });
            if let Some(minus) = minus.1 {
                value = seq!(I in 0..16 { [#(_mm512_sub_epi64(value[I], minus[I]),)*] });
            }
            let mut limbs = modulus.reduce(value);
            if take_out {
                limbs = limbwise!(i => _mm512_sub_epi64(limbs[i], out[i]));
            }
            *out = modulus.settled(&limbs);
        },
    );
}

/// The tight form of `value`, with the lanes in `negated` negated.
#[inline(always)]
fn settle<const L: usize>(value: &[V; L], negated: Mask, modulus: &Modulus<L>) -> [V; L] {
    // SAFETY: a proof has led here.
    apart(
        #[inline(always)]
        move || unsafe {
            modulus.settled(&limbwise!(i => _mm512_mask_sub_epi64(value[i], negated as u8, _mm512_setzero_si512(), value[i])))
        },
    )
}

#[inline(always)]
fn load<const W: usize, const L: usize>(elements: &[&[u64; W]; MOST_LANES]) -> [V; L] {
    // SAFETY: a proof has led here.
    apart(
        #[inline(always)]
        move || unsafe {
            // Where each byte of each limb lies in `both_ends`, and which bytes there are.
            let (spread, bytes) = const {
                let (mut spread, mut bytes, mut byte) = ([0; 64], 0, 0);
                while byte < 64 {
                    let source = byte / 8 * 6 + byte % 8;
                    if byte % 8 < 6 && source < 8 * W {
                        spread[byte] = if source < 32 { source } else { source + 64 - 8 * W } as u8;
                        bytes |= 1 << byte;
                    }
                    byte += 1;
                }
                (spread, bytes)
            };
            let rows = seq!(LANE in 0..8 { [#(_mm512_maskz_permutexvar_epi8(bytes, cast(spread), both_ends(elements[LANE])),)*] });
            let limbs = transpose(rows);
            limbwise!(i => limbs[i])
        },
    )
}

/// The canonical words of each lane of a tight value.
#[inline(always)]
fn store<const W: usize, const L: usize>(value: &[V; L], modulus: &Modulus<L>) -> [[u64; W]; MOST_LANES] {
    // SAFETY: a proof has led here.
    apart(
        #[inline(always)]
        move || unsafe {
            let lowered = normalized::<L>(
                limbwise!(i => _mm512_sub_epi64(value[i], _mm512_set1_epi64(modulus.limbs[i]))),
            );
            let negative = _mm512_cmplt_epi64_mask(lowered[L - 1], _mm512_setzero_si512());
            let canonical: [V; L] = limbwise!(i => _mm512_mask_blend_epi64(negative, lowered[i], value[i]));
            let rows = transpose(seq!(I in 0..8 { [#(canonical[usize::min(I, L - 1)],)*] }));
            let squeeze: V =
                cast::<[u8; 64], V>(seq!(BYTE in 0..64 { [#((BYTE / 6 * 8 + BYTE % 6) as u8,)*] }));
            seq!(LANE in 0..8 { [#(limbs::first_words(cast(_mm512_permutexvar_epi8(squeeze, rows[LANE]))),)*] })
        },
    )
}
