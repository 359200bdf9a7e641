//! The flags on tables that are already stored.

use std::path::PathBuf;

use fixbase_tablegen::Cache;

use crate::files;

#[derive(clap::Args)]
pub struct CacheFlag {
    /// The folder of cached tables [default: $FIXBASE_CACHE, or the platform's cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

impl CacheFlag {
    pub fn cache(&self) -> Cache {
        files::mapped(self.cache.clone().map_or_else(Cache::from_env, Cache::new))
    }
}

#[derive(clap::Args)]
pub struct DigestFlag {
    /// Do not read the whole table to check it for damage
    #[arg(long)]
    pub skip_digest: bool,
}
