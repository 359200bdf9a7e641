//! The crate's tests, in one binary. arkworks is the oracle: it writes the files and does the sums.

mod any_curve;
mod cache;
mod common;
mod generate;
mod identities;
mod verify;
