//! The Fiat–Shamir challenges of both specifications, byte for byte.

use sha2::{Digest, Sha256};

use crate::math::field::{Plain, Scalar};
use crate::types::{Blob, Bytes32, Bytes48, Cell, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL};

/// A hash that has taken in a tag and some counts, each as eight big-endian bytes.
fn transcript(tag: &[u8; 16], counts: &[usize]) -> Sha256 {
    counts
        .iter()
        .fold(Sha256::new_with_prefix(tag), |hash, &count| hash.chain_update((count as u64).to_be_bytes()))
}

fn finish(hash: Sha256) -> Scalar {
    Scalar::from_digest(&hash.finalize().into())
}

/// Where a blob proof opens the blob's polynomial.
pub(crate) fn for_blob(blob: &Blob, commitment: &Bytes48) -> Scalar {
    // The degree takes sixteen bytes here.
    let hash = transcript(b"FSBLOBVERIFY_V1_", &[0, FIELD_ELEMENTS_PER_BLOB]);
    finish(hash.chain_update(blob).chain_update(commitment))
}

/// What folds several openings, each a pair (z, y), into one check.
pub(crate) fn for_openings(
    commitments: &[&Bytes48],
    openings: &[(Scalar, Plain)],
    proofs: &[&Bytes48],
) -> Scalar {
    let mut hash = transcript(b"RCKZGBATCH___V1_", &[FIELD_ELEMENTS_PER_BLOB, openings.len()]);
    for ((commitment, (z, y)), proof) in commitments.iter().zip(openings).zip(proofs) {
        hash = hash
            .chain_update(commitment)
            .chain_update(z.to_bytes())
            .chain_update(y.to_bytes())
            .chain_update(proof);
    }
    finish(hash)
}

/// What folds several cell proofs into one check. Each commitment is listed once.
pub(crate) fn for_cells(
    commitments: &[&Bytes48],
    commitment_indices: &[usize],
    cell_indices: &[u64],
    cells: &[&Cell],
    proofs: &[&Bytes48],
) -> Scalar {
    let counts = [FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL, commitments.len(), cells.len()];
    let mut hash = transcript(b"RCKZGCBATCH__V1_", &counts);
    commitments.iter().for_each(|commitment| hash.update(commitment));
    for (index, cell) in cells.iter().enumerate() {
        hash.update((commitment_indices[index] as u64).to_be_bytes());
        hash.update(cell_indices[index].to_be_bytes());
        hash.update(cell);
        hash.update(proofs[index]);
    }
    finish(hash)
}

/// The specification's `compute_challenge`.
pub fn compute_challenge(blob: &Blob, commitment: &Bytes48) -> Bytes32 {
    for_blob(blob, commitment).to_bytes()
}

/// The specification's `compute_verify_cell_kzg_proof_batch_challenge`.
pub fn compute_verify_cell_kzg_proof_batch_challenge(
    commitments: &[&Bytes48],
    commitment_indices: &[usize],
    cell_indices: &[u64],
    cells: &[&Cell],
    proofs: &[&Bytes48],
) -> Bytes32 {
    for_cells(commitments, commitment_indices, cell_indices, cells, proofs).to_bytes()
}
