//! Checks that a user's points are a KZG setup.
//!
//! Points that are valid one by one can still be in the wrong order or basis, or from two
//! ceremonies, and would give plausible, wrong commitments. So each section of G1 commits to a
//! random polynomial p and to X·p, and a pairing shows that the second is τ times the first.

use fixbase_tablegen::internal::bit_reverse;

use super::Sections;
use super::mainnet::MAINNET_G1_LAGRANGE;
use super::section::{SectionG1, SectionG2};
use crate::FIELD_ELEMENTS_PER_CELL;
use crate::error::{Error, Result};
use crate::field::Scalar;
use crate::group::{self, Affine, AffineG2, Point};
use crate::schedule::Schedule;

/// `digest` covers every section, so whoever made the points could not choose the polynomial.
pub(super) fn all(setup: &Sections, schedule: Schedule, digest: &[u8; 32]) -> Result<()> {
    let checker =
        Checker { setup, schedule, g2: g2_points(&setup.g2)?, challenge: Scalar::from_digest(digest) };
    match (setup.lagrange.len(), setup.monomial.len()) {
        (0, 0) => Err(setup.fault("it has no points in G1")),
        (0, _) => checker.monomial(&setup.monomial),
        (_, 0) => checker.lagrange(&setup.lagrange),
        _ => checker.lagrange(&setup.lagrange).and_then(|()| checker.monomial(&setup.monomial)),
    }
}

/// Compression drops y, so points from memory must be found on the curve before it.
pub(super) fn on_curve(g1: &[Affine], g2: &[AffineG2]) -> Result<()> {
    let in_g1 = g1.iter().position(|point| !group::is_on_curve(point)).map(|index| ("g1", index));
    let in_g2 = g2.iter().position(|point| !group::is_on_curve_g2(point)).map(|index| ("g2", index));
    match in_g1.or(in_g2) {
        Some((list, index)) => Err(Error::setup(format_args!("{list}[{index}]: {}", group::NOT_ON_CURVE))),
        None => Ok(()),
    }
}

/// The powers of τ in G2, as far as any verifier goes.
fn g2_points(section: &SectionG2) -> Result<Vec<AffineG2>> {
    let read = |index| {
        let point = section.decompress(index)?;
        let cause = if !group::is_in_subgroup_g2(&point) {
            group::OUTSIDE_SUBGROUP
        } else if index == 0 && point != group::generator_g2() {
            "the first point of G2 is not the generator"
        } else if point == AffineG2::default() {
            "a power of the secret cannot be the identity"
        } else {
            return Ok(point);
        };
        Err((section.blame)(index, cause))
    };
    (0..section.len().min(FIELD_ELEMENTS_PER_CELL + 1)).map(read).collect()
}

/// With no points in G2 an order cannot be checked, but this is the one that users get wrong.
fn is_mainnet_in_blob_order(section: &SectionG1) -> bool {
    let mut points = section.points.to_vec();
    bit_reverse(&mut points);
    points.as_flattened() == MAINNET_G1_LAGRANGE
}

struct Checker<'a> {
    setup: &'a Sections,
    schedule: Schedule,
    g2: Vec<AffineG2>,
    challenge: Scalar,
}

impl Checker<'_> {
    fn monomial(&self, section: &SectionG1) -> Result<()> {
        let points = self.subgroup_points(section)?;
        if points.first() != Some(&group::generator()) {
            return Err(self.setup.fault("its monomial points do not start with the generator"));
        }
        let p: Vec<_> = self.challenge.powers().take(points.len() - 1).collect();
        let commit = |points| self.schedule.msm(points, &p);
        let (plain, shifted) = (commit(&points[..p.len()])?, commit(&points[1..])?);
        self.require_multiple(
            &shifted,
            &plain,
            1,
            "its monomial points are not the powers of its secret in G2",
        )?;

        match points.get(FIELD_ELEMENTS_PER_CELL) {
            Some(power) => self.require_cell_power(&group::from_affine(power)),
            None => Ok(()),
        }
    }

    fn lagrange(&self, section: &SectionG1) -> Result<()> {
        let size = section.len();
        if !size.is_power_of_two() {
            return Err(self
                .setup
                .fault(format_args!("it has {size} Lagrange points, which is not a power of two")));
        }
        if is_mainnet_in_blob_order(section) {
            return Err(self
                .setup
                .fault("these are mainnet's Lagrange points in blob order, not in natural order"));
        }
        let points = self.subgroup_points(section)?;
        let commit = |values: &[Scalar]| self.schedule.msm(&points, values);
        if group::to_affine(&commit(&vec![Scalar::ONE; size])?) != group::generator() {
            return Err(self.setup.fault("its Lagrange points do not sum to the generator"));
        }

        let roots: Vec<_> = Scalar::root_of_unity(size).powers().take(size).collect();
        let mut p: Vec<_> = self.challenge.powers().take(size).collect();
        // X·p must fit the setup, so p's top coefficient, Σ pᵢ·ωⁱ / n, is made zero.
        p[0] = -p.iter().zip(&roots).skip(1).map(|(&value, &root)| value * root).sum::<Scalar>();
        let shifted: Vec<_> = p.iter().zip(&roots).map(|(&value, &root)| value * root).collect();
        let cause = "its Lagrange points are not those of its secret in G2, in natural order";
        self.require_multiple(&commit(&shifted)?, &commit(&p)?, 1, cause)?;

        if size <= FIELD_ELEMENTS_PER_CELL {
            return Ok(());
        }
        let power: Vec<_> = (0..size).map(|index| roots[index * FIELD_ELEMENTS_PER_CELL % size]).collect();
        self.require_cell_power(&commit(&power)?)
    }

    fn subgroup_points(&self, section: &SectionG1) -> Result<Vec<Affine>> {
        let points = section.decompress(self.schedule, section.len())?;
        match self.schedule.first_outside_subgroup(&points) {
            Some(index) => Err((section.blame)(index, group::OUTSIDE_SUBGROUP)),
            None => Ok(points),
        }
    }

    /// `power` is τ⁶⁴ in G1, and cell proofs are verified with the same in G2.
    fn require_cell_power(&self, power: &Point) -> Result<()> {
        let cause = "its 65th point in G2 is not the 64th power of its secret";
        self.require_multiple(power, &group::from_affine(&group::generator()), FIELD_ELEMENTS_PER_CELL, cause)
    }

    /// Requires that `multiple` = τ^`exponent` · `point`, if G2 goes far enough to tell.
    fn require_multiple(&self, multiple: &Point, point: &Point, exponent: usize, cause: &str) -> Result<()> {
        match self.g2.get(exponent) {
            Some(secret) if !group::is_secret_multiple(multiple, point, secret) => {
                Err(self.setup.fault(cause))
            }
            _ => Ok(()),
        }
    }
}
