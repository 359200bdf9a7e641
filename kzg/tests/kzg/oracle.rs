//! Each call made in fixbase and in c-kzg, which must give the same bytes, the same verdicts, and
//! errors on the same inputs.

use std::sync::LazyLock;

use c_kzg::KzgSettings;
use fastrand::Rng;
use fixbase_kzg::{Blob, Bytes32, Bytes48, Cell, CellsAndProofs, Kzg};

use crate::common::*;

static ORACLE: LazyLock<&KzgSettings> = LazyLock::new(|| c_kzg::ethereum_kzg_settings(0));

fn their_blob(blob: &Blob) -> c_kzg::Blob {
    c_kzg::Blob::new(*blob)
}

fn their_points(points: &[Bytes48]) -> Vec<c_kzg::Bytes48> {
    points.iter().map(|&point| point.into()).collect()
}

fn their_cells(cells: &[Cell]) -> Vec<c_kzg::Cell> {
    cells.iter().map(|&cell| c_kzg::Cell::new(cell)).collect()
}

fn ours((cells, proofs): (Box<[c_kzg::Cell; 128]>, Box<[c_kzg::KzgProof; 128]>)) -> CellsAndProofs {
    (cells.iter().map(c_kzg::Cell::to_bytes).collect(), proofs.iter().map(|proof| **proof).collect())
}

/// Asserts that both libraries give the same result, or both an error, and gives ours.
#[track_caller]
fn agree<T: PartialEq>(
    ours: fixbase_kzg::Result<T>,
    theirs: Result<T, c_kzg::Error>,
) -> fixbase_kzg::Result<T> {
    assert_eq!(ours.is_ok(), theirs.is_ok(), "{:?} against {:?}", ours.as_ref().err(), theirs.as_ref().err());
    assert!(ours.as_ref().ok() == theirs.as_ref().ok(), "the results differ");
    ours
}

/// As [`agree`], on a check that is made with and without the search for a false proof.
#[track_caller]
fn same_verdict(
    check: impl Fn(&Kzg) -> fixbase_kzg::Result<()>,
    theirs: Result<bool, c_kzg::Error>,
) -> fixbase_kzg::Result<bool> {
    let [searched, brief] = [&*KZG, &KZG.without_search()].map(|kzg| verdict(check(kzg)));
    assert_eq!(format!("{searched:?}"), format!("{brief:?}"));
    agree(searched, theirs)
}

pub fn commit(blob: &Blob) -> fixbase_kzg::Result<Bytes48> {
    agree(
        KZG.blob_to_kzg_commitment(blob),
        ORACLE.blob_to_kzg_commitment(&their_blob(blob)).map(|point| *point),
    )
}

pub fn prove_at(blob: &Blob, z: Bytes32) -> fixbase_kzg::Result<(Bytes48, Bytes32)> {
    let theirs = ORACLE.compute_kzg_proof(&their_blob(blob), &z.into());
    agree(KZG.compute_kzg_proof(blob, &z), theirs.map(|(proof, y)| (*proof, *y)))
}

pub fn prove_blob(blob: &Blob, commitment: Bytes48) -> fixbase_kzg::Result<Bytes48> {
    let theirs = ORACLE.compute_blob_kzg_proof(&their_blob(blob), &commitment.into());
    agree(KZG.compute_blob_kzg_proof(blob, &commitment), theirs.map(|proof| *proof))
}

pub fn extend(blob: &Blob) -> fixbase_kzg::Result<Vec<Cell>> {
    let theirs = ORACLE.compute_cells(&their_blob(blob));
    agree(KZG.compute_cells(blob), theirs.map(|cells| cells.iter().map(c_kzg::Cell::to_bytes).collect()))
}

pub fn prove_cells(blob: &Blob) -> fixbase_kzg::Result<CellsAndProofs> {
    agree(
        KZG.compute_cells_and_kzg_proofs(blob),
        ORACLE.compute_cells_and_kzg_proofs(&their_blob(blob)).map(ours),
    )
}

pub fn recover(indices: &[u64], cells: &[Cell]) -> fixbase_kzg::Result<CellsAndProofs> {
    let theirs = ORACLE.recover_cells_and_kzg_proofs(indices, &their_cells(cells));
    let recovered = agree(KZG.recover_cells_and_kzg_proofs(indices, cells), theirs.map(ours));
    let without_proofs = KZG.recover_cells(indices, cells).map_err(|error| error.to_string());
    assert!(without_proofs == recovered.clone().map(|(cells, _)| cells).map_err(|error| error.to_string()));
    recovered
}

pub fn verify_at(commitment: Bytes48, z: Bytes32, y: Bytes32, proof: Bytes48) -> fixbase_kzg::Result<bool> {
    let theirs = ORACLE.verify_kzg_proof(&commitment.into(), &z.into(), &y.into(), &proof.into());
    same_verdict(|kzg| kzg.check_kzg_proof(&commitment, &z, &y, &proof), theirs)
}

pub fn verify_blob(blob: &Blob, commitment: Bytes48, proof: Bytes48) -> fixbase_kzg::Result<bool> {
    let theirs = ORACLE.verify_blob_kzg_proof(&their_blob(blob), &commitment.into(), &proof.into());
    same_verdict(|kzg| kzg.check_blob_kzg_proof(blob, &commitment, &proof), theirs)
}

pub fn verify_blobs(
    blobs: &[&Blob],
    commitments: &[Bytes48],
    proofs: &[Bytes48],
) -> fixbase_kzg::Result<bool> {
    let their_blobs: Vec<_> = blobs.iter().map(|blob| their_blob(blob)).collect();
    let theirs =
        ORACLE.verify_blob_kzg_proof_batch(&their_blobs, &their_points(commitments), &their_points(proofs));
    same_verdict(|kzg| kzg.check_blob_kzg_proof_batch(blobs, commitments, proofs), theirs)
}

#[derive(Clone, Default)]
pub struct CellBatch {
    pub commitments: Vec<Bytes48>,
    pub indices: Vec<u64>,
    pub cells: Vec<Cell>,
    pub proofs: Vec<Bytes48>,
}

impl CellBatch {
    /// Cells drawn with replacement from these blobs, so unordered and often repeated.
    pub fn draw(rng: &mut Rng, blobs: &[Proved], count: usize) -> Self {
        let mut batch = Self::default();
        for _ in 0..count {
            let (proved, index) = (&blobs[rng.usize(..blobs.len())], rng.usize(..128));
            batch.commitments.push(proved.commitment);
            batch.indices.push(index as u64);
            batch.cells.push(proved.cells[index]);
            batch.proofs.push(proved.cell_proofs[index]);
        }
        batch
    }

    /// Cell `index` of each of these blobs.
    pub fn column(blobs: &[Proved], index: usize) -> Self {
        Self {
            commitments: blobs.iter().map(|proved| proved.commitment).collect(),
            indices: vec![index as u64; blobs.len()],
            cells: blobs.iter().map(|proved| proved.cells[index]).collect(),
            proofs: blobs.iter().map(|proved| proved.cell_proofs[index]).collect(),
        }
    }

    pub fn verify_after(&self, change: impl FnOnce(&mut Self)) -> fixbase_kzg::Result<bool> {
        let mut batch = self.clone();
        change(&mut batch);
        let Self { commitments, indices, cells, proofs } = &batch;
        let theirs = ORACLE.verify_cell_kzg_proof_batch(
            &their_points(commitments),
            indices,
            &their_cells(cells),
            &their_points(proofs),
        );
        same_verdict(|kzg| kzg.check_cell_kzg_proof_batch(commitments, indices, cells, proofs), theirs)
    }
}
