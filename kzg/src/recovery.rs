//! A blob's polynomial from any half of its cells, by Reed–Solomon erasure decoding.
//!
//! Let Z be the product of X⁶⁴ − wₖ over the missing cells k. Then p·Z is known on every cell, since
//! it is zero on the missing ones, and has fewer than 8192 coefficients, so an inverse FFT finds it.
//! Z is a constant on each block of length 64, so the FFTs stop at that length. Dividing by Z takes
//! place on blocks 128..256, where it is never zero.

use crate::fft::DOMAIN;
use crate::field::Scalar;
use crate::{CELLS_PER_EXT_BLOB as CELLS, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL as CELL_LENGTH};

/// The coefficients of the polynomial through at least 64 cells with distinct indices, or `None` if
/// no blob has them all.
pub(crate) fn recover(cell_indices: &[u64], cells: &[Vec<Scalar>]) -> Option<Vec<Scalar>> {
    let missing: Vec<_> =
        (0..CELLS).filter(|&k| !cell_indices.contains(&(k as u64))).map(|k| DOMAIN.root(k)).collect();
    let vanishing = |block: usize| {
        let root = DOMAIN.root(block);
        missing.iter().map(|&missing| root - missing).product::<Scalar>()
    };

    let mut values = vec![Scalar::ZERO; CELLS * CELL_LENGTH];
    for (&index, cell) in cell_indices.iter().zip(cells) {
        let (index, factor) = (index as usize, vanishing(index as usize));
        let block = &mut values[index * CELL_LENGTH..][..CELL_LENGTH];
        block.iter_mut().zip(cell).for_each(|(product, &value)| *product = value * factor);
        DOMAIN.merge(block, index, 1);
    }
    DOMAIN.merge(&mut values, 0, CELL_LENGTH);

    // The three merges leave this factor, which goes out with Z.
    let excess = Scalar::from(CELL_LENGTH * CELLS * CELLS);
    let mut inverses: Vec<_> = (CELLS..2 * CELLS).map(|block| vanishing(block) * excess).collect();
    Scalar::invert_all(&mut inverses);
    DOMAIN.split(&mut values, 1, CELL_LENGTH);
    for (block, inverse) in values.chunks_mut(CELL_LENGTH).zip(inverses) {
        block.iter_mut().for_each(|value| *value *= inverse);
    }
    DOMAIN.merge(&mut values, 1, CELL_LENGTH);

    let is_blob = values.drain(FIELD_ELEMENTS_PER_BLOB..).all(|coefficient| coefficient == Scalar::ZERO);
    is_blob.then_some(values)
}
