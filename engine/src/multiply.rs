//! Multiplies each of many points by a scalar of its own, a point to a lane.

use crate::curve::{Coordinate, Integer};
use crate::kernel::{Kernel, Term};
use crate::point::{Affine, Jacobian};
use crate::precompute::fill_multiples;
use crate::recode::{Grid, Recoding};

/// At 5 bits, a point's 15 multiples and 52 additions cost the least.
const WINDOW: u32 = 5;
const MULTIPLES: usize = 1 << (WINDOW - 1);

/// Straus's method on the GLV halves, with signed windows.
pub fn multiply_each<F: Coordinate>(
    kernel: Kernel,
    points: &[Jacobian<F>],
    scalars: &[Integer],
) -> Vec<Jacobian<F>> {
    let glv = F::SPEC.glv.is_some();
    let (parts, sets) = (1 + usize::from(glv), F::SPEC.digit_bits(glv).div_ceil(WINDOW));
    let grid =
        Grid { spec: F::SPEC, recoding: Recoding::Signed, window: WINDOW, sets, stride: sets * WINDOW, glv };

    let mut multiples = vec![Affine::IDENTITY; points.len() * MULTIPLES];
    for (run, point) in multiples.chunks_mut(MULTIPLES).zip(kernel.normalize(points)) {
        run[0] = point;
    }
    fill_multiples(kernel, MULTIPLES, &mut multiples);
    let images: Vec<_> = if glv { multiples.iter().map(Affine::image).collect() } else { Vec::new() };

    let steps = parts * sets as usize;
    let mut terms = vec![Term::NONE; points.len() * steps];
    for (index, (line, scalar)) in terms.chunks_mut(steps).zip(scalars).enumerate() {
        grid.for_each_part(scalar, |part, image| {
            let multiples = &(if image { &images } else { &multiples })[index * MULTIPLES..];
            grid.for_each_place(part, |_, set, position, width| {
                let digit = part.signed_digit(position, width);
                if digit != 0 {
                    let term = Term::new(&multiples[digit.unsigned_abs() as usize - 1]);
                    line[(sets - 1 - set) as usize * parts + usize::from(image)] =
                        term.negated_if((digit < 0) != part.negative);
                }
            });
        });
    }
    let doublings: Vec<_> = (0..steps).map(|step| if step % parts == 0 { WINDOW } else { 0 }).collect();
    kernel.horner(&terms.chunks(steps).collect::<Vec<_>>(), &doublings)
}
