//! The calls of EIP-4844 and EIP-7594.

use std::ops::Deref;

use fixbase_kzg::{CELLS_PER_EXT_BLOB, CellsAndProofs, Kzg};
use fixbase_replacement::Stray;

use crate::bytes::{Blob, Bytes32, Bytes48, Cell, KZGCommitment as KzgCommitment, KZGProof as KzgProof};
use crate::error::{C_KZG_RET as CkzgError, Error};
use crate::settings::KZGSettings as KzgSettings;

/// One item for each cell of an extended blob.
type PerCell<T> = Box<[T; CELLS_PER_EXT_BLOB]>;

/// A malformed scalar, point or index is [`Error::CError`]. A false proof is `Ok(false)`.
impl KzgSettings {
    /// Commits to a blob.
    pub fn blob_to_kzg_commitment(&self, blob: &Blob) -> Result<KzgCommitment, Error> {
        self.call(|kzg| kzg.blob_to_kzg_commitment(blob)).map(KzgCommitment::from)
    }

    /// Opens a blob's polynomial at z, and gives the proof and the value there.
    pub fn compute_kzg_proof(&self, blob: &Blob, z_bytes: &Bytes32) -> Result<(KzgProof, Bytes32), Error> {
        self.call(|kzg| kzg.compute_kzg_proof(blob, z_bytes)).map(|(proof, y)| (proof.into(), y.into()))
    }

    /// Proves that a commitment is the blob's.
    pub fn compute_blob_kzg_proof(&self, blob: &Blob, commitment_bytes: &Bytes48) -> Result<KzgProof, Error> {
        self.call(|kzg| kzg.compute_blob_kzg_proof(blob, commitment_bytes)).map(KzgProof::from)
    }

    /// Whether the proof shows that the committed polynomial is y at z.
    pub fn verify_kzg_proof(
        &self,
        commitment_bytes: &Bytes48,
        z_bytes: &Bytes32,
        y_bytes: &Bytes32,
        proof_bytes: &Bytes48,
    ) -> Result<bool, Error> {
        self.verify(|kzg| kzg.check_kzg_proof(commitment_bytes, z_bytes, y_bytes, proof_bytes))
    }

    /// Whether the proof shows that the commitment is the blob's.
    pub fn verify_blob_kzg_proof(
        &self,
        blob: &Blob,
        commitment_bytes: &Bytes48,
        proof_bytes: &Bytes48,
    ) -> Result<bool, Error> {
        self.verify(|kzg| kzg.check_blob_kzg_proof(blob, commitment_bytes, proof_bytes))
    }

    /// Whether every blob's proof holds.
    pub fn verify_blob_kzg_proof_batch(
        &self,
        blobs: &[Blob],
        commitments_bytes: &[Bytes48],
        proofs_bytes: &[Bytes48],
    ) -> Result<bool, Error> {
        let (commitments, proofs) = (arrays(commitments_bytes), arrays(proofs_bytes));
        check_lengths(
            (blobs.len(), "blobs"),
            &[(commitments.len(), "commitments"), (proofs.len(), "proofs")],
        )?;
        self.verify(|kzg| kzg.check_blob_kzg_proof_batch(&arrays(blobs), &commitments, &proofs))
    }

    /// Extends a blob to its cells.
    pub fn compute_cells(&self, blob: &Blob) -> Result<PerCell<Cell>, Error> {
        self.call(|kzg| kzg.compute_cells(blob)).map(|cells| per_cell(cells, Cell::new))
    }

    /// Extends a blob to its cells, and proves each.
    pub fn compute_cells_and_kzg_proofs(
        &self,
        blob: &Blob,
    ) -> Result<(PerCell<Cell>, PerCell<KzgProof>), Error> {
        self.call(|kzg| kzg.compute_cells_and_kzg_proofs(blob)).map(cells_and_proofs)
    }

    /// All cells and their proofs, from 64 or more cells whose indices ascend.
    ///
    /// It does not check that they belong to one blob, so verify their proofs first.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: &[u64],
        cells: &[Cell],
    ) -> Result<(PerCell<Cell>, PerCell<KzgProof>), Error> {
        check_lengths((cell_indices.len(), "cell indices"), &[(cells.len(), "cells")])?;
        self.0
            .recover(cell_indices, &cell_arrays(cells), true, Stray::Whole)
            .map(cells_and_proofs)
            .map_err(status)
    }

    /// Whether every cell's proof holds. Each list has one item for each cell.
    pub fn verify_cell_kzg_proof_batch(
        &self,
        commitments_bytes: &[Bytes48],
        cell_indices: &[u64],
        cells: &[Cell],
        proofs_bytes: &[Bytes48],
    ) -> Result<bool, Error> {
        let (commitments, proofs) = (arrays(commitments_bytes), arrays(proofs_bytes));
        check_lengths(
            (cells.len(), "cells"),
            &[
                (commitments.len(), "commitments"),
                (cell_indices.len(), "column indices"),
                (proofs.len(), "proofs"),
            ],
        )?;
        self.verify(|kzg| {
            kzg.check_cell_kzg_proof_batch(&commitments, cell_indices, &cell_arrays(cells), &proofs)
        })
    }

    fn verify(&self, check: impl FnOnce(&Kzg) -> fixbase_kzg::Result<()> + Send) -> Result<bool, Error> {
        self.0.verify(check).map_err(status)
    }

    fn call<T: Send>(&self, call: impl FnOnce(&Kzg) -> fixbase_kzg::Result<T> + Send) -> Result<T, Error> {
        self.0.run(call).map_err(status)
    }
}

fn status(error: fixbase_kzg::Error) -> Error {
    Error::CError(CkzgError::of(&error))
}

/// Lists are given by length and name.
fn check_lengths((length, name): (usize, &str), others: &[(usize, &str)]) -> Result<(), Error> {
    others.iter().find(|other| other.0 != length).map_or(Ok(()), |(other_length, other_name)| {
        Err(Error::MismatchLength(format!("There are {length} {name} and {other_length} {other_name}")))
    })
}

fn arrays<T: Deref>(items: &[T]) -> Vec<&T::Target> {
    items.iter().map(T::deref).collect()
}

fn cell_arrays(cells: &[Cell]) -> Vec<&fixbase_kzg::Cell> {
    cells.iter().map(|cell| &cell.bytes).collect()
}

fn cells_and_proofs((cells, proofs): CellsAndProofs) -> (PerCell<Cell>, PerCell<KzgProof>) {
    (per_cell(cells, Cell::new), per_cell(proofs, KzgProof::from))
}

fn per_cell<A, T>(arrays: Vec<A>, wrap: impl Fn(A) -> T) -> PerCell<T> {
    Vec::from_iter(arrays.into_iter().map(wrap)).try_into().ok().expect("a blob extends to 128 cells")
}
