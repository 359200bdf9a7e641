//! Small matrices of scalars times points that have no table, by Straus's method on the GLV halves.
//!
//! Each point gets its small multiples, which all rows share. A row sums the multiples that each
//! window selects, in affine form, and then takes one chain of doublings. On BLS12-381, in field
//! products, a row of length 1 costs about 1400 and a row of length 16 about 5000.

use fixbase_arith::Kernel;

use super::entries::{BLOCK_BASES, fill_multiples};
use crate::kernel::{Adder, Term, horner, normalize};
use crate::point::{Affine, Jacobian, Weierstrass};
use crate::recode::Grid;
use crate::scalar::Signed;

/// The additions that share an inversion.
const WIDTH: usize = 1024;

/// Multiplies each run of `size` points by a square matrix. `matrices` holds them row by row.
pub fn multiply_blocks<C: Weierstrass>(
    kernel: Kernel,
    points: &mut [Jacobian<C>],
    matrices: &[Signed],
    size: usize,
) {
    let batch = BLOCK_BASES.next_multiple_of(size);
    for (points, matrices) in points.chunks_mut(batch).zip(matrices.chunks(batch * size)) {
        points.copy_from_slice(&products(kernel, points, matrices, size));
    }
}

fn products<C: Weierstrass>(
    kernel: Kernel,
    points: &[Jacobian<C>],
    matrices: &[Signed],
    size: usize,
) -> Vec<Jacobian<C>> {
    // The window at which a point's multiples and a row's additions together cost the least.
    let grid @ Grid { window, sets, glv, .. } =
        Grid::bare(C::SPEC, 5 + size.ilog2() / 2, C::SPEC.glv.is_some());

    let per_point = 1 << grid.bucket_bits();
    let mut multiples = vec![Affine::IDENTITY; points.len() * per_point];
    for (run, point) in multiples.chunks_mut(per_point).zip(normalize(kernel, points)) {
        run[0] = point;
    }
    fill_multiples(kernel, per_point, &mut multiples);
    let images: Vec<_> = if glv { multiples.iter().map(Affine::image).collect() } else { Vec::new() };

    // A row has one line for each window, the highest first.
    let (lines, length) = (sets as usize, size << usize::from(glv));
    let mut terms = vec![Term::NONE; points.len() * lines * length];
    for (row, (terms, scalars)) in terms.chunks_mut(lines * length).zip(matrices.chunks(size)).enumerate() {
        for (column, scalar) in scalars.iter().enumerate() {
            let first_multiple = (row / size * size + column) * per_point;
            grid.for_each_part(scalar, |part, image| {
                let multiples = &(if image { &images } else { &multiples })[first_multiple..];
                for set in 0..grid.digits_in(part.bits()) {
                    let digit = grid.digit(part, set * window, window);
                    if digit != 0 {
                        let term = Term::new(&multiples[digit.unsigned_abs() as usize - 1]);
                        terms[(lines - 1 - set as usize) * length + usize::from(image) * size + column] =
                            term.negated_if(digit < 0);
                    }
                }
            });
        }
    }
    let sums = Adder::new(kernel, WIDTH).sum(&terms.chunks(length).collect::<Vec<_>>());
    let terms: Vec<_> = sums.iter().map(Term::new).collect();
    horner(kernel, &terms.chunks(lines).collect::<Vec<_>>(), &vec![window; lines])
}
