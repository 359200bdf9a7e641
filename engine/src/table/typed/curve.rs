//! The groups as types.
//!
//! Their supertraits and the bounds on their types are private, so generic code outside this crate
//! sees nothing of the engine through them.
#![allow(private_bounds)]

use core::fmt::Debug;

use bytemuck::{Pod, Zeroable};

use crate::point::encoding::Codec;
use crate::point::{Jacobian, Weierstrass};

/// A group of points. This trait is sealed.
///
/// It holds what needs no standard library; [`Curve`] adds the types of points and scalars.
pub trait Group: Declared + Copy + Debug + Send + Sync + 'static {
    /// The name in table files and on the command line, such as `"bls12-381-g1"`.
    const NAME: &'static str = Self::Weierstrass::SPEC.name;

    /// A scalar as a little-endian integer: `[u8; 32]`, or `[u8; 40]` on MNT4-298.
    type ScalarBytes: Pod + AsRef<[u8]> + AsMut<[u8]> + Debug + Eq + Send + Sync;

    /// A compressed point, as a byte array: the ZCash encoding on BLS12-381, else arkworks'.
    type Compressed: Pod + AsRef<[u8]> + Debug + Eq + Send + Sync;
}

/// Leads from a group's type to its declaration.
pub(crate) trait Declared {
    type Weierstrass: Weierstrass;
}

pub(crate) fn compress<G: Group>(point: &Jacobian<G::Weierstrass>) -> G::Compressed {
    let mut bytes = G::Compressed::zeroed();
    Codec::own(G::Weierstrass::SPEC).encode(&point.to_affine(), bytemuck::bytes_of_mut(&mut bytes));
    bytes
}

#[cfg(feature = "std")]
pub use typed::Curve;
#[cfg(feature = "std")]
pub(crate) use typed::{Compiled, Foreign};

#[cfg(feature = "std")]
mod typed {
    use super::*;
    use crate::point::Affine;
    use crate::scalar::Scalar;
    use crate::table::erased::{AnyCurve, AnyPoints, Encoding};
    use fixbase_arith::Kernel;

    /// A group, with the types of the library that users hold its points in. This trait is sealed.
    pub trait Curve: Group + Compiled {
        /// A base.
        type Affine: Foreign<Own = Affine<Self::Weierstrass>>
            + Copy
            + PartialEq
            + Debug
            + Send
            + Sync
            + 'static;
        /// An element of the scalar field.
        type Scalar: Scalar + Copy + PartialEq + Debug + Send + Sync + 'static;
        /// A sum, in projective form.
        type Point: Foreign<Own = Jacobian<Self::Weierstrass>>
            + Copy
            + PartialEq
            + Debug
            + Send
            + Sync
            + 'static;

        /// The compressed form of a point.
        #[must_use]
        fn compress(point: &Self::Point) -> Self::Compressed {
            let sum = AnyPoints::from_jacobians(Self::compiled(), bytemuck::cast_slice(&[point.import()]));
            bytemuck::pod_read_unaligned(&sum.encode(Encoding::Compressed))
        }

        /// The plain sum of points, such as the partial sums of shards.
        #[must_use]
        fn sum(points: &[Self::Point]) -> Self::Point {
            Foreign::export_words(&Self::compiled().engine.sum(&Foreign::import_all(points)))
        }

        /// A base in projective form.
        #[must_use]
        fn to_point(base: &Self::Affine) -> Self::Point {
            Foreign::export(&base.import().into())
        }

        /// Multiplies each run of `size` points of the subgroup by a square matrix of its own, on the calling
        /// thread. `matrices` holds them row by row, so a size of 1 sets `points[i] *= matrices[i]`.
        ///
        /// # Panics
        ///
        /// Unless the points are whole runs, and each run has a matrix.
        fn multiply_blocks(
            kernel: Kernel,
            points: &mut [Self::Point],
            matrices: &[Self::Scalar],
            size: usize,
        ) {
            assert!(
                points.len().is_multiple_of(size) && matrices.len() == points.len() * size,
                "each run has a matrix"
            );
            let (AnyCurve { spec, engine }, mut words) = (Self::compiled(), Foreign::import_all(points));
            let matrices: Vec<_> = matrices.iter().map(|scalar| scalar.signed(&spec.order)).collect();
            engine.multiply_blocks(kernel, &mut words, &matrices, size);
            points
                .iter_mut()
                .zip(Self::Point::export_all(&words))
                .for_each(|(point, product)| *point = product);
        }
    }

    /// Leads from a group's type to its code, which this crate has compiled.
    pub(crate) trait Compiled {
        fn compiled() -> AnyCurve;
    }

    /// A point of another library.
    pub(crate) trait Foreign: Sized {
        type Own: Pod;

        fn import(&self) -> Self::Own;
        fn export(own: &Self::Own) -> Self;

        fn import_all(points: &[Self]) -> Vec<u64> {
            bytemuck::cast_vec(points.iter().map(Self::import).collect())
        }

        fn export_words(words: &[u64]) -> Self {
            Self::export(&bytemuck::cast_slice(words)[0])
        }

        fn export_all(words: &[u64]) -> impl Iterator<Item = Self> {
            bytemuck::cast_slice(words).iter().map(Self::export)
        }
    }
}
