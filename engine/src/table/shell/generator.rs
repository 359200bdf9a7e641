//! The bytes of a table file, block by block, for tables that need not fit in memory.

use core::ops::Range;
use std::io;

use super::builder::Builder;
use crate::layout::{Layout, Method};
use crate::precompute::BLOCK_BASES;
use crate::scalar::{Presence, Stretch};
use crate::support::error::{Cause, Error};
use crate::support::threads;
use crate::table::erased::{AnyCurve, AnyPoints, Encoding, is_zero};
use crate::table::file::format::{Shard, TableInfo};
use crate::table::file::storage::Storage;

/// The entries of a block, unless one base has more.
const BLOCK_BYTES: usize = 32 << 20;

type Write<'a> = &'a mut dyn FnMut(&[u8]) -> io::Result<()>;

/// Computes all that follows a layout's header in order, and then the header.
///
/// ```
/// use fixbase::{AnyCurve, AnyTable, Budget, file::Generator};
///
/// let (curve, mut entries) = (AnyCurve::default(), Vec::new());
/// let builder = curve.builder(Budget::table_bytes(1 << 16));
/// let mut generator = Generator::new(&builder, *builder.plan(2)?.chosen().layout());
/// for _ in 0..2 {
///     generator.push(&curve.generator(), &mut |bytes| Ok(entries.extend_from_slice(bytes)))?;
/// }
/// let file = [generator.finish(None)?.to_header(), entries].concat();
/// assert_eq!(AnyTable::from_bytes(&file)?.points(), 2);
/// # Ok::<(), fixbase::Error>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    builder: Builder<AnyCurve>,
    layout: Layout,
    /// The bases that have been pushed, and the bytes that have been written.
    pushed: usize,
    written: u64,
    stretches: Vec<Stretch>,
    /// The numbers and the words of the bases that wait for the rest of their chunk of subsets.
    waiting: (Vec<usize>, Vec<u64>),
    /// The entries so far, if pairs of them are still to be summed.
    singles: Vec<u64>,
    bases: blake3::Hasher,
    entries: blake3::Hasher,
}

impl Generator {
    /// `builder` supplies the kernel, the threads, and whether bases are checked.
    pub fn new<C>(builder: &Builder<C>, layout: Layout) -> Self {
        let (stretches, waiting, singles, bases, entries) = Default::default();
        Self {
            builder: builder.to_any(),
            layout,
            pushed: 0,
            written: 0,
            stretches,
            waiting,
            singles,
            bases,
            entries,
        }
    }

    /// How many bases to push at a time.
    pub fn block_bases(&self) -> usize {
        let (k, threads) = (self.layout.subset_slots(), threads::available(self.builder.settings.parallel));
        let chunks = BLOCK_BYTES / self.layout.first_entry(k) / self.layout.entry_bytes();
        (chunks * k).clamp(1, 8 * BLOCK_BASES * threads)
    }

    /// The bytes that have been written.
    pub fn written(&self) -> u64 {
        self.written
    }

    /// Checks the next bases, and gives `write` all bytes that they settle. An error counts bases from
    /// the table's first.
    pub fn push(&mut self, bases: &AnyPoints, write: Write<'_>) -> Result<(), Error> {
        bases.expect(self.builder.curve())?;
        let (layout, found) = (self.layout, self.pushed + bases.len());
        if found > layout.points() {
            return Err(Cause::BaseCount { expected: layout.points(), found }.into());
        }
        for (base, words) in (self.pushed..).zip(bases.each()) {
            let has_slot = layout.identities() == 0 || !is_zero(words);
            Presence::push(&mut self.stretches, base, has_slot);
            if has_slot {
                self.waiting.0.push(base);
                self.waiting.1.extend_from_slice(words);
            }
        }
        let slots = Presence::count(&self.stretches);
        if slots > layout.slots() || found - slots > layout.identities() {
            return Err(Cause::IdentityCount {
                expected: layout.identities(),
                more: slots <= layout.slots(),
            }
            .into());
        }
        self.bases.update(&bases.encode(Encoding::Compressed));
        let was_open = core::mem::replace(&mut self.pushed, found) < layout.points();
        let is_last = was_open && found == layout.points();
        self.write_slots(
            self.waiting.0.len()
                - if is_last { 0 } else { slots % layout.subset_slots() }.min(self.waiting.0.len()),
            write,
        )?;
        if is_last { self.write_rest(write) } else { Ok(()) }
    }

    /// Writes the entries of the first `count` bases that wait.
    fn write_slots(&mut self, count: usize, write: Write<'_>) -> Result<(), Error> {
        let (layout, AnyCurve { spec, engine }) = (self.layout, self.builder.curve());
        let (how, (numbers, words)) = (self.builder.precompute(&layout)?, &mut self.waiting);
        let bases = |slots: Range<usize>| {
            words[slots.start * spec.point_words()..slots.end * spec.point_words()].to_vec()
        };
        let block = Storage::filled(layout.first_entry(count) as u64 * layout.entry_bytes() as u64, |out| {
            engine
                .precompute(&how, count, &bases, out)
                .map_err(|(slot, flaw)| spec.refuse((numbers[slot], flaw)))
        })?;
        numbers.drain(..count);
        words.drain(..count * spec.point_words());
        if layout.method() == Method::Pairs {
            self.singles.extend_from_slice(bytemuck::cast_slice(block.body()));
        }
        self.write(block.body(), write)
    }

    /// Writes what follows the entries of the last base.
    fn write_rest(&mut self, write: Write<'_>) -> Result<(), Error> {
        let (layout, singles) = (self.layout, core::mem::take(&mut self.singles));
        if layout.method() == Method::Pairs {
            let all = Storage::filled(layout.table_bytes() - layout.presence_bytes() as u64, |entries| {
                entries[..singles.len()].copy_from_slice(&singles);
                self.builder.curve().engine.fill_pairs(&layout, self.builder.settings.kernel, entries);
                Ok(())
            })?;
            self.write(&all.body()[size_of_val(&singles[..])..], write)?;
        }
        let presence = bytemuck::cast_slice(&self.stretches)[..layout.presence_bytes()].to_vec();
        self.write(&presence, write)
    }

    fn write(&mut self, bytes: &[u8], write: Write<'_>) -> Result<(), Error> {
        self.entries.update(bytes);
        self.written += bytes.len() as u64;
        Ok(write(bytes).map_err(Cause::Io)?)
    }

    /// The header, once every base has been pushed.
    pub fn finish(self, shard: Option<Shard>) -> Result<TableInfo, Error> {
        if self.pushed != self.layout.points() {
            return Err(Cause::BaseCount { expected: self.layout.points(), found: self.pushed }.into());
        }
        let (bases_digest, entries_digest) = (self.bases.finalize().into(), self.entries.finalize().into());
        Ok(TableInfo { layout: self.layout, bases_digest, entries_digest, shard })
    }
}
