//! An element of a prime field, in Montgomery form.

use core::fmt;
use core::marker::PhantomData;

use super::product::Montgomery;
use super::{Field, Lanes, Mask, PrimeField, PrimeLanes, Wide, inverse};
use crate::words;

/// The width of a limb in the vector kernels.
pub const LIMB_BITS: u32 = 48;

/// A prime of `W` words, and the least count `L` of 48-bit limbs that covers those words.
///
/// The products default to portable code; a field that has assembly overrides them.
pub trait Prime<const W: usize, const L: usize>: Copy + Eq + Send + Sync + 'static {
    /// The prime.
    const MODULUS: [u64; W];
    /// The generator of the nonzero elements from which the field's own tools take their roots of unity.
    const GENERATOR: u64;

    /// `a · b / R`.
    #[inline(never)]
    fn mul(a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        Fp::<Self, W, L>::MONTGOMERY.product(a, b)
    }

    /// `a² / R`.
    #[inline(never)]
    fn square(a: &[u64; W]) -> [u64; W] {
        Fp::<Self, W, L>::MONTGOMERY.square(a)
    }
}

/// An element x modulo the prime `P`, held as x·R with R = 2^(48·L).
///
/// R suits the vector kernels, which therefore read table entries with no conversion. For a
/// 381-bit prime it is 2^384, the same as blst's.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Fp<P, const W: usize, const L: usize>(pub [u64; W], PhantomData<P>);

/// Panics unless the arithmetic on words can serve `modulus`, with a radix of `limbs` limbs.
pub const fn check_words<const W: usize>(modulus: &[u64; W], limbs: usize) {
    let (word_bits, radix_bits) = (64 * W as u32, LIMB_BITS * limbs as u32);
    assert!(modulus[0] % 2 == 1, "a prime is odd");
    assert!(4 <= W && W <= 6, "a prime is held in 4 to 6 words");
    assert!(
        word_bits <= radix_bits && radix_bits < word_bits + LIMB_BITS,
        "the limbs must just cover the words"
    );
}

/// Whether the vector kernels can serve `modulus` in `limbs` limbs. Where they cannot, each runs the scalar one.
///
/// Lazy sums need the prime to be below a ninth of the radix. A value is judged by its top limb, in which the
/// prime needs 8 bits.
pub const fn suits_limbs<const W: usize>(modulus: &[u64; W], limbs: usize) -> bool {
    let top_limb = words::bits_at(modulus, LIMB_BITS * (limbs as u32 - 1));
    1 << 7 <= top_limb && top_limb < (1 << LIMB_BITS) / 9
}

impl<P: Prime<W, L>, const W: usize, const L: usize> Fp<P, W, L> {
    const RADIX_BITS: u32 = LIMB_BITS * L as u32;
    const RADIX_SQUARED: [u64; W] = Self::power_of_two(2 * Self::RADIX_BITS as i32);
    pub(crate) const NEGATED_INVERSE: u64 = words::negated_inverse(P::MODULUS[0]);
    pub(crate) const MONTGOMERY: Montgomery<'static, W> =
        Montgomery { modulus: &P::MODULUS, inverse: Self::NEGATED_INVERSE, radix_bits: Self::RADIX_BITS };

    /// The element whose stored form is `words`.
    pub const fn from_montgomery(words: [u64; W]) -> Self {
        const { check_words(&P::MODULUS, L) };
        Self(words, PhantomData)
    }

    /// The element for an integer.
    pub const fn from_integer(integer: &[u64; W]) -> Self {
        Self::from_montgomery(Self::MONTGOMERY.constant_product(&Self::RADIX_SQUARED, integer))
    }

    /// The element for an integer in big-endian hexadecimal digits.
    pub const fn from_hex(hex: &str) -> Self {
        Self::from_integer(&words::from_hex(hex))
    }

    /// The negation of a nonzero constant.
    pub const fn minus(hex: &str) -> Self {
        Self::from_montgomery(words::sub(&P::MODULUS, &Self::from_hex(hex).0).0)
    }

    /// The integer below the prime that this stands for.
    pub fn to_integer(self) -> [u64; W] {
        P::mul(&self.0, &words::from_u128(1))
    }

    /// The integer 2^exponent modulo the prime.
    pub const fn power_of_two(exponent: i32) -> [u64; W] {
        words::shift_modulo(&words::from_u128(1), exponent, &P::MODULUS)
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> Lanes for Fp<P, W, L> {
    type Element = Self;
    const COUNT: usize = 1;

    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn gather<'a>(element: impl Fn(usize) -> &'a Self) -> Self {
        *element(0)
    }

    #[inline(always)]
    fn scatter(&self, mut put: impl FnMut(usize, Self)) {
        put(0, *self);
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        let (sum, carry) = words::carrying_add(&self.0, &other.0);
        let (reduced, borrow) = words::sub(&sum, &P::MODULUS);
        let overflows = const { Self::MONTGOMERY.is_full() } && carry;
        Self::from_montgomery(words::select(borrow & !overflows, &sum, &reduced))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        let (difference, borrow) = words::sub(&self.0, &other.0);
        Self::from_montgomery(words::add(&difference, &words::select(borrow, &P::MODULUS, &[0; W])))
    }

    #[inline(always)]
    fn settle(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        Self::from_montgomery(P::mul(&self.0, &other.0))
    }

    #[inline(always)]
    fn square(&self) -> Self {
        Self::from_montgomery(P::square(&self.0))
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        self.0.iter().all(|&word| word == 0).into()
    }

    #[inline(always)]
    fn gathered_zeros(&self) -> Mask {
        self.zeros()
    }

    #[inline(always)]
    fn blend(&self, mask: Mask, other: &Self) -> Self {
        *[self, other][mask as usize & 1]
    }

    #[inline(always)]
    fn negate_where(&self, mask: Mask) -> Self {
        self.blend(mask, &self.neg())
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> PrimeLanes for Fp<P, W, L> {
    type Unreduced = Self;

    #[inline(always)]
    fn unreduced(&self, other: &Self) -> Self {
        self.mul(other)
    }

    #[inline(always)]
    fn unreduced_of_sums(a: [&Self; 2], b: [&Self; 2]) -> Self {
        a[0].add(a[1]).mul(&b[0].add(b[1]))
    }

    #[inline(always)]
    fn set_reduced(&mut self, plus: &Self, (first, second): (&Self, Option<&Self>), take_self: bool) {
        *self = second
            .into_iter()
            .chain(take_self.then_some(&*self))
            .fold(plus.sub(first), |rest, minus| rest.sub(minus));
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> Field for Fp<P, W, L> {
    const ZERO: Self = Self::from_montgomery([0; W]);
    const ONE: Self = Self::from_hex("1");

    type Prime = Self;

    fn inverse(&self) -> Self {
        Self::from_montgomery(inverse::quotient(&Self::RADIX_SQUARED, &self.0, &P::MODULUS))
    }

    fn is_canonical(&self) -> bool {
        words::compare(&self.0, &P::MODULUS).is_lt()
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> PrimeField for Fp<P, W, L> {
    const MODULUS: Wide = words::resize(&P::MODULUS);
    const GENERATOR: u64 = P::GENERATOR;

    fn reduce(integer: &[u64]) -> Self {
        let radix = const { Self::from_integer(&Self::power_of_two(64 * W as i32)) };
        let piece = |words: &[u64]| Self::from_integer(&words::resize(words));
        integer
            .chunks(W)
            .map(piece)
            .rev()
            .reduce(|high, low| high.mul(&radix).add(&low))
            .unwrap_or(Self::ZERO)
    }

    fn from_wide(integer: &Wide) -> Self {
        Self::from_montgomery(P::mul(&words::resize(integer), &Self::RADIX_SQUARED))
    }

    fn to_wide(self) -> Wide {
        words::resize(&self.to_integer())
    }

    #[inline]
    fn from_word_radix(words: &[u64]) -> Self {
        let factor = const { Self::power_of_two(2 * Self::RADIX_BITS as i32 - 64 * W as i32) };
        let words = words::resize(words);
        Self::from_montgomery(if Self::RADIX_BITS == 64 * W as u32 { words } else { P::mul(&words, &factor) })
    }

    #[inline]
    fn to_word_radix(self) -> Wide {
        words::resize(&words::reduce_once(&Self::MONTGOMERY.divide_by_rest_of_radix(&self.0), &P::MODULUS))
    }
}

impl<P: Prime<W, L>, const W: usize, const L: usize> fmt::Debug for Fp<P, W, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_integer().iter().rev().try_for_each(|word| write!(f, "{word:016x}"))
    }
}
