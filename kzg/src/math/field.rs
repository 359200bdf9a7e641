//! The scalar field of BLS12-381, with operators, and with a type for each of its two forms.

use std::iter::{Product, Sum, successors};
use std::ops::{Add, AddAssign, Mul, Sub};

use blst::blst_fr;
use fixbase_arith::primes::bls12_381::Fr;
use fixbase_arith::{Field, Lanes, PrimeField, invert_all, words};

use crate::types::Bytes32;

/// An integer modulo r, in Montgomery form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scalar(pub Fr);

/// An integer modulo r whose words are the integer itself.
///
/// Its product with a [`Scalar`] is plain again. All work on blobs and cells is linear, so their values
/// stay plain from the caller's bytes to the MSM, and are never converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plain(pub Fr);

impl Scalar {
    pub const ZERO: Self = Self(Fr::ZERO);
    pub const ONE: Self = Self(Fr::ONE);

    /// Reads any big-endian integer, modulo r.
    pub fn from_digest(digest: &[u8; 32]) -> Self {
        Self(Fr::reduce(&big_endian_words(digest)))
    }

    /// The root of unity that Ethereum uses for a power of two `order`: 7^((r − 1) / order).
    pub fn root_of_unity(order: usize) -> Self {
        Self(Fr::root_of_unity(order.ilog2(), Fr::GENERATOR).expect("2^32 divides r − 1"))
    }

    pub fn to_bytes(self) -> Bytes32 {
        Plain(Fr::from_montgomery(self.0.to_integer())).to_bytes()
    }

    pub fn to_blst(self) -> blst_fr {
        blst_fr { l: words::resize(&self.0.to_word_radix()) }
    }

    /// 1, x, x², and so on without end.
    pub fn powers(self) -> impl Iterator<Item = Self> {
        successors(Some(Self::ONE), move |&power| Some(power * self))
    }

    /// The inverse, or zero for zero.
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }

    /// The inverses of values that are not zero, for the price of one.
    pub fn inverses(values: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut values: Vec<_> = values.map(|value| value.0).collect();
        let mut prefixes = values.clone();
        invert_all(&mut values, &mut prefixes);
        values.into_iter().map(Self).collect()
    }

    pub fn half(self) -> Self {
        let modulus_if_odd = words::masked(&words::resize(&Fr::MODULUS), self.0.0[0] % 2 == 1);
        Self(Fr::from_montgomery(words::halve(&words::add(&self.0.0, &modulus_if_odd))))
    }
}

impl Plain {
    pub const ZERO: Self = Self(Fr::ZERO);

    /// Reads a big-endian integer, if it is below r.
    #[inline]
    pub fn from_bytes(bytes: &Bytes32) -> Option<Self> {
        Some(Self::from_checked_bytes(bytes)).filter(|value| value.0.is_canonical())
    }

    /// Reads a big-endian integer that is known to be below r.
    #[inline]
    pub fn from_checked_bytes(bytes: &Bytes32) -> Self {
        Self(Fr::from_montgomery(big_endian_words(bytes)))
    }

    /// The big-endian encoding.
    #[inline]
    pub fn to_bytes(self) -> Bytes32 {
        bytemuck::cast([3, 2, 1, 0].map(|index| self.0.0[index].to_be_bytes()))
    }

    /// The little-endian bytes that the engine takes.
    pub fn little_endian(values: &[Self]) -> Vec<[u8; 32]> {
        values.iter().map(|value| bytemuck::cast(value.0.0.map(u64::to_le_bytes))).collect()
    }

    pub fn half(self) -> Self {
        Self(Scalar(self.0).half().0)
    }

    pub fn to_scalar(self) -> Scalar {
        Scalar(Fr::from_wide(&words::resize(&self.0.0)))
    }
}

/// The words of a big-endian integer, least first.
#[inline]
fn big_endian_words(bytes: &Bytes32) -> [u64; 4] {
    [3, 2, 1, 0].map(|index| u64::from_be_bytes(bytes.as_chunks().0[index]))
}

impl From<usize> for Scalar {
    fn from(value: usize) -> Self {
        Self(Fr::reduce(&[value as u64]))
    }
}

macro_rules! operators {
    ($($left:ident: $operator:ident::$method:ident($right:ident)),+) => {$(
        impl $operator<$right> for $left {
            type Output = Self;

            #[inline]
            fn $method(self, other: $right) -> Self {
                Self(self.0.$method(&other.0))
            }
        }
    )+};
}

operators!(Scalar: Add::add(Scalar), Scalar: Sub::sub(Scalar), Scalar: Mul::mul(Scalar));
operators!(Plain: Add::add(Plain), Plain: Mul::mul(Scalar));

impl AddAssign for Scalar {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Plain {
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
        let greatest = Scalar::ZERO - Scalar::ONE;
        let mut bytes = greatest.to_bytes();
        assert_eq!(Plain::from_bytes(&bytes).map(Plain::to_scalar), Some(greatest));
        bytes[31] += 1;
        assert_eq!(Plain::from_bytes(&bytes), None);
        assert_eq!(Scalar::from_digest(&bytes), Scalar::ZERO);
    }
}
