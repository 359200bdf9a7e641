//! Fixed-base multi-scalar multiplication (MSM): Σ kᵢ·Pᵢ for the same bases Pᵢ and ever new scalars.
//!
//! A [`Table`] precomputes multiples of the bases once. Give it a [`Budget`], and it picks the
//! method, window and rows that run fastest within it.
//!
//! ```
//! use fixbase::{Budget, Curve, Table, bls12_381::G1};
//!
//! // Any `blst_p1_affine` points in the subgroup will do.
//! let bases = [unsafe { *blst::blst_p1_affine_generator() }; 2];
//! let table = Table::<G1>::build(&bases, Budget::table_bytes(1 << 20))?;
//!
//! // `msm` takes `blst_fr` scalars, and `msm_bytes` little-endian integers.
//! let (mut two, mut three, mut five) = ([0; 32], [0; 32], [0; 32]);
//! (two[0], three[0], five[0]) = (2, 3, 5);
//! assert_eq!(table.msm_bytes(&[two, three])?, table.msm_bytes(&[five])?);
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("srs.fxb");
//! table.save(&path)?;
//! // SAFETY: nobody changes the file in place.
//! let mapped = unsafe { Table::<G1>::map(&path)? };
//! assert_eq!(G1::compress(&mapped.msm_bytes(&[five])?).len(), 48);
//! # Ok::<(), fixbase::Error>(())
//! ```
//!
//! **The time of a sum depends on its scalars.** For secrets use [`Table::msm_secret`] or [`AnyScalars::secret`],
//! whose time tells only a [`Level`]. Nothing here guards against someone who shares the CPU's caches.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `std` | on | everything but [`TableView`], which needs no allocator either |
//! | `rayon` | on | calls that spread over the caller's current rayon pool |
//! | `baseline` | off | the module of that name: classical algorithms, and profiles of calls |
//! | `bls12-377`, `bn254`, `bn254-g2`, `grumpkin`, `mnt4-298`, `pallas`, `vesta` | off | that group as an [`AnyCurve`] |
//! | `all-curves` | off | all of those |
//! | `ark06`, `ark05`, `halo2` | off | the module of that name: every group on the types of arkworks 0.6, arkworks 0.5 or halo2curves |
//! | `ark06-bn254`, `halo2-pallas` and the like | off | that module with that group alone; `…-bls12-381` gives both of its groups |
//! | `ark06-any` | off | `ark06::Any`, for any other curve of arkworks 0.6; it turns on `wide-orders` |
//! | `wide-orders` | off | [custom curves](extend) with an order of 320 bits or more, for which every scalar takes a sixth word |
#![cfg_attr(not(feature = "std"), no_std)]
// The modules that all builds share also hold what only the kernels or the experiments use.
#![cfg_attr(not(feature = "baseline"), allow(dead_code, unused_imports))]

// The floors, from the lowest up. Each imports only from those before it.
mod support;

mod scalar;

mod point;

#[cfg(feature = "std")]
mod kernel;

mod layout;

mod recode;

#[cfg(feature = "std")]
mod precompute;

mod cost;

mod execute;

#[cfg(feature = "std")]
mod plan;

mod table;

mod curves;

#[cfg(feature = "baseline")]
pub mod baseline;

#[cfg(test)]
mod tests;

pub use layout::{Layout, Method};
pub use support::error::{Error, ErrorKind};
pub use table::file::format::{Shard, TableInfo};
pub use table::typed::{Group, TableView};
#[cfg(feature = "std")]
pub use {
    fixbase_arith::Kernel,
    plan::{Candidate, Plan},
    scalar::Level,
    table::erased::{AnyCurve, AnyPoints, AnyScalars, Encoding, SmallScalar},
    table::shell::{AnyTable, Budget, Builder, Registry, Table, msm_many},
    table::typed::Curve,
};

/// Points in the bytes of other libraries, for readers of their files.
#[cfg(feature = "std")]
pub mod encodings {
    pub use crate::point::Style;
    pub use crate::support::error::{BadPoint, Flaw};
    pub use crate::table::erased::AnyCodec;
}

/// Scalars as plain integers, on a curve that is chosen at run time.
#[cfg(feature = "std")]
pub mod scalars {
    pub use crate::scalar::{Integer, Order};
}

/// A table's file in pieces, for tables that need not fit in memory. `fixbase-tablegen` is built on it.
#[cfg(feature = "std")]
pub mod file {
    pub use crate::table::file::draft::{Draft, Replace};
    pub use crate::table::file::format::HEADER_BYTES;
    pub use crate::table::shell::Generator;
}

/// Curves and libraries that fixbase does not name.
///
/// [`Declare`](extend::Declare) a curve by its constants, and write an [`Adapter`](extend::Adapter) for a library's
/// types. Either serves without the other.
pub mod extend {
    pub use crate::curves::custom::{Custom, Declare, Width};
    pub use crate::point::{Compressed, Constants, hex};
    #[cfg(feature = "std")]
    pub use crate::table::typed::Adapter;
}

pub use curves::groups;

/// The groups of BLS12-381, on the types of blst.
pub mod bls12_381 {
    pub use crate::curves::adapters::blst::{G1, G2};
}

// The modules `ark05`, `ark06` and `halo2`, as far as their features are on.
#[allow(unused_imports)]
pub use curves::adapters::libraries::*;
