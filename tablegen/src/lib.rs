//! What goes on around a [`fixbase::Table`]: reading bases from the files that people have,
//! writing tables larger than memory, proving them right, and caching them.
//!
//! ```
//! use fixbase::{Budget, Table, bls12_381::G1};
//! use fixbase_tablegen::{Bases, Generation, Input, Selection, Verification};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (setup, path) = (folder.path().join("setup.txt"), folder.path().join("srs.fxb"));
//! # std::fs::write(&setup, "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb")?;
//! let bases = Bases::<G1>::read(&Input::open(setup)?, Selection::default())?;
//! Generation::new(Table::builder(Budget::table_bytes(64 << 10)), &bases).write(&path)?;
//!
//! let table = Table::<G1>::load(&path)?;
//! Verification::new(&table).bases(&bases).run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The readers of files need the default feature `files`.
//!
//! Nothing here prints or starts a thread: parallel work runs on the caller's rayon pool. It serves
//! every curve that the features of `fixbase` turn on; [`AnyBases`] shows one that is chosen at run time.

mod bases;
mod disk;
mod private;
mod progress;
mod shard;
mod tune;

mod lock;

mod cache;
mod generate;
mod verify;

pub use bases::{AnyBases, Bases};
pub use cache::{Cache, CacheEntry, Cached};
pub use disk::{check_room, clear_stale_drafts};
pub use fixbase_bases::{Error, ErrorKind, Origin, Result};
#[cfg(feature = "files")]
pub use fixbase_formats::{
    Basis, Format, Input, KeySection, Order, ScalarReader, Selection, read_scalars_any,
};
pub use generate::{Generated, Generation};
pub use progress::{Progress, Reporter, Stage};
pub use shard::{Shards, Slice};
pub use tune::Trial;
pub use verify::Verification;
