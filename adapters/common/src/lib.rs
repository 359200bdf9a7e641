//! What the replacements for other KZG libraries share: [`Threads`] for callers that have no pool to lend,
//! the [`Loading`] of a setup, and c-kzg's ways in [`ckzg`].
//!
//! | Variable | Effect |
//! |---|---|
//! | `FIXBASE_CACHE` | names a folder that keeps the tables between runs |
//! | `FIXBASE_THREADS` | names a number of threads, in place of the replaced library's choice |
//! | `FIXBASE_REPORT=1` | loading prints one line on stderr: the kernel, tables, threads and cache |

mod process;
mod signals;
mod stray;

mod gate;
mod threads;

mod loaded;
mod loading;

pub mod ckzg;

pub use loaded::Loaded;
pub use loading::{Loading, Tables};
pub use stray::Stray;
pub use threads::Threads;
