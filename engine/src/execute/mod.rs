//! The executors, and the schedule that picks one for a call. Each executor's code, its expected time
//! and its scratch formula stand together.

#[cfg(feature = "std")]
mod call;
#[cfg(feature = "std")]
pub mod levelled;
#[cfg(feature = "std")]
pub mod multiples;
#[cfg(feature = "std")]
mod profile;
#[cfg(feature = "std")]
mod schedule;
#[cfg(feature = "std")]
mod sliding;
#[cfg(feature = "std")]
mod sorted;
#[cfg(feature = "std")]
mod straus;
pub mod streaming;

#[cfg(feature = "std")]
pub(crate) use call::{Call, Entries};
#[cfg(feature = "std")]
pub use {
    profile::{Meter, Phase, Profile},
    schedule::{Executor, Pin, Schedule, Schedules, Settings},
};
