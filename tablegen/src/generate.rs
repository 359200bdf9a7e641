//! Streams a table to disk, a block of bases at a time.

use std::io::{self, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::{Duration, Instant};

use fixbase::internal::{Draft, Generator, HEADER_BYTES, header_bytes};
use fixbase::{Builder, Layout, Shard, TableInfo};

use crate::error::{Error, Result};
use crate::progress::{Progress, Reporter, Stage};
use crate::tune::{self, Trial};
use crate::{Bases, Readable, Slice, disk};

/// Writes a table to a file, in memory that does not grow with the table.
///
/// Whatever happens, the path holds the old table or the new one, whole. The [crate's first
/// page](crate) has an example.
#[derive(Debug)]
pub struct Generation<'a, C: Readable> {
    pub(crate) builder: Builder<C>,
    pub(crate) reporter: Reporter<'a>,
    bases: &'a Bases<C>,
    slice: Option<Slice>,
    tuning: Option<Duration>,
}

/// What a [`Generation`] wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The header of the new table.
    pub info: TableInfo,
    /// The candidates that tuning tried, the planner's choice first. Empty without tuning.
    pub trials: Vec<Trial>,
}

/// What all the drafts of one run share.
pub(crate) struct Target<'a> {
    pub path: &'a Path,
    pub range: Range<usize>,
    shard: Option<Shard>,
}

impl<'a, C: Readable> Generation<'a, C> {
    /// Prepares the table that `builder` plans for `bases`.
    pub fn new(builder: Builder<C>, bases: &'a Bases<C>) -> Self {
        Self { builder, reporter: Reporter::silent(), bases, slice: None, tuning: None }
    }

    /// Writes one slice of the bases, as a table of its own. The budget is this shard's.
    #[must_use]
    pub fn shard(self, slice: Slice) -> Self {
        Self { slice: Some(slice), ..self }
    }

    /// Spends up to `limit` more on building and timing the planner's runners-up, and keeps the fastest.
    /// It times single MSMs, on scalars as wide as [`Builder::scalar_bits`] says.
    #[must_use]
    pub fn tune(self, limit: Duration) -> Self {
        Self { tuning: Some(limit), ..self }
    }

    /// Calls `report` before any file is made, and then after each block. If it breaks, the run
    /// ends with [`Cancelled`](crate::ErrorKind::Cancelled) and leaves nothing behind.
    #[must_use]
    pub fn progress(self, report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { reporter: Reporter(Box::new(report)), ..self }
    }

    /// Clears what a killed run left beside `path`, checks for room, and writes the table there.
    pub fn write(mut self, path: impl AsRef<Path>) -> Result<Generated> {
        let path = path.as_ref();
        let range = self.slice.map_or(0..self.bases.len(), |slice| slice.range(self.bases.len()));
        let plan = self.builder.plan(range.len())?;
        let target =
            Target { path, range, shard: self.slice.map(|slice| self.header_of(slice)).transpose()? };
        disk::clear_stale_drafts(path);

        let draft = self.draft(&target, *plan.chosen().layout(), None)?;
        let (draft, trials) = match self.tuning {
            Some(limit) => tune::fastest(&mut self, &target, &plan, draft, limit)?,
            None => (draft, Vec::new()),
        };
        let info = TableInfo::read(draft.path())?;
        draft.publish().map_err(|error| Error::io(path.display(), error))?;
        Ok(Generated { info, trials })
    }

    fn header_of(&self, slice: Slice) -> Result<Shard> {
        let (Slice { index, count }, total) = (slice, self.bases.len());
        if count as usize > total {
            return Err(Error::input(
                self.bases.name(),
                format_args!("{total} bases cannot fill {count} shards"),
            ));
        }
        let first = slice.range(total).start as u64;
        Ok(fixbase::internal::shard(index, count, first, total as u64, self.bases.digest()?))
    }

    /// Writes a whole table to a temporary file. It fails with a time-out once `deadline` is past.
    pub(crate) fn draft(
        &mut self,
        target: &Target,
        layout: Layout,
        deadline: Option<Instant>,
    ) -> Result<Draft> {
        let Self { builder, reporter, bases, .. } = self;
        let (first, total) = (target.range.start, target.range.len());
        let failed = |error| Error::io(target.path.display(), error);
        let mut generator = Generator::new(builder, layout);
        reporter.report(Stage::Generating, 0, total)?;

        let mut draft = Draft::create(target.path).map_err(failed)?;
        disk::check_room(draft.path(), &layout).map_err(failed)?;
        // The header comes last, so a draft cannot be taken for a table until it is one.
        draft.write_all(&[0; HEADER_BYTES]).map_err(failed)?;
        bases.for_each_block(target.range.clone(), generator.block_bases(), |start, block| {
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(failed(io::ErrorKind::TimedOut.into()));
            }
            generator.push(block, &mut |entries| draft.write_all(entries)).map_err(|error| {
                match error.io_error() {
                    Some(cause) => failed(io::Error::new(cause.kind(), cause.to_string())),
                    None => bases.locate_from(first, error),
                }
            })?;
            reporter.report(Stage::Generating, start + block.len() - first, total)
        })?;
        let header = header_bytes(&generator.finish(target.shard)?);
        draft.rewind().and_then(|()| draft.write_all(&header)).map_err(failed)?;
        Ok(draft)
    }
}
