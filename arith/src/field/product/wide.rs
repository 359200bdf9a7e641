//! Montgomery products on 64-bit words, without carries past the top word: Botrel and El Housni,
//! "Faster Montgomery multiplication and multi-scalar-multiplication for SNARKs" (EdMSM).
//!
//! Each round adds a row of the product and a multiple of the modulus, and drops a word. The modulus
//! leaves the top bit spare, so between rounds the sum needs no extra word. One that does not has [`full_product`].

use seq_macro::seq;

use crate::words;

/// `a · b / 2^(64·W)` modulo `modulus`, and below twice that. `inverse` is its negated inverse.
/// `a` is below the modulus, and `b` is any integer.
#[inline(always)]
pub const fn product<const W: usize>(
    a: &[u64; W],
    b: &[u64; W],
    modulus: &[u64; W],
    inverse: u64,
) -> [u64; W] {
    const { assert!(W <= 6) };
    let mut sum = [0; W];
    seq!(I in 0..6 {
        if I < W {
            sum = round(&sum, a, b[I % W], modulus, inverse);
        }
    });
    sum
}

/// The [`product`] for a modulus that fills its last word, with the bit above its words.
#[inline(always)]
pub const fn full_product<const W: usize>(
    a: &[u64; W],
    b: &[u64; W],
    modulus: &[u64; W],
    inverse: u64,
) -> ([u64; W], bool) {
    let (mut sum, mut carry) = ([0; W], 0);
    seq!(I in 0..6 {
        if I < W {
            let (raised, first) = add_row(&sum, 0, a, b[I % W]);
            let (cleared, second) = add_row(&raised, 0, modulus, raised[0].wrapping_mul(inverse));
            let top = first as u128 + second as u128 + carry;
            (sum, carry) = (shifted(&cleared, top as u64), top >> 64);
        }
    });
    (sum, carry != 0)
}

/// The [`product`] of `a` with itself, in which a pair of words is multiplied once.
///
/// Round i multiplies word i by itself and by twice the words above it. The sum then reaches three times
/// the modulus, which must fit the words.
#[inline(always)]
pub fn square<const W: usize>(a: &[u64; W], modulus: &[u64; W], inverse: u64) -> [u64; W] {
    let (twice, mut sum) = (words::add(a, a), [0; W]);
    seq!(I in 0..6 {
        if I < W {
            let row = core::array::from_fn(|j| match j.checked_sub(I) {
                None => 0,
                Some(0) => a[j],
                Some(1) => a[j] << 1,
                Some(_) => twice[j],
            });
            sum = round(&sum, &row, a[I % W], modulus, inverse);
        }
    });
    sum
}

/// `(sum + row · factor) / 2^64` modulo `modulus`.
#[inline(always)]
const fn round<const W: usize>(
    sum: &[u64; W],
    row: &[u64; W],
    factor: u64,
    modulus: &[u64; W],
    inverse: u64,
) -> [u64; W] {
    let (sum, top) = add_row(sum, 0, row, factor);
    let (sum, top) = add_row(&sum, top, modulus, sum[0].wrapping_mul(inverse));
    shifted(&sum, top)
}

/// The integer of the words `sum` and `top`, less its lowest word.
#[inline(always)]
const fn shifted<const W: usize>(sum: &[u64; W], top: u64) -> [u64; W] {
    let mut shifted = [top; W];
    let mut j = 1;
    while j < W {
        shifted[j - 1] = sum[j];
        j += 1;
    }
    shifted
}

/// `row · factor` plus the integer of the words `sum` and `top`.
///
/// The low words of the products are added in one chain of carries, and the high words in another.
/// That takes two additions for each product, where a single pass takes four.
#[inline(always)]
pub const fn add_row<const W: usize>(
    sum: &[u64; W],
    top: u64,
    row: &[u64; W],
    factor: u64,
) -> ([u64; W], u64) {
    let (mut lows, mut highs, mut high) = ([0; W], [0; W], 0);
    let mut j = 0;
    while j < W {
        highs[j] = high;
        (lows[j], high) = words::multiply_add(row[j], factor, 0, 0);
        j += 1;
    }
    let (sum, first) = words::carrying_add(sum, &lows);
    let (sum, second) = words::carrying_add(&sum, &highs);
    (sum, top.wrapping_add(first as u64).wrapping_add(high).wrapping_add(second as u64))
}
