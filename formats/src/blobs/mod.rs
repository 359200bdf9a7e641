//! Blobs, and the sidecars that carry them.

mod commitments;

mod blob;
mod sidecar;
mod sidecar_json;
mod sidecar_ssz;
mod sidecars;

pub(crate) use blob::BLOB_DIGITS;
pub use blob::{Blob, read_blobs};
pub use sidecar::{Sidecar, SidecarData};
pub use sidecars::read_sidecars;
