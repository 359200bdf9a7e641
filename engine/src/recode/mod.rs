//! Recoding: every method is a way to turn scalars into (bucket, entry, sign).
//!
//! A scalar has one *part*, or two under GLV, and a [`Grid`] cuts each into digits. The digit in row
//! j and set s starts s windows above the row's first bit S. A table stores 2^S·P for each row, so
//! the digits of one set share their buckets whatever their row (Brickell, Gordon, McCurley and
//! Wilson: BGMW). Each further set costs one more reduction and `window` doublings, and a single
//! row is Pippenger's method.

#[cfg(feature = "std")]
mod columns;
#[cfg(feature = "std")]
pub(crate) mod cosets;
#[cfg(feature = "std")]
mod digit;
mod grid;
#[cfg(feature = "std")]
pub mod lfg;
#[cfg(feature = "std")]
mod pairs;
#[cfg(feature = "std")]
mod recoder;
#[cfg(feature = "std")]
mod subsets;

pub use grid::{Grid, Recoding, signed_digit};
#[cfg(feature = "std")]
pub use {digit::Digit, recoder::Recoder};
