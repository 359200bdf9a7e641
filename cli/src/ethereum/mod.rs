//! Ethereum's blobs and sidecars: how files hold them, and what makes them right.
//!
//! There is one rule. Each commitment, hash, cell, proof, index and version in a file is tied to its
//! blob or column and compared, or it is an error.
//!
//! `fuzz/` compiles this folder too, so it imports nothing from the rest of the crate.

mod json;
mod sidecar;

mod shapes;
mod ssz;
mod verdict;

mod blobs;
mod file;

pub use blobs::Blobs;
pub use file::read;
pub use sidecar::Purpose;
pub use verdict::{check, check_indices, is_our_fault};
