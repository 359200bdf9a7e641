//! Montgomery products of limbs on the 52-bit integer multiply-add. `docs/kernels.md` has the bounds.
//!
//! The multiplier is the one scarce port, so Karatsuba's method pays, and multiples of the prime come
//! from a table. The prime is an argument, so all primes of one length share this code.
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]
#![allow(
    clippy::redundant_comparisons,
    clippy::absurd_extreme_comparisons,
    reason = "so do the constants in comparisons"
)]

use core::arch::x86_64::*;

use bytemuck::cast;
use seq_macro::seq;

use super::limbs;
use crate::field::{Fp, Prime};

pub type V = __m512i;

/// The limbs of a product before its reduction, each below 2^60 in magnitude.
pub type Unreduced = [V; 16];

/// The constants of a prime.
#[repr(C, align(64))]
pub struct Modulus<const L: usize> {
    /// For each limb, that of m·p at index m modulo 16, for m in −8..8.
    multiples: [[[i64; 8]; 2]; L],
    pub limbs: [i64; L],
    /// `fold[i]` ≡ 2^(−48·(L − 2 − i)): it moves limb i up to column L − 2.
    fold: [[i64; L]; 6],
    negated_inverse: i64,
    /// 1/p, in units of the top limb.
    inverse_top: f64,
}

impl<const L: usize> Modulus<L> {
    pub const fn of<P: Prime<W, L>, const W: usize>() -> Self {
        let (limbs, mut multiples) = (limbs::cut(&P::MODULUS), [[[0; 8]; 2]; L]);
        let mut i = 0;
        while i < 16 * L {
            multiples[i / 16][i / 8 % 2][i % 8] = limbs[i / 16] * ((i as i64) << 60 >> 60);
            i += 1;
        }
        let (mut fold, mut i) = ([[0; L]; 6], 0);
        while i < L - 2 {
            fold[i] = limbs::cut(&Fp::<P, W, L>::power_of_two(-48 * (L - 2 - i) as i32));
            i += 1;
        }
        let negated_inverse = Fp::<P, W, L>::NEGATED_INVERSE as i64;
        Self { multiples, limbs, fold, negated_inverse, inverse_top: 1.0 / limbs::top::<W, L>(&P::MODULUS) }
    }

    /// `⌊value / p + offset⌋`, judged by the top of `value`.
    #[inline(always)]
    pub fn multiple(&self, value: &[V; L], offset: f64) -> V {
        // SAFETY: a proof has led here.
        unsafe {
            let top =
                _mm512_cvtepi64_pd(_mm512_add_epi64(value[L - 1], _mm512_srai_epi64::<48>(value[L - 2])));
            let quotient = _mm512_fmadd_pd(top, _mm512_set1_pd(self.inverse_top), _mm512_set1_pd(offset));
            _mm512_cvt_roundpd_epi64::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(quotient)
        }
    }

    /// Limb `i` of `value − multiple · p`.
    #[inline(always)]
    pub fn lowered(&self, value: &[V; L], i: usize, multiple: V) -> V {
        // SAFETY: a proof has led here.
        unsafe {
            let [positive, negative] = self.multiples[i];
            _mm512_sub_epi64(value[i], _mm512_permutex2var_epi64(cast(positive), multiple, cast(negative)))
        }
    }

    /// The tight form of a value in −7p..8p.
    #[inline(always)]
    pub fn settled(&self, value: &[V; L]) -> [V; L] {
        // Rounding down with a margin keeps the value from going negative.
        let multiple = self.multiple(value, -0.125);
        normalized(limbwise!(i => self.lowered(value, i, multiple)))
    }

    /// `value / R`, and up to p more, with its limbs not yet carried.
    ///
    /// The lowest L − 2 limbs are folded up with constants, which needs no serial chain, and two
    /// Montgomery steps clear the next two.
    #[inline(always)]
    pub fn reduce(&self, value: Unreduced) -> [V; L] {
        // SAFETY: a proof has led here.
        unsafe {
            let (zero, mask) = (_mm512_setzero_si512(), _mm512_set1_epi64(limbs::MASK));
            let (mut columns, mut carry) = (Columns { low: value, high: [zero; 16] }, zero);
            seq!(I in 0..6 { if const { I < L - 2 } {
                let limb = _mm512_add_epi64(value[I], carry);
                carry = _mm512_srai_epi64::<48>(limb);
                seq!(J in 0..8 { if const { J < L } {
                    columns.add(L - 2 + J, _mm512_and_si512(limb, mask), _mm512_set1_epi64(self.fold[I][J]));
                }});
            }});
            seq!(STEP in 0..2 {
                let column = L - 2 + STEP;
                columns.low[column] = _mm512_add_epi64(columns.limb(column), carry);
                let quotient = _mm512_madd52lo_epu64(zero, columns.low[column], _mm512_set1_epi64(self.negated_inverse));
                seq!(J in 0..8 { if const { J < L } {
                    columns.add(column + J, _mm512_and_si512(quotient, mask), _mm512_set1_epi64(self.limbs[J]));
                }});
                carry = _mm512_srai_epi64::<48>(columns.low[column]);
            });
            columns.low[L] = _mm512_add_epi64(columns.low[L], carry);
            limbwise!(i => columns.limb(L + i))
        }
    }
}

/// Columns of products. The multiplier splits one at bit 52, so its high part counts 16 times in the
/// next column.
struct Columns {
    low: [V; 16],
    high: [V; 16],
}

impl Columns {
    #[inline(always)]
    fn new() -> Self {
        // SAFETY: a proof has led here.
        unsafe { Self { low: [_mm512_setzero_si512(); 16], high: [_mm512_setzero_si512(); 16] } }
    }

    #[inline(always)]
    fn add(&mut self, column: usize, x: V, y: V) {
        // SAFETY: a proof has led here.
        unsafe {
            self.low[column] = _mm512_madd52lo_epu64(self.low[column], x, y);
            self.high[column + 1] = _mm512_madd52hi_epu64(self.high[column + 1], x, y);
        }
    }

    #[inline(always)]
    fn limb(&self, column: usize) -> V {
        // SAFETY: a proof has led here.
        unsafe { _mm512_add_epi64(self.low[column], _mm512_slli_epi64::<4>(self.high[column])) }
    }
}

/// The product of the first `$count` limbs that two expressions give for the index `$i`.
macro_rules! schoolbook {
    ($count:expr, $i:ident => $a:expr, $b:expr) => {{
        let mut columns = Columns::new();
        seq!(I in 0..8 { seq!(J in 0..8 { if const { I < $count && J < $count } {
            columns.add(I + J, { let $i: usize = I; $a }, { let $i: usize = J; $b });
        }}); });
        seq!(I in 0..16 { [#(columns.limb(I),)*] })
    }};
}

/// `a · b`, for limbs below 2^51.
#[inline(always)]
pub fn product<const L: usize>(a: &[V; L], b: &[V; L]) -> Unreduced {
    // SAFETY: a proof has led here.
    unsafe {
        if const { L % 2 == 1 } {
            return schoolbook!(L, i => a[i], b[i]);
        }
        let half = L / 2;
        let (low, high) =
            (schoolbook!(L / 2, i => a[i], b[i]), schoolbook!(L / 2, i => a[half + i], b[half + i]));
        let sums =
            schoolbook!(L / 2, i => _mm512_add_epi64(a[i], a[half + i]), _mm512_add_epi64(b[i], b[half + i]));
        let mut limbs = low;
        seq!(I in 0..4 { if const { I < L / 2 } {
            let shared = _mm512_sub_epi64(low[half + I], high[I]);
            limbs[half + I] = _mm512_add_epi64(shared, _mm512_sub_epi64(sums[I], low[I]));
            limbs[L + I] = _mm512_sub_epi64(_mm512_sub_epi64(sums[half + I], high[half + I]), shared);
            limbs[L + half + I] = high[half + I];
        }});
        limbs
    }
}

#[inline(always)]
pub fn square<const L: usize>(a: &[V; L]) -> Unreduced {
    // SAFETY: a proof has led here.
    unsafe {
        let mut columns = Columns::new();
        seq!(I in 0..8 { seq!(J in 0..8 { if const { I <= J && J < L } {
        columns.add(I + J, if I < J { _mm512_add_epi64(a[I], a[I]) } else { a[I] }, a[J]);
    }}); });
        seq!(I in 0..16 { [#(columns.limb(I),)*] })
    }
}

/// Carries from limb to limb, which leaves the sign of the value in the top one.
#[inline(always)]
pub fn normalized<const L: usize>(limbs: [V; L]) -> [V; L] {
    // SAFETY: a proof has led here.
    unsafe {
        let mut carry = _mm512_setzero_si512();
        limbwise!(i => {
            let limb = _mm512_add_epi64(limbs[i], carry);
            carry = _mm512_srai_epi64::<48>(limb);
            if i == L - 1 { limb } else { _mm512_and_si512(limb, _mm512_set1_epi64(limbs::MASK)) }
        })
    }
}
