//! From a file to the bases that were asked for.

mod key;
mod proof;
mod recognise;

mod pick;

mod file;

pub use file::{SetupFile, trusted_bases};
pub use pick::read_bases;
