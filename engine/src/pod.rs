//! The types that are read in place from table bytes, or laid over a caller's scratch.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use crate::field::{Fp, Quadratic};
use crate::point::{Affine, Edwards, Xyzz};

// SAFETY: it is `repr(transparent)` over an array of words.
unsafe impl<P, const W: usize, const L: usize> Zeroable for Fp<P, W, L> {}
// SAFETY: as above. Words that are not canonical give wrong sums, and never unsoundness.
unsafe impl<P: Copy + 'static, const W: usize, const L: usize> Pod for Fp<P, W, L> {}

macro_rules! plain {
    ($($name:ident),+) => {$(
        // SAFETY: each of these is `repr(C)`, and has only fields of the type `F`.
        unsafe impl<F: Pod> Zeroable for $name<F> {}
        // SAFETY: as above, so it has no padding and no invalid value.
        unsafe impl<F: Pod> Pod for $name<F> {}
    )+};
}

plain!(Quadratic, Affine, Xyzz, Edwards);
