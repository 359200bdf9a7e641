//! The split of Gallant, Lambert and Vanstone: k ≡ k₁ + k₂·λ with halves of half the length.
//!
//! Multiplying a point of the prime-order subgroup by λ takes one field product, so a table needs
//! only half the rows. Rounding to the nearest lattice point gives signed halves of at most 128 bits.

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
    /// Its a is the greater, so that the bound stays below 2^128.
    pub const fn new([a, b]: [u128; 2], order: &Integer) -> Self {
        assert!(words::bit_length(order) <= 256, "a half must fit 128 bits");
        let (wide_a, wide_b) = (words::from_u128(a), words::from_u128(b));
        let sum = words::add(&wide_a, &wide_b);
        let norm = words::add(&words::mul(&wide_a, &sum), &words::mul(&wide_b, &wide_b));
        assert!(words::compare(&norm, order).is_eq(), "a lattice has a² + ab + b² equal to the order");
        let ratios = [words::divide(&sum, PRECISION, order).0, words::divide(&wide_b, PRECISION, order).0];
        // A coefficient is off by at most 1/2 from rounding, and 2^−65 from the ratio's last bit.
        let half = a / 2 + b;
        Self { a, b, ratios, bound: half + (half >> 64) + 1 }
    }

    /// The halves of a scalar. A short one is its own first half.
    #[inline]
    pub fn split(&self, scalar: &Signed) -> [Signed; 2] {
        let [low, high, upper @ ..] = scalar.magnitude;
        if upper.iter().all(|&word| word == 0) && u128::from(high) << 64 | u128::from(low) <= self.bound {
            return [*scalar, Signed::default()];
        }
        let [first, second] = [
            words::from_u128(rounded_product(&scalar.magnitude, &self.ratios[0])),
            words::from_u128(rounded_product(&scalar.magnitude, &self.ratios[1])),
        ];
        // The halves are small, so the bits that wrap away cancel.
        if self.bound >> 127 == 0 {
            self.halves::<2>(scalar, &words::resize(&first), &words::resize(&second))
        } else {
            self.halves::<3>(scalar, &first, &second)
        }
    }

    /// What is left of a scalar beside the lattice point with these coefficients. `W` words hold it with its sign.
    #[inline(always)]
    fn halves<const W: usize>(&self, scalar: &Signed, first: &[u64; W], second: &[u64; W]) -> [Signed; 2] {
        let (a, b) = (words::from_u128(self.a), words::from_u128(self.b));
        let nearest = words::add(&words::mul(first, &a), &words::mul(second, &b));
        let signed = |(half, _): ([u64; W], bool)| {
            let negative = half[W - 1] >> 63 == 1;
            let magnitude = words::select(negative, &words::sub(&[0; W], &half).0, &half);
            Signed { magnitude: words::resize(&magnitude), negative: scalar.negative != negative }
        };
        [
            signed(words::sub(&words::resize(&scalar.magnitude), &nearest)),
            signed(words::sub(&words::mul(first, &b), &words::mul(second, &words::add(&a, &b)))),
        ]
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
