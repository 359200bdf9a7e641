//! Finds the argument that rust_eth_kzg would blame. It runs only after a call has failed.

use blstrs::{G1Affine, Scalar};

use crate::constants::{CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_EXT_BLOB};
use crate::error::{DecodingError, Error, RecoveryError, SerializationError, VerifierError};
use crate::types::{Bytes48Ref, CellIndex, CellRef};

const CELLS: u64 = CELLS_PER_EXT_BLOB as u64;

/// The first scalar in these blobs, cells or single scalars that is not below r.
pub(crate) fn scalar<const N: usize>(items: &[&[u8; N]]) -> Option<SerializationError> {
    let mut scalars = items.iter().flat_map(|item| item.as_chunks().0);
    let bytes: &[u8; 32] = scalars.find(|bytes| Scalar::from_bytes_be(bytes).is_none().into())?;
    Some(SerializationError::CouldNotDeserializeScalar { bytes: bytes.into() })
}

/// The first that is no point of G1.
pub(crate) fn point(points: &[Bytes48Ref]) -> Option<SerializationError> {
    let mut distinct = points.chunk_by(PartialEq::eq).map(|run| run[0]);
    let bytes: Bytes48Ref = distinct.find(|bytes| G1Affine::from_compressed(bytes).is_none().into())?;
    Some(SerializationError::CouldNotDeserializeG1Point { bytes: bytes.into() })
}

pub(crate) fn cell_batch(
    commitments: &[Bytes48Ref],
    indices: &[CellIndex],
    cells: &[CellRef],
    proofs: &[Bytes48Ref],
) -> Option<Error> {
    if [indices.len(), cells.len(), proofs.len()] != [commitments.len(); 3] {
        return Some(Error::Verifier(VerifierError::BatchVerificationInputsMustHaveSameLength {
            commitment_indices_len: commitments.len(),
            cell_indices_len: indices.len(),
            cells_len: cells.len(),
            proofs_len: proofs.len(),
        }));
    }
    if let Some(cell_index) = index(indices) {
        return Some(VerifierError::CellIndexOutOfRange { cell_index, max_number_of_cells: CELLS }.into());
    }
    point(commitments).or_else(|| point(proofs)).or_else(|| scalar(cells)).map(Error::from)
}

pub(crate) fn recovery(indices: &[CellIndex], cells: &[CellRef]) -> Error {
    let (count, enough) = (indices.len(), CELLS_PER_EXT_BLOB / 2);
    Error::Recovery(if count != cells.len() {
        RecoveryError::NumCellIndicesNotEqualToNumCells { num_cell_indices: count, num_cells: cells.len() }
    } else if let Some(cell_index) = index(indices) {
        RecoveryError::CellIndexOutOfRange { cell_index, max_number_of_cells: CELLS }
    } else if indices.windows(2).any(|pair| pair[0] >= pair[1]) {
        RecoveryError::CellIndicesNotUniquelyOrdered
    } else if count < enough {
        RecoveryError::NotEnoughCellsToReconstruct { num_cells_received: count, min_cells_needed: enough }
    } else if let Some(error) = scalar(cells) {
        return error.into();
    } else {
        // The cells belong to no one blob.
        RecoveryError::ReedSolomon(DecodingError::PolynomialHasInvalidLength {
            num_coefficients: FIELD_ELEMENTS_PER_EXT_BLOB,
            expected_num_coefficients: FIELD_ELEMENTS_PER_BLOB,
        })
    })
}

fn index(indices: &[CellIndex]) -> Option<CellIndex> {
    indices.iter().copied().find(|&index| index >= CELLS)
}
