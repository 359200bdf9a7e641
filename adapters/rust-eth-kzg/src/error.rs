//! rust_eth_kzg's errors. Programs log and match their `Debug` text, so every name in it is kept.
//!
//! As in that crate, only [`Error`] can be named from outside. The inner types have just the variants that
//! a call can give.

use crate::types::CellIndex;

/// Why a call failed.
#[derive(Debug)]
pub enum Error {
    /// No call gives this.
    Prover(ProverError),
    /// Cells to verify have lists of unequal lengths, an index out of range, or a false proof.
    Verifier(VerifierError),
    /// Cells do not serve to recover a blob.
    Recovery(RecoveryError),
    /// A scalar or a point is malformed.
    Serialization(SerializationError),
    /// Any fault in a call on a blob proof, or on the proof of one value.
    EIP4844(BlobProofError),
}

impl Error {
    /// Whether the input was well formed, and a proof false.
    pub const fn is_proof_invalid(&self) -> bool {
        match self {
            Self::Verifier(error) => matches!(error, VerifierError::FK20(_)),
            Self::EIP4844(error) => matches!(error, BlobProofError::Verifier(ProofError::InvalidProof)),
            _ => false,
        }
    }
}

#[derive(Debug)]
pub enum ProverError {
    RecoveryFailure(RecoveryError),
}

#[derive(Debug)]
pub enum VerifierError {
    BatchVerificationInputsMustHaveSameLength {
        commitment_indices_len: usize,
        cell_indices_len: usize,
        cells_len: usize,
        proofs_len: usize,
    },
    CellIndexOutOfRange {
        cell_index: CellIndex,
        max_number_of_cells: u64,
    },
    FK20(ProofError),
}

#[derive(Debug)]
pub enum RecoveryError {
    NumCellIndicesNotEqualToNumCells { num_cell_indices: usize, num_cells: usize },
    CellIndexOutOfRange { cell_index: CellIndex, max_number_of_cells: u64 },
    CellIndicesNotUniquelyOrdered,
    NotEnoughCellsToReconstruct { num_cells_received: usize, min_cells_needed: usize },
    ReedSolomon(DecodingError),
}

#[derive(Debug)]
pub enum DecodingError {
    PolynomialHasInvalidLength { num_coefficients: usize, expected_num_coefficients: usize },
}

#[derive(Debug)]
pub enum SerializationError {
    CouldNotDeserializeScalar { bytes: Vec<u8> },
    CouldNotDeserializeG1Point { bytes: Vec<u8> },
}

#[derive(Debug)]
pub enum BlobProofError {
    Verifier(ProofError),
    Serialization(SerializationError),
}

#[derive(Debug)]
pub enum ProofError {
    InvalidProof,
    BatchVerificationInputsMustHaveSameLength { blobs_len: usize, commitments_len: usize, proofs_len: usize },
}

macro_rules! wrapped {
    ($($variant:ident($inner:ty)),+) => {$(
        impl From<$inner> for Error {
            fn from(error: $inner) -> Self {
                Self::$variant(error)
            }
        }
    )+};
}

wrapped!(
    Prover(ProverError),
    Verifier(VerifierError),
    Recovery(RecoveryError),
    Serialization(SerializationError),
    EIP4844(BlobProofError)
);
