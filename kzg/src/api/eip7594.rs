//! The calls of EIP-7594: cells, their proofs, and recovery.

use std::borrow::Borrow;
use std::convert::identity;

use crate::api::kzg::Kzg;
use crate::error::{Error, Result};
use crate::math::fk20;
use crate::math::recovery::Erasure;
use crate::math::remainders::{self, Remainders};
use crate::tables::allotment::Work;
use crate::types::{Blob, Bytes48, CELLS_PER_EXT_BLOB, Cell, CellsAndProofs};
use crate::verify::input::{self, Item, borrow_all};

/// A blob's cells, and what their proofs are made from.
type Extended = (Vec<Cell>, Remainders);

impl Kzg {
    /// Extends a blob to its 128 cells, of which the first 64 are the blob itself. It needs no table.
    pub fn compute_cells(&self, blob: &Blob) -> Result<Vec<Cell>> {
        Ok(self.compute_cells_batch(&[blob])?.remove(0))
    }

    /// Extends many blobs at once, and gives their cells in their order.
    pub fn compute_cells_batch(&self, blobs: &[impl Borrow<Blob>]) -> Result<Vec<Vec<Cell>>> {
        self.extend_all(&borrow_all(blobs), |own| remainders::extension(self.runner, own))
    }

    /// Extends a blob to its 128 cells, and proves each.
    ///
    /// ```
    /// # use fixbase_kzg::{Budget, Kzg, Setup, BYTES_PER_BLOB};
    /// let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(0))?;
    /// let blob = [7; BYTES_PER_BLOB];
    /// let commitment = kzg.blob_to_kzg_commitment(&blob)?;
    /// let (cells, proofs) = kzg.compute_cells_and_kzg_proofs(&blob)?;
    /// kzg.check_cell_kzg_proof_batch(&[commitment], &[99], &[cells[99]], &[proofs[99]])?;
    /// # Ok::<(), fixbase_kzg::Error>(())
    /// ```
    pub fn compute_cells_and_kzg_proofs(&self, blob: &Blob) -> Result<CellsAndProofs> {
        Ok(self.compute_cells_and_kzg_proofs_batch(&[blob])?.remove(0))
    }

    /// Extends and proves many blobs at once, and gives the results in their order.
    pub fn compute_cells_and_kzg_proofs_batch(
        &self,
        blobs: &[impl Borrow<Blob>],
    ) -> Result<Vec<CellsAndProofs>> {
        let missing = Vec::from_iter(CELLS_PER_EXT_BLOB / 2..CELLS_PER_EXT_BLOB);
        self.prove_cells(self.extend_all(&borrow_all(blobs), |own| {
            let remainders = Remainders::of_blob(self.runner, own);
            (remainders.cells(self.runner, own, &missing), remainders)
        })?)
    }

    /// Gives all 128 cells from 64 or more, whose indices must ascend. It needs no table.
    ///
    /// Any 64 cells belong to some blob, so check their proofs first. More than 64 that do not belong
    /// to one blob are an error.
    ///
    /// ```
    /// # use fixbase_kzg::{Budget, Kzg, Setup, BYTES_PER_BLOB};
    /// let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(0))?;
    /// let cells = kzg.compute_cells(&[7; BYTES_PER_BLOB])?;
    /// assert!(kzg.recover_cells(&Vec::from_iter(40..104), &cells[40..104])? == cells);
    /// # Ok::<(), fixbase_kzg::Error>(())
    /// ```
    pub fn recover_cells(&self, cell_indices: &[u64], cells: &[impl Borrow<Cell>]) -> Result<Vec<Cell>> {
        Ok(self.recover_cells_batch(cell_indices, &[cells])?.remove(0))
    }

    /// As [`recover_cells`](Self::recover_cells), for many blobs whose cells have the same indices.
    /// `cells` has one list for each blob.
    pub fn recover_cells_batch<C: Borrow<Cell>>(
        &self,
        cell_indices: &[u64],
        cells: &[impl AsRef<[C]>],
    ) -> Result<Vec<Vec<Cell>>> {
        self.recover_all(cell_indices, &borrow_lists(cells), |(cells, _)| cells)
    }

    /// As [`recover_cells`](Self::recover_cells), and gives the 128 proofs too.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: &[u64],
        cells: &[impl Borrow<Cell>],
    ) -> Result<CellsAndProofs> {
        Ok(self.recover_cells_and_kzg_proofs_batch(cell_indices, &[cells])?.remove(0))
    }

    /// As [`recover_cells_batch`](Self::recover_cells_batch), and gives each blob's proofs too.
    pub fn recover_cells_and_kzg_proofs_batch<C: Borrow<Cell>>(
        &self,
        cell_indices: &[u64],
        cells: &[impl AsRef<[C]>],
    ) -> Result<Vec<CellsAndProofs>> {
        self.prove_cells(self.recover_all(cell_indices, &borrow_lists(cells), identity)?)
    }

    /// What `extend` makes of each blob's own cells, once they are checked.
    fn extend_all<T: Send>(&self, blobs: &[&Blob], extend: impl Fn(&[&Cell]) -> T + Sync) -> Result<Vec<T>> {
        self.runner.try_map(blobs.len(), |index| {
            input::check_scalars(Item::of("blob", index, blobs.len()), blobs[index])?;
            Ok(extend(&Vec::from_iter(blobs[index].as_chunks().0)))
        })
    }

    /// What `keep` leaves of each recovered blob.
    fn recover_all<T: Send>(
        &self,
        cell_indices: &[u64],
        blobs: &[Vec<&Cell>],
        keep: fn(Extended) -> T,
    ) -> Result<Vec<T>> {
        let within = |index: usize, error: Error| match blobs.len() {
            1 => error,
            count => error.within(Item::of("blob", index, count)),
        };
        for (index, cells) in blobs.iter().enumerate() {
            input::check_lengths(&[("cell_indices", cell_indices.len()), ("cells", cells.len())])
                .map_err(|error| within(index, error))?;
        }
        check_recoverable(cell_indices)?;
        let erasure = Erasure::new(cell_indices);
        let recover = |cells: &[&Cell]| {
            input::check_cells(cells)?;
            let remainders = erasure
                .recover(self.runner, cells)
                .ok_or_else(|| Error::input("cells", "they do not all belong to one blob"))?;
            Ok(keep((remainders.cells(self.runner, cells, &erasure.missing), remainders)))
        };
        self.runner.try_map(blobs.len(), |index| recover(&blobs[index]).map_err(|error| within(index, error)))
    }

    fn prove_cells(&self, blobs: Vec<Extended>) -> Result<Vec<CellsAndProofs>> {
        let table = self.table(Work::CellProofs)?;
        let (cells, remainders): (Vec<_>, Vec<_>) = blobs.into_iter().unzip();
        let sums = fk20::sums(&table, remainders)?;
        let proofs: Vec<Vec<Bytes48>> =
            self.runner.map(sums.len(), |index| fk20::proofs(self.runner, &sums[index]));
        Ok(cells.into_iter().zip(proofs).collect())
    }
}

fn borrow_lists<'a, C: Borrow<Cell> + 'a>(lists: &'a [impl AsRef<[C]>]) -> Vec<Vec<&'a Cell>> {
    lists.iter().map(|list| borrow_all(list.as_ref())).collect()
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
