//! The choices that [`Kzg::new`] leaves at their defaults.

use fixbase::bls12_381::G1;
use fixbase::{AnyPoints, Budget, Encoding, Kernel, Layout, Table};
use fixbase_tablegen::Cache;

use crate::api::committer::Committer;
use crate::api::kzg::Kzg;
use crate::error::{Error, Result};
use crate::math::runner::Runner;
use crate::setup::Setup;
use crate::tables::allotment::{Allotment, Work};
use crate::tables::form::Form;
use crate::tables::store::Store;
use crate::types::FIELD_ELEMENTS_PER_BLOB;

/// Makes a [`Kzg`] or a [`Committer`].
///
/// ```
/// use fixbase_kzg::{Budget, Cache, Kzg, Setup, Work};
///
/// # let folder = tempfile::tempdir()?;
/// let kzg = Kzg::builder(&Setup::mainnet(), Budget::table_bytes(8 << 20))
///     .cache(Cache::new(folder.path()))
///     .only(Work::Commitments)
///     .prepared()
///     .build()?;
/// assert!((1..=8 << 20).contains(&kzg.table_bytes()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Builder {
    setup: Setup,
    allotment: Allotment,
    runner: Runner,
    cache: Option<Cache>,
    commitment_table: Option<Table<G1>>,
    prepared: bool,
}

impl Kzg {
    /// The calls over `setup`, with tables in memory that together keep to `budget`.
    pub fn new(setup: &Setup, budget: Budget) -> Result<Self> {
        Self::builder(setup, budget).build()
    }

    /// As [`new`](Self::new), with a choice of cache, kernel, threads and tables.
    pub fn builder(setup: &Setup, budget: Budget) -> Builder {
        Builder::new(setup, budget)
    }
}

impl Committer {
    /// Builds the table for polynomials of up to `length` scalars. [`Builder`] has more choices.
    pub fn new(setup: &Setup, form: Form, length: usize, budget: Budget) -> Result<Self> {
        Builder::new(setup, budget).build_committer(form, length)
    }
}

impl Builder {
    /// Starts with no cache, the CPU's best kernel, the caller's pool, and tables made on first use.
    pub fn new(setup: &Setup, budget: Budget) -> Self {
        Self {
            setup: setup.clone(),
            allotment: Allotment { table_limit: budget.table_limit(), only: None, commitment_layout: None },
            runner: Runner::new(budget),
            cache: None,
            commitment_table: None,
            prepared: false,
        }
    }

    /// Keeps tables on disk, so that later processes open them and build nothing.
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Runs on this kernel. Building fails if the CPU lacks it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { runner: Runner { kernel, ..self.runner }, ..self }
    }

    /// Keeps all work on the calling thread.
    pub fn single_threaded(self) -> Self {
        Self { runner: self.runner.serial(), ..self }
    }

    /// Gives the whole budget to one table. Calls that need the other are then errors.
    pub fn only(self, work: Work) -> Self {
        Self { allotment: Allotment { only: Some(work), ..self.allotment }, ..self }
    }

    /// Forces the layout of the table for commitments, as the command line's `--method` does.
    pub fn commitment_layout(self, layout: Layout) -> Self {
        Self { allotment: Allotment { commitment_layout: Some(layout), ..self.allotment }, ..self }
    }

    /// Makes [`build`](Self::build) get the tables, and not the first calls.
    ///
    /// It uses the global pool. On a thread of a pool it works alone, so that a `LazyLock` around it may
    /// be first used inside `par_iter`; there, [`Kzg::prepare`] uses the whole pool.
    pub fn prepared(self) -> Self {
        Self { prepared: true, ..self }
    }

    /// Commits with a table of your own, which leaves the whole budget to cell proofs.
    ///
    /// It fails unless the bases among the table's entries are the setup's Lagrange points in blob
    /// order, whatever its file's header says. Their multiples, which are the other entries, are taken
    /// on trust: prove a table from elsewhere once with [`fixbase_tablegen::Verification`].
    pub fn commitment_table(self, table: Table<G1>) -> Result<Self> {
        self.setup.require(FIELD_ELEMENTS_PER_BLOB, "a blob")?;
        self.runner.check_kernel()?;
        if !holds_blob_bases(&table, self.setup.blob_bases_digest(self.runner.unless_in_pool())?) {
            return Err(Error::table(format_args!(
                "this table is of other bases: a blob needs the 4096 Lagrange points of {}, in blob order",
                self.setup.name()
            )));
        }
        Ok(Self { commitment_table: Some(table), ..self })
    }

    /// Makes the [`Kzg`]. It fails if the setup is too short for a blob, or if the budget is neither
    /// zero nor enough for a table's bases.
    pub fn build(self) -> Result<Kzg> {
        let Self { setup, mut allotment, runner, cache, commitment_table, prepared } = self;
        setup.require(FIELD_ELEMENTS_PER_BLOB, "a blob")?;
        runner.check_kernel()?;
        let (only, table) = (allotment.only, commitment_table.map(|table| runner.adopt(&table)).transpose()?);
        if table.is_some() {
            allotment.only.get_or_insert(Work::CellProofs);
        }
        if table.is_none() || allotment.only != Some(Work::Commitments) {
            allotment.check(runner)?;
        }

        let kzg = Kzg::from_parts(Store::new(setup, cache), runner, allotment, table);
        if prepared {
            let works = [Work::Commitments, Work::CellProofs].into_iter();
            works
                .filter(|&work| only.is_none_or(|only| only == work))
                .try_for_each(|work| kzg.prepare_on(runner.unless_in_pool(), work))?;
        }
        Ok(kzg)
    }

    /// Makes a [`Committer`] for polynomials of up to `length` scalars, with this builder's budget,
    /// cache, kernel and threads. Its table is built or opened at once.
    pub fn build_committer(self, form: Form, length: usize) -> Result<Committer> {
        let Self { setup, allotment, runner, cache, .. } = self;
        runner.check_kernel()?;
        setup.require(form.setup_points(length), &format!("a polynomial of length {length} in this form"))?;
        let store = Store::new(setup, cache);
        let table = form.table(&store, runner, &runner.builder(allotment.table_limit), length)?;
        Ok(Committer { table: runner.adopt(&table)?, cache_warnings: store.warnings() })
    }
}

/// Whether a table's entries hold a blob's number of bases, and those have this digest.
fn holds_blob_bases(table: &Table<G1>, digest: [u8; 32]) -> bool {
    let bases = table.bases(0..FIELD_ELEMENTS_PER_BLOB).ok().filter(|bases| bases.len() == table.points());
    bases.is_some_and(|bases| {
        // The digest covers x and the sign of y, which fix y only on the curve.
        let whole = bases.encode(Encoding::Uncompressed);
        blake3::hash(&bases.encode(Encoding::Compressed)) == digest
            && AnyPoints::decode(bases.curve(), Encoding::Uncompressed, &whole).is_ok()
    })
}
