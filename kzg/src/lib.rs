//! The KZG calls of EIP-4844 and EIP-7594, on fixbase's precomputed tables.
//!
//! ```
//! use fixbase_kzg::{BYTES_PER_BLOB, Budget, Kzg, Setup};
//!
//! let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(16 << 20))?;
//! let blob = [7; BYTES_PER_BLOB];
//! let commitment = kzg.blob_to_kzg_commitment(&blob)?;
//! let proof = kzg.compute_blob_kzg_proof(&blob, &commitment)?;
//! kzg.check_blob_kzg_proof(&blob, &commitment, &proof)?; // a false proof is an error
//! # Ok::<(), fixbase_kzg::Error>(())
//! ```
//!
//! [`Kzg`] has the ten calls, and forms of them for many blobs. The specification's `verify_` is `check_`
//! here, and a false proof is an error. Making one costs almost nothing: a
//! table is built, or taken from a [`Cache`], when a call first needs it. [`Committer`] commits to
//! polynomials of other lengths.
//!
//! Inputs are borrowed and large results are on the heap, so every call runs on a 256 KiB stack.
//! Calls use the caller's current rayon pool, and may be made from inside it.
//!
//! The default feature `files` reads setups from users' files.
//!
//! **Everything here runs in variable time.** Do not commit to secrets where timing can be observed.

mod error;
mod types;

mod math;
mod pairing;
mod setup;
mod tables;
mod verify;

mod api;

pub use api::builder::Builder;
pub use api::columns::Column;
pub use api::committer::Committer;
pub use api::eip4844::versioned_hash;
pub use api::kzg::Kzg;
pub use error::{Error, ErrorKind, Result};
pub use fixbase::{Budget, Kernel};
pub use fixbase_tablegen::Cache;
pub use setup::{Setup, mainnet};
pub use tables::allotment::Work;
pub use tables::form::Form;
pub use types::*;
pub use verify::challenge::{compute_challenge, compute_verify_cell_kzg_proof_batch_challenge};
