//! What the vector fields share: 48-bit limbs, and the exact test for zero.

use crate::field::LIMB_BITS;
use crate::field::{Field, Lanes, Mask};
use crate::words;

pub const MASK: i64 = (1 << LIMB_BITS) - 1;

/// The unsigned limbs of an integer.
pub const fn cut<const W: usize, const L: usize>(words: &[u64; W]) -> [i64; L] {
    let mut limbs = [0; L];
    let mut i = 0;
    while i < L {
        limbs[i] = words::bits_at(words, LIMB_BITS * i as u32) as i64 & MASK;
        i += 1;
    }
    limbs
}

/// An integer in units of its top limb.
pub const fn top<const W: usize, const L: usize>(words: &[u64; W]) -> f64 {
    let limbs = cut::<W, L>(words);
    limbs[L - 1] as f64 + limbs[L - 2] as f64 / (1u64 << LIMB_BITS) as f64
}

#[inline(always)]
pub fn first_words<const W: usize>(words: [u64; 8]) -> [u64; W] {
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&words)[..8 * W])
}

/// The lanes that hold zero, for the rare value whose lowest limb cannot rule that out.
#[cold]
pub fn exact_zeros<V: Lanes>(value: &V) -> Mask {
    let mut zeros = 0;
    value.settle().scatter(|lane, element| zeros |= Mask::from(element.is_zero()) << lane);
    zeros
}
