//! Trusted setups: their points, where those come from, and the checks on them.

mod list;
pub mod mainnet;

mod check;
mod trusted;

#[cfg(feature = "files")]
mod file;

pub use trusted::Setup;
