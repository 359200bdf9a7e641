//! The scalar field of BLS12-381: a safe face on blst's arithmetic.
#![allow(unsafe_code)]

use std::iter::{Product, Sum, successors};
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub};

use blst::{blst_fr, blst_scalar};

use crate::Bytes32;

/// The order r of the field, least limb first.
const MODULUS: [u64; 4] =
    [0xffff_ffff_0000_0001, 0x53bd_a402_fffe_5bfe, 0x3339_d808_09a1_d805, 0x73ed_a753_299d_7d48];

/// 2^32 is the largest power of two that divides r − 1.
const TWO_ADICITY: u32 = 32;

/// An integer modulo r.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Scalar(blst_fr);

impl Scalar {
    pub const ZERO: Self = Self(blst_fr { l: [0; 4] });

    /// blst keeps elements in Montgomery form, so one is 2^256 mod r.
    pub const ONE: Self = Self(blst_fr {
        l: [0x1_ffff_fffe, 0x5884_b7fa_0003_4802, 0x998c_4fef_ecbc_4ff5, 0x1824_b159_acc5_056f],
    });

    /// Whether a big-endian integer is below r.
    pub fn is_canonical(bytes: &Bytes32) -> bool {
        limbs(bytes).iter().rev().lt(MODULUS.iter().rev())
    }

    /// Reads a big-endian integer, if it is below r.
    pub fn from_bytes(bytes: &Bytes32) -> Option<Self> {
        Self::is_canonical(bytes).then(|| Self::from_limbs(limbs(bytes)))
    }

    /// Reads any big-endian integer, modulo r.
    pub fn from_digest(digest: &[u8; 32]) -> Self {
        let (mut reduced, mut result) = (blst_scalar::default(), Self::ZERO);
        // SAFETY: the length is that of `digest`, and the other pointers are references.
        unsafe {
            blst::blst_scalar_from_be_bytes(&mut reduced, digest.as_ptr(), digest.len());
            blst::blst_fr_from_scalar(&mut result.0, &reduced);
        }
        result
    }

    fn from_limbs(limbs: [u64; 4]) -> Self {
        let mut result = Self::ZERO;
        // SAFETY: blst reads four limbs.
        unsafe { blst::blst_fr_from_uint64(&mut result.0, limbs.as_ptr()) };
        result
    }

    /// The big-endian encoding.
    pub fn to_bytes(self) -> Bytes32 {
        let mut limbs = [0; 4];
        // SAFETY: blst writes four limbs.
        unsafe { blst::blst_uint64_from_fr(limbs.as_mut_ptr(), &self.0) };
        let mut bytes = [0; 32];
        for (word, limb) in bytes.as_chunks_mut().0.iter_mut().rev().zip(limbs) {
            *word = limb.to_be_bytes();
        }
        bytes
    }

    /// The same scalars, as blst and the engine take them.
    pub fn as_blst(scalars: &[Self]) -> &[blst_fr] {
        // SAFETY: `Scalar` is a transparent wrapper of `blst_fr`.
        unsafe { std::slice::from_raw_parts(scalars.as_ptr().cast(), scalars.len()) }
    }

    /// The root of unity that Ethereum uses for a power of two `order`: 7^((r − 1) / order).
    pub fn root_of_unity(order: usize) -> Self {
        assert!(order.is_power_of_two() && order.ilog2() <= TWO_ADICITY);
        // r is 1 modulo 2^32, so the exponent is r without its low bits.
        (order.ilog2() as usize..256).rev().fold(Self::ONE, |power, bit| {
            let is_set = bit > 0 && MODULUS[bit / 64] >> (bit % 64) & 1 == 1;
            if is_set { power * power * Self::from(7) } else { power * power }
        })
    }

    /// 1, x, x², and so on without end.
    pub fn powers(self) -> impl Iterator<Item = Self> {
        successors(Some(Self::ONE), move |&power| Some(power * self))
    }

    /// The inverse, or zero for zero.
    pub fn inverse(self) -> Self {
        let mut result = Self::ZERO;
        // SAFETY: the pointers are references.
        unsafe { blst::blst_fr_inverse(&mut result.0, &self.0) };
        result
    }

    pub fn half(self) -> Self {
        let mut result = Self::ZERO;
        // SAFETY: the pointers are references.
        unsafe { blst::blst_fr_rshift(&mut result.0, &self.0, 1) };
        result
    }

    /// Inverts all values with one inversion and three products each. Zeros stay zero.
    pub fn invert_all(values: &mut [Self]) {
        let mut product = Self::ONE;
        let mut products_before = Vec::with_capacity(values.len());
        for &value in values.iter() {
            products_before.push(product);
            if value != Self::ZERO {
                product *= value;
            }
        }
        let mut inverse = product.inverse();
        for (value, before) in values.iter_mut().zip(products_before).rev() {
            if *value != Self::ZERO {
                (*value, inverse) = (inverse * before, inverse * *value);
            }
        }
    }

    /// (a, b) becomes (a + wb, a − wb).
    pub fn butterfly(a: &mut Self, b: &mut Self, w: &Self) {
        // SAFETY: the pointers are references.
        unsafe { blst::blst_fr_ct_bfly(&mut a.0, &mut b.0, &w.0) }
    }

    /// (a, b) becomes (a + b, w(a − b)).
    pub fn inverse_butterfly(a: &mut Self, b: &mut Self, w: &Self) {
        // SAFETY: the pointers are references.
        unsafe { blst::blst_fr_gs_bfly(&mut a.0, &mut b.0, &w.0) }
    }
}

/// The limbs of a big-endian integer, least first.
fn limbs(bytes: &Bytes32) -> [u64; 4] {
    let words = bytes.as_chunks().0;
    [3, 2, 1, 0].map(|index| u64::from_be_bytes(words[index]))
}

impl From<usize> for Scalar {
    fn from(value: usize) -> Self {
        Self::from_limbs([value as u64, 0, 0, 0])
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $blst:ident) => {
        impl $operator for Scalar {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let mut result = Self::ZERO;
                // SAFETY: the pointers are references.
                unsafe { blst::$blst(&mut result.0, &self.0, &other.0) };
                result
            }
        }
    };
}

operator!(Add, add, blst_fr_add);
operator!(Sub, sub, blst_fr_sub);
operator!(Mul, mul, blst_fr_mul);

impl AddAssign for Scalar {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Scalar {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Neg for Scalar {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Sum for Scalar {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Product for Scalar {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_integers_below_r_are_read() {
        assert_eq!(Scalar::ONE, Scalar::from(1));
        let mut bytes = (-Scalar::ONE).to_bytes();
        assert_eq!(Scalar::from_bytes(&bytes), Some(-Scalar::ONE));
        bytes[31] += 1;
        assert_eq!(Scalar::from_bytes(&bytes), None);
        assert_eq!(Scalar::from_digest(&bytes), Scalar::ZERO);
    }

    #[test]
    fn roots_of_unity_have_their_order() {
        assert_eq!(Scalar::root_of_unity(1), Scalar::ONE);
        for order in [2, 4, 8192] {
            assert_eq!(Scalar::root_of_unity(order).powers().nth(order / 2), Some(-Scalar::ONE));
        }
    }

    #[test]
    fn a_zero_spoils_no_other_inverse() {
        let values = [0, 5, 0, 7, 1, 0].map(Scalar::from);
        let mut inverses = values;
        Scalar::invert_all(&mut inverses);
        assert_eq!(inverses, values.map(Scalar::inverse));
    }
}
