//! Coset digits: a perfect bucket set for any power of two of multiples.
//!
//! 1. A scalar is made odd. Every digit will then be odd, and none zero.
//! 2. With the window w there are 2^(w−1) buckets, of the weights 1, 3, 5 and so on. With its sign, a
//!    weight b is any odd residue modulo 2^(w+1).
//! 3. A row of e extra bits stores its point times m = 1 + j·2^(w+1), for 2^e *cosets* j around zero. Then
//!    m·b = b + jb·2^(w+1), and as b is odd, jb takes every value modulo 2^e. So one addition takes w + e
//!    bits off the scalar, on the same buckets.
//! 4. The carry can be as large as a weight, so the top two rows have e = 0.
//!
//! A table of h rows takes nh + 2^(w−1) additions. With e = 0 throughout, that is BGMW.

use fixbase_arith::words;

use super::Grid;
use crate::scalar::Signed;

/// An odd part for `scalar`, and whether that has one too much in its magnitude. A long even scalar gives
/// way to k − r. A short one would lose its length by that, and pays for one more term.
#[inline(always)]
pub fn odd_part(grid: &Grid, scalar: &Signed) -> (Signed, bool) {
    let Signed { mut magnitude, negative } = *scalar;
    if magnitude[0] % 2 == 1 {
        (*scalar, false)
    } else if grid.is_short(scalar.bits()) {
        magnitude[0] += 1;
        (Signed { magnitude, negative }, true)
    } else {
        (Signed { magnitude: words::sub(&grid.spec.order.value, &magnitude).0, negative: !negative }, false)
    }
}

/// One row's digit, which is `weight · (1 + coset · 2^(window + 1))`.
#[derive(Clone, Copy)]
pub struct CosetDigit {
    pub weight: i32,
    pub coset: i32,
    /// Half of what the next row adds to its bits.
    pub carry: i32,
    /// Whether nothing is left of the part.
    pub is_last: bool,
}

impl CosetDigit {
    /// The digit of a row, given a part's `bits` from the row's start on, and the `carry` from below. The row
    /// reads `window + extra + 1` bits, and `are_all` says that the part has no more.
    ///
    /// What is left of the part is always those bits, made odd, plus twice the carry.
    #[inline(always)]
    pub fn new(bits: u32, carry: i32, are_all: bool, window: u32, extra: u32) -> Self {
        let rest = (bits & ((2 << (window + extra)) - 1) | 1) as i32 + 2 * carry;
        let is_last = are_all & (rest.unsigned_abs() < 1 << window);
        // The digit leaves an odd multiple of 2^(window + extra), so that the next row's rest is odd.
        let target = if is_last { rest } else { rest - (1 << (window + extra)) };
        let weight = balanced(target, window + 1);
        let above = (target - weight) >> (window + 1);
        let coset = if extra == 0 { 0 } else { balanced(above.wrapping_mul(inverse(weight)), extra) };
        Self { weight, coset, carry: (above - weight * coset) >> extra, is_last }
    }
}

/// `value` modulo 2^`bits`, from −2^(`bits` − 1) on.
#[inline(always)]
fn balanced(value: i32, bits: u32) -> i32 {
    value << (32 - bits) >> (32 - bits)
}

/// The inverse of an odd number modulo 2^10: five bits at once, and a step of Newton's.
#[inline(always)]
fn inverse(odd: i32) -> i32 {
    let low = odd.wrapping_mul(3) ^ 2;
    low.wrapping_mul(2_i32.wrapping_sub(odd.wrapping_mul(low)))
}
