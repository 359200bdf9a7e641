//! The calls of EIP-4844: commitments to blobs, and proofs of one value.

use std::borrow::Borrow;

use fixbase::{AnyScalars, Encoding};
use sha2::{Digest, Sha256};

use crate::api::kzg::Kzg;
use crate::error::Result;
use crate::math::field::{Plain, Scalar};
use crate::math::polynomial;
use crate::tables::allotment::Work;
use crate::types::{Blob, Bytes32, Bytes48};
use crate::verify::challenge;
use crate::verify::input::{self, Item, borrow_all};

impl Kzg {
    /// Commits to a blob.
    ///
    /// ```
    /// # use fixbase_kzg::{Budget, Kzg, Setup, BYTES_PER_BLOB};
    /// let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(0))?;
    /// let commitment = kzg.blob_to_kzg_commitment(&[0; BYTES_PER_BLOB])?;
    /// assert_eq!(commitment[0], 0xc0); // the identity
    ///
    /// let error = kzg.blob_to_kzg_commitment(&[0xff; BYTES_PER_BLOB]).unwrap_err();
    /// assert_eq!(error.to_string(), "blob, scalar 0: not below the modulus r");
    /// # Ok::<(), fixbase_kzg::Error>(())
    /// ```
    pub fn blob_to_kzg_commitment(&self, blob: &Blob) -> Result<Bytes48> {
        Ok(self.commit(&[blob])?[0])
    }

    /// Commits to many blobs at once, and gives the commitments in their order.
    pub fn blob_to_kzg_commitment_batch(&self, blobs: &[impl Borrow<Blob>]) -> Result<Vec<Bytes48>> {
        self.commit(&borrow_all(blobs))
    }

    /// Opens a blob's polynomial at `z`, and gives the proof and the value there.
    pub fn compute_kzg_proof(&self, blob: &Blob, z: &Bytes32) -> Result<(Bytes48, Bytes32)> {
        let values = input::scalars(Item::only("blob"), blob)?;
        let (quotient, y) =
            polynomial::divide(self.runner.kernel, &values, input::scalar("z", z)?.to_scalar());
        Ok((self.commit_to_each(1, |_| Ok(quotient.clone()))?[0], y.to_bytes()))
    }

    /// Proves that `commitment` is the blob's. If it is not, the proof will not verify.
    pub fn compute_blob_kzg_proof(&self, blob: &Blob, commitment: &Bytes48) -> Result<Bytes48> {
        Ok(self.prove_blobs(&[blob], &[commitment])?[0])
    }

    /// Proves many blobs at once, each with its commitment.
    pub fn compute_blob_kzg_proof_batch(
        &self,
        blobs: &[impl Borrow<Blob>],
        commitments: &[impl Borrow<Bytes48>],
    ) -> Result<Vec<Bytes48>> {
        self.prove_blobs(&borrow_all(blobs), &borrow_all(commitments))
    }

    fn commit(&self, blobs: &[&Blob]) -> Result<Vec<Bytes48>> {
        let read = |index| input::scalars(Item::of("blob", index, blobs.len()), blobs[index]);
        self.commit_to_each(blobs.len(), read)
    }

    /// The commitments to `values(0)`, ..., `values(count − 1)`.
    fn commit_to_each(
        &self,
        count: usize,
        values: impl Fn(usize) -> Result<Vec<Plain>> + Sync,
    ) -> Result<Vec<Bytes48>> {
        let scalars = self.runner.try_map(count, |index| Ok(Plain::little_endian(&values(index)?)))?;
        let batch: Vec<_> =
            scalars.iter().map(|values| AnyScalars::little_endian(values.as_flattened())).collect();
        let sums = self.table(Work::Commitments)?.msm_batch_any(&batch)?;
        Ok(sums.encode(Encoding::Compressed).as_chunks().0.to_vec())
    }

    fn prove_blobs(&self, blobs: &[&Blob], commitments: &[&Bytes48]) -> Result<Vec<Bytes48>> {
        input::check_lengths(&[("blobs", blobs.len()), ("commitments", commitments.len())])?;
        input::points(self.runner, commitments, &|index| Item::of("commitment", index, blobs.len()))?;
        self.commit_to_each(blobs.len(), |index| {
            let (values, z) = challenged(blobs, commitments, index)?;
            Ok(polynomial::divide(self.runner.kernel, &values, z).0)
        })
    }
}

/// The hash by which a transaction names a blob: the commitment's SHA-256, with 1 as its first byte.
///
/// ```
/// let mut identity = [0; 48];
/// identity[0] = 0xc0;
/// assert_eq!(fixbase_kzg::versioned_hash(&identity)[..4], [0x01, 0x06, 0x57, 0xf3]);
/// ```
#[must_use]
pub fn versioned_hash(commitment: &Bytes48) -> [u8; 32] {
    let mut hash: [u8; 32] = Sha256::digest(commitment).into();
    hash[0] = 1;
    hash
}

/// The values of blob `index`, and where its proof opens them.
pub(crate) fn challenged(
    blobs: &[&Blob],
    commitments: &[&Bytes48],
    index: usize,
) -> Result<(Vec<Plain>, Scalar)> {
    let values = input::scalars(Item::of("blob", index, blobs.len()), blobs[index])?;
    Ok((values, challenge::for_blob(blobs[index], commitments[index])))
}
