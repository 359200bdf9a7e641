//! Blobs and columns with the commitments and proofs that came with them.

use std::fmt::Display;

use fixbase_bases::{Error, Result, format_size};

use super::blob::BLOB_BYTES;
use crate::limits;

pub(crate) const CELL_BYTES: usize = 2048;
const CELLS: usize = 128;

/// A commitment or a proof.
pub(crate) type Point = [u8; 48];

/// What can be checked on its own. Nothing has checked more than its lengths.
pub struct Sidecar {
    /// Where it was found, such as `bundle.json, line 5 (blobs[0])`.
    pub place: String,
    /// What it holds.
    pub data: SidecarData,
}

/// A row or a column of a block's cells.
#[allow(missing_docs, reason = "the fields have the specification's names")]
pub enum SidecarData {
    /// It has one blob proof, or 128 cell proofs.
    Blob {
        blob: Box<[u8; BLOB_BYTES]>,
        commitment: Point,
        proofs: Vec<Point>,
        versioned_hash: Option<[u8; 32]>,
    },
    Column {
        index: u64,
        cells: Vec<[u8; CELL_BYTES]>,
        commitments: Vec<Point>,
        proofs: Vec<Point>,
    },
}

/// Blobs, each with its place, and the lists that go with them.
pub(crate) struct Bundle<'a> {
    pub blobs: Vec<(String, &'a [u8; BLOB_BYTES])>,
    pub commitments: &'a [Point],
    pub proofs: &'a [Point],
    /// Whether the file calls them cell proofs. Otherwise their number tells.
    pub says_cell_proofs: bool,
    pub versioned_hashes: Option<&'a [[u8; 32]]>,
}

impl Bundle<'_> {
    pub fn sidecars(self, place: &str) -> Result<Vec<Sidecar>> {
        let count = self.blobs.len();
        let expect = |what: &str, found, needed| {
            expect_count(place, what, found, needed, format_args!("{count} blob(s)"))
        };
        expect("commitment", self.commitments.len(), count)?;
        let each = if self.says_cell_proofs || self.proofs.len() >= 2 * count.max(1) { CELLS } else { 1 };
        expect(if each == 1 { "proof" } else { "cell proof" }, self.proofs.len(), each * count)?;
        expect("versioned hash", self.versioned_hashes.map_or(count, <[_]>::len), count)?;
        let sidecar = |(index, (place, blob)): (usize, (_, &[u8; BLOB_BYTES]))| {
            let data = SidecarData::Blob {
                blob: blob.to_vec().try_into().expect("the length of a blob"),
                commitment: self.commitments[index],
                proofs: self.proofs[each * index..][..each].into(),
                versioned_hash: self.versioned_hashes.map(|hashes| hashes[index]),
            };
            Sidecar { place, data }
        };
        Ok(self.blobs.into_iter().enumerate().map(sidecar).collect())
    }
}

pub(crate) fn column(
    place: String,
    index: u64,
    cells: &[[u8; CELL_BYTES]],
    commitments: &[Point],
    proofs: &[Point],
) -> Result<Sidecar> {
    if cells.is_empty() {
        return Err(Error::input(place, "this column has no cells"));
    }
    for (what, found) in [("commitment", commitments.len()), ("proof", proofs.len())] {
        expect_count(&place, what, found, cells.len(), format_args!("{} cell(s)", cells.len()))?;
    }
    let data = SidecarData::Column {
        index,
        cells: cells.into(),
        commitments: commitments.into(),
        proofs: proofs.into(),
    };
    Ok(Sidecar { place, data })
}

fn expect_count(place: &str, what: &str, found: usize, needed: usize, owners: impl Display) -> Result<()> {
    match found {
        _ if found == needed => Ok(()),
        0 => Err(Error::input(
            place,
            format_args!("no {what} goes with these {owners}, so nothing can be checked"),
        )),
        _ => {
            Err(Error::input(place, format_args!("the {what} count is {found}, but {owners} need {needed}")))
        }
    }
}

pub(crate) fn too_large() -> String {
    format!("a file may hold {} of sidecars at most", format_size(limits::SIDECARS_BYTES as u64))
}
