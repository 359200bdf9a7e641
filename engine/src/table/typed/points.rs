//! A library's points as erased ones, and back.

use super::curve::{Curve, Group};
use crate::support::error::Error;
use crate::table::erased::{AnyCurve, AnyPoints};

impl AnyCurve {
    /// The group of a type.
    pub fn of<G: Group>() -> Self {
        G::compiled()
    }
}

impl AnyPoints {
    /// Copies a library's affine points, with no check.
    pub fn from_bases<C: Curve>(bases: &[C::Affine]) -> Self {
        Self::from_words(C::compiled(), bytemuck::cast_vec(bases.iter().map(C::import_base).collect()))
    }

    /// Copies a library's projective points, with no check.
    pub fn from_points<C: Curve>(points: &[C::Point]) -> Self {
        Self::from_jacobians(C::compiled(), &C::words_of_points(points))
    }

    /// The points in a library's affine type. It is an error if that is of another group.
    pub fn to_bases<C: Curve>(&self) -> Result<Vec<C::Affine>, Error> {
        self.expect(C::compiled()).map(|words| C::bases_from_words(words).collect())
    }

    /// The points in a library's projective type. It is an error if that is of another group.
    pub fn to_points<C: Curve>(&self) -> Result<Vec<C::Point>, Error> {
        self.expect(C::compiled()).map(|words| {
            bytemuck::cast_slice(&self.curve().engine.lift(words)).iter().map(C::export_point).collect()
        })
    }
}
