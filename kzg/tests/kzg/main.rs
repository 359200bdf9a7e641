//! The crate's tests are one program, so that they share their tables and c-kzg's set-up.

mod api;
mod committer;
mod common;
mod differential;
mod rust_kzg;
mod samples;
mod setups;
mod tables;
mod toy;
mod vectors;
