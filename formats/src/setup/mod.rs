//! From a file to the bases that were asked for.

mod key;
mod recognise;

mod file;
mod pick;

pub use file::SetupFile;
pub use pick::read_bases;
