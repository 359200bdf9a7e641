//! A setup that has been loaded, and the calls on it.

use fixbase_kzg::{Cell, CellsAndProofs, ErrorKind, Kzg, Result};

use crate::stray::Stray;
use crate::threads::Threads;

/// A checked setup with its tables, and the threads that its calls run on. Clones share the tables.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub(crate) kzg: Kzg,
    pub(crate) threads: Threads,
}

impl Loaded {
    /// The same tables, for calls on at most `count` threads. A smaller pool has a power of two of them, so
    /// that callers who ask for every count do not multiply threads.
    pub fn on_at_most(&self, count: usize) -> Result<Self> {
        if count >= self.threads.count() {
            return Ok(self.clone());
        }
        Ok(Self { kzg: self.kzg.clone(), threads: Threads::new(1 << count.max(1).ilog2())? })
    }

    /// Makes calls. A batch with a false proof is not searched for it.
    pub fn run<T: Send>(&self, call: impl FnOnce(&Kzg) -> Result<T> + Send) -> Result<T> {
        match self.threads.is_one() {
            true => call(&self.kzg.single_threaded()),
            false => self.threads.run(|| call(&self.kzg)),
        }
    }

    /// Makes a `check_` call in the specification's form, where a false proof is `Ok(false)`.
    pub fn verify(&self, check: impl FnOnce(&Kzg) -> Result<()> + Send) -> Result<bool> {
        match self.run(check) {
            Err(error) if error.kind() == ErrorKind::FalseProof => Ok(false),
            checked => checked.map(|()| true),
        }
    }

    /// Recovery, in which cells that belong to no one blob are not an error. Unless `proves`, the list
    /// of proofs is empty.
    pub fn recover(
        &self,
        indices: &[u64],
        cells: &[&Cell],
        proves: bool,
        stray: Stray,
    ) -> Result<CellsAndProofs> {
        self.run(|kzg| {
            let recovered = match proves {
                true => kzg.recover_cells_and_kzg_proofs(indices, cells),
                false => kzg.recover_cells(indices, cells).map(|cells| (cells, Vec::new())),
            };
            match recovered {
                Err(error) if error.kind() == ErrorKind::Input => {
                    stray.recover(kzg, indices, cells, proves).ok_or(error)?
                }
                recovered => recovered,
            }
        })
    }
}
