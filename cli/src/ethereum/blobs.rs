//! The blobs that `commit` and `prove` work on.

use anyhow::{Context, Result, bail};
use fixbase::{AnyCurve, bls12_381::G1};
use fixbase_kzg::{Blob, Bytes48, Kzg};

use super::sidecar::Sidecar;
use super::verdict::check_recorded;

const MOST_IN_A_FILE: usize = 1024;

/// Sidecars that each have a valid blob.
#[derive(Default)]
pub struct Blobs(Vec<Sidecar>);

impl Blobs {
    /// Adds the blobs of one file.
    pub fn add(&mut self, sidecars: Vec<Sidecar>) -> Result<()> {
        if let Some(Sidecar { place, .. }) = sidecars.get(MOST_IN_A_FILE) {
            bail!("{place}: a file may hold {MOST_IN_A_FILE} blobs at most");
        }
        let curve = AnyCurve::of::<G1>();
        let is_too_large = |scalar: &[u8]| scalar.iter().ge(curve.order().iter().rev());
        for Sidecar { place, blob, .. } in &sidecars {
            let blob = blob.as_ref().with_context(|| format!("{place}: this is a column, and not a blob"))?;
            if let Some(index) = blob.chunks(32).position(is_too_large) {
                bail!("{place}: scalar {index} of the blob is not below r, the order of BLS12-381");
            }
        }
        self.0.extend(sidecars);
        Ok(())
    }

    pub fn bytes(&self) -> Vec<&Blob> {
        self.0.iter().filter_map(|sidecar| sidecar.blob.as_deref()).collect()
    }

    /// The commitments. It is an error if a file records another, or another's hash.
    pub fn commitments(&self, kzg: &Kzg) -> Result<Vec<Bytes48>> {
        let mut commitments = Vec::new();
        for batch in self.bytes().chunks(batch_size()) {
            commitments.extend(kzg.blob_to_kzg_commitment_batch(batch)?);
        }
        for (sidecar, &commitment) in self.0.iter().zip(&commitments) {
            check_recorded(sidecar, &[commitment]).with_context(|| sidecar.place.clone())?;
        }
        Ok(commitments)
    }

    pub fn blob_proofs(&self, kzg: &Kzg, commitments: &[Bytes48]) -> Result<Vec<Bytes48>> {
        let mut proofs = Vec::new();
        for (batch, commitments) in self.bytes().chunks(batch_size()).zip(commitments.chunks(batch_size())) {
            proofs.extend(kzg.compute_blob_kzg_proof_batch(batch, commitments)?);
        }
        Ok(proofs)
    }

    pub fn cell_proofs(&self, kzg: &Kzg) -> Result<Vec<Bytes48>> {
        let mut proofs = Vec::new();
        for batch in self.bytes().chunks(batch_size()) {
            proofs.extend(
                kzg.compute_cells_and_kzg_proofs_batch(batch)?.into_iter().flat_map(|(_, proofs)| proofs),
            );
        }
        Ok(proofs)
    }
}

/// The blobs to work on at once: enough to fill the threads. Each takes some times its size meanwhile.
fn batch_size() -> usize {
    rayon::current_num_threads().max(16)
}
