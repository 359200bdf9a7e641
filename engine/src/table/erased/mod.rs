//! Curves, points, scalars and entries with no library's types. All work on a table is done on these.

#[cfg(feature = "std")]
mod engine;

#[cfg(feature = "std")]
mod any_curve;
#[cfg(feature = "std")]
mod any_points;
mod any_scalars;

#[cfg(feature = "std")]
mod any_codec;
#[cfg(feature = "std")]
mod stored;

pub use any_scalars::{AnyScalars, SmallScalar};
#[cfg(feature = "std")]
pub use {
    any_codec::AnyCodec,
    any_curve::AnyCurve,
    any_points::{AnyPoints, Encoding},
};
#[cfg(feature = "std")]
pub(crate) use {
    any_points::is_zero,
    stored::{Msms, Stored},
};
