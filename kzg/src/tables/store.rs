//! Where a setup's tables come from: the cache if there is one, else the engine.

use std::sync::{Mutex, PoisonError};

use fixbase::bls12_381::G1;
use fixbase::{Builder, Table};
use fixbase_tablegen::Cache;

use crate::error::Result;
use crate::math::group::Affine;
use crate::setup::Setup;

#[derive(Debug)]
pub(crate) struct Store {
    pub setup: Setup,
    cache: Option<Cache>,
    warnings: Mutex<Vec<String>>,
}

impl Store {
    pub fn new(setup: Setup, cache: Option<Cache>) -> Self {
        Self { setup, cache, warnings: Mutex::default() }
    }

    /// The table of `points` bases that `bases` derives from the setup, in the way named `recipe`.
    ///
    /// A cached table is found from the setup's bytes and the recipe, so `bases` is not called.
    pub fn table(
        &self,
        recipe: &str,
        builder: &Builder<G1>,
        points: usize,
        bases: impl FnOnce() -> Result<Vec<Affine>>,
    ) -> Result<Table<G1>> {
        let Some(cache) = &self.cache else {
            return Ok(builder.build(&bases()?)?);
        };
        let key = blake3::keyed_hash(&self.setup.digest(), format!("{recipe}, {points} points").as_bytes());
        let cached = cache.get_or_build(key.as_bytes(), builder, points, bases)?;
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(cached.warning);
        Ok(cached.table)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
