//! Planning: which layout to build, and by which schedule to run a call. Neither builds anything.

mod cost;
#[cfg(feature = "std")]
mod estimate;
#[cfg(feature = "std")]
mod schedule;
#[cfg(feature = "std")]
mod search;
mod workload;

pub use cost::{Count, DOUBLING, FULL_ADDITION, MIXED_ADDITION, SCALAR, Work};
pub use workload::{Workload, occupied};
#[cfg(feature = "std")]
pub use {
    schedule::{Executor, Pin, Schedule, Settings},
    search::{Candidate, Forced, Plan},
};
