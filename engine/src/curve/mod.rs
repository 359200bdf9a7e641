//! The groups. Each is one file of constants and conversions; `docs/curves.md` says how to add one.

#[cfg(feature = "ark06")]
pub mod ark;
pub mod bls12_377;
pub mod bls12_381;
pub mod bn254;
pub mod mnt4_298;
mod spec;

use core::fmt::Debug;

pub use spec::{Integer, Spec};

use crate::field::Field;
use crate::point::EdwardsForm;

/// Every group whose tables have a file format, whichever features are on.
pub const SPECS: [&Spec; 5] =
    [bls12_381::Fq::SPEC, bls12_381::Fq2::SPEC, bls12_377::Fq::SPEC, bn254::Fq::SPEC, mnt4_298::Fq::SPEC];

/// A coordinate of a point on y² = x³ + ax + b. Each field serves one curve, and so stands for it.
pub trait Coordinate: Field {
    const SPEC: &'static Spec;
    /// `None` stands for zero, and spares its products.
    const A: Option<Self> = None;
    const B: Self;
    /// The cube root of unity of the GLV endomorphism (x, y) → (βx, y), if the curve has one.
    const BETA: Self = Self::ONE;
    const EDWARDS: Option<EdwardsForm<Self>> = None;
}

/// A group of points. This trait is sealed.
///
/// It holds what needs no standard library; [`Curve`] adds the types of points and scalars.
pub trait Group: sealed::Group + Copy + Debug + Send + Sync + 'static {
    /// The name in table files and on the command line, such as `"bls12-381-g1"`.
    const NAME: &'static str = Self::Coordinate::SPEC.name;

    /// A scalar as a little-endian integer: `[u8; 32]`, or `[u8; 40]` on MNT4-298. It may be above
    /// the group's order.
    type ScalarBytes: bytemuck::Pod + AsRef<[u8]> + AsMut<[u8]> + Debug + Eq + Send + Sync;

    /// A compressed point, as a byte array: the ZCash encoding on BLS12-381, else arkworks'.
    type Compressed: bytemuck::Pod + AsRef<[u8]> + Debug + Eq + Send + Sync;
}

/// A group, with the types of the library that users hold its points in. This trait is sealed.
#[cfg(feature = "std")]
pub trait Curve: Group + sealed::Curve {
    /// A base.
    type Affine: sealed::Base<Self::Coordinate> + Copy + PartialEq + Debug + Send + Sync + 'static;
    /// An element of the scalar field.
    type Scalar: sealed::Scalar + Copy + PartialEq + Debug + Send + Sync + 'static;
    /// A sum, in projective form.
    type Point: sealed::Point<Self::Coordinate> + Copy + PartialEq + Debug + Send + Sync + 'static;

    /// The compressed form of a point.
    fn compress(point: &Self::Point) -> Self::Compressed {
        Self::encode(&sealed::Point::import(point).to_affine())
    }

    /// The plain sum of points, such as the partial sums of shards.
    fn sum(points: &[Self::Point]) -> Self::Point {
        use crate::point::{Jacobian, Projective};
        let imported = points.iter().map(sealed::Point::import);
        sealed::Point::export(&imported.fold(Jacobian::IDENTITY, |sum, point| sum.plus(&point)))
    }
}

/// What the engine needs of the public traits and their types.
pub mod sealed {
    use super::Coordinate;
    use crate::point::Affine;

    pub trait Group {
        type Coordinate: Coordinate;

        fn encode(point: &Affine<Self::Coordinate>) -> <Self as super::Group>::Compressed
        where
            Self: super::Group;
    }

    #[cfg(feature = "std")]
    pub use with_std::*;

    #[cfg(feature = "std")]
    mod with_std {
        use crate::curve::Integer;
        use crate::engine::Engine;
        use crate::point::{Affine, Jacobian};

        pub trait Curve {
            /// Always `&Compiled`, from a function that is never inlined: see [`Engine`].
            fn engine() -> &'static dyn Engine<Self>
            where
                Self: crate::Curve;
        }

        pub trait Base<F> {
            fn import(&self) -> Affine<F>;
            fn export(point: &Affine<F>) -> Self;
        }

        pub trait Point<F> {
            fn import(&self) -> Jacobian<F>;
            fn export(point: &Jacobian<F>) -> Self;
        }

        pub trait Scalar {
            fn integer(&self) -> Integer;
        }
    }
}

/// Implements [`Curve`] with the given types, and compiles the engine for it.
#[cfg(feature = "std")]
macro_rules! curve {
    ($curve:ty, $affine:ty, $scalar:ty, $point:ty) => {
        impl crate::Curve for $curve {
            type Affine = $affine;
            type Scalar = $scalar;
            type Point = $point;
        }

        impl crate::curve::sealed::Curve for $curve {
            #[inline(never)]
            fn engine() -> &'static dyn crate::engine::Engine<Self> {
                &crate::engine::Compiled
            }
        }
    };
}
#[cfg(feature = "std")]
pub(crate) use curve;
