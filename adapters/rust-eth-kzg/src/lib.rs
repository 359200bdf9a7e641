//! The interface of [rust_eth_kzg](https://docs.rs/rust_eth_kzg) 0.10, on fixbase. It takes that crate's
//! place in a whole build:
//!
//! ```toml
//! [patch.crates-io]
//! rust_eth_kzg = { path = "../fixbase/adapters/rust-eth-kzg" }
//! ```
//!
//! A call stays on its caller's thread. With the feature `multithreaded` it spreads over rayon's global
//! pool, unless it comes from a thread of a pool. [`DASContext::new`] reads `FIXBASE_CACHE`,
//! `FIXBASE_THREADS` and `FIXBASE_REPORT`.
//!
//! fixbase's `docs/migrating.md` has those, the gains, and the few differences.

pub mod constants;
mod types;

mod error;
mod malformed;
mod setup;

mod context;

mod calls;

pub use context::{DASContext, UsePrecomp};
pub use error::Error;
pub use setup::TrustedSetup;
pub use types::*;
