//! Elements are read in place from table bytes, and laid over scratch.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use super::{Fp, Quadratic};

// SAFETY: it is `repr(transparent)` over an array of words.
unsafe impl<P, const W: usize, const L: usize> Zeroable for Fp<P, W, L> {}
// SAFETY: as above. Words that are not canonical give wrong sums, and never unsoundness.
unsafe impl<P: Copy + 'static, const W: usize, const L: usize> Pod for Fp<P, W, L> {}

// SAFETY: it is `repr(C)`, and has two fields of one plain type.
unsafe impl<L: Pod> Zeroable for Quadratic<L> {}
// SAFETY: as above, so it has no padding and no invalid value.
unsafe impl<L: Pod> Pod for Quadratic<L> {}
