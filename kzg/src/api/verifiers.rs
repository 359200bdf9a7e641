//! The verifiers of both EIPs, in which a false proof is an error.

use std::borrow::Borrow;
use std::collections::HashMap;

use crate::api::eip4844::challenged;
use crate::api::kzg::Kzg;
use crate::error::{Error, Result};
use crate::math::field::{Plain, Scalar};
use crate::math::polynomial;
use crate::types::{Blob, Bytes32, Bytes48, CELLS_PER_EXT_BLOB, Cell};
use crate::verify::challenge;
use crate::verify::claims::{Claims, Values};
use crate::verify::input::{self, Item, borrow_all};

impl Kzg {
    /// Checks that `proof` shows the polynomial behind `commitment` to have the value `y` at `z`.
    pub fn check_kzg_proof(
        &self,
        commitment: &Bytes48,
        z: &Bytes32,
        y: &Bytes32,
        proof: &Bytes48,
    ) -> Result<()> {
        let opening = (input::scalar("z", z)?.to_scalar(), input::scalar("y", y)?);
        let claims = self.opening_claims(&[commitment], vec![opening], &[proof])?;
        self.require(&claims, |_| "the commitment has the value y at z".into())
    }

    /// Checks that `proof` shows `commitment` to be the blob's.
    ///
    /// ```
    /// # use fixbase_kzg::{Budget, ErrorKind, Kzg, Setup, BYTES_PER_BLOB};
    /// let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(0))?;
    /// let (blob, other) = ([7; BYTES_PER_BLOB], [8; BYTES_PER_BLOB]);
    /// let commitment = kzg.blob_to_kzg_commitment(&blob)?;
    /// let proof = kzg.compute_blob_kzg_proof(&blob, &commitment)?;
    /// kzg.check_blob_kzg_proof(&blob, &commitment, &proof)?;
    ///
    /// let error = kzg.check_blob_kzg_proof(&other, &commitment, &proof).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::FalseProof);
    /// # Ok::<(), fixbase_kzg::Error>(())
    /// ```
    pub fn check_blob_kzg_proof(&self, blob: &Blob, commitment: &Bytes48, proof: &Bytes48) -> Result<()> {
        self.check_blobs(&[blob], &[commitment], &[proof])
    }

    /// Checks every blob proof, with one pairing check if all hold. The error names the first false one.
    pub fn check_blob_kzg_proof_batch(
        &self,
        blobs: &[impl Borrow<Blob>],
        commitments: &[impl Borrow<Bytes48>],
        proofs: &[impl Borrow<Bytes48>],
    ) -> Result<()> {
        self.check_blobs(&borrow_all(blobs), &borrow_all(commitments), &borrow_all(proofs))
    }

    /// Checks that each `proofs[i]` shows `cells[i]` to be cell `cell_indices[i]` of the blob behind
    /// `commitments[i]`, with one pairing check if all hold. The error names the first false one.
    ///
    /// Cells may come from many blobs, in any order, and more than once.
    pub fn check_cell_kzg_proof_batch(
        &self,
        commitments: &[impl Borrow<Bytes48>],
        cell_indices: &[u64],
        cells: &[impl Borrow<Cell>],
        proofs: &[impl Borrow<Bytes48>],
    ) -> Result<()> {
        let cells = borrow_all(cells);
        let claims = self.cell_claims(&borrow_all(commitments), cell_indices, &cells, &borrow_all(proofs))?;
        self.require(&claims, |_| "its cell is the commitment's".into())
    }

    /// Checks blobs against their commitments by their cell proofs, as a transaction or an Engine API
    /// bundle carries them: 128 for each blob in turn. The error names the first false one.
    pub fn check_blob_cell_kzg_proof_batch(
        &self,
        blobs: &[impl Borrow<Blob>],
        commitments: &[impl Borrow<Bytes48>],
        cell_proofs: &[impl Borrow<Bytes48>],
    ) -> Result<()> {
        self.check_blobs_by_cells(&borrow_all(blobs), &borrow_all(commitments), &borrow_all(cell_proofs))
    }

    /// Makes an error of a false proof, given what each proof should show.
    fn require(&self, claims: &Claims, statement: impl Fn(usize) -> String) -> Result<()> {
        let blame =
            |index| Error::false_proof(Item::of("proof", index, claims.proofs.len()), statement(index));
        let fault = match self.searches {
            true => claims.first_false()?.map(blame),
            false => (!claims.hold()?).then(|| Error::false_proof("a proof", "its claim holds")),
        };
        fault.map_or(Ok(()), Err)
    }

    fn check_blobs(&self, blobs: &[&Blob], commitments: &[&Bytes48], proofs: &[&Bytes48]) -> Result<()> {
        input::check_lengths(&[
            ("blobs", blobs.len()),
            ("commitments", commitments.len()),
            ("proofs", proofs.len()),
        ])?;
        let openings = self.runner.try_map(blobs.len(), |index| {
            let (values, z) = challenged(blobs, commitments, index)?;
            Ok((z, polynomial::evaluate(self.runner.kernel, &values, z)))
        })?;
        let claims = self.opening_claims(commitments, openings, proofs)?;
        self.require(&claims, |_| "the commitment is the blob's".into())
    }

    fn check_blobs_by_cells(
        &self,
        blobs: &[&Blob],
        commitments: &[&Bytes48],
        proofs: &[&Bytes48],
    ) -> Result<()> {
        const CELLS: usize = CELLS_PER_EXT_BLOB;
        input::check_lengths(&[("blobs", blobs.len()), ("commitments", commitments.len())])?;
        if proofs.len() != CELLS * blobs.len() {
            let cause =
                format!("{} given, but blobs has {}, and each takes {CELLS}", proofs.len(), blobs.len());
            return Err(Error::input("cell_proofs", cause));
        }
        let extended = self.compute_cells_batch(blobs)?;
        let cells = Vec::from_iter(extended.iter().flatten());
        let indices = Vec::from_iter((0..CELLS as u64).cycle().take(cells.len()));
        let owners = Vec::from_iter((0..cells.len()).map(|cell| cell / CELLS));
        let name = |blob| Item::of("commitment", blob, blobs.len());
        let claims = self.owned_cell_claims(commitments, &name, owners, &indices, &cells, proofs)?;
        self.require(&claims, |proof| {
            format!(
                "cell {} of {} is the commitment's",
                proof % CELLS,
                Item::of("blob", proof / CELLS, blobs.len())
            )
        })
    }

    fn opening_claims(
        &self,
        commitments: &[&Bytes48],
        openings: Vec<(Scalar, Plain)>,
        proofs: &[&Bytes48],
    ) -> Result<Claims<'_>> {
        let name = |index| Item::of("commitment", index, commitments.len());
        let (commitment_points, proof_points) =
            input::commitments_and_proofs(self.runner, commitments, &name, proofs)?;
        Ok(Claims {
            runner: self.runner,
            verifier: self.opening_verifier()?,
            commitments: commitment_points,
            owners: Vec::from_iter(0..proofs.len()),
            proofs: proof_points,
            weights: challenge::for_openings(commitments, &openings, proofs)
                .powers()
                .take(proofs.len())
                .collect(),
            values: Values::Openings(openings),
        })
    }

    pub(super) fn cell_claims<'a>(
        &'a self,
        commitments: &[&Bytes48],
        cell_indices: &'a [u64],
        cells: &'a [&Cell],
        proofs: &[&Bytes48],
    ) -> Result<Claims<'a>> {
        input::check_lengths(&[
            ("commitments", commitments.len()),
            ("cell_indices", cell_indices.len()),
            ("cells", cells.len()),
            ("proofs", proofs.len()),
        ])?;
        input::check_cell_indices(cell_indices)?;
        let (first_places, owners) = deduplicate(commitments);
        let distinct: Vec<_> = first_places.iter().map(|&place| commitments[place]).collect();
        let name = |index: usize| Item::of("commitment", first_places[index], commitments.len());
        self.owned_cell_claims(&distinct, &name, owners, cell_indices, cells, proofs)
    }

    /// `owners` says which of the commitments each cell belongs to, and `name` what errors call those.
    fn owned_cell_claims<'a>(
        &'a self,
        commitments: &[&Bytes48],
        name: &dyn Fn(usize) -> Item,
        owners: Vec<usize>,
        indices: &'a [u64],
        cells: &'a [&Cell],
        proofs: &[&Bytes48],
    ) -> Result<Claims<'a>> {
        let (commitment_points, proof_points) =
            input::commitments_and_proofs(self.runner, commitments, name, proofs)?;
        input::check_cells(cells)?;
        let challenge = challenge::for_cells(commitments, &owners, indices, cells, proofs);
        Ok(Claims {
            runner: self.runner,
            verifier: self.cell_verifier()?,
            commitments: commitment_points,
            owners,
            proofs: proof_points,
            weights: challenge.powers().take(cells.len()).collect(),
            values: Values::Cells { indices, cells },
        })
    }
}

/// Where each distinct commitment first stands, and which of those each commitment is.
fn deduplicate(commitments: &[&Bytes48]) -> (Vec<usize>, Vec<usize>) {
    let (mut seen, mut first_places) = (HashMap::new(), Vec::new());
    let indices = commitments.iter().enumerate().map(|(place, commitment)| {
        *seen.entry(commitment).or_insert_with(|| {
            first_places.push(place);
            first_places.len() - 1
        })
    });
    let indices = indices.collect();
    (first_places, indices)
}
