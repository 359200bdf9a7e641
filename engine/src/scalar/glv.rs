//! The split of Gallant, Lambert and Vanstone: k ≡ k₁ + k₂·λ with halves of half the length.
//!
//! Multiplying a point of the prime-order subgroup by λ takes one field product, so a table needs
//! only half the rows. Rounding to the nearest lattice point gives signed halves of 127 bits.

use fixbase_arith::words;

use super::{Integer, Signed};

/// The bits after the point in [`Lattice::ratios`].
const PRECISION: u32 = 320;

/// The lattice of (k₁, k₂) with k₁ + k₂·λ ≡ 0, by its short basis (a, −b) and (b, a + b).
#[derive(Debug, PartialEq)]
pub struct Lattice {
    pub a: u128,
    pub b: u128,
    /// (a + b)/r and b/r, in fixed point.
    ratios: [Integer; 2],
    /// No half is greater in magnitude.
    pub bound: u128,
}

impl Lattice {
    pub const fn new([a, b]: [u128; 2], order: &Integer) -> Self {
        let (wide_a, wide_b, sum) = (words::from_u128(a), words::from_u128(b), words::from_u128(a + b));
        let norm = words::add(&words::mul(&wide_a, &sum), &words::mul(&wide_b, &wide_b));
        assert!(words::compare(&norm, order).is_eq(), "a lattice has a² + ab + b² equal to the order");
        let ratios = [words::divide(&sum, PRECISION, order).0, words::divide(&wide_b, PRECISION, order).0];
        // A coefficient is off by at most 1/2 from rounding, and 2^−65 from the ratio's last bit.
        let bound = (a + 2 * b) / 2 + ((a + 2 * b) >> 65) + 1;
        assert!(bound >> 127 == 0 && order[4] == 0, "a half must fit 127 bits");
        Self { a, b, ratios, bound }
    }

    /// The halves of a scalar. A short one is its own first half.
    #[inline]
    pub fn split(&self, scalar: &Signed) -> [Signed; 2] {
        let [low, high, upper @ ..] = scalar.magnitude;
        let low = u128::from(high) << 64 | u128::from(low);
        if upper == [0; 3] && low <= self.bound {
            return [*scalar, Signed::default()];
        }
        let first = rounded_product(&scalar.magnitude, &self.ratios[0]);
        let second = rounded_product(&scalar.magnitude, &self.ratios[1]);
        // The halves are small, so the bits that wrap away cancel.
        let halves = [
            low.wrapping_sub(first.wrapping_mul(self.a)).wrapping_sub(second.wrapping_mul(self.b)),
            first.wrapping_mul(self.b).wrapping_sub(second.wrapping_mul(self.a + self.b)),
        ];
        let signed = |half: i128| Signed {
            magnitude: words::from_u128(half.unsigned_abs()),
            negative: scalar.negative != (half < 0),
        };
        [signed(halves[0] as i128), signed(halves[1] as i128)]
    }
}

/// `scalar · ratio` to the nearest integer. The scalar has four words.
#[inline(always)]
fn rounded_product(scalar: &Integer, ratio: &Integer) -> u128 {
    let mut product = [0; 9];
    for i in 0..5 {
        if ratio[i] != 0 {
            let mut carry = 0;
            for j in 0..4 {
                (product[i + j], carry) = words::multiply_add(ratio[i], scalar[j], product[i + j], carry);
            }
            product[i + 4] = carry;
        }
    }
    (u128::from(product[6]) << 64 | u128::from(product[5])) + u128::from(product[4] >> 63)
}
