//! A library's points as erased ones, and back.

use super::curve::{Curve, Foreign};
use crate::support::error::Error;
use crate::table::erased::{AnyCurve, AnyPoints};

impl AnyCurve {
    /// The group of a type.
    pub fn of<C: Curve>() -> Self {
        C::compiled()
    }
}

impl AnyPoints {
    /// Copies a library's affine points, with no check.
    pub fn from_bases<C: Curve>(bases: &[C::Affine]) -> Self {
        Self::from_words(C::compiled(), Foreign::import_all(bases))
    }

    /// Copies a library's projective points, with no check.
    pub fn from_points<C: Curve>(points: &[C::Point]) -> Self {
        Self::from_jacobians(C::compiled(), &Foreign::import_all(points))
    }

    /// The points in a library's affine type. It is an error if that is of another group.
    pub fn to_bases<C: Curve>(&self) -> Result<Vec<C::Affine>, Error> {
        self.expect(C::compiled()).map(|words| C::Affine::export_all(words).collect())
    }

    /// The points in a library's projective type. It is an error if that is of another group.
    pub fn to_points<C: Curve>(&self) -> Result<Vec<C::Point>, Error> {
        self.expect(C::compiled())
            .map(|words| C::Point::export_all(&self.curve().engine.lift(words)).collect())
    }
}
