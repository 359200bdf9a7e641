//! The replacement for rust_eth_kzg beside the real crate: the same code must give the same on both.

#[path = "../../../../../kzg/tests/kzg/cases.rs"]
mod cases;

mod common;

mod calls;
mod setups;
mod vectors;
