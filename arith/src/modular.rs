//! Plain integers modulo any odd one, for what follows from a curve's constants.
//!
//! It is all `const`, and slow: the compiler runs it, and gives up on a constant after two million
//! calls and turns of loops. No modulus makes it hang or panic, whether or not that is prime.

use crate::field::Wide;
use crate::field::product::Montgomery;
use crate::words::{self, add_modulo, halve_modulo, sub_modulo};

const ZERO: Wide = [0; 6];
const ONE: Wide = words::from_u128(1);
const RADIX_BITS: u32 = 384;

/// An odd modulus above 1. Operands are below it, unless a method says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Modulo<'a>(pub &'a Wide);

impl Modulo<'_> {
    /// The residue of any integer.
    pub const fn reduce(self, integer: &Wide) -> Wide {
        words::remainder(integer, self.0)
    }

    /// `a + b`.
    pub const fn add(self, a: &Wide, b: &Wide) -> Wide {
        add_modulo(a, b, self.0)
    }

    /// `a − b`.
    pub const fn sub(self, a: &Wide, b: &Wide) -> Wide {
        sub_modulo(a, b, self.0)
    }

    /// `a · 2^exponent`.
    pub const fn shift(self, a: &Wide, exponent: i32) -> Wide {
        words::shift_modulo(a, exponent, self.0)
    }

    /// `a · b`.
    pub const fn mul(self, a: &Wide, b: &Wide) -> Wide {
        self.shift(&self.montgomery().constant_product(a, b), RADIX_BITS as i32)
    }

    /// `numerator / denominator` by the binary form of Euclid's algorithm, or zero if the denominator is.
    pub const fn divide(self, numerator: &Wide, denominator: &Wide) -> Wide {
        // Each pair (u, x) keeps x · denominator ≡ u · numerator.
        let (mut pair, mut odd) = ((*denominator, *numerator), (*self.0, ZERO));
        while words::bit_length(&pair.0) > 0 {
            if pair.0[0] % 2 == 1 {
                if words::compare(&pair.0, &odd.0).is_lt() {
                    (pair, odd) = (odd, pair);
                }
                pair = (words::sub(&pair.0, &odd.0).0, self.sub(&pair.1, &odd.1));
            }
            pair = (words::halve(&pair.0), halve_modulo(&pair.1, self.0));
        }
        odd.1
    }

    /// Fermat's test to the base 2, which catches a mistyped prime but not a chosen composite.
    pub const fn seems_prime(self) -> bool {
        let (montgomery, one) = (self.montgomery(), self.shift(&ONE, RADIX_BITS as i32));
        let (mut power, mut bit) = (one, words::bit_length(self.0));
        while bit > 0 {
            bit -= 1;
            power = montgomery.constant_product(&power, &power);
            if bit > 0 && words::bits_at(self.0, bit) & 1 == 1 {
                power = self.add(&power, &power);
            }
        }
        words::compare(&power, &one).is_eq()
    }

    /// The least integer that is no square modulo a prime, or zero if a composite shows none.
    pub const fn least_non_square(self) -> u64 {
        if matches!(self.0[0] % 8, 3 | 5) {
            return 2;
        }
        // By quadratic reciprocity, an odd prime q is a square if ±p ≡ 1 mod 4 is one modulo q.
        let mut q = 3;
        while q < 1 << 12 {
            let (mut rest, mut word) = (0, self.0.len());
            while word > 0 {
                word -= 1;
                rest = (rest << 64 | self.0[word] as u128) % q;
            }
            let (residue, mut root) = (if self.0[0] % 4 == 1 { rest } else { (q - rest) % q }, 0);
            while root < q && root * root % q != residue {
                root += 1;
            }
            if root == q {
                return q as u64;
            }
            q += 2;
        }
        0
    }

    const fn montgomery(&self) -> Montgomery<'_, 6> {
        Montgomery { modulus: self.0, inverse: words::negated_inverse(self.0[0]), radix_bits: RADIX_BITS }
    }
}
