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
//!
//! Values lie in rows of 64. The stages above that length are 64 equal FFTs across the rows, and those
//! below it one FFT within each row. Either way a lane takes a whole FFT, so lanes never trade values.

use std::sync::LazyLock;

use fixbase::Kernel;
use fixbase::internal::bls12_381::{Fr, Lanes, Task, run};

use crate::math::field::{Plain, Scalar};
use crate::types::{CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_CELL as LENGTH};

/// The values of a cell, or the coefficients of the polynomial through it.
pub(crate) type Row = [Plain; LENGTH];

/// The roots of the extended blob.
pub(crate) static DOMAIN: LazyLock<Domain> = LazyLock::new(|| Domain::new(CELLS_PER_EXT_BLOB * LENGTH));

/// The first roots of unity in bit-reversed order.
pub(crate) struct Domain {
    /// w₀, w₂, w₄, ...: what splits each block.
    pub twiddles: Vec<Scalar>,
    pub inverse_twiddles: Vec<Scalar>,
}

impl Domain {
    /// The domain of `size` roots, a power of two.
    fn new(size: usize) -> Self {
        let (mut twiddles, mut inverse_twiddles) = (vec![Scalar::ONE], vec![Scalar::ONE]);
        let squares = std::iter::successors(Some(Scalar::root_of_unity(size)), |&root| Some(root * root));
        for root in Vec::from_iter(squares.take(size.ilog2() as usize - 1)).into_iter().rev() {
            let known = twiddles.len();
            twiddles.extend_from_within(..);
            twiddles[known..].iter_mut().for_each(|twiddle| *twiddle = *twiddle * root);
            // The new roots, read backwards and negated, are their own inverses.
            inverse_twiddles.extend(twiddles[known..].iter().rev().map(|&twiddle| -twiddle));
        }
        Self { twiddles, inverse_twiddles }
    }

    /// wₖ.
    pub fn root(&self, k: usize) -> Scalar {
        if k.is_multiple_of(2) { self.twiddles[k / 2] } else { -self.twiddles[k / 2] }
    }
}

/// What the rows are when they are merged.
#[derive(Clone, Copy)]
pub(crate) enum Blocks<'a> {
    /// Each is the block of length 64 with its number in this list, and splits into single values.
    Each(&'a [usize]),
    /// Together they are this block, which splits into the blocks of length 64.
    Together(usize),
}

/// Splits the blocks, and then multiplies each row by its factor, if there are any.
pub(crate) fn split(kernel: Kernel, rows: &mut [Row], blocks: Blocks, factors: Option<&[Scalar]>) {
    run(kernel, Transform { rows, blocks, factors, merges: false });
}

/// Undoes a [`split`], but leaves the values multiplied by the number of parts merged. The factors,
/// which come last here too, can take that out.
pub(crate) fn merge(kernel: Kernel, rows: &mut [Row], blocks: Blocks, factors: Option<&[Scalar]>) {
    run(kernel, Transform { rows, blocks, factors, merges: true });
}

struct Transform<'a> {
    rows: &'a mut [Row],
    blocks: Blocks<'a>,
    factors: Option<&'a [Scalar]>,
    merges: bool,
}

impl Task<Fr> for Transform<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Element = Fr>>(self) {
        let Self { rows, blocks, factors, merges } = self;
        let roots = if merges { &DOMAIN.inverse_twiddles } else { &DOMAIN.twiddles };
        // Value i of an FFT lies at `fft * spacing + i * stride`.
        let (ffts, length, spacing, stride) = match blocks {
            Blocks::Each(_) => (rows.len(), LENGTH, LENGTH, 1),
            Blocks::Together(_) => (LENGTH, rows.len(), 1, LENGTH),
        };
        let block = |fft: usize| match blocks {
            Blocks::Each(blocks) => blocks[fft],
            Blocks::Together(block) => block,
        };
        let memory = rows.as_flattened_mut();
        let [mut values, mut twiddles, mut scales] = [(); 3].map(|()| Vec::<L>::with_capacity(length));
        for first in (0..ffts).step_by(L::COUNT) {
            // Lanes past the end repeat the last FFT.
            let fft = |lane: usize| (first + lane).min(ffts - 1);
            let place = |lane: usize, i: usize| fft(lane) * spacing + i * stride;
            if first == 0 || stride == 1 {
                twiddles.clear();
                for node in 1..length {
                    let stage = node.ilog2();
                    twiddles
                        .push(L::gather(|lane| &roots[(block(fft(lane)) << stage) + node - (1 << stage)].0));
                }
                scales.clear();
                if let Some(factors) = factors {
                    for i in 0..if stride == 1 { 1 } else { length } {
                        scales.push(L::gather(|lane| &factors[place(lane, i) / LENGTH].0));
                    }
                }
            }
            values.clear();
            for i in 0..length {
                values.push(L::gather(|lane| &memory[place(lane, i)].0));
            }
            butterflies(&mut values, &twiddles, merges, matches!(blocks, Blocks::Together(0)));
            for (i, value) in values.iter().enumerate() {
                let value = match scales.get(i).or(scales.first()) {
                    Some(scale) => scale.mul(value),
                    None => value.settle(),
                };
                value.scatter(|lane, value| memory[place(lane, i)] = Plain(value));
            }
        }
    }
}

/// All stages, on tight values, which may come out loose. Node 1 is the whole block, node j splits into
/// nodes 2j and 2j + 1, and `twiddles` has node 1's first. In block 0, each stage's first twiddle is 1.
#[inline(always)]
fn butterflies<L: Lanes>(values: &mut [L], twiddles: &[L], merges: bool, is_block_zero: bool) {
    let length = values.len();
    for step in 1..length {
        let node = if merges { length - step } else { step };
        let (size, twiddle) = (length >> node.ilog2(), &twiddles[node - 1]);
        let (low, high) = values[node * size - length..][..size].split_at_mut(size / 2);
        let is_one = is_block_zero && node.is_power_of_two();
        for (a, b) in low.iter_mut().zip(high) {
            if merges {
                let difference = a.sub(b);
                *a = a.add(b).settle();
                *b = if is_one { difference.settle() } else { twiddle.mul(&difference) };
            } else {
                let (kept, turned) = (a.settle(), if is_one { b.settle() } else { twiddle.mul(b) });
                (*a, *b) = (kept.add(&turned), kept.sub(&turned));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_splits_into_the_values_at_its_roots_and_merges_back() {
        let seed = Plain::from_checked_bytes(&[0x55; 32]);
        let coefficients: Vec<_> =
            Scalar::from(12345).powers().take(4 * LENGTH).map(|power| seed * power).collect();
        for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
            for block in [0, 1, 2, 31] {
                let (mut rows, numbers) =
                    (coefficients.as_chunks().0.to_vec(), [0, 1, 2, 3].map(|row| 4 * block + row));
                split(kernel, &mut rows, Blocks::Together(block), None);
                split(kernel, &mut rows, Blocks::Each(&numbers), None);
                for (index, &value) in rows.as_flattened().iter().enumerate() {
                    let powers = DOMAIN.root(4 * LENGTH * block + index).powers();
                    assert_eq!(value, powers.zip(&coefficients).map(|(power, &c)| c * power).sum());
                }
                merge(kernel, &mut rows, Blocks::Each(&numbers), Some(&[Scalar::from(LENGTH).inverse(); 4]));
                merge(kernel, &mut rows, Blocks::Together(block), Some(&[Scalar::from(4).inverse(); 4]));
                assert_eq!(rows.as_flattened(), coefficients);
            }
        }
    }
}
