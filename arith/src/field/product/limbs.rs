//! Montgomery products for WebAssembly, which has neither a carry flag nor the high word of a product.
//!
//! Factors are cut into limbs of 30 bits. A column of up to 13 of their products then fits 64 bits, so it
//! is summed with no carries. One pass over the columns multiplies, and
//! a second reduces. Every bound is a constant, so the unrolled code has no branch.

use seq_macro::seq;

use crate::words;

const BITS: usize = 30;
const MASK: u32 = (1 << BITS) - 1;
/// The limbs of the widest prime.
const LIMBS: usize = 13;

type Factor = [u32; LIMBS];
type Product = [u32; 2 * LIMBS];

/// `a · b / 2^radix_bits` modulo `modulus`, and below twice that. `inverse` is its negated inverse.
#[inline(always)]
pub fn product<const W: usize>(
    a: &[u64; W],
    b: &[u64; W],
    modulus: &[u64; W],
    inverse: u64,
    radix_bits: usize,
) -> [u64; W] {
    let (a, b) = (split(a), split(b));
    let product = columns(
        #[inline(always)]
        |i, j| wide(a[i], b[j]),
    );
    reduce(&product, modulus, inverse, radix_bits)
}

/// The [`product`] of `a` with itself, in which a pair of limbs is multiplied once.
#[inline(always)]
pub fn square<const W: usize>(a: &[u64; W], modulus: &[u64; W], inverse: u64, radix_bits: usize) -> [u64; W] {
    let a = split(a);
    let square = columns(
        #[inline(always)]
        |i, j| if i > j { 0 } else { wide(a[i] << u32::from(i < j), a[j]) },
    );
    reduce(&square, modulus, inverse, radix_bits)
}

#[inline(always)]
fn wide(a: u32, b: u32) -> u64 {
    u64::from(a) * u64::from(b)
}

#[inline(always)]
fn split<const W: usize>(a: &[u64; W]) -> Factor {
    const { assert!(64 * W <= BITS * LIMBS) };
    seq!(I in 0..13 { [#(words::bits_at(a, I * BITS as u32) as u32 & MASK,)*] })
}

/// `sum` and each `term(i, j)` with i + j = `column`.
#[inline(always)]
fn add_column(mut sum: u64, column: usize, term: impl Fn(usize, usize) -> u64) -> u64 {
    seq!(I in 0..13 {
        if column.wrapping_sub(I) < LIMBS {
            sum += term(I, column.wrapping_sub(I));
        }
    });
    sum
}

/// The limbs of Σ `term(i, j)` · 2^(30·(i + j)).
#[inline(always)]
fn columns(term: impl Fn(usize, usize) -> u64 + Copy) -> Product {
    let (mut limbs, mut sum) = ([0; 2 * LIMBS], 0);
    seq!(K in 0..26 {
        sum = add_column(sum >> BITS, K, term);
        limbs[K] = sum as u32 & MASK;
    });
    limbs
}

/// Adds the multiple of `modulus` that clears the low `radix_bits` bits, and gives the bits above them.
#[inline(always)]
fn reduce<const W: usize>(
    product: &Product,
    modulus: &[u64; W],
    inverse: u64,
    radix_bits: usize,
) -> [u64; W] {
    let modulus = split(modulus);
    let (mut quotient, mut result, mut sum) = ([0; LIMBS], [0; W], 0);
    seq!(K in 0..26 {
        let (column, position) = (K, (K * BITS as isize) - radix_bits as isize);
        let carried = (sum >> BITS) + u64::from(product[column]);
        sum = add_column(carried, column, #[inline(always)] |i, j| wide(quotient[i], modulus[j]));
        if position < 0 && let Some(limb) = quotient.get_mut(column) {
            *limb = (sum as u32).wrapping_mul(inverse as u32) & MASK >> (position + BITS as isize).max(0);
            sum += wide(*limb, modulus[0]);
        }
        place(&mut result, sum as u32 & MASK, position);
    });
    result
}

/// Sets those bits of `limb` · 2^`position` that fall within `words`.
#[inline(always)]
fn place<const W: usize>(words: &mut [u64; W], limb: u32, position: isize) {
    let (low, shifted) = (position.div_euclid(64), u128::from(limb) << position.rem_euclid(64));
    if let Some(word) = words.get_mut(low as usize) {
        *word |= shifted as u64;
    }
    if let Some(word) = words.get_mut((low + 1) as usize) {
        *word |= (shifted >> 64) as u64;
    }
}
