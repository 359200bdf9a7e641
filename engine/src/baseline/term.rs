//! What the classical algorithms sum.

use fixbase_arith::words;

use crate::point::{Affine, Weierstrass};
use crate::scalar::Integer;

/// A base and its scalar.
pub struct Term<C: Weierstrass> {
    pub base: Affine<C>,
    pub scalar: Integer,
}

impl<C: Weierstrass> Term<C> {
    pub fn bits(&self) -> u32 {
        words::bit_length(&self.scalar)
    }

    /// The `width` bits of the scalar from `position` up.
    pub fn digit(&self, position: u32, width: u32) -> usize {
        words::bits_at(&self.scalar, position) as usize & ((1 << width) - 1)
    }
}

/// The bits in the longest scalar.
pub fn longest<C: Weierstrass>(terms: &[Term<C>]) -> u32 {
    terms.iter().map(Term::bits).max().unwrap_or(0)
}
