//! Sidecars in SSZ: the Beacon API's lists of blob or column sidecars, one of either, or a bundle.
//!
//! SSZ names no type. A list of items of one size is those items. Otherwise a container or a list has
//! a 32-bit offset for each part whose size varies, and the first offset is the size of all the rest.

use fixbase_bases::Result;

use super::blob::{BLOB_BYTES, SIDECAR_BYTES};
use super::sidecar::{self, Bundle, Sidecar};
use crate::input::Input;
use crate::limits;

/// A `DataColumnSidecar` less its lists: an index, three offsets, a signed header and four hashes.
const COLUMN_HEAD: usize = 8 + 3 * 4 + 208 + 4 * 32;

/// A `BlobsBundle` less its lists of commitments, proofs and blobs.
const BUNDLE_HEAD: usize = 3 * 4;

pub(crate) fn read(input: &Input) -> Result<Vec<Sidecar>> {
    if input.len() > limits::SIDECARS_BYTES as u64 {
        return Err(input.refuse(sidecar::too_large()));
    }
    let bytes = input.bytes_at(0, input.len() as usize)?;
    let ssz = Ssz { name: input.name(), whole: &bytes };
    let known = (ssz.column(&bytes).map(|column| column.map(|column| vec![column])))
        .or_else(|| ssz.columns())
        .or_else(|| ssz.bundle())
        .or_else(|| ssz.blob_sidecars());
    known.unwrap_or_else(|| {
        Err(input.refuse(format_args!(
            "this is not JSON, nor the SSZ of blob sidecars ({SIDECAR_BYTES} bytes each, and this file has {}), \
             of column sidecars or of a bundle",
            input.len()
        )))
    })
}

/// Each method gives `None` if the bytes do not have the shape of its type.
struct Ssz<'a> {
    name: &'a str,
    whole: &'a [u8],
}

impl Ssz<'_> {
    fn place(&self, part: &[u8]) -> String {
        format!("{}, byte {}", self.name, part.as_ptr().addr() - self.whole.as_ptr().addr())
    }

    fn blob_sidecars(&self) -> Option<Result<Vec<Sidecar>>> {
        let (mut blobs, mut commitments, mut proofs) = (Vec::new(), Vec::new(), Vec::new());
        for sidecar in items::<{ SIDECAR_BYTES as usize }>(self.whole)? {
            let (blob, rest) = sidecar[8..].split_first_chunk()?;
            blobs.push((self.place(sidecar), blob));
            commitments.push(*rest.first_chunk()?);
            proofs.push(*rest[48..].first_chunk()?);
        }
        let (commitments, proofs) = (&commitments[..], &proofs[..]);
        Some(
            Bundle { blobs, commitments, proofs, says_cell_proofs: false, versioned_hashes: None }
                .sidecars(self.name),
        )
    }

    fn bundle(&self) -> Option<Result<Vec<Sidecar>>> {
        let [commitments, proofs, blobs] = parts(self.whole, 0, 3, BUNDLE_HEAD)?[..] else { return None };
        let blobs = items::<BLOB_BYTES>(blobs)?.iter().map(|blob| (self.place(blob), blob)).collect();
        let (commitments, proofs) = (items(commitments)?, items(proofs)?);
        Some(
            Bundle { blobs, commitments, proofs, says_cell_proofs: false, versioned_hashes: None }
                .sidecars(self.name),
        )
    }

    fn columns(&self) -> Option<Result<Vec<Sidecar>>> {
        let head = u32::from_le_bytes(*self.whole.first_chunk()?) as usize;
        if !(4..=self.whole.len() / COLUMN_HEAD * 4).contains(&head) || !head.is_multiple_of(4) {
            return None;
        }
        parts(self.whole, 0, head / 4, head)?.into_iter().map(|part| self.column(part)).collect()
    }

    fn column(&self, bytes: &[u8]) -> Option<Result<Sidecar>> {
        let [cells, commitments, proofs] = parts(bytes, 8, 3, COLUMN_HEAD)?[..] else { return None };
        let index = u64::from_le_bytes(*bytes.first_chunk()?);
        Some(sidecar::column(self.place(bytes), index, items(cells)?, items(commitments)?, items(proofs)?))
    }
}

fn items<const N: usize>(bytes: &[u8]) -> Option<&[[u8; N]]> {
    let (items, rest) = bytes.as_chunks();
    rest.is_empty().then_some(items)
}

/// The parts that `count` offsets from byte `at` lead to. The first must start at `head`.
fn parts(bytes: &[u8], at: usize, count: usize, head: usize) -> Option<Vec<&[u8]>> {
    let offsets =
        bytes.get(at..at + 4 * count)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) as usize);
    let bounds = Vec::from_iter(offsets.chain([bytes.len()]));
    (bounds[0] == head).then(|| bounds.windows(2).map(|ends| bytes.get(ends[0]..ends[1])).collect())?
}
