//! The types of other libraries, as ours.

pub mod blst;
#[cfg(feature = "std")]
mod halo2_macro;
pub mod libraries;

/// A library's field element or point, as our `Own`.
#[cfg(feature = "std")]
pub(crate) trait Foreign<Own> {
    fn import(&self) -> Own;
    fn export(own: &Own) -> Self;
}

/// Writes the methods of `Converts`, for bases and sums that are [`Foreign`] and scalars that are `Scalar`.
#[cfg(feature = "std")]
macro_rules! conversions {
    ($affine:ty, $scalar:ty, $point:ty) => {
        #[inline]
        fn import_base(base: &$affine) -> crate::point::Affine<Self::Weierstrass> {
            crate::curves::adapters::Foreign::import(base)
        }

        #[inline]
        fn export_base(own: &crate::point::Affine<Self::Weierstrass>) -> $affine {
            crate::curves::adapters::Foreign::export(own)
        }

        #[inline]
        fn import_point(point: &$point) -> crate::point::Jacobian<Self::Weierstrass> {
            crate::curves::adapters::Foreign::import(point)
        }

        #[inline]
        fn export_point(own: &crate::point::Jacobian<Self::Weierstrass>) -> $point {
            crate::curves::adapters::Foreign::export(own)
        }

        #[inline]
        fn import_scalar(scalar: &$scalar, order: &crate::scalar::Order) -> crate::scalar::Signed {
            crate::scalar::Scalar::signed(scalar, order)
        }

        #[inline]
        fn list_of(scalars: &[$scalar]) -> impl crate::scalar::List {
            scalars
        }
    };
}
#[cfg(feature = "std")]
use conversions;

/// Defines the type of a group: its declaration, the bytes of a scalar and of a compressed point,
/// and any library's types for its bases, scalars and sums.
macro_rules! group {
    (
        $(#[$doc:meta])*
        $name:ident: $curve:ty, $scalar_bytes:literal, $point_bytes:literal $(, $affine:ty, $scalar:ty, $point:ty)?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {}

        impl crate::table::typed::Declared for $name {
            type Weierstrass = $curve;

            #[cfg(feature = "std")]
            fn compiled() -> crate::table::erased::AnyCurve {
                <$curve as crate::curves::Available>::curve()
            }
        }

        impl crate::table::typed::Group for $name {
            type ScalarBytes = [u8; $scalar_bytes];
            type Compressed = [u8; $point_bytes];
        }

        $(
            #[cfg(feature = "std")]
            impl crate::table::typed::Converts<$affine, $scalar, $point> for $name {
                crate::curves::adapters::conversions!($affine, $scalar, $point);
            }

            #[cfg(feature = "std")]
            impl crate::table::typed::Curve for $name {
                type Affine = $affine;
                type Scalar = $scalar;
                type Point = $point;
            }
        )?
    };
}
pub(super) use group;
