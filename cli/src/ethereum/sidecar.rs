//! A blob or a column, with all that its file records about it.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use anyhow::{Result, anyhow, ensure};
use fixbase_kzg::{BYTES_PER_BLOB, BYTES_PER_CELL, Blob, CELLS_PER_EXT_BLOB};

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Blobs, with their commitments and hashes. Old proofs and their version play no record.
    Commit,
    Check,
}

/// What a file may record about a blob or a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Record {
    Commitment,
    Hash,
    Proof,
    Cell,
}

impl Record {
    pub fn bytes(self) -> usize {
        match self {
            Self::Commitment | Self::Proof => 48,
            Self::Hash => 32,
            Self::Cell => BYTES_PER_CELL,
        }
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Commitment => "commitment",
            Self::Hash => "versioned hash",
            Self::Proof => "proof",
            Self::Cell => "cell",
        })
    }
}

/// What a file says of its own kind, by a wrapper's version, a fork's name or the key of its proofs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    BlobProofs,
    CellProofs,
    Deneb,
    Electra,
    /// Fulu or a later fork.
    Fulu,
    Unknown,
}

#[derive(Default)]
pub struct Sidecar {
    /// Such as `bundle.json, line 5 (blobs[0])`.
    pub place: String,
    /// A column has none.
    pub blob: Option<Box<Blob>>,
    /// Whether it has the shape that `engine_getBlobs` gives, which alone lacks a commitment.
    pub is_from_pool: bool,
    pub index: Option<u64>,
    /// It is the same for the sidecars of one block.
    pub block: Vec<u8>,
    pub versions: BTreeSet<Version>,
    /// The values of each [`Record`], end to end.
    records: [Vec<u8>; 4],
}

impl Sidecar {
    pub fn of_blob(place: impl Display, bytes: Vec<u8>) -> Result<Self> {
        let length = bytes.len();
        let blob = (bytes.try_into())
            .map_err(|_| anyhow!("{place}: a blob is {BYTES_PER_BLOB} bytes, and this has {length}"))?;
        Ok(Self { place: place.to_string(), blob: Some(blob), ..Self::default() })
    }

    pub fn of_column(place: impl Display, cells: Vec<u8>) -> Result<Self> {
        ensure!(!cells.is_empty(), "{place}: this column has no cells");
        let mut column = Self { place: place.to_string(), ..Self::default() };
        column.records[Record::Cell as usize] = cells;
        Ok(column)
    }

    /// The recorded values of one kind, which have `N` bytes.
    pub fn values<const N: usize>(&self, record: Record) -> &[[u8; N]] {
        self.records[record as usize].as_chunks().0
    }

    fn keep(&mut self, record: Record, values: &[u8], place: &str) -> Result<()> {
        let recorded = &mut self.records[record as usize];
        ensure!(
            recorded.is_empty() || recorded == values,
            "{place}: the file records another {record} too for {}",
            self.place
        );
        *recorded = values.into();
        Ok(())
    }
}

/// Ties a list of values to `sidecars`, with none left over. Each blob gets its share, and each column all.
pub fn share_out(record: Record, values: &[u8], place: &str, sidecars: &mut [Sidecar]) -> Result<()> {
    let count = values.len() / record.bytes();
    ensure!(count == 0 || !sidecars.is_empty(), "{place}: no blob goes with this {record}");
    let (mut blobs, columns): (Vec<_>, Vec<_>) = sidecars.iter_mut().partition(|each| each.blob.is_some());
    for column in columns {
        let cells = column.values::<BYTES_PER_CELL>(Record::Cell).len();
        ensure!(count == cells, "{place}: the {record} count is {count}, but {cells} cell(s) need {cells}");
        column.keep(record, values, place)?;
    }
    if blobs.is_empty() {
        return Ok(());
    }

    let owners = blobs.len();
    let for_each_cell = record == Record::Cell || record == Record::Proof && count >= 2 * owners;
    let needed = if for_each_cell { CELLS_PER_EXT_BLOB * owners } else { owners };
    ensure!(count == needed, "{place}: the {record} count is {count}, but {owners} blob(s) need {needed}");
    blobs.sort_by_key(|blob| blob.index);
    for (rank, (blob, share)) in (0..).zip(blobs.into_iter().zip(values.chunks(values.len() / owners))) {
        // An index is a place in the block's list of commitments.
        let is_in_place = record != Record::Commitment || blob.index.is_none_or(|index| index == rank);
        ensure!(is_in_place, "{place}: no blob has the index {rank}, that of one of these commitments");
        blob.keep(record, share, place)?;
    }
    Ok(())
}
