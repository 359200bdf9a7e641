//! Work on lanes of Jacobian points: chains of doublings, and sums too small to pay for inversions.

use fixbase_arith::{Field, Kernel, Lanes, MOST_LANES, Task, mask_of};

use super::Line;
use super::round::invert_lanes;
use super::term::{Gathered, longest_first, term_at};
use crate::point::{Affine, Jacobian, Projective, Weierstrass};

/// Horner's rule on each line: step j doubles the sum `doublings[j]` times, then adds term j.
///
/// Both lines and `doublings` go on with zeros where the other is longer.
pub fn horner<C: Weierstrass>(kernel: Kernel, lines: &[Line<'_, C>], doublings: &[u32]) -> Vec<Jacobian<C>> {
    for_count(kernel, lines.len()).run(Horner { lines, doublings })
}

/// Converts points to affine form with one inversion.
pub fn normalize<C: Weierstrass>(kernel: Kernel, points: &[Jacobian<C>]) -> Vec<Affine<C>> {
    for_count(kernel, points.len()).run(Normalize(points))
}

/// One busy lane is slower than no vector at all.
fn for_count(kernel: Kernel, points: usize) -> Kernel {
    if points > 1 { kernel } else { Kernel::Scalar }
}

struct Horner<'a, C: Weierstrass> {
    lines: &'a [Line<'a, C>],
    doublings: &'a [u32],
}

impl<C: Weierstrass> Task<C::Base> for Horner<'_, C> {
    type Output = Vec<Jacobian<C>>;

    #[inline(always)]
    fn run<L: Lanes<Element = C::Base>>(self) -> Vec<Jacobian<C>> {
        let mut sums = vec![Jacobian::IDENTITY; self.lines.len()];
        for places in longest_first(self.lines, 1).chunks(L::COUNT) {
            let lines: [Line<'_, C>; MOST_LANES] = core::array::from_fn(|lane| {
                places.get(lane).map_or(&[][..], |&line| self.lines[line as usize])
            });
            let mut sum: Option<Jacobian<C, L>> = None;
            for step in 0..lines[0].len().max(self.doublings.len()) {
                if let Some(sum) = &mut sum {
                    for _ in 0..self.doublings.get(step).copied().unwrap_or(0) {
                        *sum = sum.doubled();
                    }
                }
                let term = Gathered::<C, L>::new(&lines.map(|line| term_at(line, step)));
                if term.absent != L::ALL {
                    let (term, absent) = (term.value(), term.absent);
                    sum = Some(match &sum {
                        Some(sum) => sum.plus_affine(&term, absent),
                        None => Jacobian::from_affine(&term, absent),
                    });
                }
            }
            if let Some(sum) = sum {
                sum.scatter(|lane, sum| {
                    if let Some(&place) = places.get(lane) {
                        sums[place as usize] = sum;
                    }
                });
            }
        }
        sums
    }
}

struct Normalize<'a, C: Weierstrass>(&'a [Jacobian<C>]);

impl<C: Weierstrass> Task<C::Base> for Normalize<'_, C> {
    type Output = Vec<Affine<C>>;

    #[inline(always)]
    fn run<L: Lanes<Element = C::Base>>(self) -> Vec<Affine<C>> {
        let mut product = L::splat(&C::Base::ONE);
        let mut packs = Vec::with_capacity(self.0.len().div_ceil(L::COUNT));
        for points in self.0.chunks(L::COUNT) {
            let identities = mask_of(points.len(), |lane| points[lane].is_identity());
            let z = L::gather(|lane| &points[lane % points.len()].z);
            let z = if identities == 0 { z } else { z.blend(z.zeros(), &L::splat(&C::Base::ONE)) };
            packs.push((z, product));
            product = product.mul(&z);
        }
        let mut inverse = invert_lanes(&product);
        let mut affine = vec![Affine::IDENTITY; self.0.len()];
        for ((points, out), (z, earlier)) in
            self.0.chunks(L::COUNT).zip(affine.chunks_mut(L::COUNT)).zip(&packs).rev()
        {
            let scale = inverse.mul(earlier);
            inverse = inverse.mul(z);
            let square = scale.square();
            let x = L::gather(|lane| &points[lane % points.len()].x).mul(&square);
            let y = L::gather(|lane| &points[lane % points.len()].y).mul(&square.mul(&scale));
            Affine::<C, L>::new(x, y).scatter(&mut |lane, point| {
                if points.get(lane).is_some_and(|point| !point.is_identity()) {
                    out[lane] = point;
                }
            });
        }
        affine
    }
}
