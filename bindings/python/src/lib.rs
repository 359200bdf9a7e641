//! `fixbase._native`: the part of the Python package that is written in Rust.
//!
//! Every argument is copied, or is an immutable `bytes`, before the interpreter lock is released.
//! The package's Python files give these calls their public form.

mod error;
mod options;

mod buffers;
mod plan;
mod points;
mod scalars;
mod threads;

mod source;

mod groth16;
mod kzg;
mod table;

/// Dask has glibc return freed memory at once, and faulting it in again takes a sixth of an MSM.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// A fork is safe only because of the interpreter lock: see `threads::POOLS`.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        groth16::Groth16Key,
        kzg::{Kzg, versioned_hash},
        plan::plan,
        points::{group, sum_points},
        scalars::check_scalars,
        source::identify,
        table::Table,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
