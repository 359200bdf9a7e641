//! The flags that several commands share.

mod names;

mod bases;
mod planning;
mod tables;

mod kzg;

pub use bases::SelectionFlags;
pub use kzg::{BlobFlags, SetupFlags};
pub use names::formats;
pub use planning::{CurveFlag, KernelFlag, PlanFlags, ScratchFlag, bases_bytes, default_budget};
pub use tables::{CacheFlag, DigestFlag};
