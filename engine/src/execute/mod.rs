//! The executors, which carry out a call by its schedule. Each owns its scratch formula.

#[cfg(feature = "std")]
mod accumulate;
#[cfg(feature = "std")]
mod call;
#[cfg(feature = "std")]
mod profile;
#[cfg(feature = "std")]
mod reduce;
#[cfg(feature = "std")]
pub mod sliding;
#[cfg(feature = "std")]
mod sorted;
pub mod streaming;
#[cfg(feature = "std")]
mod tasks;
#[cfg(feature = "std")]
pub mod tiling;

#[cfg(feature = "std")]
pub use {
    accumulate::{is_few, segment_length},
    call::{Call, Job, Scalars},
    profile::{Meter, Phase, Profile},
};
