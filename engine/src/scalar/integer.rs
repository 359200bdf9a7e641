//! A scalar with no field around it.

use fixbase_arith::words;

/// A scalar as a plain integer, wide enough for every group.
pub type Integer = [u64; 5];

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
    pub const ONE: Self = Self { magnitude: [1, 0, 0, 0, 0], negative: false };

    #[inline]
    pub fn bits(&self) -> u32 {
        words::bit_length(&self.magnitude)
    }
}
