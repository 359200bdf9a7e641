//! A scalar with no field around it.

use fixbase_arith::words;

const WORDS: usize = if cfg!(feature = "wide-orders") { 6 } else { 5 };

/// A scalar as a plain integer, wide enough for every group: 5 words, or 6 with the feature `wide-orders`.
pub type Integer = [u64; WORDS];

/// A centred scalar, whose magnitude is at most half the order. Centring saves the bit that a signed
/// digit's last carry needs, and makes −1 as short as 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signed {
    pub magnitude: Integer,
    pub negative: bool,
}

#[cfg(feature = "std")]
impl zeroize::DefaultIsZeroes for Signed {}

impl Signed {
    pub const ONE: Self = Self { magnitude: words::from_u128(1), negative: false };

    #[inline]
    pub fn bits(&self) -> u32 {
        words::bit_length(&self.magnitude)
    }
}
