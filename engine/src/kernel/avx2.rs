//! Four field elements at once, on AVX2 with fused multiply-add.
//!
//! An element is `L` signed 48-bit limbs held in doubles, and two fused multiply-adds split each
//! 96-bit product exactly. `docs/kernels.md` proves these bounds, which debug builds assert:
//!
//! | | limbs, in magnitude | value, in magnitude |
//! |---|---|---|
//! | tight | 2^47 + 2^8 | p |
//! | loose | 2^48 + 2^9 | 2p |
//!
//! The arithmetic assumes rounding to nearest, as all Rust code does.
#![allow(unsafe_code)]
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]

use core::arch::asm;
use core::arch::x86_64::*;
use core::array::from_fn;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::limbs::{self, lanes_for};
use crate::field::{Field, Fp, LIMB_BITS, Lanes, Mask, Prime, mask_of};

/// The array of `L` limbs in which limb `$index` is `$limb`.
///
/// A loop or `from_fn` is unrolled too late for the limbs to stay in registers.
macro_rules! limbwise {
    ($index:ident => $limb:expr) => {{
        let mut limbs = [bytemuck::Zeroable::zeroed(); L];
        #[allow(unused_assignments, reason = "the last limb may set up a next one")]
        { seq_macro::seq!(I in 0..8 { if I < L {
            let $index: usize = I;
            limbs[$index] = $limb;
        }}); }
        limbs
    }};
}

type V = __m256d;

const RADIX: f64 = (1u64 << LIMB_BITS) as f64;
/// Adding this rounds anything below 2^99 in magnitude to a multiple of 2^48.
const SPLIT: f64 = 1.5 * (1u128 << 100) as f64;
/// Adding this puts an integer in 0..2^52 in the low bits of a double.
const INTEGER: f64 = (1u64 << 52) as f64;
const TIGHT_LIMB: f64 = RADIX / 2.0 + 256.0;

const fn splat(x: f64) -> V {
    // SAFETY: a vector is four doubles.
    unsafe { core::mem::transmute([x; 4]) }
}

/// The limbs of a constant, each in −2^47..2^47.
const fn balanced<const W: usize, const L: usize>(words: &[u64; W], negate: bool) -> [V; L] {
    let (limbs, mut balanced) = (limbs::cut::<W, L>(words), [splat(0.0); L]);
    let (mut i, mut carry) = (0, 0);
    while i < L {
        let limb = if negate { carry - limbs[i] } else { carry + limbs[i] };
        carry = (limb + (1 << (LIMB_BITS - 1))) >> LIMB_BITS;
        balanced[i] = splat((limb - (carry << LIMB_BITS)) as f64);
        i += 1;
    }
    balanced
}

/// A column of products, split exactly into a multiple of 2^48 and a remainder.
#[derive(Clone, Copy)]
struct Column {
    /// Biased by `SPLIT`.
    high: V,
    /// Biased so as to cancel the bias of the column below.
    low: V,
    /// Known at compile time, since all loops are unrolled.
    is_empty: bool,
}

impl Column {
    const EMPTY: Self = Self { high: splat(SPLIT), low: splat(-SPLIT / RADIX), is_empty: true };

    /// Adds `x · y[J]`. Given intrinsics, LLVM reorders the chain and spills, at twice the time.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn add_product<const J: usize, const L: usize>(&mut self, x: V, y: &[V; L]) {
        assert!(J < L);
        if core::mem::take(&mut self.is_empty) {
            let y = reload(&y[J]);
            self.high = _mm256_fmadd_pd(x, y, splat(SPLIT));
            self.low = _mm256_fmadd_pd(x, y, _mm256_sub_pd(splat(SPLIT - SPLIT / RADIX), self.high));
            return;
        }
        // SAFETY: it reads `y[J]`, which is in bounds, and writes only its outputs.
        unsafe {
            asm!(
                "vmovapd {t}, {high}",
                "vfmadd231pd {high}, {x}, [{y} + 32 * {j}]",
                "vsubpd {t}, {t}, {high}",
                "vfmadd231pd {t}, {x}, [{y} + 32 * {j}]",
                "vaddpd {low}, {low}, {t}",
                high = inout(ymm_reg) self.high, low = inout(ymm_reg) self.low, t = out(ymm_reg) _,
                x = in(ymm_reg) x, y = in(reg) y, j = const J,
                options(nostack, readonly, preserves_flags),
            );
        }
    }

    /// The limb that this column and the one below it make.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn limb(self, below: Self) -> V {
        debug_assert!(cast::<V, [f64; 4]>(self.high).iter().all(|high| (high - SPLIT).abs() < SPLIT / 3.0));
        add_carry(self.low, below.high)
    }
}

/// `limb + up / 2^48`.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn add_carry(limb: V, up: V) -> V {
    _mm256_fmadd_pd(up, splat(1.0 / RADIX), limb)
}

/// Splits `t` into a balanced limb and the multiple of 2^48 that is left.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn split(t: V) -> (V, V) {
    let up = _mm256_sub_pd(_mm256_add_pd(t, splat(SPLIT)), splat(SPLIT));
    (_mm256_sub_pd(t, up), up)
}

/// Reads a limb from memory at this very place, so that it holds no register before.
#[inline(always)]
fn reload(limb: &V) -> V {
    // SAFETY: a reference is valid for reads.
    unsafe { core::ptr::read_volatile(limb) }
}

/// All ones in the lanes of `mask`.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn expand(mask: Mask) -> V {
    let bits = _mm256_setr_epi64x(1, 2, 4, 8);
    _mm256_castsi256_pd(_mm256_cmpeq_epi64(_mm256_and_si256(_mm256_set1_epi64x(mask.into()), bits), bits))
}

/// Four elements modulo `P`, limb by limb.
#[derive(Clone, Copy)]
pub struct Avx2<P, const W: usize, const L: usize>([V; L], PhantomData<P>);

lanes_for!(Avx2, 4, {
    /// In place, which saves 3% of an MSM's time.
    #[inline(always)]
    fn chain(&mut self, denominator: &Self, numerator: &mut Self) {
        let numerator = &raw mut *numerator;
        // SAFETY: `Kernel::run` has detected the features, and the pointers come from references.
        unsafe {
            Self::multiply_to::<false, false>(numerator, numerator, self, self);
            let product = &raw mut *self;
            Self::multiply_to::<false, false>(product, product, denominator, denominator);
        }
    }
});

impl<P: Prime<W, L>, const W: usize, const L: usize> Avx2<P, W, L> {
    const MODULUS: [V; L] = balanced(&P::MODULUS, false);
    const NEGATED_INVERSE: V = splat(((Fp::<P, W, L>::NEGATED_INVERSE << 16) as i64 >> 16) as f64);
    /// How many low limbs of a product are folded up; two Montgomery steps then remove the rest.
    const FOLDED: usize = L - 2;
    /// `FOLD[i]` ≡ 2^(−48·(FOLDED − i)), at most p/2 in magnitude: it moves limb i up to column
    /// `FOLDED` with no serial chain.
    const FOLD: [[V; L]; 6] = {
        let mut fold = [[splat(0.0); L]; 6];
        let mut i = 0;
        while i < Self::FOLDED {
            let power = Fp::<P, W, L>::power_of_two(-(LIMB_BITS as i32) * (Self::FOLDED - i) as i32);
            let (negated, _) = crate::words::sub(&P::MODULUS, &power);
            let negate = crate::words::compare(&negated, &power).is_lt();
            fold[i] = balanced(if negate { &negated } else { &power }, negate);
            i += 1;
        }
        fold
    };

    /// The shuffle for each pair of limbs.
    const SPREAD: [[u8; 32]; 4] =
        seq!(PAIR in 0..4 { [#(limbs::spread(2, 12 * PAIR, 8 * W - 16, 8 * W),)*] });

    /// Whether this is within the bounds of a sum of `terms` tight values.
    fn is_within(&self, terms: f64) -> bool {
        let top = limbs::top::<W, L>(&P::MODULUS) + 2.0;
        let bound = |i| terms * if i == L - 1 { top } else { TIGHT_LIMB };
        (0..L).all(|i| cast::<V, [f64; 4]>(self.0[i]).iter().all(|limb| limb.abs() <= bound(i)))
    }

    /// `self · other`, less `minus` if `SUBTRACT`.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn multiply<const SQUARE: bool, const SUBTRACT: bool>(&self, other: &Self, minus: &Self) -> Self {
        let mut product = MaybeUninit::uninit();
        // SAFETY: both pointers are valid, and the call writes the whole product.
        unsafe {
            Self::multiply_to::<SQUARE, SUBTRACT>(product.as_mut_ptr(), self, other, minus);
            product.assume_init()
        }
    }

    /// Columns go in three groups that each fit the registers. Either factor may be the loose one.
    ///
    /// # Safety
    ///
    /// `out` is valid for writes and `factor` for reads. They may be equal.
    #[target_feature(enable = "avx2,fma")]
    #[inline(never)]
    unsafe fn multiply_to<const SQUARE: bool, const SUBTRACT: bool>(
        out: *mut Self,
        factor: *const Self,
        other: &Self,
        minus: &Self,
    ) {
        // SAFETY: the caller's promise; this reference is dead by the time that `out` is written.
        let factor = unsafe { &*factor };
        debug_assert!(
            [(1.0, 2.0), (2.0, 1.0)].iter().any(|&(a, b)| factor.is_within(a) && other.is_within(b))
        );
        let (folded, modulus, fold) = (Self::FOLDED, &Self::MODULUS, &Self::FOLD);
        let mut columns = [Column::EMPTY; 16];
        macro_rules! multiply {
            ($range:expr) => {
                seq!(I in 0..8 { if I < L && I < $range.end && $range.start < I + L {
                    let x = reload(&factor.0[I]);
                    let twice = _mm256_add_pd(x, x);
                    seq!(J in 0..8 { if J < L && $range.contains(&(I + J)) && !(SQUARE && J < I) {
                        columns[I + J].add_product::<J, L>(if SQUARE && I < J { twice } else { x }, &other.0);
                    }});
                }});
            };
        }
        multiply!((0..folded));
        let mut low = [splat(0.0); 6];
        let mut up = splat(0.0);
        seq!(I in 0..6 { if I < folded {
            let (limb, next) = split(columns[I].limb(columns[(I + 15) % 16])); // Column 15 stays empty.
            // SAFETY: the place is valid. The limb waits in memory to leave the registers to the columns.
            unsafe { core::ptr::write_volatile(&raw mut low[I], if I == 0 { limb } else { add_carry(limb, up) }) };
            up = next;
        }});
        macro_rules! fold {
            ($range:expr) => {
                seq!(I in 0..6 { if I < folded {
                    let x = reload(&low[I]);
                    seq!(J in 0..8 { if J < L && $range.contains(&J) {
                        columns[folded + J].add_product::<J, L>(x, &fold[I]);
                    }});
                }});
            };
        }
        // The multiple of the modulus that clears a column. What the two carry goes to `up`.
        let mut quotient = |column: Column, below: Column| {
            let t = add_carry(column.limb(below), up);
            let rounded = _mm256_fmadd_pd(t, Self::NEGATED_INVERSE, splat(SPLIT));
            let quotient = _mm256_fmadd_pd(t, Self::NEGATED_INVERSE, _mm256_sub_pd(splat(SPLIT), rounded));
            up = _mm256_fmadd_pd(quotient, modulus[0], t);
            quotient
        };
        multiply!((folded..folded + 5));
        fold!((0..5));
        let first = quotient(columns[folded], columns[folded - 1]);
        multiply!((folded + 5..15));
        columns[folded + 1].add_product::<1, L>(first, modulus);
        let second = quotient(columns[folded + 1], columns[folded]);
        fold!((5..8));
        seq!(J in 2..8 { if J < L { columns[folded + J].add_product::<J, L>(first, modulus); }});
        seq!(J in 1..8 { if J < L { columns[folded + 1 + J].add_product::<J, L>(second, modulus); }});
        let mut limbs = limbwise!(i => columns[L + i].limb(columns[L + i - 1]));
        limbs[0] = add_carry(limbs[0], up);
        let product =
            if SUBTRACT { Self(limbs, PhantomData).sub(minus).settle() } else { Self::carried(limbs) };
        // SAFETY: the caller's promise.
        unsafe { out.write(product) };
    }

    /// One carry step on all limbs at once, which takes limbs below 2^53 to tight ones.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn carried(limbs: [V; L]) -> Self {
        let mut up = splat(0.0);
        let limbs = limbwise!(i => {
            let (limb, next) = if i < L - 1 { split(limbs[i]) } else { (limbs[i], up) };
            let below = core::mem::replace(&mut up, next);
            if i == 0 { limb } else { add_carry(limb, below) }
        });
        Self(limbs, PhantomData)
    }

    /// The multiple of the modulus that is nearest, judged by the top limb.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn nearest_multiple(&self) -> V {
        let ratio = _mm256_mul_pd(self.0[L - 1], const { splat(1.0 / limbs::top::<W, L>(&P::MODULUS)) });
        _mm256_round_pd::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(ratio)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn settle(&self) -> Self {
        let multiple = self.nearest_multiple();
        Self::carried(limbwise!(i => _mm256_fnmadd_pd(multiple, Self::MODULUS[i], self.0[i])))
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn add(&self, other: &Self) -> Self {
        Self(limbwise!(i => _mm256_add_pd(self.0[i], other.0[i])), PhantomData)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn sub(&self, other: &Self) -> Self {
        Self(limbwise!(i => _mm256_sub_pd(self.0[i], other.0[i])), PhantomData)
    }

    /// The lanes whose lowest limb is that of a multiple of the modulus.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn possible_zeros(&self) -> Mask {
        let (limb, _) = split(_mm256_fnmadd_pd(self.nearest_multiple(), Self::MODULUS[0], self.0[0]));
        _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(limb, splat(0.0))) as Mask
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn blend(&self, mask: Mask, other: &Self) -> Self {
        let mask = expand(mask);
        Self(limbwise!(i => _mm256_blendv_pd(self.0[i], other.0[i], mask)), PhantomData)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn negate_where(&self, mask: Mask) -> Self {
        let signs = _mm256_and_pd(expand(mask), splat(-0.0));
        Self(limbwise!(i => _mm256_xor_pd(self.0[i], signs)), PhantomData)
    }

    /// Transposes four elements two limbs at a time. A pair of limbs is 12 bytes.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn load(elements: [&Fp<P, W, L>; 4]) -> Self {
        let halves = |pair: usize, lane: usize| {
            let start = usize::min(12 * pair, 8 * W - 16);
            let half = |lane: usize| pod_read_unaligned(&bytes_of(elements[lane])[start..start + 16]);
            _mm256_shuffle_epi8(_mm256_set_m128i(half(lane + 2), half(lane)), cast(Self::SPREAD[pair]))
        };
        Self::carried(limbwise!(i => {
            let (even, odd) = (halves(i / 2, 0), halves(i / 2, 1));
            let bits = if i.is_multiple_of(2) { _mm256_unpacklo_epi64(even, odd) } else { _mm256_unpackhi_epi64(even, odd) };
            _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(bits), splat(INTEGER)), splat(INTEGER))
        }))
    }

    /// The canonical form of each lane.
    #[target_feature(enable = "avx2,fma")]
    fn store(&self) -> [Fp<P, W, L>; 4] {
        debug_assert!(self.is_within(1.0));
        // The top limb tells the sign unless it is zero, so a second try is rare.
        let mut negative = _mm256_cmp_pd::<_CMP_LT_OQ>(self.0[L - 1], splat(0.0));
        let mut limbs = self.unsigned_limbs(negative);
        let top = _mm256_castsi256_pd(limbs[L - 1]);
        if _mm256_movemask_pd(top) != 0 {
            negative = _mm256_blendv_pd(negative, expand(Self::ALL), top);
            limbs = self.unsigned_limbs(negative);
        }
        let mut words = [_mm256_setzero_si256(); W];
        seq!(I in 0..8 { if I < L {
            const WORD: usize = 48 * I / 64;
            const SHIFT: i32 = 48 * I % 64;
            words[WORD] = _mm256_or_si256(words[WORD], _mm256_slli_epi64::<SHIFT>(limbs[I]));
            if SHIFT > 16 && WORD + 1 < W {
                words[WORD + 1] = _mm256_srli_epi64::<{ 64 - SHIFT }>(limbs[I]);
            }
        }});
        let words: [[u64; 4]; W] = from_fn(|word| cast(words[word]));
        from_fn(|lane| Fp::from_montgomery(from_fn(|word| words[word][lane])))
    }

    /// Integer limbs in 0..2^48, but for a signed top one, with p added to the lanes in `raise`.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn unsigned_limbs(&self, raise: V) -> [__m256i; L] {
        // AVX2 has no signed shift, so a limb keeps the bias that makes it an integer, and the
        // next one takes that bias back out of the carry.
        const BIAS: i64 = (1.5 * INTEGER).to_bits() as i64;
        let mut carry = _mm256_setzero_si256();
        limbwise!(i => {
            let raised = _mm256_add_pd(self.0[i], _mm256_and_pd(raise, Self::MODULUS[i]));
            let biased =
                _mm256_add_epi64(_mm256_castpd_si256(_mm256_add_pd(raised, splat(1.5 * INTEGER))), carry);
            if i == L - 1 {
                _mm256_sub_epi64(biased, _mm256_set1_epi64x(BIAS))
            } else {
                carry = _mm256_sub_epi64(_mm256_srli_epi64::<48>(biased), _mm256_set1_epi64x(BIAS >> 48));
                _mm256_and_si256(biased, _mm256_set1_epi64x(limbs::MASK))
            }
        })
    }
}
