//! Four doubles, on AVX2 with fused multiply-add.
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]

use core::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::limbs;
use super::vector::{Vector, intrinsics, splat, with_features};
use crate::field::{MOST_LANES, Mask};

pub type Ymm = __m256d;

/// Adding this puts an integer in 0..2^52 in the low bits of a double.
const INTEGER: f64 = (1u64 << 52) as f64;

impl Vector for Ymm {
    const LANES: usize = 4;
    const COLUMNS: usize = 5;

    with_features!("avx2,fma", Ymm, ymm_reg);

    intrinsics! {
        add(self, other: Self) -> Self = _mm256_add_pd(self, other);
        sub(self, other: Self) -> Self = _mm256_sub_pd(self, other);
        mul(self, other: Self) -> Self = _mm256_mul_pd(self, other);
        mul_add(self, factor: Self, term: Self) -> Self = _mm256_fmadd_pd(self, factor, term);
        mul_neg_add(self, factor: Self, term: Self) -> Self = _mm256_fnmadd_pd(self, factor, term);
        round(self) -> Self = _mm256_round_pd::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(self);
        zeros(self) -> Mask = _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(self, splat(0.0))) as Mask;
        blend(self, mask: Mask, other: Self) -> Self = _mm256_blendv_pd(self, other, expand(mask));
        negate_where(self, mask: Mask) -> Self = _mm256_xor_pd(self, _mm256_and_pd(expand(mask), splat(-0.0)));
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

/// All ones in the lanes of `mask`.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn expand(mask: Mask) -> Ymm {
    let bits = _mm256_setr_epi64x(1, 2, 4, 8);
    _mm256_castsi256_pd(_mm256_cmpeq_epi64(_mm256_and_si256(_mm256_set1_epi64x(mask.into()), bits), bits))
}

/// The byte shuffle that widens two limbs to words, in each half of a vector. They start at byte `first`
/// of an element of `length` bytes, and the load began there or 16 bytes before the end.
const fn spread(first: usize, length: usize) -> [u8; 32] {
    let load = if first < length - 16 { first } else { length - 16 };
    // This index gives a zero.
    let mut shuffle = [0xff; 32];
    let mut byte = 0;
    while byte < 32 {
        let source = first + byte / 8 % 2 * 6 + byte % 8;
        if byte % 8 < 6 && source < length {
            shuffle[byte] = (source - load) as u8;
        }
        byte += 1;
    }
    shuffle
}

/// Transposes four elements two limbs at a time. A pair of limbs is 12 bytes.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn load<const W: usize, const L: usize>(elements: &[&[u64; W]; MOST_LANES]) -> [Ymm; L] {
    let spreads: &[[u8; 32]; 4] = const { &seq!(PAIR in 0..4 { [#(spread(12 * PAIR, 8 * W),)*] }) };
    let halves = |pair: usize, lane: usize| {
        let start = usize::min(12 * pair, 8 * W - 16);
        let half = |lane: usize| pod_read_unaligned(&bytes_of(elements[lane])[start..start + 16]);
        _mm256_shuffle_epi8(_mm256_set_m128i(half(lane + 2), half(lane)), cast(spreads[pair]))
    };
    limbwise!(i => {
        let (even, odd) = (halves(i / 2, 0), halves(i / 2, 1));
        let bits = if i.is_multiple_of(2) { _mm256_unpacklo_epi64(even, odd) } else { _mm256_unpackhi_epi64(even, odd) };
        _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(bits), splat(INTEGER)), splat(INTEGER))
    })
}

#[target_feature(enable = "avx2,fma")]
#[inline]
fn store<const W: usize, const L: usize>(value: &[Ymm; L], modulus: &[Ymm; L]) -> [[u64; W]; MOST_LANES] {
    // The top limb tells the sign unless it is zero, so a second try is rare.
    let mut negative = _mm256_cmp_pd::<_CMP_LT_OQ>(value[L - 1], splat(0.0));
    let mut limbs = unsigned_limbs(value, negative, modulus);
    let top = _mm256_castsi256_pd(limbs[L - 1]);
    if _mm256_movemask_pd(top) != 0 {
        negative = _mm256_blendv_pd(negative, expand(0xf), top);
        limbs = unsigned_limbs(value, negative, modulus);
    }
    let mut words = [_mm256_setzero_si256(); W];
    seq!(I in 0..8 { if const { I < L } {
        const WORD: usize = 48 * I / 64;
        const SHIFT: i32 = 48 * I % 64;
        words[WORD] = _mm256_or_si256(words[WORD], _mm256_slli_epi64::<SHIFT>(limbs[I]));
        if SHIFT > 16 && WORD + 1 < W {
            words[WORD + 1] = _mm256_srli_epi64::<{ 64 - SHIFT }>(limbs[I]);
        }
    }});
    let mut elements = [[0; W]; MOST_LANES];
    // Four words are written as one vector, since reading them so would otherwise wait for four stores.
    if let &[a, b, c, d] = &words[..] {
        let even = [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)];
        let odd = [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)];
        for (lane, [low, high]) in [even, odd].into_iter().enumerate() {
            elements[lane] = pod_read_unaligned(bytes_of(&_mm256_permute2x128_si256::<0x20>(low, high)));
            elements[lane + 2] = pod_read_unaligned(bytes_of(&_mm256_permute2x128_si256::<0x31>(low, high)));
        }
        return elements;
    }
    for (word, lanes) in words.iter().enumerate() {
        seq!(LANE in 0..4 { elements[LANE][word] = cast::<_, [u64; 4]>(*lanes)[LANE]; });
    }
    elements
}

/// Integer limbs in 0..2^48, but for a signed top one, with p added to the lanes in `raise`.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn unsigned_limbs<const L: usize>(value: &[Ymm; L], raise: Ymm, modulus: &[Ymm; L]) -> [__m256i; L] {
    // AVX2 has no signed shift, so a limb keeps the bias that makes it an integer, and the
    // next one takes that bias back out of the carry.
    const BIAS: i64 = (1.5 * INTEGER).to_bits() as i64;
    let mut carry = _mm256_setzero_si256();
    limbwise!(i => {
        let raised = _mm256_add_pd(value[i], _mm256_and_pd(raise, modulus[i]));
        let biased = _mm256_add_epi64(_mm256_castpd_si256(_mm256_add_pd(raised, splat(1.5 * INTEGER))), carry);
        if i == L - 1 {
            _mm256_sub_epi64(biased, _mm256_set1_epi64x(BIAS))
        } else {
            carry = _mm256_sub_epi64(_mm256_srli_epi64::<48>(biased), _mm256_set1_epi64x(BIAS >> 48));
            _mm256_and_si256(biased, _mm256_set1_epi64x(limbs::MASK))
        }
    })
}
