//! The calls of EIP-7594: cells, their proofs, and recovery.

use std::borrow::Borrow;
use std::collections::HashMap;

use crate::cells::Remainders;
use crate::error::{Error, Result};
use crate::fft::{self, DOMAIN};
use crate::field::Scalar;
use crate::input::{self, Item, borrow_all};
use crate::{
    Blob, Bytes48, CELLS_PER_EXT_BLOB, Cell, CellsAndProofs, FIELD_ELEMENTS_PER_CELL, Kzg, Work, challenge,
    fk20, group, recovery,
};

impl Kzg {
    /// Extends a blob to its 128 cells, of which the first 64 are the blob itself. It needs no table.
    pub fn compute_cells(&self, blob: &Blob) -> Result<Vec<Cell>> {
        Ok(self.extend(Item::only("blob"), blob)?.0)
    }

    /// Extends a blob to its 128 cells, and proves each.
    ///
    /// ```
    /// # use fixbase_kzg::{Budget, Kzg, Setup, BYTES_PER_BLOB};
    /// let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(0))?;
    /// let blob = [7; BYTES_PER_BLOB];
    /// let commitment = kzg.blob_to_kzg_commitment(&blob)?;
    /// let (cells, proofs) = kzg.compute_cells_and_kzg_proofs(&blob)?;
    /// assert!(kzg.verify_cell_kzg_proof_batch(&[commitment], &[99], &[cells[99]], &[proofs[99]])?);
    /// # Ok::<(), fixbase_kzg::Error>(())
    /// ```
    pub fn compute_cells_and_kzg_proofs(&self, blob: &Blob) -> Result<CellsAndProofs> {
        Ok(self.extend_and_prove(&[blob])?.remove(0))
    }

    /// Extends and proves many blobs at once, and gives the results in their order.
    pub fn compute_cells_and_kzg_proofs_batch(
        &self,
        blobs: &[impl Borrow<Blob>],
    ) -> Result<Vec<CellsAndProofs>> {
        self.extend_and_prove(&borrow_all(blobs))
    }

    /// Gives all 128 cells and proofs from 64 or more cells, whose indices must ascend.
    ///
    /// Any 64 cells belong to some blob, so verify them first. More than 64 that do not belong to
    /// one blob are an error.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: &[u64],
        cells: &[impl Borrow<Cell>],
    ) -> Result<CellsAndProofs> {
        self.recover(cell_indices, &borrow_all(cells))
    }

    /// Whether each `proofs[i]` shows that `cells[i]` is cell `cell_indices[i]` of the blob behind
    /// `commitments[i]`, at the cost of one pairing check.
    ///
    /// Cells may come from many blobs, in any order, and more than once.
    pub fn verify_cell_kzg_proof_batch(
        &self,
        commitments: &[impl Borrow<Bytes48>],
        cell_indices: &[u64],
        cells: &[impl Borrow<Cell>],
        proofs: &[impl Borrow<Bytes48>],
    ) -> Result<bool> {
        self.verify_cells(&borrow_all(commitments), cell_indices, &borrow_all(cells), &borrow_all(proofs))
    }

    fn extend(&self, item: Item, blob: &Blob) -> Result<(Vec<Cell>, Remainders)> {
        let remainders = Remainders::from_values(self.schedule, input::scalars(item, blob)?);
        let own = blob.as_chunks().0;
        Ok(([own, &remainders.cells(self.schedule, own.len())].concat(), remainders))
    }

    fn extend_and_prove(&self, blobs: &[&Blob]) -> Result<Vec<CellsAndProofs>> {
        let extended = self
            .schedule
            .try_map(blobs.len(), |index| self.extend(Item::of("blob", index, blobs.len()), blobs[index]))?;
        let (cells, remainders): (Vec<_>, Vec<_>) = extended.into_iter().unzip();
        Ok(cells.into_iter().zip(self.prove_cells(remainders)?).collect())
    }

    fn prove_cells(&self, blobs: Vec<Remainders>) -> Result<Vec<Vec<Bytes48>>> {
        let table = self.table(Work::CellProofs)?;
        // One blob's MSMs fill the pool and may take all the scratch, so blobs take turns here.
        let sums =
            blobs.into_iter().map(|remainders| fk20::sums(table, remainders)).collect::<Result<Vec<_>>>()?;
        Ok(self.schedule.map(sums.len(), |index| fk20::proofs(self.schedule, &sums[index])))
    }

    fn recover(&self, cell_indices: &[u64], cells: &[&Cell]) -> Result<CellsAndProofs> {
        input::check_lengths(&[("cell_indices", cell_indices.len()), ("cells", cells.len())])?;
        check_recoverable(cell_indices)?;
        let coefficients = recovery::recover(cell_indices, &self.read_cells(cells)?)
            .ok_or_else(|| Error::input("cells", "they do not all belong to one blob"))?;
        let remainders = Remainders::from_coefficients(coefficients);
        Ok((remainders.cells(self.schedule, 0), self.prove_cells(vec![remainders])?.remove(0)))
    }

    /// The proof of cell k holds when C − \[I(τ)\] + wₖ·π = τ⁶⁴·π, where I is the polynomial through
    /// the cell. The proofs are checked as one sum, with random weights.
    fn verify_cells(
        &self,
        commitments: &[&Bytes48],
        cell_indices: &[u64],
        cells: &[&Cell],
        proofs: &[&Bytes48],
    ) -> Result<bool> {
        input::check_lengths(&[
            ("commitments", commitments.len()),
            ("cell_indices", cell_indices.len()),
            ("cells", cells.len()),
            ("proofs", proofs.len()),
        ])?;
        input::check_cell_indices(cell_indices)?;
        let (first_places, commitment_indices) = deduplicate(commitments);
        let distinct: Vec<_> = first_places.iter().map(|&place| commitments[place]).collect();
        let item = |index: usize| Item::of("commitment", first_places[index], commitments.len());
        let commitment_points = input::named_points(self.schedule, &distinct, item)?;
        let proof_points = input::points(self.schedule, "proof", proofs)?;
        let values = self.read_cells(cells)?;

        let challenge = challenge::for_cells(&distinct, &commitment_indices, cell_indices, cells, proofs);
        let weights: Vec<_> = challenge.powers().take(cells.len()).collect();
        let mut scalars = vec![Scalar::ZERO; distinct.len()];
        commitment_indices.iter().zip(&weights).for_each(|(&index, &weight)| scalars[index] += weight);
        scalars.extend(
            interpolate_sum(cell_indices, &values, &weights).into_iter().map(|coefficient| -coefficient),
        );
        scalars
            .extend(cell_indices.iter().zip(&weights).map(|(&k, &weight)| DOMAIN.root(k as usize) * weight));

        let key = self.cell_key()?;
        let points = [&commitment_points[..], &key.monomial, &proof_points].concat();
        let multiple = self.schedule.msm(&points, &scalars)?;
        let proof = self.schedule.msm(&proof_points, &weights)?;
        Ok(group::is_secret_multiple(&multiple, &proof, &key.secret))
    }

    fn read_cells(&self, cells: &[&Cell]) -> Result<Vec<Vec<Scalar>>> {
        self.schedule
            .try_map(cells.len(), |index| input::scalars(Item::of("cell", index, cells.len()), cells[index]))
    }
}

fn check_recoverable(cell_indices: &[u64]) -> Result<()> {
    let (count, enough) = (cell_indices.len(), CELLS_PER_EXT_BLOB / 2);
    if !(enough..=CELLS_PER_EXT_BLOB).contains(&count) {
        let cause = format!("{count} given, but recovery takes {enough} to {CELLS_PER_EXT_BLOB}");
        return Err(Error::input("cells", cause));
    }
    input::check_cell_indices(cell_indices)?;
    match (1..count).find(|&at| cell_indices[at] <= cell_indices[at - 1]) {
        Some(at) => Err(Error::input(
            format_args!("cell_indices[{at}]"),
            format_args!("{} follows {}, but indices must ascend", cell_indices[at], cell_indices[at - 1]),
        )),
        None => Ok(()),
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

/// The coefficients of the weighted sum of the polynomials through the cells.
fn interpolate_sum(cell_indices: &[u64], cells: &[Vec<Scalar>], weights: &[Scalar]) -> Vec<Scalar> {
    // Cells with the same index share their roots, and so one FFT.
    let mut columns = vec![Vec::new(); CELLS_PER_EXT_BLOB];
    for ((&index, cell), &weight) in cell_indices.iter().zip(cells).zip(weights) {
        let column = &mut columns[index as usize];
        column.resize(FIELD_ELEMENTS_PER_CELL, Scalar::ZERO);
        column.iter_mut().zip(cell).for_each(|(sum, &value)| *sum += value * weight);
    }
    let mut sum = vec![Scalar::ZERO; FIELD_ELEMENTS_PER_CELL];
    for (index, column) in columns.iter_mut().enumerate().filter(|(_, column)| !column.is_empty()) {
        DOMAIN.merge(column, index, 1);
        sum.iter_mut().zip(column).for_each(|(sum, coefficient)| *sum += *coefficient);
    }
    fft::divide(&mut sum, FIELD_ELEMENTS_PER_CELL);
    sum
}
