//! What the calls share: a setup, its tables and its verifiers, each made on first use.

use std::fmt;
use std::sync::Arc;

use fixbase::Table;
use fixbase::bls12_381::G1;

use crate::error::Result;
use crate::math::runner::Runner;
use crate::math::{fk20, group};
use crate::tables::allotment::{Allotment, Work};
use crate::tables::form::Form;
use crate::tables::lazy::Lazy;
use crate::tables::store::Store;
use crate::types::{FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL};
use crate::verify::verifier::Verifier;

/// The KZG calls of EIP-4844 and EIP-7594 over one setup. Make one, and share it between threads.
/// Clones share the tables.
///
/// One budget covers both of its tables. A table is built on the calling thread when a call first
/// needs it, or on the whole pool by [`prepare`](Self::prepare). If that fails, the next call tries again.
///
/// A call that takes lists takes slices of arrays, of references to arrays, or of boxed arrays.
#[derive(Clone)]
pub struct Kzg {
    pub(super) runner: Runner,
    /// Whether a batch that fails is searched for its first false proof.
    pub(super) searches: bool,
    shared: Arc<Shared>,
}

struct Shared {
    store: Store,
    allotment: Allotment,
    commitments: Lazy<Table<G1>>,
    cell_proofs: Lazy<Table<G1>>,
    opening_verifier: Lazy<Verifier>,
    cell_verifier: Lazy<Verifier>,
}

impl Kzg {
    /// Gets the table for `work` now, on the current pool, so that no later call waits for it.
    pub fn prepare(&self, work: Work) -> Result<()> {
        self.prepare_on(self.runner, work)
    }

    /// Makes any checks of the setup that are left, and precomputes the fixed points of the `check_` calls.
    pub fn prepare_checks(&self) -> Result<()> {
        self.shared.store.setup.check(self.runner)?;
        self.opening_verifier().and(self.cell_verifier()).map(drop)
    }

    /// A clone whose calls stay on the calling thread.
    #[must_use]
    pub fn single_threaded(&self) -> Self {
        Self { runner: self.runner.serial(), ..self.clone() }
    }

    /// A clone that does not look for the false proof in a batch, which can take several times as long as
    /// the check. The batch is an error all the same.
    #[must_use]
    pub fn without_search(&self) -> Self {
        Self { searches: false, ..self.clone() }
    }

    /// The size of the tables that have been built or opened so far.
    pub fn table_bytes(&self) -> u64 {
        let tables = [&self.shared.commitments, &self.shared.cell_proofs];
        tables.into_iter().filter_map(Lazy::get).map(Table::table_bytes).sum()
    }

    /// What has gone wrong with the cache so far. No call fails for that: the table is built again.
    pub fn cache_warnings(&self) -> Vec<String> {
        self.shared.store.warnings()
    }

    pub(super) fn from_parts(
        store: Store,
        runner: Runner,
        allotment: Allotment,
        commitments: Option<Table<G1>>,
    ) -> Self {
        let shared = Shared {
            store,
            allotment,
            commitments: Lazy::new(commitments),
            cell_proofs: Lazy::new(None),
            opening_verifier: Lazy::new(None),
            cell_verifier: Lazy::new(None),
        };
        Self { runner, searches: true, shared: shared.into() }
    }

    pub(super) fn prepare_on(&self, runner: Runner, work: Work) -> Result<()> {
        if self.shared.table(work).get().is_none() {
            // No lock is held while the pool works. If a call wins the race, its table is kept.
            self.shared.table(work).offer(self.shared.make_table(runner, work)?);
        }
        Ok(())
    }

    pub(super) fn table(&self, work: Work) -> Result<Table<G1>> {
        self.runner.adopt(self.once(self.shared.table(work), |serial| self.shared.make_table(serial, work))?)
    }

    pub(super) fn opening_verifier(&self) -> Result<&Verifier> {
        self.once(&self.shared.opening_verifier, |serial| {
            Verifier::new(serial, &[group::generator::<G1>()], self.shared.store.setup.g2(serial, 1)?)
        })
    }

    pub(super) fn cell_verifier(&self) -> Result<&Verifier> {
        let setup = &self.shared.store.setup;
        self.once(&self.shared.cell_verifier, |serial| {
            let secret = setup.g2(serial, FIELD_ELEMENTS_PER_CELL)?;
            Verifier::new(serial, &setup.monomial(serial, FIELD_ELEMENTS_PER_CELL)?, secret)
        })
    }

    /// Makes a value on first use, while other threads wait.
    ///
    /// `make` must keep off the pool. The pool's threads may all be waiting for this value, and a
    /// worker that waits for its own jobs may steal one that needs the value too.
    fn once<'a, T>(&self, lazy: &'a Lazy<T>, make: impl FnOnce(Runner) -> Result<T>) -> Result<&'a T> {
        lazy.get_or_make(|| make(self.runner.serial()))
    }
}

impl Shared {
    fn table(&self, work: Work) -> &Lazy<Table<G1>> {
        match work {
            Work::Commitments => &self.commitments,
            Work::CellProofs => &self.cell_proofs,
        }
    }

    fn make_table(&self, runner: Runner, work: Work) -> Result<Table<G1>> {
        let (setup, builder) = (&self.store.setup, self.allotment.builder(runner, work)?);
        match work {
            Work::Commitments => {
                Form::BitReversedEvaluations.table(&self.store, runner, &builder, work.bases())
            }
            Work::CellProofs => self.store.table(fk20::RECIPE, &builder, work.bases(), || {
                fk20::bases(runner, &setup.monomial(runner, FIELD_ELEMENTS_PER_BLOB)?)
            }),
        }
    }
}

impl fmt::Debug for Kzg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Kzg")
            .field("setup", &self.shared.store.setup)
            .field("table_limit", &self.shared.allotment.table_limit)
            .field("table_bytes", &self.table_bytes())
            .finish_non_exhaustive()
    }
}
