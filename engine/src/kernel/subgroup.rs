//! Checks that points lie in the group, by the test that their curve [declares](Subgroup).

use fixbase_arith::{Kernel, words};

use super::shared_check::{FEWEST_SHARED, tests};
use super::{Term, horner};
use crate::point::{Affine, Projective, Subgroup, Weierstrass};
use crate::scalar::Integer;
use crate::support::error::{BadPoint, Flaw};

/// The points that share a check, at most. Its fixed cost is then a sixth of its time.
pub const CHECK_POINTS: usize = 4096;
/// The points that are checked one by one at a time, which bounds the scratch.
const BLOCK_POINTS: usize = 256;

/// Checks that each point is on the curve and in its prime-order subgroup.
pub fn check<C: Weierstrass>(kernel: Kernel, points: &[Affine<C>]) -> Result<(), BadPoint> {
    let on_curve = &points[..points.iter().take_while(|point| point.is_on_curve()).count()];
    if const { !matches!(C::SPEC.subgroup, Subgroup::Whole) } {
        let is_shared = |points: &[Affine<C>]| points.len() >= FEWEST_SHARED && !C::SPEC.even_cofactor;
        for (first, points) in (0..).step_by(CHECK_POINTS).zip(on_curve.chunks(CHECK_POINTS)) {
            if is_shared(points) && first_stray(kernel, &tests(kernel, points)).is_none() {
                continue;
            }
            for (first, points) in (first..).step_by(BLOCK_POINTS).zip(points.chunks(BLOCK_POINTS)) {
                first_stray(kernel, points)
                    .map_or(Ok(()), |index| Err((first + index, Flaw::OffSubgroup)))?;
            }
        }
    }
    if on_curve.len() < points.len() { Err((on_curve.len(), Flaw::OffCurve)) } else { Ok(()) }
}

/// The first of some points of the curve that is outside the group.
fn first_stray<C: Weierstrass>(kernel: Kernel, points: &[Affine<C>]) -> Option<usize> {
    let (doublings, digits) = steps(match (C::SPEC.subgroup, &C::SPEC.glv) {
        (Subgroup::ByLattice, Some(lattice)) => [lattice.a, lattice.b].map(words::from_u128),
        _ => [C::SPEC.order.value, Integer::default()],
    });
    let images: Vec<_> = points.iter().map(Affine::image).collect();
    let mut terms = Vec::with_capacity(points.len() * digits.len());
    for both in points.iter().zip(&images) {
        let term =
            |digit: &Digit| Term::new(if digit.image { both.1 } else { both.0 }).negated_if(digit.negative);
        terms.extend(digits.iter().map(term));
    }
    let products = horner(kernel, &terms.chunks(digits.len()).collect::<Vec<_>>(), &doublings);
    // A point of order 2 has y = 0, and would pass for the identity.
    let has_order_two = |point: &Affine<C>| point.is_identity() && *point != Affine::IDENTITY;
    points.iter().zip(products).position(|(point, product)| has_order_two(point) || !product.is_identity())
}

struct Digit {
    image: bool,
    negative: bool,
}

/// The steps of Horner's rule for a·P − b·φ(P), from the non-adjacent forms of a and b: the doublings
/// before each digit ±1 and after the last, and the digits.
fn steps(mut factors: [Integer; 2]) -> (Vec<u32>, Vec<Digit>) {
    let (mut doublings, mut digits, mut shift) = (Vec::new(), Vec::new(), 0);
    while factors != [Integer::default(); 2] {
        for (factor, image) in factors.iter_mut().zip([false, true]) {
            let rounds_up = factor[0] % 4 == 3;
            if factor[0] % 2 == 1 {
                doublings.push(core::mem::take(&mut shift));
                digits.push(Digit { image, negative: rounds_up != image });
            }
            *factor = words::add(&words::halve(factor), &words::from_u128(rounds_up.into()));
        }
        shift += 1;
    }
    doublings.push(0);
    doublings.reverse();
    digits.reverse();
    (doublings, digits)
}
