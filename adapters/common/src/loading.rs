//! Loads a setup, or finds that it is the one that the process loaded last.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use fixbase_kzg::{Budget, Cache, Error, ErrorKind, Kernel, Kzg, Result, Setup, Work};

use crate::loaded::Loaded;
use crate::process::{PerProcess, lock};
use crate::threads::Threads;

/// The last setup, which is kept after its user has freed it: some programs load one for every call.
static LAST: LazyLock<PerProcess<Mutex<Option<Last>>>> = LazyLock::new(|| PerProcess::new(Mutex::default()));

type Last = (Identity, Loaded);

/// All that a setup's tables depend on.
#[derive(Clone, PartialEq)]
struct Identity {
    digest: [u8; 32],
    budget: Budget,
    kernel: Kernel,
    cache: Option<PathBuf>,
}

/// What a setup is loaded for.
#[derive(Clone, Debug)]
pub struct Loading {
    /// The library that is replaced, for the report.
    pub library: &'static str,
    /// The memory for both tables.
    pub budget: Budget,
    /// Where loading and calls run.
    pub threads: Threads,
    /// When the tables are built.
    pub tables: Tables,
}

/// When a setup's tables are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    /// While it is loaded, so that the first call is as quick as the rest.
    Prepared,
    /// By the first call that needs each, on one thread.
    OnFirstUse,
    /// In an unoptimised build, tables would take minutes and the SIMD kernels are the slowest. It gets
    /// the bases alone, when a call first needs them, and blst's assembly.
    Unoptimised,
}

impl Tables {
    /// For a crate that was built at this `opt-level`, which the build script `opt_level.rs` tells it.
    pub fn at_opt_level(level: Option<&str>) -> Self {
        if level == Some("0") { Self::Unoptimised } else { Self::Prepared }
    }
}

impl Loading {
    /// Mainnet's setup, which needs no checks.
    pub fn mainnet(&self) -> Result<Loaded> {
        self.setup(&Setup::mainnet())
    }

    /// From compressed points, end to end. Either list of G1 may be empty. Mainnet's are known at once.
    pub fn points(&self, g1_monomial: &[u8], g1_lagrange: &[u8], g2_monomial: &[u8]) -> Result<Loaded> {
        let (lagrange, monomial) = (points("g1_lagrange", g1_lagrange)?, points("g1_monomial", g1_monomial)?);
        self.setup(&Setup::from_compressed(lagrange, monomial, points("g2_monomial", g2_monomial)?))
    }

    /// From a setup whose checks may still be left.
    pub fn setup(&self, setup: &Setup) -> Result<Loaded> {
        let (budget, kernel) = match self.tables {
            Tables::Unoptimised => (Budget::table_bytes(0), Kernel::Scalar),
            _ => (self.budget, Kernel::detect()),
        };
        let cache = env::var_os("FIXBASE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let identity = Identity { digest: setup.digest(), budget, kernel, cache };

        // Callers that come at once wait here for one of them, which runs nothing of theirs meanwhile.
        let inherit =
            |parent: &Mutex<Option<_>>| Mutex::new(parent.try_lock().ok().and_then(|last| last.clone()));
        let mut last = lock(LAST.get(inherit));
        let known: Option<Kzg> =
            last.as_ref().filter(|last| last.0 == identity).map(|last| last.1.kzg.clone());
        let reports: bool =
            known.is_none() && env::var_os("FIXBASE_REPORT").is_some_and(|value| value == "1");
        let kzg: Kzg = known.map_or_else(|| identity.build(setup), Ok)?;
        let works: &[Work] = match self.tables {
            Tables::Prepared => &[Work::Commitments, Work::CellProofs],
            // Only a table shows whether the cache works.
            _ if reports && identity.cache.is_some() => &[Work::Commitments],
            _ => &[],
        };
        let prepare = |kzg: &Kzg| {
            kzg.prepare_checks().and_then(|()| works.iter().try_for_each(|&work| kzg.prepare(work)))
        };
        match self.threads.is_caller() {
            true => prepare(&kzg.single_threaded())?,
            false => self.threads.run_on_pool(|| prepare(&kzg))?,
        }
        if reports {
            // A closed stderr must not fail the host.
            io::stderr().write_all(self.report(&identity, &kzg).as_bytes()).ok();
        }
        let loaded = Loaded { kzg, threads: self.threads.clone() };
        *last = Some((identity, loaded.clone()));
        Ok(loaded)
    }

    fn report(&self, identity: &Identity, kzg: &Kzg) -> String {
        let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
        let tables: String = match self.tables {
            Tables::Prepared => format!("{} MiB of tables", mebibytes(kzg.table_bytes())),
            Tables::OnFirstUse => {
                format!("up to {} MiB of tables on first use", mebibytes(self.budget.table_limit()))
            }
            Tables::Unoptimised => "no tables in an unoptimised build".into(),
        };
        let cache: String = match (&identity.cache, kzg.cache_warnings().first()) {
            (None, _) => "no cache".into(),
            (Some(folder), None) => format!("cache {folder:?}"),
            (Some(_), Some(trouble)) => trouble.clone(),
        };
        let (version, Self { library, threads, .. }) = (env!("CARGO_PKG_VERSION"), self);
        format!(
            "fixbase {version} replaces {library}: kernel {}, {tables}, {threads:?}, {cache}\n",
            identity.kernel
        )
    }
}

impl Identity {
    fn build(&self, setup: &Setup) -> Result<Kzg> {
        let mut builder = Kzg::builder(setup, self.budget).kernel(self.kernel);
        if let Some(folder) = &self.cache {
            builder = builder.cache(Cache::new(folder));
        }
        Ok(builder.build()?.without_search())
    }
}

fn points<'a, const N: usize>(name: &str, bytes: &'a [u8]) -> Result<&'a [[u8; N]]> {
    match bytes.as_chunks() {
        (points, []) => Ok(points),
        _ => Err(Error::new(
            ErrorKind::Setup,
            format_args!("{name}: {} bytes are no whole number of points of {N}", bytes.len()),
        )),
    }
}
