//! Many data columns checked at once, with the bad ones named.

use std::borrow::Borrow;

use crate::api::kzg::Kzg;
use crate::error::{Error, ErrorKind, Result};
use crate::types::{Bytes48, Cell};
use crate::verify::input::{self, Item, borrow_all};

/// The cells with one index from all of a block's blobs, as a `DataColumnSidecar` carries them.
#[derive(Clone)]
pub struct Column<'a> {
    index: u64,
    commitments: Vec<&'a Bytes48>,
    cells: Vec<&'a Cell>,
    proofs: Vec<&'a Bytes48>,
}

impl<'a> Column<'a> {
    /// Borrows a column's lists, which have one item for each blob. It checks nothing.
    pub fn new(
        index: u64,
        commitments: &'a [impl Borrow<Bytes48>],
        cells: &'a [impl Borrow<Cell>],
        proofs: &'a [impl Borrow<Bytes48>],
    ) -> Self {
        Self {
            index,
            commitments: borrow_all(commitments),
            cells: borrow_all(cells),
            proofs: borrow_all(proofs),
        }
    }

    fn check_shape(&self) -> Result<()> {
        input::check_cell_index("index", self.index)?;
        if self.cells.is_empty() {
            return Err(Error::input("cells", "there are none, and a column needs at least one"));
        }
        input::check_lengths(&[
            ("commitments", self.commitments.len()),
            ("cells", self.cells.len()),
            ("proofs", self.proofs.len()),
        ])
    }
}

impl std::fmt::Debug for Column<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Column")
            .field("index", &self.index)
            .field("cells", &self.cells.len())
            .finish_non_exhaustive()
    }
}

impl Kzg {
    /// Checks the proofs of many columns, which may be of different blocks. If all hold, this costs as
    /// much as one [`check_cell_kzg_proof_batch`](Self::check_cell_kzg_proof_batch) of all their cells.
    ///
    /// If some are malformed or false, [`Error::bad_columns`] lists each of those. The others hold.
    ///
    /// ```
    /// # use fixbase_kzg::{Budget, Column, Kzg, Setup, BYTES_PER_BLOB};
    /// # let kzg = Kzg::new(&Setup::mainnet(), Budget::table_bytes(0))?;
    /// # let blob = [7; BYTES_PER_BLOB];
    /// let commitments = [kzg.blob_to_kzg_commitment(&blob)?];
    /// let (mut cells, proofs) = kzg.compute_cells_and_kzg_proofs(&blob)?;
    /// cells[70][31] ^= 1;
    /// let column = |k: usize| Column::new(k as u64, &commitments, &cells[k..=k], &proofs[k..=k]);
    ///
    /// let error = kzg.check_columns(&[column(5), column(70), column(99)]).unwrap_err();
    /// assert!(matches!(error.bad_columns(), [(1, _)]));
    /// # Ok::<(), fixbase_kzg::Error>(())
    /// ```
    pub fn check_columns(&self, columns: &[Column]) -> Result<()> {
        let faults = self.faults(columns).unwrap_or_else(|error| vec![Some(error); columns.len()]);
        let named = faults.into_iter().enumerate().filter_map(|(place, fault)| {
            Some((place, fault?.within(format_args!("columns[{place}] (index {})", columns[place].index))))
        });
        Error::of_columns(named.collect()).map_or(Ok(()), Err)
    }

    /// What is wrong with each column. They are read one by one only if one of them is malformed.
    fn faults(&self, columns: &[Column]) -> Result<Vec<Option<Error>>> {
        let mut faults = vec![None; columns.len()];
        let false_places = match self.false_columns(columns, &Vec::from_iter(0..columns.len())) {
            Err(error) if error.kind() == ErrorKind::Input => {
                faults = self.runner.map(columns.len(), |place| self.check_form(&columns[place]).err());
                let well_formed = Vec::from_iter((0..columns.len()).filter(|&place| faults[place].is_none()));
                self.false_columns(columns, &well_formed)?
            }
            places => places?,
        };
        for place in false_places {
            faults[place] = Some(Error::false_proof("a proof", "its cell is the commitment's"));
        }
        Ok(faults)
    }

    /// Those of `places` whose columns have a false proof.
    fn false_columns(&self, columns: &[Column], places: &[usize]) -> Result<Vec<usize>> {
        let (mut commitments, mut cells, mut proofs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut indices, mut bounds) = (Vec::new(), vec![0]);
        for column in places.iter().map(|&place| &columns[place]) {
            column.check_shape()?;
            commitments.extend(&column.commitments);
            cells.extend(&column.cells);
            proofs.extend(&column.proofs);
            indices.resize(cells.len(), column.index);
            bounds.push(cells.len());
        }
        let runs =
            self.cell_claims(&commitments, &indices, &cells, &proofs)?.false_runs(&bounds, usize::MAX)?;
        Ok(runs.into_iter().map(|run| places[run]).collect())
    }

    fn check_form(&self, column: &Column) -> Result<()> {
        column.check_shape()?;
        let name = |index| Item::of("commitment", index, column.commitments.len());
        input::commitments_and_proofs(self.runner, &column.commitments, &name, &column.proofs)?;
        input::check_cells(&column.cells)
    }
}
