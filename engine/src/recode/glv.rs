//! The split of Gallant, Lambert and Vanstone: k ≡ k₁ + k₂·λ with halves of half the length.
//!
//! Multiplying a point of the prime-order subgroup by λ takes one field product, so a table needs
//! only half the rows. Rounding to the nearest lattice point gives signed halves of 127 bits.

use crate::curve::Integer;
use crate::words;

/// The bits after the point in [`Lattice::ratios`].
const PRECISION: u32 = 320;

/// The lattice of (k₁, k₂) with k₁ + k₂·λ ≡ 0, by its short basis (a, −b) and (b, c).
#[derive(Debug, PartialEq)]
pub struct Lattice {
    a: u128,
    b: u128,
    c: u128,
    /// c/r and b/r, in fixed point.
    ratios: [Integer; 2],
    /// No half is greater in magnitude.
    pub bound: u128,
}

impl Lattice {
    pub const fn new(a: u128, b: u128, c: u128, order: &Integer) -> Self {
        assert!(a <= c && words::bit_length(order) < 256);
        let ratios = [
            words::divide(&words::from_u128(c), PRECISION, order).0,
            words::divide(&words::from_u128(b), PRECISION, order).0,
        ];
        // A coefficient is off by at most 1/2 from rounding, and 2^−66 from the ratio's last bit.
        Self { a, b, c, ratios, bound: (b + c) / 2 + (1 << 63) }
    }

    /// The halves of a scalar of at most r/2.
    #[inline]
    pub fn split(&self, scalar: &Integer) -> [i128; 2] {
        let (first, second) =
            (rounded_product(scalar, &self.ratios[0]), rounded_product(scalar, &self.ratios[1]));
        // The halves are small, so the bits that wrap away cancel.
        let low = u128::from(scalar[1]) << 64 | u128::from(scalar[0]);
        [
            low.wrapping_sub(first.wrapping_mul(self.a)).wrapping_sub(second.wrapping_mul(self.b)) as i128,
            first.wrapping_mul(self.b).wrapping_sub(second.wrapping_mul(self.c)) as i128,
        ]
    }
}

/// `scalar · ratio` to the nearest integer. Both have four words.
#[inline]
fn rounded_product(scalar: &Integer, ratio: &Integer) -> u128 {
    let mut product = [0; 8];
    for i in 0..4 {
        let mut carry = 0;
        for j in 0..4 {
            (product[i + j], carry) = words::multiply_add(scalar[i], ratio[j], product[i + j], carry);
        }
        product[i + 4] = carry;
    }
    (u128::from(product[6]) << 64 | u128::from(product[5])) + u128::from(product[4] >> 63)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::curve::SPECS;
    use crate::words;

    #[test]
    fn halves_have_at_most_127_bits() {
        assert!(SPECS.iter().filter_map(|spec| spec.glv.as_ref()).all(|lattice| lattice.bound >> 127 == 0));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn halves_stay_within_their_bound(bytes: [u8; 32], step in 0..4u128) {
            for spec in SPECS {
                let Some(lattice) = &spec.glv else { continue };
                let near = |value: u128| words::from_u128(value + step - 2);
                let random = words::halve(&spec.integer(&bytes));
                let largest = words::sub(&spec.half_order, &words::from_u128(step)).0;
                for scalar in [random, largest, near(lattice.a), near(lattice.a / 2), near(lattice.c / 2)] {
                    prop_assert!(lattice.split(&scalar).iter().all(|half| half.unsigned_abs() <= lattice.bound));
                }
            }
        }
    }
}
