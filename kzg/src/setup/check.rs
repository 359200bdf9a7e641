//! Checks that a user's points are a KZG setup.
//!
//! The order and the secret of each list are checked as they are for any table. This adds what the
//! calls of this crate rely on: the subgroups, and the points of G2 that verifiers take.

use std::ops::Range;

use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyPoints, Curve, Kernel};
use fixbase_bases::SetupCheck;

use super::list::{ListG2, Lists};
use crate::error::{Error, Result};
use crate::math::field::Scalar;
use crate::math::group::{self, Affine, AffineG2, Point};
use crate::math::runner::Runner;
use crate::pairing::Lines;
use crate::types::FIELD_ELEMENTS_PER_CELL;

/// `digest` covers every list, so whoever made the points could not choose the polynomial.
pub(super) fn all(setup: &Lists, runner: Runner, digest: &[u8; 32]) -> Result<()> {
    let g2 = g2_points(&setup.g2, runner)?;
    let lagrange = setup.lagrange.checked(runner)?;
    let monomial = setup.monomial.checked(runner)?;
    if lagrange.is_empty() && monomial.is_empty() {
        return Err(setup.fault("it has no points in G1"));
    }
    let check = SetupCheck {
        name: &setup.name,
        builder: runner.builder(0).to_any(),
        g2: g2.first_chunk().copied(),
        seed: *digest,
    };
    if !lagrange.is_empty() {
        check
            .lagrange(
                lagrange.len(),
                &runs_of(&lagrange),
                monomial.get(1..2).map(AnyPoints::from_bases::<G1>),
            )
            .map_err(Error::setup)?;
    }
    if !monomial.is_empty() {
        check.monomial(monomial.len(), &runs_of(&monomial)).map_err(Error::setup)?;
    }
    // Cell proofs are verified with τ⁶⁴ in G2.
    let Some(secret) = g2.get(FIELD_ELEMENTS_PER_CELL) else { return Ok(()) };
    let generator = group::from_affine(&group::generator::<G1>());
    match cell_power(&lagrange, &monomial, runner)? {
        Some(power) if !Lines::new(secret).is_multiple(&power, &generator) => {
            Err(setup.fault("its 65th point in G2 is not the 64th power of its secret"))
        }
        _ => Ok(()),
    }
}

/// Compression drops y, so points from memory must be checked before it.
pub(super) fn in_memory<C: Curve>(name: &'static str, points: &[C::Affine]) -> Result<Vec<C::Compressed>> {
    let blame = |(index, cause)| Error::setup(format_args!("{name}[{index}]: {cause}"));
    group::check::<C>(Kernel::detect(), points).map_err(blame)?;
    Ok(group::compress::<C>(points))
}

/// The powers of τ in G2, as far as any verifier goes.
fn g2_points(list: &ListG2, runner: Runner) -> Result<Vec<AffineG2>> {
    let points = list.decompress(runner, 0..list.len().min(FIELD_ELEMENTS_PER_CELL + 1))?;
    group::check::<G2>(runner.kernel, &points).map_err(|(index, cause)| (list.blame)(index, cause))?;
    if points.first().is_some_and(|first| *first != group::generator::<G2>()) {
        return Err((list.blame)(0, "the first point of G2 is not the generator"));
    }
    match points.iter().position(|point| *point == AffineG2::default()) {
        Some(index) => Err((list.blame)(index, "a power of the secret cannot be the identity")),
        None => Ok(points),
    }
}

fn runs_of(points: &[Affine]) -> impl Fn(Range<usize>) -> fixbase_tablegen::Result<AnyPoints> {
    |run| Ok(AnyPoints::from_bases::<G1>(&points[run]))
}

/// τ⁶⁴ in G1, if either list goes that far.
fn cell_power(lagrange: &[Affine], monomial: &[Affine], runner: Runner) -> Result<Option<Point>> {
    let size = lagrange.len();
    if monomial.len() > FIELD_ELEMENTS_PER_CELL || size <= FIELD_ELEMENTS_PER_CELL {
        return Ok(monomial.get(FIELD_ELEMENTS_PER_CELL).map(group::from_affine));
    }
    let values: Vec<_> = Scalar::root_of_unity(size / FIELD_ELEMENTS_PER_CELL).powers().take(size).collect();
    runner.msm(lagrange, &values).map(Some)
}
