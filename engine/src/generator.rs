//! The bytes of a table file, block by block, for tables that need not fit in memory.

use std::io;

use crate::builder::Builder;
use crate::curve::Curve;
use crate::engine::Bases;
use crate::error::{Cause, Error};
use crate::format::{Shard, TableInfo};
use crate::layout::{Layout, Method};
use crate::precompute::BLOCK_BASES;
use crate::storage::Storage;
use crate::table::hash_bases;

/// The entries of a block, unless one base has more.
const BLOCK_BYTES: usize = 32 << 20;

/// Computes the entries of a layout in order, and then its header.
pub struct Generator<C> {
    builder: Builder<C>,
    layout: Layout,
    done: usize,
    bases: blake3::Hasher,
    entries: blake3::Hasher,
}

impl<C: Curve> Generator<C> {
    /// `builder` supplies the kernel, the threads, and whether bases are checked.
    pub fn new(builder: &Builder<C>, layout: Layout) -> Self {
        Self {
            builder: builder.clone(),
            layout,
            done: 0,
            bases: blake3::Hasher::new(),
            entries: blake3::Hasher::new(),
        }
    }

    /// How many bases to push at a time. Pair sums need exactly this many: all of them.
    pub fn block_bases(&self) -> usize {
        if self.layout.method() == Method::Pairs {
            return self.layout.points().max(1);
        }
        let for_threads = 8 * BLOCK_BASES * crate::threads::available(self.builder.settings.parallel);
        (BLOCK_BYTES / (self.layout.entries_per_base() * self.layout.entry_bytes())).clamp(1, for_threads)
    }

    /// Checks the next bases, and gives the bytes of their entries to `write`. An error counts
    /// bases from the table's first.
    pub fn push(
        &mut self,
        bases: &[C::Affine],
        write: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), Error> {
        let (layout, found) = (&self.layout, self.done + bases.len());
        let pairs = layout.method() == Method::Pairs;
        if found > layout.points() || pairs && bases.len() != layout.points() {
            return Err(Cause::BaseCount { expected: layout.points(), found }.into());
        }
        let how = self.builder.precompute(layout)?;
        let base_bytes = layout.entries_per_base() as u64 * layout.entry_bytes() as u64;
        let bytes = if pairs { layout.table_bytes() } else { bases.len() as u64 * base_bytes };
        let block =
            Storage::filled(bytes, |out| C::engine().precompute(&how, self.done, Bases::Affine(bases), out))?;
        hash_bases::<C>(&mut self.bases, bases);
        self.entries.update(block.entries());
        self.done = found;
        Ok(write(block.entries()).map_err(Cause::Io)?)
    }

    /// The header, once every base has been pushed.
    pub fn finish(self, shard: Option<Shard>) -> Result<TableInfo, Error> {
        if self.done != self.layout.points() {
            return Err(Cause::BaseCount { expected: self.layout.points(), found: self.done }.into());
        }
        let (bases_digest, entries_digest) = (self.bases.finalize().into(), self.entries.finalize().into());
        Ok(TableInfo { layout: self.layout, bases_digest, entries_digest, shard })
    }
}
