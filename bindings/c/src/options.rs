//! `fixbase_options`.

use std::ffi::c_char;

use fixbase::{AnyCurve, Budget, Builder, Kernel};
use fixbase_kzg::{Cache, Setup};
use fixbase_replacement::Threads;

use crate::error::{Error, Result};
use crate::pointers::In;

#[repr(C)]
pub struct Options<'a> {
    table_bytes: u64,
    scratch_bytes: u64,
    threads: usize,
    kernel: In<'a, c_char>,
    cache: In<'a, c_char>,
    reserved: [u64; 4],
}

impl<'a> Options<'a> {
    pub fn read(options: &In<'a, Self>) -> Result<&'a Self> {
        match options.one("options")? {
            options @ Self { reserved: [0, 0, 0, 0], .. } => Ok(options),
            _ => Err(Error::argument("options", "`reserved` is not zero; start from `= {0}`")),
        }
    }

    pub fn start_threads(&self) -> Result<Threads> {
        Threads::new(self.threads).map_err(|error| Error::argument("options", error))
    }

    pub fn table_builder(&self, curve: AnyCurve) -> Result<Builder<AnyCurve>> {
        let builder = curve.builder(self.budget()).kernel(self.kernel()?);
        Ok(if self.threads > 1 { builder } else { builder.single_threaded() })
    }

    pub fn kzg_builder(&self, setup: &Setup) -> Result<fixbase_kzg::Builder> {
        let mut builder = fixbase_kzg::Builder::new(setup, self.budget()).kernel(self.kernel()?);
        if let Some(folder) = self.cache.given() {
            builder = builder.cache(Cache::new(folder.path("cache")?));
        }
        Ok(if self.threads > 1 { builder } else { builder.single_threaded() })
    }

    fn budget(&self) -> Budget {
        let budget = Budget::table_bytes(self.table_bytes);
        if self.scratch_bytes == 0 { budget } else { budget.with_scratch_bytes(self.scratch_bytes) }
    }

    fn kernel(&self) -> Result<Kernel> {
        match self.kernel.given().map_or(Ok(Kernel::detect()), |name| name.parse("kernel"))? {
            kernel if kernel.is_available() => Ok(kernel),
            kernel => Err(Error::argument("kernel", format_args!("this CPU cannot run {kernel}"))),
        }
    }
}
