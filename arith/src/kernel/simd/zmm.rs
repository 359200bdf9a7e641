//! Eight doubles, on AVX-512 F and DQ.
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]
#![allow(clippy::absurd_extreme_comparisons, reason = "so do the constants in comparisons")]

use core::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::limbs;
use super::vector::{Vector, intrinsics, splat, with_features};
use crate::field::{MOST_LANES, Mask};

pub type Zmm = __m512d;

impl Vector for Zmm {
    const LANES: usize = 8;
    const COLUMNS: usize = 10;

    with_features!("avx512f,avx512dq", Zmm, zmm_reg);

    intrinsics! {
        add(self, other: Self) -> Self = _mm512_add_pd(self, other);
        sub(self, other: Self) -> Self = _mm512_sub_pd(self, other);
        mul(self, other: Self) -> Self = _mm512_mul_pd(self, other);
        mul_add(self, factor: Self, term: Self) -> Self = _mm512_fmadd_pd(self, factor, term);
        mul_neg_add(self, factor: Self, term: Self) -> Self = _mm512_fnmadd_pd(self, factor, term);
        round(self) -> Self = _mm512_roundscale_pd::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(self);
        zeros(self) -> Mask = _mm512_cmp_pd_mask::<_CMP_EQ_OQ>(self, splat(0.0)).into();
        blend(self, mask: Mask, other: Self) -> Self = _mm512_mask_blend_pd(mask as u8, self, other);
        negate_where(self, mask: Mask) -> Self = _mm512_mask_xor_pd(self, mask as u8, self, splat(-0.0));
    }

    #[inline(always)]
    fn load<const W: usize, const L: usize>(elements: &[&[u64; W]; MOST_LANES]) -> [Self; L] {
        // SAFETY: a proof has led here.
        unsafe { load(elements) }
    }

    #[inline(always)]
    fn store<const W: usize, const L: usize>(
        limbs: &[Self; L],
        modulus: &[Self; L],
    ) -> [[u64; W]; MOST_LANES] {
        // SAFETY: a proof has led here.
        unsafe { store(limbs, modulus) }
    }
}

/// The first four words of an element, and its last four. One masked load would wait for a cache line
/// that it takes nothing from.
#[target_feature(enable = "avx512f")]
#[inline]
pub fn both_ends<const W: usize>(element: &[u64; W]) -> __m512i {
    let first = _mm512_castsi256_si512(pod_read_unaligned(&bytes_of(element)[..32]));
    if W == 4 {
        first
    } else {
        _mm512_inserti64x4::<1>(first, pod_read_unaligned(&bytes_of(element)[8 * W - 32..]))
    }
}

/// Transposes an 8×8 matrix of words.
#[target_feature(enable = "avx512f")]
#[inline]
pub fn transpose(rows: [__m512i; 8]) -> [__m512i; 8] {
    const L: usize = 8;
    let mut rows: [__m512i; L] = limbwise!(i => match i {
        0..4 => _mm512_unpacklo_epi64(rows[2 * i % L], rows[(2 * i + 1) % L]),
        _ => _mm512_unpackhi_epi64(rows[2 * i % L], rows[(2 * i + 1) % L]),
    });
    for _ in 0..2 {
        rows = limbwise!(i => match i {
            0..4 => _mm512_shuffle_i64x2::<0b10_00_10_00>(rows[2 * i % L], rows[(2 * i + 1) % L]),
            _ => _mm512_shuffle_i64x2::<0b11_01_11_01>(rows[2 * i % L], rows[(2 * i + 1) % L]),
        });
    }
    rows
}

#[target_feature(enable = "avx512f,avx512dq")]
#[inline]
fn load<const W: usize, const L: usize>(elements: &[&[u64; W]; MOST_LANES]) -> [Zmm; L] {
    let ends = transpose(seq!(LANE in 0..8 { [#(both_ends(elements[LANE]),)*] }));
    let words = seq!(WORD in 0..8 { [#(ends[if WORD < 4 { WORD } else { (WORD + 8 - W) % 8 }],)*] });
    let mut limbs = [splat(0.0); L];
    seq!(I in 0..8 { if const { I < L } {
        const WORD: usize = 48 * I / 64;
        const SHIFT: u32 = 48 * I % 64;
        let mut bits = _mm512_srli_epi64::<SHIFT>(words[WORD]);
        if SHIFT > 16 && WORD + 1 < W {
            bits = _mm512_or_si512(bits, _mm512_slli_epi64::<{ 64 - SHIFT }>(words[WORD + 1]));
        }
        limbs[I] = _mm512_cvtepi64_pd(_mm512_and_si512(bits, _mm512_set1_epi64(limbs::MASK)));
    }});
    limbs
}

#[target_feature(enable = "avx512f,avx512dq")]
#[inline]
fn store<const W: usize, const L: usize>(value: &[Zmm; L], modulus: &[Zmm; L]) -> [[u64; W]; MOST_LANES] {
    // The top limb tells the sign unless it is zero, so a second try is rare.
    let negative = _mm512_cmp_pd_mask::<_CMP_LT_OQ>(value[L - 1], splat(0.0));
    let mut limbs = unsigned_limbs(value, negative, modulus);
    let missed = _mm512_movepi64_mask(limbs[L - 1]);
    if missed != 0 {
        limbs = unsigned_limbs(value, negative | missed, modulus);
    }
    let mut words = [_mm512_setzero_si512(); 8];
    seq!(I in 0..8 { if const { I < L } {
        const WORD: usize = 48 * I / 64;
        const SHIFT: u32 = 48 * I % 64;
        words[WORD] = _mm512_or_si512(words[WORD], _mm512_slli_epi64::<SHIFT>(limbs[I]));
        if SHIFT > 16 {
            words[WORD + 1] = _mm512_srli_epi64::<{ 64 - SHIFT }>(limbs[I]);
        }
    }});
    let rows = transpose(words);
    seq!(LANE in 0..8 { [#(limbs::first_words(cast(rows[LANE])),)*] })
}

/// Integer limbs in 0..2^48, but for a signed top one, with p added to the lanes in `raise`.
#[target_feature(enable = "avx512f,avx512dq")]
#[inline]
fn unsigned_limbs<const L: usize>(value: &[Zmm; L], raise: u8, modulus: &[Zmm; L]) -> [__m512i; L] {
    let mut carry = _mm512_setzero_si512();
    limbwise!(i => {
        let raised = _mm512_mask_add_pd(value[i], raise, value[i], modulus[i]);
        let limb = _mm512_add_epi64(_mm512_cvtpd_epi64(raised), carry);
        carry = _mm512_srai_epi64::<48>(limb);
        if i == L - 1 { limb } else { _mm512_and_si512(limb, _mm512_set1_epi64(limbs::MASK)) }
    })
}
