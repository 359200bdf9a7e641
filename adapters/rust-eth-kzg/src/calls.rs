//! The ten calls. Where several arguments are malformed, each blames the one that rust_eth_kzg reads first.

use fixbase_kzg::CellsAndProofs;

use crate::constants::CELLS_PER_EXT_BLOB;
use crate::context::DASContext;
use crate::error::{BlobProofError, Error, ProofError, SerializationError, VerifierError};
use crate::malformed::{self, point, scalar};
use crate::types::{
    BlobRef, Bytes48Ref, Cell, CellIndex, CellRef, KZGCommitment, KZGProof, SerializedScalar,
};

/// One item for each cell of an extended blob.
type PerCell<T> = [T; CELLS_PER_EXT_BLOB];

const FALSE_PROOF: Error = Error::EIP4844(BlobProofError::Verifier(ProofError::InvalidProof));

/// A false proof is an error, which [`Error::is_proof_invalid`] tells from malformed input.
impl DASContext {
    /// Commits to a blob.
    pub fn blob_to_kzg_commitment(&self, blob: BlobRef) -> Result<KZGCommitment, Error> {
        self.prover_ctx.run(|kzg| kzg.blob_to_kzg_commitment(blob), || scalar(&[blob]).map(Error::from))
    }

    /// Opens a blob's polynomial at z, and gives the proof and the value there.
    pub fn compute_kzg_proof(
        &self,
        blob: BlobRef,
        z: SerializedScalar,
    ) -> Result<(KZGProof, SerializedScalar), Error> {
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!("compute_kzg_proof").entered();
        let blame = || scalar(&[blob]).or_else(|| scalar(&[&z])).map(eip4844);
        self.eip4844_ctx.run(|kzg| kzg.compute_kzg_proof(blob, &z), blame)
    }

    /// Proves that a commitment is the blob's.
    pub fn compute_blob_kzg_proof(&self, blob: BlobRef, commitment: Bytes48Ref) -> Result<KZGProof, Error> {
        let blame = || scalar(&[blob]).or_else(|| point(&[commitment])).map(eip4844);
        self.eip4844_ctx.run(|kzg| kzg.compute_blob_kzg_proof(blob, commitment), blame)
    }

    /// Checks that the committed polynomial is y at z.
    pub fn verify_kzg_proof(
        &self,
        commitment: Bytes48Ref,
        z: SerializedScalar,
        y: SerializedScalar,
        proof: Bytes48Ref,
    ) -> Result<(), Error> {
        let blame = || point(&[commitment, proof]).or_else(|| scalar(&[&z, &y])).map(eip4844);
        self.eip4844_ctx.verify(|kzg| kzg.check_kzg_proof(commitment, &z, &y, proof), blame, FALSE_PROOF)
    }

    /// Checks that the commitment is the blob's.
    pub fn verify_blob_kzg_proof(
        &self,
        blob: BlobRef,
        commitment: Bytes48Ref,
        proof: Bytes48Ref,
    ) -> Result<(), Error> {
        self.verify_blob_kzg_proof_batch(vec![blob], vec![commitment], vec![proof])
    }

    /// Checks every blob's proof.
    pub fn verify_blob_kzg_proof_batch(
        &self,
        blobs: Vec<BlobRef>,
        commitments: Vec<Bytes48Ref>,
        proofs: Vec<Bytes48Ref>,
    ) -> Result<(), Error> {
        let [blobs_len, commitments_len, proofs_len] = [blobs.len(), commitments.len(), proofs.len()];
        if [commitments_len, proofs_len] != [blobs_len; 2] {
            let lengths = ProofError::BatchVerificationInputsMustHaveSameLength {
                blobs_len,
                commitments_len,
                proofs_len,
            };
            return Err(BlobProofError::Verifier(lengths).into());
        }
        let blame = || scalar(&blobs).or_else(|| point(&commitments)).or_else(|| point(&proofs)).map(eip4844);
        self.eip4844_ctx.verify(
            |kzg| kzg.check_blob_kzg_proof_batch(&blobs, &commitments, &proofs),
            blame,
            FALSE_PROOF,
        )
    }

    /// Extends a blob to its cells.
    pub fn compute_cells(&self, blob: BlobRef) -> Result<PerCell<Cell>, Error> {
        self.prover_ctx.run(|kzg| kzg.compute_cells(blob).map(boxed), || scalar(&[blob]).map(Error::from))
    }

    /// Extends a blob to its cells, and proves each.
    pub fn compute_cells_and_kzg_proofs(
        &self,
        blob: BlobRef,
    ) -> Result<(PerCell<Cell>, PerCell<KZGProof>), Error> {
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!("compute_cells_and_kzg_proofs").entered();
        let blame = || scalar(&[blob]).map(Error::from);
        self.prover_ctx.run(|kzg| kzg.compute_cells_and_kzg_proofs(blob), blame).map(arrays)
    }

    /// All cells and their proofs, from 64 or more cells of one blob, whose indices ascend.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: Vec<CellIndex>,
        cells: Vec<CellRef>,
    ) -> Result<(PerCell<Cell>, PerCell<KZGProof>), Error> {
        let blame = || Some(malformed::recovery(&cell_indices, &cells));
        self.prover_ctx.run(|kzg| kzg.recover_cells_and_kzg_proofs(&cell_indices, &cells), blame).map(arrays)
    }

    /// Checks every cell's proof. Each list has one item for each cell.
    pub fn verify_cell_kzg_proof_batch(
        &self,
        commitments: Vec<Bytes48Ref>,
        cell_indices: &[CellIndex],
        cells: Vec<CellRef>,
        proofs_bytes: Vec<Bytes48Ref>,
    ) -> Result<(), Error> {
        self.verifier_ctx.verify(
            |kzg| kzg.check_cell_kzg_proof_batch(&commitments, cell_indices, &cells, &proofs_bytes),
            || malformed::cell_batch(&commitments, cell_indices, &cells, &proofs_bytes),
            VerifierError::FK20(ProofError::InvalidProof).into(),
        )
    }
}

fn eip4844(error: SerializationError) -> Error {
    BlobProofError::Serialization(error).into()
}

fn boxed(cells: Vec<fixbase_kzg::Cell>) -> PerCell<Cell> {
    std::array::from_fn(|index| cells[index].into())
}

fn arrays((cells, proofs): CellsAndProofs) -> (PerCell<Cell>, PerCell<KZGProof>) {
    (boxed(cells), std::array::from_fn(|index| proofs[index]))
}
