//! A proving key from a file, and proofs from it.

mod points;
mod sections;

pub(crate) mod prepared;
pub(crate) mod zkey;

mod loaded;

pub use loaded::Key;
pub(crate) use points::{codec, damaged};
pub(crate) use sections::Opened;
