//! The groups as types.
//!
//! Their supertraits and the bounds on their types are private, so generic code outside this crate
//! sees nothing of the engine through them.
#![allow(private_bounds)]

use core::fmt::Debug;

use bytemuck::{Pod, Zeroable};

use crate::point::encoding::Codec;
use crate::point::{Compressed, Jacobian, Weierstrass};

/// A group of points: one of [`groups`](crate::groups), a [`Custom`](crate::extend::Custom) one, or any [`Curve`].
/// This trait is sealed.
///
/// It holds what needs no standard library; [`Curve`] adds the types of points and scalars.
pub trait Group: Declared + Copy + Debug + Send + Sync + 'static {
    /// The name in table files and on the command line, such as `"bls12-381-g1"`.
    const NAME: &'static str = Self::Weierstrass::SPEC.name;

    /// A scalar as a little-endian integer: `[u8; 32]`, or as many words as a longer order has.
    type ScalarBytes: Pod + AsRef<[u8]> + AsMut<[u8]> + Debug + Eq + Send + Sync;

    /// A compressed point: the ZCash encoding on BLS12-381, else arkworks'. It is a byte array, but on a custom
    /// curve, where `as_ref` gives the bytes.
    type Compressed: Pod + AsRef<[u8]> + Debug + Eq + Send + Sync;
}

/// Leads from a group's type to its declaration, and to the engine's code for it.
pub(crate) trait Declared {
    type Weierstrass: Weierstrass;

    #[cfg(feature = "std")]
    fn compiled() -> crate::table::erased::AnyCurve;
}

impl<G: Group> AsRef<[u8]> for Compressed<G> {
    fn as_ref(&self) -> &[u8] {
        &bytemuck::bytes_of(self)[..Codec::own(G::Weierstrass::SPEC).width()]
    }
}

pub(crate) fn compress<G: Group>(point: &Jacobian<G::Weierstrass>) -> G::Compressed {
    let (mut bytes, codec) = (G::Compressed::zeroed(), Codec::own(G::Weierstrass::SPEC));
    codec.encode(&point.to_affine(), &mut bytemuck::bytes_of_mut(&mut bytes)[..codec.width()]);
    bytes
}

#[cfg(feature = "std")]
pub(crate) use typed::Converts;
#[cfg(feature = "std")]
pub use typed::Curve;

#[cfg(feature = "std")]
mod typed {
    use super::*;
    use crate::point::Affine;
    use crate::scalar::{List, Order, Signed};
    use crate::table::erased::{AnyCurve, AnyPoints, Encoding};
    use fixbase_arith::Kernel;

    /// A group, with the types of the library that users hold its points in.
    ///
    /// For a library of your own, implement [`Adapter`](crate::extend::Adapter).
    #[diagnostic::on_unimplemented(
        note = "`ark06::Any` takes a curve over a prime field in Montgomery form, and none over an extension",
        note = "a type of your own becomes a curve by implementing `fixbase::extend::Adapter`"
    )]
    pub trait Curve:
        Group + Converts<<Self as Curve>::Affine, <Self as Curve>::Scalar, <Self as Curve>::Point>
    {
        /// A base.
        type Affine: Copy + PartialEq + Debug + Send + Sync + 'static;
        /// An element of the scalar field.
        type Scalar: Copy + PartialEq + Debug + Send + Sync + 'static;
        /// A sum, in projective form.
        type Point: Copy + PartialEq + Debug + Send + Sync + 'static;

        /// The compressed form of a point.
        #[must_use]
        fn compress(point: &Self::Point) -> Self::Compressed {
            let sum = AnyPoints::from_jacobians(
                Self::compiled(),
                bytemuck::cast_slice(&[Self::import_point(point)]),
            );
            let (bytes, mut compressed) = (sum.encode(Encoding::Compressed), Self::Compressed::zeroed());
            bytemuck::bytes_of_mut(&mut compressed)[..bytes.len()].copy_from_slice(&bytes);
            compressed
        }

        /// The plain sum of points, such as the partial sums of shards.
        #[must_use]
        fn sum(points: &[Self::Point]) -> Self::Point {
            Self::point_from_words(&Self::compiled().engine.sum(&Self::words_of_points(points)))
        }

        /// A base in projective form.
        #[must_use]
        fn to_point(base: &Self::Affine) -> Self::Point {
            Self::export_point(&Self::import_base(base).into())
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
            let (AnyCurve { spec, engine }, mut words) = (Self::compiled(), Self::words_of_points(points));
            let matrices: Vec<_> =
                matrices.iter().map(|scalar| Self::import_scalar(scalar, &spec.order)).collect();
            engine.multiply_blocks(kernel, &mut words, &matrices, size);
            for (point, product) in points.iter_mut().zip(bytemuck::cast_slice(&words)) {
                *point = Self::export_point(product);
            }
        }
    }

    /// The way between a library's bases `A`, scalars `S` and sums `P`, and ours.
    ///
    /// It is on the group's type and not on theirs, which a user's crate could give no trait of ours.
    pub(crate) trait Converts<A, S, P>: Declared {
        fn import_base(base: &A) -> Affine<Self::Weierstrass>;
        fn export_base(own: &Affine<Self::Weierstrass>) -> A;
        fn import_point(point: &P) -> Jacobian<Self::Weierstrass>;
        fn export_point(own: &Jacobian<Self::Weierstrass>) -> P;
        fn import_scalar(scalar: &S, order: &Order) -> Signed;
        fn list_of(scalars: &[S]) -> impl List;

        fn words_of_points(points: &[P]) -> Vec<u64> {
            bytemuck::cast_vec(points.iter().map(Self::import_point).collect())
        }

        fn point_from_words(words: &[u64]) -> P {
            Self::export_point(&bytemuck::cast_slice(words)[0])
        }

        fn bases_from_words(words: &[u64]) -> impl Iterator<Item = A> {
            bytemuck::cast_slice(words).iter().map(Self::export_base)
        }
    }
}
