//! The flags of `commit`, `prove` and `check`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use fixbase::{AnyCurve, Budget, Table, bls12_381::G1};
use fixbase_formats::Format;
use fixbase_kzg::{Builder, ErrorKind, FIELD_ELEMENTS_PER_BLOB, Kzg, Setup, Work};

use super::names::formats;
use super::planning::{BudgetFlags, KernelFlag, MethodFlags};
use super::tables::CacheFlag;
use crate::ethereum::{self, Blobs, Purpose};
use crate::{files, report};

/// Larger tables take longer to open and check than they save on a block's blobs.
const DEFAULT_BUDGET: u64 = 8 << 20;
const DEFAULT_CELLS_BUDGET: u64 = 24 << 20;

#[derive(clap::Args)]
pub struct SetupFlags {
    /// A trusted setup's file
    #[arg(long, value_name = "FILE", default_value = files::MAINNET)]
    setup: PathBuf,

    /// As --format, for the setup's file
    #[arg(long, value_name = "FORMAT", value_parser = formats(), ignore_case = true, hide_possible_values = true)]
    setup_format: Option<Format>,
}

impl SetupFlags {
    /// The setup, which is checked when its points are first needed.
    pub fn setup(&self) -> Result<Setup> {
        if files::is_mainnet(&self.setup, self.setup_format)? {
            return Ok(Setup::mainnet());
        }
        files::read(&self.setup, self.setup_format, |input| Setup::read(input, FIELD_ELEMENTS_PER_BLOB))
    }
}

#[derive(clap::Args)]
pub struct BlobFlags {
    /// Files of blobs, in binary, hex, JSON or SSZ; - is stdin
    #[arg(required = true, value_name = "BLOB")]
    blobs: Vec<PathBuf>,

    /// What the files of blobs are [default: recognised]
    #[arg(long, value_parser = formats(), ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    setup: SetupFlags,

    /// Commit with this table of the setup's Lagrange points, and not with a cached one
    #[arg(long, value_name = "FILE", conflicts_with = "MethodFlags")]
    table: Option<PathBuf>,

    #[command(flatten)]
    budget: BudgetFlags,

    #[command(flatten)]
    method: MethodFlags,

    #[command(flatten)]
    kernel: KernelFlag,

    #[command(flatten)]
    cache: CacheFlag,
}

impl BlobFlags {
    pub fn blobs(&self) -> Result<Blobs> {
        let mut blobs = Blobs::default();
        for path in &self.blobs {
            blobs.add(files::read(path, self.format, |input| ethereum::read(input, Purpose::Commit))?)?;
        }
        Ok(blobs)
    }

    /// The calls with the table for commitments alone, in the layout that the flags force.
    pub fn for_commitments(&self) -> Result<Kzg> {
        let budget = self.budget.budget(DEFAULT_BUDGET);
        let mut builder = self.builder(budget)?.only(Work::Commitments);
        if self.table.is_none() {
            let planner = self.method.apply(Table::<G1>::builder(budget).kernel(self.kernel.kernel()?));
            builder = builder.commitment_layout(*planner.plan(FIELD_ELEMENTS_PER_BLOB)?.chosen().layout());
        }
        prepare(builder)
    }

    /// The calls with both tables.
    pub fn for_cells(&self) -> Result<Kzg> {
        prepare(self.builder(self.budget.budget(DEFAULT_CELLS_BUDGET))?)
    }

    fn builder(&self, budget: Budget) -> Result<Builder> {
        let setup = self.setup.setup()?;
        let builder = Kzg::builder(&setup, budget).kernel(self.kernel.kernel()?).cache(self.cache.cache());
        let Some(path) = &self.table else { return Ok(builder) };
        let table = files::map_table(path, Some(AnyCurve::of::<G1>()), false)?;
        builder.commitment_table(table.to_typed()?).map_err(|error| match error.kind() {
            ErrorKind::Table => anyhow!("{}: {error}", path.display()),
            _ => error.into(),
        })
    }
}

/// Gets the tables on all threads, and tells what was wrong with the cache.
fn prepare(builder: Builder) -> Result<Kzg> {
    let kzg = builder.prepared().build()?;
    kzg.cache_warnings().iter().for_each(report::warn);
    Ok(kzg)
}
