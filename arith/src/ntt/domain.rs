//! The roots of unity of one order, and the transforms on them.

use core::iter::successors;

use super::pass::Pass;
use crate::field::PrimeField;
use crate::kernel::{Kernel, OnLanes};

/// The most stages in a pass. Its values and twiddles then stay in the second-level cache.
const PASS_BITS: u32 = 8;

/// The roots of unity whose order divides a power of two.
#[derive(Clone, Debug)]
pub struct Domain<F> {
    size: usize,
    /// w₀, w₂, w₄, ...: what splits each block.
    twiddles: Vec<F>,
    inverse_twiddles: Vec<F>,
}

impl<F: PrimeField + OnLanes> Domain<F> {
    /// The domain of `size` roots that come from the field's [generator](PrimeField::GENERATOR), if that
    /// is a power of two and the field has as many.
    pub fn new(size: usize) -> Option<Self> {
        Self::with_generator(size, F::GENERATOR)
    }

    /// The same from another tool's generator, which is no square.
    pub fn with_generator(size: usize, generator: u64) -> Option<Self> {
        let bits = size.is_power_of_two().then(|| size.ilog2())?;
        let squares = successors(Some(F::root_of_unity(bits, generator)?), |root| Some(root.square()));
        let (mut twiddles, mut inverse_twiddles) = (vec![F::ONE], vec![F::ONE]);
        for root in Vec::from_iter(squares.take(bits.saturating_sub(1) as usize)).iter().rev() {
            let known = twiddles.len();
            twiddles.extend_from_within(..);
            twiddles[known..].iter_mut().for_each(|twiddle| *twiddle = twiddle.mul(root));
            // The new roots, read backwards and negated, are their own inverses.
            inverse_twiddles.extend(twiddles[known..].iter().rev().map(F::neg));
        }
        Some(Self { size, twiddles, inverse_twiddles })
    }

    /// The number of roots.
    pub fn size(&self) -> usize {
        self.size
    }

    /// wₖ, the root at place `k` of the bit-reversed order.
    pub fn root(&self, k: usize) -> F {
        self.twiddles[k / 2].negate_where(k as u32 % 2)
    }

    /// Turns a polynomial's coefficients into its values at 1, ω, ω² and so on. There are a power of two
    /// of them, up to the domain's size, and ω has that order.
    pub fn forward(&self, values: &mut [F]) {
        self.split(Kernel::detect(), values, &[0], values.len(), &[]);
        bit_reverse(values);
    }

    /// The inverse of [`forward`](Self::forward).
    pub fn inverse(&self, values: &mut [F]) {
        let scale = F::reduce(&[values.len() as u64]).inverse();
        bit_reverse(values);
        self.merge(Kernel::detect(), values, &[0], values.len(), &[scale]);
    }

    /// [`forward`](Self::forward), to the values at `shift`, `shift`·ω and so on.
    pub fn forward_on_coset(&self, values: &mut [F], shift: &F) {
        scale_by_powers(values, shift);
        self.forward(values);
    }

    /// The inverse of [`forward_on_coset`](Self::forward_on_coset). `shift` is not zero.
    pub fn inverse_on_coset(&self, values: &mut [F], shift: &F) {
        self.inverse(values);
        scale_by_powers(values, &shift.inverse());
    }

    /// Splits each block into `parts`. `values` holds blocks of one length, which have the numbers in
    /// `blocks`. Any `factors` then multiply as many equal runs of the values.
    ///
    /// # Panics
    ///
    /// Unless `parts` and the lengths of a block and of a run are powers of two, and the domain has
    /// every part's root.
    pub fn split(&self, kernel: Kernel, values: &mut [F], blocks: &[usize], parts: usize, factors: &[F]) {
        let levels = self.levels(values, blocks, parts);
        for (index, (blocks, parts)) in levels.iter().enumerate() {
            let factors = if index + 1 == levels.len() { factors } else { &[] };
            kernel.run(Pass {
                values,
                blocks,
                parts: *parts,
                factors,
                twiddles: &self.twiddles,
                merges: false,
            });
        }
    }

    /// Undoes a [`split`](Self::split), but leaves the values multiplied by `parts`. The `factors`, which
    /// come last here too, can take that out.
    pub fn merge(&self, kernel: Kernel, values: &mut [F], blocks: &[usize], parts: usize, factors: &[F]) {
        for (index, (blocks, parts)) in self.levels(values, blocks, parts).iter().enumerate().rev() {
            let (factors, twiddles) = (if index == 0 { factors } else { &[] }, &self.inverse_twiddles);
            kernel.run(Pass { values, blocks, parts: *parts, factors, twiddles, merges: true });
        }
    }

    /// The blocks that each pass of a split starts from, and the parts that it makes of each.
    fn levels(&self, values: &[F], blocks: &[usize], parts: usize) -> Vec<(Vec<usize>, usize)> {
        let Some(last) = blocks.iter().max() else { return Vec::new() };
        let length = values.len() / blocks.len();
        assert!(
            length.is_power_of_two() && length * blocks.len() == values.len(),
            "blocks are a power of two long"
        );
        assert!(length.is_multiple_of(parts) && *last < self.size / parts, "the parts are in the domain");
        let passes = parts.ilog2().div_ceil(PASS_BITS).max(1);
        let mut levels = vec![(blocks.to_vec(), 1 << (parts.ilog2() / passes))];
        for pass in 1..passes {
            let (blocks, made) = &levels[levels.len() - 1];
            let blocks = blocks.iter().flat_map(|block| block * made..(block + 1) * made).collect();
            levels.push((blocks, 1 << ((parts.ilog2() + pass) / passes)));
        }
        levels
    }
}

fn scale_by_powers<F: PrimeField>(values: &mut [F], base: &F) {
    let powers = successors(Some(F::ONE), |power| Some(power.mul(base)));
    values.iter_mut().zip(powers).for_each(|(value, power)| *value = value.mul(&power));
}

/// Swaps each of a power of two of `items` with the one whose index has its bits in reverse order.
pub fn bit_reverse<T>(items: &mut [T]) {
    assert!(items.len().is_power_of_two(), "only a power of two of items can be put in bit-reversed order");
    let reversed =
        |index: usize, length: usize| index.reverse_bits().unbounded_shr(usize::BITS - length.ilog2());
    // An index is a row, a tile and a column. Two tiles trade all their items, so no cache line comes twice.
    let side: usize = if items.len() < 16 { 1 } else { 4 };
    let (stride, tiles) = (items.len() / side, items.len() / side / side);
    let mirrored: [_; 4] = core::array::from_fn(|index| reversed(index, side));
    for tile in 0..tiles {
        let twin = reversed(tile, tiles);
        for row in 0..if tile <= twin { side } else { 0 } {
            for column in 0..if tile == twin { row } else { side } {
                items.swap(
                    mirrored[row] * stride + tile * side + column,
                    mirrored[column] * stride + twin * side + row,
                );
            }
        }
    }
}
