//! Checks that a user's points are a KZG setup.
//!
//! The order and the secret of each list are checked as they are for any table. This adds what the
//! calls of this crate rely on: the subgroups, and that every list is checked.

use std::ops::Range;

use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyPoints, Budget, Curve, Kernel};
use fixbase_bases::SetupCheck;

use super::list::{ListG2, Lists};
use crate::error::{Error, Result};
use crate::math::group::{self, AffineG2};
use crate::math::runner::Runner;

/// `digest` covers every list, so whoever made the points could not choose the polynomial.
pub(super) fn all(setup: &Lists, runner: Runner, digest: &[u8; 32]) -> Result<()> {
    let g2 = g2_points(&setup.g2, runner)?;
    let lagrange = setup.lagrange.checked(runner)?;
    let monomial = setup.monomial.checked(runner)?;
    if lagrange.is_empty() && monomial.is_empty() {
        return Err(setup.fault("it has no points in G1"));
    }
    let [lagrange, monomial] = [lagrange, monomial].map(|list| AnyPoints::from_bases::<G1>(&list));
    let g2 = AnyPoints::from_bases::<G2>(&g2);
    let in_g1 = SetupCheck {
        name: &setup.name,
        builder: runner.builder(0).to_any(),
        generator: lagrange.curve().generator(),
        other_group: g2.select(0..2).ok(),
        seed: *digest,
    };
    check_lists(in_g1, &lagrange, &monomial, &g2, runner).map_err(Error::in_setup)
}

fn check_lists(
    in_g1: SetupCheck,
    lagrange: &AnyPoints,
    monomial: &AnyPoints,
    g2: &AnyPoints,
    runner: Runner,
) -> fixbase_bases::Result<()> {
    if !lagrange.is_empty() {
        in_g1.lagrange(lagrange.len(), &runs_of(lagrange), monomial.select(1..2).ok())?;
    }
    if !monomial.is_empty() {
        in_g1.monomial(monomial.len(), &runs_of(monomial))?;
    }
    // The first two points of G2 have vouched for G1, which now vouches for the rest.
    let other_group = match monomial.select(0..2) {
        _ if g2.len() <= 2 => return Ok(()),
        Err(_) if lagrange.len() > 1 => Some(in_g1.first_powers(lagrange.len(), &runs_of(lagrange))?),
        first => first.ok(),
    };
    let builder =
        g2.curve().builder(Budget::table_bytes(0)).kernel(runner.kernel).trust_bases().single_threaded();
    SetupCheck { builder, generator: g2.curve().generator(), other_group, ..in_g1 }
        .monomial(g2.len(), &runs_of(g2))
}

/// Compression drops y, so points from memory must be checked before it.
pub(super) fn in_memory<C: Curve>(name: &'static str, points: &[C::Affine]) -> Result<Vec<C::Compressed>> {
    let blame = |(index, cause)| Error::setup(format_args!("{name}[{index}]: {cause}"));
    group::check::<C>(Kernel::detect(), points).map_err(blame)?;
    Ok(group::compress::<C>(points))
}

/// The powers of τ in G2.
fn g2_points(list: &ListG2, runner: Runner) -> Result<Vec<AffineG2>> {
    let points = list.decompress(runner, 0..list.len())?;
    group::check::<G2>(runner.kernel, &points).map_err(|(index, cause)| (list.blame)(index, cause))?;
    if points.first().is_some_and(|first| *first != group::generator::<G2>()) {
        return Err((list.blame)(0, "the first point of G2 is not the generator"));
    }
    match points.iter().position(|point| *point == AffineG2::default()) {
        Some(index) => Err((list.blame)(index, "a power of the secret cannot be the identity")),
        None => Ok(points),
    }
}

fn runs_of(points: &AnyPoints) -> impl Fn(Range<usize>) -> fixbase_bases::Result<AnyPoints> {
    |run| Ok(points.select(run)?)
}
