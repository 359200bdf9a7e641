//! blst's assembly for the fields of BLS12-381.
#![allow(unsafe_code)]
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]

use core::mem::MaybeUninit;

use blst::{blst_fp, blst_fr};

type Words = [u64; 6];

/// `a · b / R`. Sums are left to portable code, which is faster for being inlined.
#[inline(always)]
pub fn mul(a: &Words, b: &Words) -> Words {
    let mut product = MaybeUninit::<blst_fp>::uninit();
    // SAFETY: `blst_fp` is `repr(C)` around six words, and blst writes the whole result.
    unsafe {
        blst::blst_fp_mul(product.as_mut_ptr(), a.as_ptr().cast(), b.as_ptr().cast());
        product.assume_init().l
    }
}

/// `a² / R`.
#[inline(always)]
pub fn square(a: &Words) -> Words {
    let mut square = MaybeUninit::<blst_fp>::uninit();
    // SAFETY: as in `mul`.
    unsafe {
        blst::blst_fp_sqr(square.as_mut_ptr(), a.as_ptr().cast());
        square.assume_init().l
    }
}

/// `a · b / 2^256` modulo the group's order.
#[inline(always)]
pub fn scalar_mul(a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
    let mut product = MaybeUninit::<blst_fr>::uninit();
    // SAFETY: `blst_fr` is `repr(C)` around four words, and blst writes the whole result.
    unsafe {
        blst::blst_fr_mul(product.as_mut_ptr(), a.as_ptr().cast(), b.as_ptr().cast());
        product.assume_init().l
    }
}

/// The integer that one of blst's scalars stands for.
#[inline]
pub fn scalar_words(scalar: &blst_fr) -> [u64; 4] {
    let mut words = [0; 4];
    // SAFETY: blst writes four words.
    unsafe { blst::blst_uint64_from_fr(words.as_mut_ptr(), scalar) };
    words
}
