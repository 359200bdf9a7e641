//! Hands a file of blobs or sidecars to the reader of its format.

use anyhow::{Result, bail};
use fixbase_formats::{BlobFile, Input};
use fixbase_kzg::BYTES_PER_BLOB;

use super::sidecar::{Purpose, Sidecar};
use super::{shapes, ssz};

/// Every blob and column in a file, in order. There are none only if the file says so, as the reply for a
/// block with no blobs does.
pub fn read(input: &Input, purpose: Purpose) -> Result<Vec<Sidecar>> {
    let name = input.name();
    match BlobFile::read(input)? {
        BlobFile::Blobs(blobs) => blobs.into_iter().map(|(place, blob)| Sidecar::of_blob(place, blob)).collect(),
        BlobFile::Json(text) => shapes::sidecars(name, &text, purpose),
        BlobFile::Other(bytes, kind) => ssz::sidecars(name, &bytes).unwrap_or_else(|| {
            bail!(
                "{name}: this is not text, nor blobs of {BYTES_PER_BLOB} bytes each, nor the SSZ of blob sidecars \
                 ({} bytes each), of column sidecars or of a bundle: this file has {} bytes{}",
                ssz::blob_sidecar_bytes(),
                bytes.len(),
                kind.map_or(String::new(), |kind| format!("; it starts like {kind}"))
            )
        }),
    }
}
