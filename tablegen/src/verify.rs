//! Proves a table right, by computing every entry again and comparing bytes.
//!
//! A random linear combination would be cheaper, but is not sound: a point of order 3 added to one
//! entry passes it one time in three. Comparing has no such odds, and names the entry.

use std::ops::{ControlFlow, Range};

use fixbase::file::{Generator, HEADER_BYTES};
use fixbase::{AnyCurve, AnyPoints, Budget, Builder, Encoding, Kernel, Table, TableInfo};
use fixbase_bases::{Error, ErrorKind, List, Result, blocks};

use crate::progress::{Progress, Reporter, Stage};
use crate::{Bases, shard};

/// Proves that a table's bases are in the subgroup, that every entry is the one they call for, and
/// that the digest of the bases is theirs. The [crate's first page](crate) has an example.
///
/// It takes about as long as generating the table, on the current rayon pool, in as little memory.
#[derive(Debug)]
pub struct Verification<'a, C> {
    table: &'a Table<C>,
    name: &'a str,
    bases: Option<&'a List>,
    builder: Builder<AnyCurve>,
    reporter: Reporter<'a>,
}

impl<'a, C> Verification<'a, C> {
    /// Prepares to check `table`. Open it unchecked, and damage is traced to its entry too.
    pub fn new(table: &'a Table<C>) -> Self {
        let builder = table.curve().builder(Budget::table_bytes(u64::MAX));
        Self { table, name: "the table", bases: None, builder, reporter: Reporter::silent() }
    }

    /// What errors call the table.
    #[must_use]
    pub fn name(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Also proves that the table's bases are these, or the first of them. A shard takes the whole list.
    #[must_use]
    pub fn bases(self, bases: &'a Bases<C>) -> Self {
        Self { bases: Some(&bases.list), ..self }
    }

    /// Computes on `kernel`. One that did not generate the table makes for a second opinion.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { builder: self.builder.kernel(kernel), ..self }
    }

    /// Calls `report` after each block. If it breaks, the run ends with
    /// [`Cancelled`](crate::ErrorKind::Cancelled).
    #[must_use]
    pub fn progress(self, report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { reporter: Reporter(Box::new(report)), ..self }
    }

    /// Runs the proof, and returns the header that the table's file must have. An error names the
    /// first base or entry that is wrong.
    pub fn run(mut self) -> Result<TableInfo> {
        self.bases.map_or(Ok(()), |bases| bases.expect_curve(self.table.curve()))?;
        let (first, total) = (self.first_base()?, self.table.points());
        let mut generator = Generator::new(&self.builder, *self.table.layout());
        self.reporter.report(Stage::Verifying, 0, total)?;
        for block in blocks(0..total, generator.block_bases()) {
            let (own, before) = (self.table.bases(block.clone())?, generator.clone());
            let compared = self.compare_bases(first, block.clone(), &own);
            if let Err(error) = compared.and_then(|()| self.compare_entries(&mut generator, &own)) {
                return Err(self.earliest(error, before, block.start, &own));
            }
            self.reporter.report(Stage::Verifying, block.end, total)?;
        }
        let info = generator.finish(self.table.shard())?;
        if info.bases_digest() != self.table.bases_digest() {
            return Err(self.wrong("its header holds the digest of other bases"));
        }
        match (info.shard(), self.bases) {
            (Some(shard), Some(bases))
                if shard.whole_digest != bases.digest(shard.total_bases as usize)? =>
            {
                Err(self.wrong(format_args!("this is a shard of another list than {}", bases.name)))
            }
            _ => Ok(info),
        }
    }

    /// The place of the table's first base among the given ones.
    fn first_base(&self) -> Result<usize> {
        let points = self.table.points();
        let (first, needed) = match self.table.shard() {
            Some(shard) => {
                (shard::range_of(shard, points).map_err(|c| self.wrong(c))?.start, shard.total_bases)
            }
            None => (0, points as u64),
        };
        match self.bases {
            Some(bases) if (bases.len as u64) < needed => {
                let (name, given) = (&bases.name, &bases.description);
                Err(self.wrong(format_args!("it was made from {needed} bases, and {name} gives {given}")))
            }
            _ => Ok(first),
        }
    }

    fn compare_bases(&self, first: usize, block: Range<usize>, own: &AnyPoints) -> Result<()> {
        let Some(bases) = self.bases else { return Ok(()) };
        let given = bases.compressed(first + block.start..first + block.end)?;
        let (own, width) = (own.encode(Encoding::Compressed), own.curve().point_bytes(Encoding::Compressed));
        let Some(index) = own.chunks(width).zip(given.chunks(width)).position(|(own, given)| own != given)
        else {
            return Ok(());
        };
        let (index, name, given) = (block.start + index, &bases.name, &bases.description);
        Err(self.wrong(format_args!("base {index} is not the one in {name} ({given})")).at_base(index))
    }

    /// Computes the entries of `bases`, which are the table's next, and compares them.
    fn compare_entries(&self, generator: &mut Generator, bases: &AnyPoints) -> Result<()> {
        let (entries, entry_bytes) = (self.table.entries()?, self.table.layout().entry_bytes());
        let (mut offset, mut wrong_byte) = (generator.written() as usize, None);
        let pushed = generator.push(bases, &mut |expected| {
            let found = &entries[offset..][..expected.len()];
            if found != expected && wrong_byte.is_none() {
                wrong_byte = found.iter().zip(expected).position(|(a, b)| a != b).map(|byte| offset + byte);
            }
            offset += expected.len();
            Ok(())
        });
        match pushed.as_ref().map_err(|error| (error.base_index(), error.kind())) {
            Err((Some(base), _)) => {
                let entry = self.table.entries_of(base)?.start;
                let cause = format!("entry {entry} is wrong: base {base} is not in the prime-order subgroup");
                return Err(self.wrong(cause).at_base(base));
            }
            Err((_, fixbase::ErrorKind::Length)) => {
                let is_identity =
                    |base| self.table.bases(base..base + 1).is_ok_and(|one| one.identities() == 1);
                let base = self.find_base(|base, entries| !entries.is_empty() && is_identity(base))?;
                let Some(base) = base else { return Ok(pushed?) };
                let entry = self.table.entries_of(base)?.start;
                let cause =
                    format!("entry {entry} is wrong: base {base} is an identity that is not left out");
                return Err(self.wrong(cause).at_base(base));
            }
            _ => pushed?,
        }
        let Some(entry) = wrong_byte.map(|byte| byte / entry_bytes) else { return Ok(()) };
        let byte = HEADER_BYTES + entry * entry_bytes;
        Err(match self.find_base(|_, entries| entries.contains(&entry))? {
            Some(base) => {
                self.wrong(format_args!("entry {entry} is wrong (base {base}, byte {byte})")).at_base(base)
            }
            None => self.wrong(format_args!("entry {entry} is wrong (a pair sum, byte {byte})")),
        })
    }

    /// The first base that passes `test`, which is also given the numbers of its entries.
    fn find_base(&self, test: impl Fn(usize, Range<usize>) -> bool) -> Result<Option<usize>> {
        for base in 0..self.table.points() {
            if test(base, self.table.entries_of(base)?) {
                return Ok(Some(base));
            }
        }
        Ok(None)
    }

    /// A block's bases are checked before its entries, so one before the bad base may be wrong too.
    /// `generator` stands at the block, whose first base is `start`.
    fn earliest(&self, error: Error, mut generator: Generator, start: usize, own: &AnyPoints) -> Error {
        // Any other kind of error is about the given bases, and counts those.
        let Some(bad) = error.base_index().filter(|_| error.kind() == ErrorKind::WrongTable) else {
            return error;
        };
        let before = own.select(0..bad.saturating_sub(start)).ok();
        let earlier = before.and_then(|before| self.compare_entries(&mut generator, &before).err());
        earlier.filter(|earlier| earlier.base_index().is_some_and(|base| base < bad)).unwrap_or(error)
    }

    fn wrong(&self, cause: impl std::fmt::Display) -> Error {
        Error::wrong_table(self.name, cause)
    }
}
