//! The types of other libraries, as ours.

pub mod blst;
pub mod libraries;

/// A library's field element, as our `F`.
#[allow(dead_code, reason = "only the libraries behind features need it")]
pub(crate) trait Element<F> {
    fn import(&self) -> F;
    fn export(own: &F) -> Self;
}

/// Defines the type of a group: its declaration, the bytes of a scalar and of a compressed point,
/// and a library's types for its bases, scalars and sums.
macro_rules! group {
    (
        $(#[$doc:meta])*
        $name:ident: $curve:ty, $scalar_bytes:literal, $point_bytes:literal, $affine:ty, $scalar:ty, $point:ty
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {}

        impl crate::table::typed::Declared for $name {
            type Weierstrass = $curve;
        }

        impl crate::table::typed::Group for $name {
            type ScalarBytes = [u8; $scalar_bytes];
            type Compressed = [u8; $point_bytes];
        }

        #[cfg(feature = "std")]
        impl crate::table::typed::Compiled for $name {
            fn compiled() -> crate::table::erased::AnyCurve {
                <$curve as crate::curves::Available>::curve()
            }
        }

        #[cfg(feature = "std")]
        impl crate::table::typed::Curve for $name {
            type Affine = $affine;
            type Scalar = $scalar;
            type Point = $point;
        }
    };
}
use group;
