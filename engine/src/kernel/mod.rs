//! Point arithmetic on many points at once, written once over the lanes of a vector.
//!
//! Callers hand over hundreds of additions at a time, so choosing a kernel at run time costs nothing.

mod adder;
mod halve;
mod jacobian;
mod round;
mod select;
mod shared_check;
mod subgroup;
mod sum;
mod term;

pub use adder::Adder;
pub use jacobian::{horner, normalize};
pub use subgroup::{CHECK_POINTS, check};
pub use term::{Line, Term};
