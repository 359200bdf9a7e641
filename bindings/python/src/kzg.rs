//! `fixbase.Kzg`. Its doc comments are the Python docstrings.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fixbase_kzg::{BYTES_PER_CELL, Budget, Builder, Bytes32, Bytes48, Cache, Cell, CellsAndProofs, Work};
use pyo3::prelude::*;

use crate::buffers::{Any, Blob, Bytes, ColumnParts, cell_lists, indices};
use crate::error::{Error, Result, warn};
use crate::options::size;
use crate::source;
use crate::threads::Threads;

const DEFAULT_BUDGET: u64 = 64 << 20;

fn work_named(name: &str) -> Result<Work> {
    match name {
        "commitments" => Ok(Work::Commitments),
        "cell_proofs" => Ok(Work::CellProofs),
        _ => Err(Error::value(format_args!("{name:?}: the tables are \"commitments\" and \"cell_proofs\""))),
    }
}

#[derive(FromPyObject)]
enum CacheChoice {
    #[pyo3(annotation = "bool")]
    Default(bool),
    #[pyo3(annotation = "path")]
    Folder(PathBuf),
}

/// The KZG calls of EIP-4844 and EIP-7594. Make one, and share it between threads.
///
/// `setup` is a path, a file's bytes, JSON text, or None
/// for Ethereum's mainnet setup. `budget` covers both tables, and is
/// 64 MiB by default; `only` gives all of it to "commitments" or to "cell_proofs". `cache` is a
/// folder, True for the default one, or False. A table is built or opened when it is first needed.
/// `format` says what kind of file `setup` is, so that nothing is guessed.
#[pyclass(frozen, module = "fixbase")]
pub struct Kzg {
    kzg: fixbase_kzg::Kzg,
    threads: Threads,
    only: Option<Work>,
    has_commitments: AtomicBool,
    has_cell_proofs: AtomicBool,
    warnings_shown: AtomicUsize,
}

impl Kzg {
    fn of(kzg: fixbase_kzg::Kzg, threads: Threads, only: Option<Work>) -> Self {
        let (has_commitments, has_cell_proofs, warnings_shown) = Default::default();
        Self { kzg, threads, only, has_commitments, has_cell_proofs, warnings_shown }
    }

    /// The specification's form of a check, in which a false proof is no error and is not searched for.
    fn holds(&self, py: Python, check: impl FnOnce(Self) -> Result<()>) -> Result<bool> {
        match check(Self::of(self.kzg.without_search(), self.threads, self.only)) {
            Err(error) if error.is_false_proof(py) => Ok(false),
            checked => checked.map(|()| true),
        }
    }

    /// Gets a table before a call needs it. Left to the call, it would be built on one thread, and
    /// under a lock that a forked child could inherit.
    fn with_table(&self, py: Python, work: Work) -> Result<Threads> {
        let ready = if work == Work::Commitments { &self.has_commitments } else { &self.has_cell_proofs };
        if !ready.load(Ordering::Acquire) {
            self.threads.run_in_turn(py, || self.kzg.prepare(work))??;
            ready.store(true, Ordering::Release);
            let warnings = self.kzg.cache_warnings();
            let shown = self.warnings_shown.fetch_max(warnings.len(), Ordering::Relaxed);
            warnings.iter().skip(shown).try_for_each(|warning| warn(py, warning))?;
        }
        Ok(self.threads)
    }
}

#[pymethods]
impl Kzg {
    #[new]
    #[pyo3(signature = (setup=None, budget=None, *, cache=CacheChoice::Default(true), only=None, threads=None, format=None))]
    #[pyo3(text_signature = "(setup=None, budget=None, *, cache=True, only=None, threads=None, format=None)")]
    fn new(
        py: Python,
        setup: Option<Any>,
        budget: Option<Any>,
        cache: CacheChoice,
        only: Option<&str>,
        threads: Option<i64>,
        format: Option<&str>,
    ) -> Result<Self> {
        let budget = Budget::table_bytes(budget.map_or(Ok(DEFAULT_BUDGET), |bytes| size("budget", &bytes))?);
        let (only, threads) = (only.map(work_named).transpose()?, Threads::new(threads)?);
        let setup = source::setup(py, setup, format, threads)?;
        let builder = only.into_iter().fold(Builder::new(&setup, budget), Builder::only);
        let builder = match cache {
            CacheChoice::Default(false) => builder,
            CacheChoice::Default(true) => builder.cache(Cache::from_env()),
            CacheChoice::Folder(folder) => builder.cache(Cache::new(folder)),
        };
        let builder = if threads.is_one() { builder.single_threaded() } else { builder };
        Ok(Self::of(threads.run(py, || builder.build())?, threads, only))
    }

    /// Builds or opens the table for `work` now, or by default every table.
    #[pyo3(signature = (work=None))]
    fn prepare(&self, py: Python, work: Option<&str>) -> Result<()> {
        let works = match work.map(work_named).transpose()?.or(self.only) {
            Some(work) => vec![work],
            None => vec![Work::Commitments, Work::CellProofs],
        };
        works.into_iter().try_for_each(|work| self.with_table(py, work).map(drop))
    }

    /// The size of the tables that have been built or opened so far.
    #[getter]
    fn table_bytes(&self) -> u64 {
        self.kzg.table_bytes()
    }

    /// The 48-byte commitment to a blob.
    fn blob_to_kzg_commitment(&self, py: Python, blob: &Any) -> Result<Bytes48> {
        let blob = Blob::new("blob", blob)?;
        self.with_table(py, Work::Commitments)?.run(py, || self.kzg.blob_to_kzg_commitment(blob.get()))
    }

    /// The commitment to each blob.
    fn blob_to_kzg_commitment_batch(&self, py: Python, blobs: &Any) -> Result<Vec<Bytes48>> {
        let blobs = Blob::list("blob", blobs)?;
        self.with_table(py, Work::Commitments)?.run(py, || self.kzg.blob_to_kzg_commitment_batch(&blobs))
    }

    /// Opens a blob's polynomial at `z`, and returns the proof and the value there.
    fn compute_kzg_proof(&self, py: Python, blob: &Any, z: &Any) -> Result<(Bytes48, Bytes32)> {
        let (blob, z) = (Blob::new("blob", blob)?, Bytes::new("z", z)?);
        self.with_table(py, Work::Commitments)?.run(py, || self.kzg.compute_kzg_proof(blob.get(), z.get()))
    }

    /// The proof that `commitment` is the blob's.
    fn compute_blob_kzg_proof(&self, py: Python, blob: &Any, commitment: &Any) -> Result<Bytes48> {
        let (blob, commitment) = (Blob::new("blob", blob)?, Bytes::new("commitment", commitment)?);
        let threads = self.with_table(py, Work::Commitments)?;
        threads.run(py, || self.kzg.compute_blob_kzg_proof(blob.get(), commitment.get()))
    }

    /// The proof of each blob, with its commitment.
    fn compute_blob_kzg_proof_batch(
        &self,
        py: Python,
        blobs: &Any,
        commitments: &Any,
    ) -> Result<Vec<Bytes48>> {
        let (blobs, commitments) =
            (Blob::list("blob", blobs)?, Bytes::<48>::list("commitment", commitments)?);
        let threads = self.with_table(py, Work::Commitments)?;
        threads.run(py, || self.kzg.compute_blob_kzg_proof_batch(&blobs, &commitments))
    }

    /// Raises `FalseProofError` unless `proof` shows that the committed polynomial is `y` at `z`.
    fn check_kzg_proof(&self, py: Python, commitment: &Any, z: &Any, y: &Any, proof: &Any) -> Result<()> {
        let (commitment, proof) = (Bytes::new("commitment", commitment)?, Bytes::new("proof", proof)?);
        let (z, y) = (Bytes::new("z", z)?, Bytes::new("y", y)?);
        self.threads.run(py, || self.kzg.check_kzg_proof(commitment.get(), z.get(), y.get(), proof.get()))
    }

    /// Raises `FalseProofError` unless `proof` shows that `commitment` is the blob's.
    fn check_blob_kzg_proof(&self, py: Python, blob: &Any, commitment: &Any, proof: &Any) -> Result<()> {
        let blob = Blob::new("blob", blob)?;
        let (commitment, proof) = (Bytes::new("commitment", commitment)?, Bytes::new("proof", proof)?);
        self.threads.run(py, || self.kzg.check_blob_kzg_proof(blob.get(), commitment.get(), proof.get()))
    }

    /// Raises `FalseProofError` for the first blob proof that is false.
    fn check_blob_kzg_proof_batch(
        &self,
        py: Python,
        blobs: &Any,
        commitments: &Any,
        proofs: &Any,
    ) -> Result<()> {
        let (blobs, commitments) =
            (Blob::list("blob", blobs)?, Bytes::<48>::list("commitment", commitments)?);
        let proofs = Bytes::<48>::list("proof", proofs)?;
        self.threads.run(py, || self.kzg.check_blob_kzg_proof_batch(&blobs, &commitments, &proofs))
    }

    /// Raises `FalseProofError` for the first cell proof that is false. Each list has one item for each cell.
    fn check_cell_kzg_proof_batch(
        &self,
        py: Python,
        commitments: &Any,
        cell_indices: &Any,
        cells: &Any,
        proofs: &Any,
    ) -> Result<()> {
        let (commitments, indices) = (Bytes::<48>::list("commitment", commitments)?, indices(cell_indices)?);
        let (cells, proofs) =
            (Bytes::<BYTES_PER_CELL>::list("cell", cells)?, Bytes::<48>::list("proof", proofs)?);
        self.threads.run(py, || self.kzg.check_cell_kzg_proof_batch(&commitments, &indices, &cells, &proofs))
    }

    /// Checks blobs by their cell proofs, 128 for each in turn, and raises `FalseProofError` for the first
    /// that is false.
    fn check_blob_cell_kzg_proof_batch(
        &self,
        py: Python,
        blobs: &Any,
        commitments: &Any,
        cell_proofs: &Any,
    ) -> Result<()> {
        let (blobs, commitments) =
            (Blob::list("blob", blobs)?, Bytes::<48>::list("commitment", commitments)?);
        let proofs = Bytes::<48>::list("proof", cell_proofs)?;
        self.threads.run(py, || self.kzg.check_blob_cell_kzg_proof_batch(&blobs, &commitments, &proofs))
    }

    /// Checks many columns, each a tuple (index, commitments, cells, proofs), at the cost of one batch.
    /// `ColumnsError` lists all that are malformed or false.
    fn check_columns(&self, py: Python, columns: &Any) -> Result<()> {
        let parts = ColumnParts::list(columns)?;
        self.threads
            .run(py, || self.kzg.check_columns(&Vec::from_iter(parts.iter().map(ColumnParts::column))))
    }

    /// Whether `proof` shows that the committed polynomial is `y` at `z`.
    fn verify_kzg_proof(&self, py: Python, commitment: &Any, z: &Any, y: &Any, proof: &Any) -> Result<bool> {
        self.holds(py, |kzg| kzg.check_kzg_proof(py, commitment, z, y, proof))
    }

    /// Whether `proof` shows that `commitment` is the blob's.
    fn verify_blob_kzg_proof(&self, py: Python, blob: &Any, commitment: &Any, proof: &Any) -> Result<bool> {
        self.holds(py, |kzg| kzg.check_blob_kzg_proof(py, blob, commitment, proof))
    }

    /// Whether every blob proof holds.
    fn verify_blob_kzg_proof_batch(
        &self,
        py: Python,
        blobs: &Any,
        commitments: &Any,
        proofs: &Any,
    ) -> Result<bool> {
        self.holds(py, |kzg| kzg.check_blob_kzg_proof_batch(py, blobs, commitments, proofs))
    }

    /// A blob's 128 cells.
    fn compute_cells(&self, py: Python, blob: &Any) -> Result<Vec<Cell>> {
        let blob = Blob::new("blob", blob)?;
        self.threads.run(py, || self.kzg.compute_cells(blob.get()))
    }

    /// The cells of each blob.
    fn compute_cells_batch(&self, py: Python, blobs: &Any) -> Result<Vec<Vec<Cell>>> {
        let blobs = Blob::list("blob", blobs)?;
        self.threads.run(py, || self.kzg.compute_cells_batch(&blobs))
    }

    /// A blob's 128 cells, and their 128 proofs.
    fn compute_cells_and_kzg_proofs(&self, py: Python, blob: &Any) -> Result<CellsAndProofs> {
        let blob = Blob::new("blob", blob)?;
        self.with_table(py, Work::CellProofs)?.run(py, || self.kzg.compute_cells_and_kzg_proofs(blob.get()))
    }

    /// The cells and the proofs of each blob.
    fn compute_cells_and_kzg_proofs_batch(&self, py: Python, blobs: &Any) -> Result<Vec<CellsAndProofs>> {
        let blobs = Blob::list("blob", blobs)?;
        self.with_table(py, Work::CellProofs)?.run(py, || self.kzg.compute_cells_and_kzg_proofs_batch(&blobs))
    }

    /// All of a blob's cells, from at least 64 of them in ascending order.
    fn recover_cells(&self, py: Python, cell_indices: &Any, cells: &Any) -> Result<Vec<Cell>> {
        let (indices, cells) = (indices(cell_indices)?, Bytes::<BYTES_PER_CELL>::list("cell", cells)?);
        self.threads.run(py, || self.kzg.recover_cells(&indices, &cells))
    }

    /// The cells of each blob. `cells` has a list for each, all with the same indices.
    fn recover_cells_batch(&self, py: Python, cell_indices: &Any, cells: &Any) -> Result<Vec<Vec<Cell>>> {
        let (indices, cells) = (indices(cell_indices)?, cell_lists(cells)?);
        self.threads.run(py, || self.kzg.recover_cells_batch(&indices, &cells))
    }

    /// The cells and the proofs of each blob. `cells` has a list for each, all with the same indices.
    fn recover_cells_and_kzg_proofs_batch(
        &self,
        py: Python,
        cell_indices: &Any,
        cells: &Any,
    ) -> Result<Vec<CellsAndProofs>> {
        let (indices, cells) = (indices(cell_indices)?, cell_lists(cells)?);
        let threads = self.with_table(py, Work::CellProofs)?;
        threads.run(py, || self.kzg.recover_cells_and_kzg_proofs_batch(&indices, &cells))
    }

    /// All of a blob's cells and proofs, from at least 64 of its cells in ascending order.
    fn recover_cells_and_kzg_proofs(
        &self,
        py: Python,
        cell_indices: &Any,
        cells: &Any,
    ) -> Result<CellsAndProofs> {
        let (indices, cells) = (indices(cell_indices)?, Bytes::<BYTES_PER_CELL>::list("cell", cells)?);
        let threads = self.with_table(py, Work::CellProofs)?;
        threads.run(py, || self.kzg.recover_cells_and_kzg_proofs(&indices, &cells))
    }

    /// Whether every cell proof holds. Each list has one item for each cell.
    fn verify_cell_kzg_proof_batch(
        &self,
        py: Python,
        commitments: &Any,
        cell_indices: &Any,
        cells: &Any,
        proofs: &Any,
    ) -> Result<bool> {
        self.holds(py, |kzg| kzg.check_cell_kzg_proof_batch(py, commitments, cell_indices, cells, proofs))
    }
}

/// The 32-byte hash by which a transaction names the blob of this commitment.
#[pyfunction]
pub fn versioned_hash(commitment: &Any) -> Result<[u8; 32]> {
    Ok(fixbase_kzg::versioned_hash(Bytes::new("commitment", commitment)?.get()))
}
