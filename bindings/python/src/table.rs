//! A table on a curve that is chosen at run time.
#![allow(unsafe_code)]

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use fixbase::file::Replace;
use fixbase::{AnyPoints, AnyScalars, AnyTable, Budget, Shard};
use fixbase_tablegen::{Generation, Origin, Slice};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Error, Result};
use crate::options::{named, size};
use crate::plan::LayoutFields;
use crate::points;
use crate::scalars::Packed;
use crate::source::Source;
use crate::threads::Threads;

#[derive(IntoPyObject)]
struct ShardFields {
    index: u32,
    count: u32,
    first_base: u64,
    total_bases: u64,
    whole_digest: [u8; 32],
}

#[pyclass(frozen, module = "fixbase._native")]
pub struct Table {
    table: AnyTable,
    threads: Threads,
    /// The file of its bases, which `save` must not replace even by force.
    origin: Origin,
}

impl Table {
    fn new(table: AnyTable, threads: Threads) -> Self {
        let table = if threads.is_one() { table.single_threaded() } else { table };
        Self { table, threads, origin: Origin::default() }
    }

    /// Runs `call` on the table's threads, and encodes its points.
    fn points(
        &self,
        py: Python,
        encoding: &str,
        call: impl FnOnce() -> Result<AnyPoints> + Send,
    ) -> Result<Vec<u8>> {
        let encoding = points::encoding(encoding)?;
        self.threads.run(py, || call().map(|points| points.encode(encoding)))
    }

    fn from_file(path: &Path, mapped: bool, scratch: u64, threads: Threads) -> Result<Self> {
        let table = match mapped {
            // SAFETY: `Table.open` asks its callers not to change the file in place during a call.
            true => unsafe { AnyTable::map(path) },
            false => AnyTable::load(path),
        };
        Ok(Self::new(table?.with_scratch_bytes(scratch)?, threads))
    }
}

#[pymethods]
impl Table {
    #[staticmethod]
    fn build(
        bases: &Bound<PyAny>,
        budget: &Bound<PyAny>,
        keywords: &Bound<PyDict>,
        threads: Option<i64>,
    ) -> Result<Self> {
        let ((source, builder), threads) =
            (Source::with_builder(bases, budget, keywords)?, Threads::new(threads)?);
        let py = bases.py();
        let bases = source.read(py, builder.curve(), threads)?;
        threads.run_interruptibly(py, move |_| {
            let table = builder.build_any(&bases.to_points()?).map_err(|error| bases.locate(error))?;
            Ok(Self { origin: bases.origin().clone(), ..Self::new(table, threads) })
        })
    }

    #[staticmethod]
    fn generate(
        bases: &Bound<PyAny>,
        path: PathBuf,
        budget: &Bound<PyAny>,
        shard: Option<Bound<PyAny>>,
        force: bool,
        keywords: &Bound<PyDict>,
        threads: Option<i64>,
    ) -> Result<Self> {
        let ((source, builder), threads) =
            (Source::with_builder(bases, budget, keywords)?, Threads::new(threads)?);
        let shard = shard.map(|shard| named("shard", &shard)).transpose()?;
        let slice = shard.map(|(index, count)| Slice::new(index, count)).transpose()?;
        let py = bases.py();
        let bases = source.read(py, builder.curve(), threads)?;
        threads.run_interruptibly(py, move |stop| {
            let heed = |_| match stop.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            let scratch = builder.budget().scratch_limit();
            let generation = Generation::new(builder, &bases).progress(heed);
            let generation = if force { generation.force() } else { generation };
            slice.into_iter().fold(generation, Generation::shard).write(&path)?;
            Ok(Self { origin: bases.origin().clone(), ..Self::from_file(&path, true, scratch, threads)? })
        })
    }

    #[staticmethod]
    fn open(
        py: Python,
        path: PathBuf,
        mapped: bool,
        scratch: Option<Bound<PyAny>>,
        threads: Option<i64>,
    ) -> Result<Self> {
        let scratch = scratch.map_or(Ok(Budget::DEFAULT_SCRATCH_BYTES), |bytes| size("scratch", &bytes))?;
        let threads = Threads::new(threads)?;
        threads.run_interruptibly(py, move |_| Self::from_file(&path, mapped, scratch, threads))
    }

    fn save(&self, py: Python, path: PathBuf, force: bool) -> Result<()> {
        let replace = if force { Replace::Anything } else { Replace::Table };
        self.threads.run(py, || match self.origin.is(&path) {
            true => {
                Err(Error::value(format_args!("{}: the table would replace its own bases", path.display())))
            }
            false => Ok::<_, Error>(self.table.save_replacing(&path, replace)?),
        })
    }

    /// The sums, end to end.
    fn msm_batch(
        &self,
        batch: Vec<Packed>,
        indices: Option<Packed>,
        offset: &Bound<PyAny>,
        secret: bool,
        encoding: &str,
    ) -> Result<Vec<u8>> {
        let (py, offset) = (offset.py(), named("offset", offset)?);
        self.points(py, encoding, || {
            let indices = indices.as_ref().map(Packed::indices).transpose()?;
            let mut placed = Vec::with_capacity(batch.len());
            for list in &batch {
                let scalars = if secret { list.scalars()?.secret() } else { list.scalars()? };
                placed
                    .push(indices.as_ref().map_or(scalars.at(offset), |indices| scalars.at_indices(indices)));
            }
            Ok(self.table.msm_batch_any(&placed)?)
        })
    }

    fn sum_of(&self, py: Python, indices: Packed, encoding: &str) -> Result<Vec<u8>> {
        self.points(py, encoding, || Ok(self.table.msm_any(AnyScalars::ones(&indices.indices()?))?))
    }

    fn multiples(&self, base: &Bound<PyAny>, scalars: Packed, encoding: &str) -> Result<Vec<u8>> {
        let (py, base) = (base.py(), named("base", base)?);
        self.points(py, encoding, || Ok(self.table.multiples_any(base, scalars.scalars()?)?))
    }

    fn bases_digest(&self, py: Python) -> [u8; 32] {
        py.detach(|| self.table.bases_digest())
    }

    fn layout(&self) -> LayoutFields {
        self.table.layout().into()
    }

    fn shard(&self) -> Option<ShardFields> {
        let Shard { index, count, first_base, total_bases, whole_digest, .. } = self.table.shard()?;
        Some(ShardFields { index, count, first_base, total_bases, whole_digest })
    }

    fn kernel(&self) -> String {
        self.table.kernel().to_string()
    }

    fn curve(&self) -> &'static str {
        self.table.curve().name()
    }
}
