//! A loaded setup, in rust_eth_kzg's shape.

use std::panic::AssertUnwindSafe;

use fixbase_kzg::{ErrorKind, Kzg};
use fixbase_replacement::{Loaded, Loading, Tables, Threads, ckzg};

use crate::error::Error;
use crate::setup::TrustedSetup;

/// How much memory the tables may take.
#[derive(Clone, Copy, Debug)]
pub enum UsePrecomp {
    /// As much as rust_eth_kzg's would, from 24 to 384 MiB.
    Yes {
        /// 8 is 96 MiB, and each step doubles that.
        width: usize,
    },
    /// 24 MiB.
    No,
}

/// The calls of EIP-4844 and EIP-7594 over one setup. The default is mainnet's, with [`UsePrecomp::No`].
#[derive(Debug)]
pub struct DASContext {
    /// What commits, extends and recovers.
    pub prover_ctx: Context,
    /// What verifies cells.
    pub verifier_ctx: Context,
    pub(crate) eip4844_ctx: Context,
}

/// The three of a [`DASContext`] share their tables.
#[derive(Debug)]
pub struct Context(AssertUnwindSafe<Loaded>);

impl Default for DASContext {
    fn default() -> Self {
        Self::load(UsePrecomp::No, Loading::mainnet)
    }
}

impl DASContext {
    /// Builds the tables, or shares those that the process has built last, if they are the same.
    ///
    /// # Panics
    ///
    /// If the points are too few, or are not the powers of one secret.
    pub fn new(trusted_setup: &TrustedSetup, use_precomp: UsePrecomp) -> Self {
        let (g1, g2) = trusted_setup.compress();
        Self::load(use_precomp, |loading| loading.points(&g1, &[], &g2))
    }

    fn load(use_precomp: UsePrecomp, load: impl FnOnce(&Loading) -> fixbase_kzg::Result<Loaded>) -> Self {
        let by_feature = if cfg!(feature = "multithreaded") { Threads::rayon } else { Threads::default };
        let loading = Loading {
            library: "rust_eth_kzg",
            budget: ckzg::budget(if let UsePrecomp::Yes { width } = use_precomp { width as u64 } else { 0 }),
            threads: Threads::from_env().unwrap_or_else(by_feature),
            tables: Tables::at_opt_level(option_env!("FIXBASE_OPT_LEVEL")),
        };
        let loaded: Loaded = load(&loading).unwrap_or_else(|error| panic!("{error}"));
        let context = || Context(AssertUnwindSafe(loaded.clone()));
        Self { prover_ctx: context(), verifier_ctx: context(), eip4844_ctx: context() }
    }
}

impl Default for Context {
    fn default() -> Self {
        DASContext::default().prover_ctx
    }
}

impl Context {
    /// Makes a call. If that refuses its input, `blame` gives the error.
    ///
    /// What else can fail is memory or a thread, for which rust_eth_kzg has no error either.
    pub(crate) fn run<T: Send>(
        &self,
        call: impl FnOnce(&Kzg) -> fixbase_kzg::Result<T> + Send,
        blame: impl FnOnce() -> Option<Error>,
    ) -> Result<T, Error> {
        self.0.run(call).map_err(|error| blamed(&error, blame))
    }

    /// As [`run`](Self::run), for a check.
    pub(crate) fn verify(
        &self,
        check: impl FnOnce(&Kzg) -> fixbase_kzg::Result<()> + Send,
        blame: impl FnOnce() -> Option<Error>,
        false_proof: Error,
    ) -> Result<(), Error> {
        self.0.verify(check).map_err(|error| blamed(&error, blame))?.then_some(()).ok_or(false_proof)
    }
}

fn blamed(error: &fixbase_kzg::Error, blame: impl FnOnce() -> Option<Error>) -> Error {
    (error.kind() == ErrorKind::Input).then(blame).flatten().unwrap_or_else(|| panic!("{error}"))
}
