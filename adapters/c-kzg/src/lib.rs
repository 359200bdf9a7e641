//! The interface of [c-kzg](https://docs.rs/c-kzg) 2.1, on fixbase. It takes that crate's place in a whole
//! build, so that alloy, revm and the clients above them need no change:
//!
//! ```toml
//! [patch.crates-io]
//! c-kzg = { path = "../fixbase/adapters/c-kzg" }
//! ```
//!
//! Loading a setup reads three variables of the environment:
//!
//! | Variable | Names | If it is not set |
//! |---|---|---|
//! | `FIXBASE_CACHE` | a folder that keeps the tables between runs | nothing is written to disk |
//! | `FIXBASE_THREADS` | the number of threads that calls spread over | a call stays on its caller's thread |
//! | `FIXBASE_REPORT` | `1`, for a line on stderr with the kernel, tables, threads and cache | nothing is printed |
//!
//! fixbase's `docs/migrating.md` has the gains, and the few differences.

mod error;

mod bytes;
mod settings;

mod calls;
#[cfg(feature = "ethereum_kzg_settings")]
mod mainnet;

// The types have c-kzg's inner names, which `Debug` shows.
pub use bytes::{Blob, Bytes32, Bytes48, Cell, KZGCommitment as KzgCommitment, KZGProof as KzgProof};
pub use error::{C_KZG_RET as CkzgError, Error};
pub use fixbase_kzg::{
    BYTES_PER_BLOB, BYTES_PER_CELL, CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL,
};
#[cfg(feature = "ethereum_kzg_settings")]
pub use mainnet::{ethereum_kzg_settings, ethereum_kzg_settings_arc};
pub use settings::KZGSettings as KzgSettings;

/// The length of a scalar.
pub const BYTES_PER_FIELD_ELEMENT: usize = 32;

/// The length of a [`KzgCommitment`].
pub const BYTES_PER_COMMITMENT: usize = 48;

/// The length of a [`KzgProof`].
pub const BYTES_PER_PROOF: usize = 48;
