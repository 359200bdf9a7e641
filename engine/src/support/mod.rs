//! What every floor needs and none owns. Nothing here knows of fields or points.

pub mod bits;
pub mod error;
pub mod float;
#[cfg(feature = "std")]
pub mod machine;
#[cfg(feature = "std")]
pub mod memory;
pub mod names;
#[cfg(feature = "std")]
pub mod piles;
#[cfg(test)]
pub mod testing;
#[cfg(feature = "std")]
pub mod threads;
