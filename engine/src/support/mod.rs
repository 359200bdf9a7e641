//! What every floor needs and none owns. Nothing here knows of fields or points.

pub mod bits;
pub mod error;
#[cfg(feature = "std")]
pub mod machine;
#[cfg(feature = "std")]
pub mod memory;
pub mod names;
#[cfg(feature = "std")]
pub mod piles;
#[cfg(feature = "std")]
pub mod threads;
