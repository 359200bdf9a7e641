//! The FFT of scalars, as a tree of remainders.
//!
//! Let w₀, w₁, ... be the roots of unity in bit-reversed order, so that w₂ₖ and w₂ₖ₊₁ = −w₂ₖ are the
//! square roots of wₖ. *Block k of length n* is the n coefficients of a polynomial modulo Xⁿ − wₖ.
//! One stage of butterflies splits it into blocks 2k and 2k + 1 of length n / 2, in place.
//!
//! Everything in Ethereum's KZG is a place in this tree, so nothing is ever permuted:
//!
//! | Blocks | Length | Are |
//! |---|---|---|
//! | 0 | 4096 | the coefficients of a blob's polynomial |
//! | 0..4096 | 1 | the blob |
//! | 0..8192 | 1 | the extended blob |
//! | k | 64 | the polynomial through cell k |

use std::sync::LazyLock;

use crate::field::Scalar;
use crate::{CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_CELL};

/// The roots of the extended blob.
pub(crate) static DOMAIN: LazyLock<Domain> =
    LazyLock::new(|| Domain::new(CELLS_PER_EXT_BLOB * FIELD_ELEMENTS_PER_CELL));

/// The first roots of unity in bit-reversed order. A domain starts with every smaller one.
pub(crate) struct Domain {
    /// w₀, w₂, w₄, ...: what splits each block.
    twiddles: Vec<Scalar>,
    inverse_twiddles: Vec<Scalar>,
}

impl Domain {
    /// The domain of `size` roots, a power of two.
    pub fn new(size: usize) -> Self {
        let (mut twiddles, mut inverse_twiddles) = (vec![Scalar::ONE], vec![Scalar::ONE]);
        while 2 * twiddles.len() < size {
            let (known, root) = (twiddles.len(), Scalar::root_of_unity(4 * twiddles.len()));
            twiddles.extend_from_within(..);
            twiddles[known..].iter_mut().for_each(|twiddle| *twiddle *= root);
            // The new roots, read backwards and negated, are their own inverses.
            inverse_twiddles.extend(twiddles[known..].iter().rev().map(|&twiddle| -twiddle));
        }
        Self { twiddles, inverse_twiddles }
    }

    /// wₖ.
    pub fn root(&self, k: usize) -> Scalar {
        if k.is_multiple_of(2) { self.twiddles[k / 2] } else { -self.twiddles[k / 2] }
    }

    /// The inverses of w₀, w₂, w₄, ...
    pub fn inverse_twiddles(&self) -> &[Scalar] {
        &self.inverse_twiddles
    }

    /// Splits `values`, which is block `block`, into blocks of length `length`.
    pub fn split(&self, values: &mut [Scalar], block: usize, length: usize) {
        for stage in 0..(values.len() / length).ilog2() {
            for_each_pair(values, &self.twiddles[block << stage..][..1 << stage], Scalar::butterfly);
        }
    }

    /// Undoes [`split`](Self::split), but leaves the values multiplied by the number of blocks
    /// merged: the caller can divide by it more cheaply somewhere else.
    pub fn merge(&self, values: &mut [Scalar], block: usize, length: usize) {
        for stage in (0..(values.len() / length).ilog2()).rev() {
            for_each_pair(
                values,
                &self.inverse_twiddles[block << stage..][..1 << stage],
                Scalar::inverse_butterfly,
            );
        }
    }
}

/// One stage: `values` make one block for each twiddle, and `butterfly` combines each block's halves.
fn for_each_pair(
    values: &mut [Scalar],
    twiddles: &[Scalar],
    butterfly: impl Fn(&mut Scalar, &mut Scalar, &Scalar),
) {
    let length = values.len() / twiddles.len();
    for (block, twiddle) in values.chunks_exact_mut(length).zip(twiddles) {
        let (low, high) = block.split_at_mut(length / 2);
        low.iter_mut().zip(high).for_each(|(a, b)| butterfly(a, b, twiddle));
    }
}

/// Divides every value by `divisor`, which is what [`Domain::merge`] leaves undone.
pub(crate) fn divide(values: &mut [Scalar], divisor: usize) {
    let inverse = Scalar::from(divisor).inverse();
    values.iter_mut().for_each(|value| *value *= inverse);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_splits_into_the_values_at_its_roots_and_merges_back() {
        let coefficients: Vec<_> = Scalar::from(12345).powers().take(16).collect();
        for block in [0, 1, 2, 511] {
            let mut values = coefficients.clone();
            DOMAIN.split(&mut values, block, 1);
            for (index, &value) in values.iter().enumerate() {
                let powers = DOMAIN.root(16 * block + index).powers();
                assert_eq!(value, powers.zip(&coefficients).map(|(power, &c)| power * c).sum());
            }
            DOMAIN.merge(&mut values, block, 1);
            divide(&mut values, 16);
            assert_eq!(values, coefficients);
        }
    }
}
