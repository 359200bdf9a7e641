//! The way in to batch-affine additions.

use fixbase_arith::{Kernel, MOST_LANES};

use super::halve::Halve;
use super::select::Select;
use super::sum::Sum;
use super::{Line, Term};
use crate::point::{Affine, Weierstrass};

/// Batch-affine additions on one thread.
pub struct Adder {
    pub kernel: Kernel,
    /// The most additions that share an inversion.
    width: usize,
    /// Where the points in progress lie, in limbs. It is kept from one use to the next.
    arena: Vec<u64>,
}

impl Adder {
    pub fn new(kernel: Kernel, width: usize) -> Self {
        Self { kernel, width, arena: Vec::new() }
    }

    /// The most bytes that an adder holds, on any kernel, for `points` points in progress of which
    /// `adding` are in one round. A coordinate in limbs takes up to 3/2 of its stored size.
    pub fn bytes(coordinate_bytes: usize, points: usize, adding: usize) -> usize {
        (points + adding + 2 * MOST_LANES) * (3 * coordinate_bytes + 24)
    }

    /// The sum of each line.
    pub fn sum<C: Weierstrass>(&mut self, lines: &[Line<'_, C>]) -> Vec<Affine<C>> {
        self.kernel.run(Sum { lines, width: self.width, arena: &mut self.arena })
    }

    /// Points whose sum is that of the `terms` that have no sign, and the additions so far. Neither the time nor
    /// the addresses show the signs. The width is a multiple of [`MOST_LANES`].
    pub fn select<C: Weierstrass>(
        &mut self,
        terms: &mut dyn Iterator<Item = Term<'_, C>>,
    ) -> (Vec<Affine<C>>, u64) {
        self.kernel.run(Select { terms, width: self.width, arena: &mut self.arena })
    }

    /// For each stretch of `length` points, a power of two: their sum, and then for each j the sum of
    /// those whose index has bit j. A point is a term, or with `glv` a term plus the image of the next.
    /// It also returns the additions that this took.
    pub fn halve<C: Weierstrass>(
        &mut self,
        terms: &[Term<'_, C>],
        glv: bool,
        length: usize,
    ) -> (Vec<Affine<C>>, u64) {
        self.kernel.run(Halve { terms, glv, length, width: self.width, arena: &mut self.arena })
    }

    /// Sets `points[target] = points[a] + points[b]` for each `[target, a, b]`. No addition may read
    /// an earlier one's target.
    pub fn add_pairs<C: Weierstrass>(
        &mut self,
        points: &mut [Affine<C>],
        additions: &mut dyn Iterator<Item = [usize; 3]>,
    ) {
        let mut batch = Vec::with_capacity(self.width.min(additions.size_hint().1.unwrap_or(self.width)));
        loop {
            batch.clear();
            batch.extend(additions.take(self.width));
            if batch.is_empty() {
                return;
            }
            let terms: Vec<_> =
                batch.iter().map(|&[_, a, b]| [Term::new(&points[a]), Term::new(&points[b])]).collect();
            let sums = self.sum(&terms.iter().map(|pair| &pair[..]).collect::<Vec<_>>());
            for (&[target, ..], sum) in batch.iter().zip(sums) {
                points[target] = sum;
            }
        }
    }
}
