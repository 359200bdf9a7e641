//! From a polynomial's values to its coefficients and on to other values, on all threads.
//!
//! Write the values as a rectangle. The stages of a [transform](fixbase_arith::ntt) that are nearest the values
//! stay within its rows, and those nearest the coefficients within its columns. So threads share out rows, then
//! tiles of columns, and then rows again; and a tile goes to the coefficients and back while it is in the cache.
//!
//! Values are in bit-reversed order. Those of *coset* 0 are at the n-th roots of unity, and those of coset 1 at
//! the other roots of order 2n.

use bytemuck::cast_slice_mut;
use fixbase_arith::ntt::Domain;
use fixbase_arith::{Field, Kernel, Lanes, Task};
use rayon::prelude::*;

use super::curve::{ScalarField, Secret};

/// The most rows of the rectangle: one pass's worth.
const ROWS: usize = 256;
/// The columns of a tile, which then has 256 KiB.
const TILE_COLUMNS: usize = 32;
/// The fewest values that a thread takes at a time.
const TASK_VALUES: usize = 4096;

/// What multiplies coefficient k, besides the number of values.
#[derive(Clone, Copy)]
pub enum Scale<F> {
    /// A constant.
    Evenly(F),
    /// k times a constant, which gives X·f′(X).
    ByDegree(F),
}

pub struct Transform<'a, F> {
    pub kernel: Kernel,
    pub domain: &'a Domain<F>,
}

impl<F: ScalarField> Transform<'_, F> {
    /// Takes `values` on the coset `from` to their coefficients, scales those, and takes them `to` a coset, if any.
    pub fn run(&self, values: &mut [F], from: usize, scale: Scale<F>, to: Option<usize>) {
        let (rows, columns) = (values.len().min(ROWS), values.len().div_ceil(ROWS));
        self.on_rows(values, from * rows, columns, Domain::merge);

        let width = columns.min(TILE_COLUMNS);
        let mut tiles = Vec::from_iter((0..columns / width).map(|_| Vec::with_capacity(rows)));
        for row in values.chunks_mut(columns) {
            tiles.iter_mut().zip(row.chunks_mut(width)).for_each(|(tile, piece)| tile.push(piece));
        }
        let scratch = || (Secret::new(vec![[0; 4]; rows * width]), Vec::new());
        tiles.into_par_iter().enumerate().for_each_init(scratch, |(tile, factors), (number, pieces)| {
            let tile: &mut [F] = cast_slice_mut(tile);
            tile.chunks_mut(width).zip(&pieces).for_each(|(copy, piece)| copy.copy_from_slice(piece));
            scale.list(number * width, [rows, columns, width], factors);
            self.domain.merge(self.kernel, tile, &[from], rows, factors);
            if let Some(to) = to {
                self.domain.split(self.kernel, tile, &[to], rows, &[]);
            }
            tile.chunks(width).zip(pieces).for_each(|(copy, piece)| piece.copy_from_slice(copy));
        });

        if let Some(to) = to {
            self.on_rows(values, to * rows, columns, Domain::split);
        }
    }

    /// Splits or merges each row as a whole. The rows are blocks, from the number `first` on.
    fn on_rows(
        &self,
        values: &mut [F],
        first: usize,
        columns: usize,
        stages: impl Fn(&Domain<F>, Kernel, &mut [F], &[usize], usize, &[F]) + Sync,
    ) {
        let rows = TASK_VALUES.div_ceil(columns);
        values.par_chunks_mut(rows * columns).enumerate().for_each(|(task, values)| {
            let blocks = Vec::from_iter((first + task * rows..).take(values.len() / columns));
            stages(self.domain, self.kernel, values, &blocks, columns, &[]);
        });
    }

    /// Sets each of `values` to the product of its two `factors`, less itself.
    pub fn take_from_products(&self, values: &mut [F], [left, right]: [&[F]; 2]) {
        let factors = left.par_chunks(TASK_VALUES).zip(right.par_chunks(TASK_VALUES));
        let tasks = values.par_chunks_mut(TASK_VALUES).zip(factors);
        tasks.for_each(|(values, (left, right))| self.kernel.run(Products { values, left, right }));
    }
}

impl<F: ScalarField> Scale<F> {
    /// The factors for a tile that starts at the column `first`.
    fn list(self, first: usize, [rows, columns, width]: [usize; 3], factors: &mut Vec<F>) {
        factors.clear();
        match self {
            Self::Evenly(factor) => factors.push(factor),
            Self::ByDegree(unit) => {
                let times = |degree: usize| F::reduce(&[degree as u64]).mul(&unit);
                let step = times(columns);
                factors.extend((first..first + width).map(times));
                (0..(rows - 1) * width).for_each(|above| factors.push(factors[above].add(&step)));
            }
        }
    }
}

struct Products<'a, F> {
    values: &'a mut [F],
    left: &'a [F],
    right: &'a [F],
}

impl<F: Field> Task<F> for Products<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) {
        let Self { values, left, right } = self;
        let last = values.len() - 1;
        for first in (0..values.len()).step_by(L::COUNT) {
            // Lanes past the end repeat the last.
            let place = |lane: usize| last.min(first + lane);
            let mut value = L::gather(|lane| &values[place(lane)]);
            value.take_from_product(
                &L::gather(|lane| &left[place(lane)]),
                &L::gather(|lane| &right[place(lane)]),
            );
            value.scatter(|lane, value| values[place(lane)] = value);
        }
    }
}
