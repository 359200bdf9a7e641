//! Sidecars in SSZ: the Beacon API's lists of blob or column sidecars, one of either, or a bundle.
//!
//! SSZ names no type. A list of items of one size is those items. Otherwise a container or a list has
//! a 32-bit offset for each part whose size varies, and the first offset is the size of all the rest.

use anyhow::Result;
use fixbase_kzg::BYTES_PER_BLOB;

use super::sidecar::{Record, Sidecar, share_out};

/// A block's header, and with its signature.
const HEADER: usize = 112;
const SIGNED_HEADER: usize = HEADER + 96;
/// A `BlobSidecar`: an index, a blob, a commitment, a proof, a signed header and 17 hashes.
pub const BLOB_SIDECAR: usize = 8 + BYTES_PER_BLOB + 48 + 48 + SIGNED_HEADER + 17 * 32;
/// Fulu's `DataColumnSidecar` less its lists: an index, three offsets, a signed header and four hashes.
const FULU_COLUMN: usize = 8 + 3 * 4 + SIGNED_HEADER + 4 * 32;
/// Gloas's: an index, two offsets, a slot and a block's root. Its commitments are in the block.
const GLOAS_COLUMN: usize = 8 + 2 * 4 + 8 + 32;
/// A `BlobsBundle` less its lists of commitments, proofs and blobs.
const BUNDLE: usize = 3 * 4;

/// Nothing, if the bytes have the shape of none of these types.
pub fn sidecars(name: &str, bytes: &[u8]) -> Option<Result<Vec<Sidecar>>> {
    let ssz = Ssz { name, whole: bytes };
    // A blob's first bytes may look like offsets, but a second offset is never zero as an index's top is.
    let starts_with_index = bytes.get(4..8)? == [0; 4];
    (starts_with_index.then(|| ssz.blob_sidecars()).flatten())
        .or_else(|| Some(ssz.column(bytes)?.map(|column| vec![column])))
        .or_else(|| ssz.columns())
        .or_else(|| ssz.bundle())
        .or_else(|| ssz.blob_sidecars())
}

struct Ssz<'a> {
    name: &'a str,
    whole: &'a [u8],
}

impl Ssz<'_> {
    fn place(&self, part: &[u8]) -> String {
        format!("{}, byte {}", self.name, part.as_ptr().addr() - self.whole.as_ptr().addr())
    }

    fn blob_sidecars(&self) -> Option<Result<Vec<Sidecar>>> {
        let sidecar = |bytes: &[u8]| {
            let (blob, rest) = bytes[8..].split_at(BYTES_PER_BLOB);
            let lists = [(Record::Commitment, &rest[..48]), (Record::Proof, &rest[48..96])];
            self.indexed(
                Sidecar::of_blob(self.place(bytes), blob.into())?,
                &lists,
                bytes,
                &rest[96..][..HEADER],
            )
        };
        self.whole
            .len()
            .is_multiple_of(BLOB_SIDECAR)
            .then(|| self.whole.chunks(BLOB_SIDECAR).map(sidecar).collect())
    }

    fn bundle(&self) -> Option<Result<Vec<Sidecar>>> {
        let [commitments, proofs, blobs] = lists(self.whole, 0, BUNDLE, [48, 48, BYTES_PER_BLOB])?;
        let blobs = blobs.chunks(BYTES_PER_BLOB).map(|blob| Sidecar::of_blob(self.place(blob), blob.into()));
        Some(blobs.collect::<Result<Vec<_>>>().and_then(|mut blobs| {
            self.share_out(&[(Record::Commitment, commitments), (Record::Proof, proofs)], &mut blobs)?;
            Ok(blobs)
        }))
    }

    fn columns(&self) -> Option<Result<Vec<Sidecar>>> {
        let head = u32::from_le_bytes(*self.whole.first_chunk()?) as usize;
        if !(4..=self.whole.len() / GLOAS_COLUMN * 4).contains(&head) || !head.is_multiple_of(4) {
            return None;
        }
        parts(self.whole, 0, head / 4, head)?.into_iter().map(|part| self.column(part)).collect()
    }

    fn column(&self, bytes: &[u8]) -> Option<Result<Sidecar>> {
        let cell = Record::Cell.bytes();
        let (cells, lists, block) = match lists(bytes, 8, FULU_COLUMN, [cell, 48, 48]) {
            Some([cells, commitments, proofs]) => (
                cells,
                vec![(Record::Commitment, commitments), (Record::Proof, proofs)],
                &bytes[20..][..HEADER],
            ),
            None => {
                let [cells, proofs] = lists(bytes, 8, GLOAS_COLUMN, [cell, 48])?;
                (cells, vec![(Record::Proof, proofs)], &bytes[16..GLOAS_COLUMN])
            }
        };
        let column = Sidecar::of_column(self.place(bytes), cells.into());
        Some(column.and_then(|column| self.indexed(column, &lists, bytes, block)))
    }

    /// A sidecar with its lists, its block, and the index that its `bytes` start with.
    fn indexed(
        &self,
        mut sidecar: Sidecar,
        lists: &[(Record, &[u8])],
        bytes: &[u8],
        block: &[u8],
    ) -> Result<Sidecar> {
        self.share_out(lists, std::slice::from_mut(&mut sidecar))?;
        sidecar.index = bytes.first_chunk().copied().map(u64::from_le_bytes);
        sidecar.block = block.into();
        Ok(sidecar)
    }

    fn share_out(&self, lists: &[(Record, &[u8])], sidecars: &mut [Sidecar]) -> Result<()> {
        lists
            .iter()
            .try_for_each(|&(record, values)| share_out(record, values, &self.place(values), sidecars))
    }
}

/// The lists of a container, whose items have these `sizes`.
fn lists<const N: usize>(bytes: &[u8], at: usize, head: usize, sizes: [usize; N]) -> Option<[&[u8]; N]> {
    let lists: [&[u8]; N] = parts(bytes, at, N, head)?.try_into().ok()?;
    lists.iter().zip(sizes).all(|(list, size)| list.len().is_multiple_of(size)).then_some(lists)
}

/// The parts that `count` offsets from byte `at` lead to. The first must start at `head`.
fn parts(bytes: &[u8], at: usize, count: usize, head: usize) -> Option<Vec<&[u8]>> {
    let offsets =
        bytes.get(at..at + 4 * count)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) as usize);
    let bounds = Vec::from_iter(offsets.chain([bytes.len()]));
    (bounds[0] == head).then(|| bounds.windows(2).map(|ends| bytes.get(ends[0]..ends[1])).collect())?
}
