//! The number-theoretic transform, on any field with enough roots of unity, as a tree of remainders.
//!
//! Let w₀, w₁, ... be the roots of unity in bit-reversed order, so that w₂ₖ and w₂ₖ₊₁ = −w₂ₖ are the
//! square roots of wₖ. *Block k of length n* is the n coefficients of a polynomial modulo Xⁿ − wₖ.
//! One stage of butterflies splits it into blocks 2k and 2k + 1 of length n/2, in place.
//!
//! Block 0 of length n is a polynomial itself, and splits into its values at w₀ to wₙ₋₁. As block 1
//! it splits into those on the next coset, and so on. [`Domain::split`] and [`Domain::merge`] move
//! between any two levels and permute nothing. [`Domain::forward`] and its kin keep the natural order.
//!
//! The transform is linear, so values may be in Montgomery form or not.

mod pass;

mod domain;

pub use domain::{Domain, bit_reverse};
