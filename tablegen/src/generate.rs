//! Streams a table to disk, a block of bases at a time.

use std::io::{self, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::{Duration, Instant};

use fixbase::file::{Draft, Generator, HEADER_BYTES, Replace};
use fixbase::{AnyCurve, Builder, Layout, Shard, TableInfo};
use fixbase_bases::{Error, List, Result};

use crate::progress::{Progress, Reporter, Stage};
use crate::tune::{Trial, Tuning, Written};
use crate::{Bases, Slice, disk};

/// Writes a table to a file, in memory that does not grow with the table.
///
/// Whatever happens, the path holds the old table or the new one, whole. The [crate's first
/// page](crate) has an example.
#[derive(Debug)]
pub struct Generation<'a, C> {
    builder: Builder<C>,
    reporter: Reporter<'a>,
    bases: &'a List,
    slice: Option<Slice>,
    tuning: Option<Duration>,
    replace: Replace,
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

impl<'a, C> Generation<'a, C> {
    /// Prepares the table that `builder` plans for `bases`. It counts their identities itself.
    pub fn new(builder: Builder<C>, bases: &'a Bases<C>) -> Self {
        let reporter = Reporter::silent();
        Self { builder, reporter, bases: &bases.list, slice: None, tuning: None, replace: Replace::Table }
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

    /// Replaces a file that is no table too.
    #[must_use]
    pub fn force(self) -> Self {
        Self { replace: Replace::Anything, ..self }
    }

    /// Calls `report` before any file is made, and then after each block. If it breaks, the run
    /// ends with [`Cancelled`](crate::ErrorKind::Cancelled) and leaves nothing behind.
    #[must_use]
    pub fn progress(self, report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { reporter: Reporter(Box::new(report)), ..self }
    }

    /// Clears what a killed run left beside `path`, checks for room, and writes the table there.
    ///
    /// It replaces only a table or an empty file, unless [forced](Self::force), and never the file that the
    /// bases came from. A link is followed, and a file that is replaced passes on its permissions.
    pub fn write(self, path: impl AsRef<Path>) -> Result<Generated> {
        let Self { builder, mut reporter, bases, slice, tuning, replace } = self;
        let path = path.as_ref();
        bases.expect_curve(builder.curve())?;
        if bases.origin.is(path) {
            return Err(Error::input(path.display(), "the table would replace its own bases"));
        }
        let range = slice.map_or(0..bases.len, |slice| slice.range(bases.len));
        let builder = builder.to_any().identities(bases.identities(range.clone())?);
        let plan = builder.plan(range.len())?;
        let shard = slice.map(|slice| shard_of(bases, slice)).transpose()?;
        let writer = Writer { builder: &builder, bases, range, shard, path, replace };
        disk::clear_stale_drafts(path);

        let chosen = writer.draft(*plan.chosen().layout(), None, &mut reporter)?;
        let (Written { draft, info }, trials) = match tuning {
            Some(limit) => {
                let write =
                    &|layout, deadline, reporter: &mut Reporter| writer.draft(layout, deadline, reporter);
                Tuning { builder: &builder, path, limit, write }.fastest(&plan, chosen, &mut reporter)?
            }
            None => (chosen, Vec::new()),
        };
        draft.publish().map_err(|error| Error::io(path.display(), error))?;
        Ok(Generated { info, trials })
    }
}

fn shard_of(bases: &List, slice: Slice) -> Result<Shard> {
    let (Slice { index, count }, total) = (slice, bases.len);
    if count as usize > total {
        return Err(Error::input(&bases.name, format_args!("{total} bases cannot fill {count} shards")));
    }
    let first = slice.range(total).start as u64;
    Ok(Shard::new(index, count, first, total as u64, bases.digest(total)?))
}

/// What all the drafts of one run share.
struct Writer<'a> {
    builder: &'a Builder<AnyCurve>,
    bases: &'a List,
    range: Range<usize>,
    shard: Option<Shard>,
    path: &'a Path,
    replace: Replace,
}

impl Writer<'_> {
    /// Writes a whole table to a temporary file. It fails with a time-out once `deadline` is past.
    fn draft(&self, layout: Layout, deadline: Option<Instant>, reporter: &mut Reporter) -> Result<Written> {
        let Self { builder, bases, range, shard, path, replace } = self;
        let (first, total) = (range.start, range.len());
        let failed = |error| Error::io(path.display(), error);
        let mut generator = Generator::new(builder, layout);
        reporter.report(Stage::Generating, 0, total)?;

        let mut draft = Draft::create(path, *replace).map_err(failed)?;
        disk::check_room(draft.path(), layout.table_bytes()).map_err(failed)?;
        // The header comes last, so a draft cannot be taken for a table until it is one.
        draft.write_all(&[0; HEADER_BYTES]).map_err(failed)?;
        bases.for_each_block(range.clone(), generator.block_bases(), &mut |start, block| {
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(failed(io::ErrorKind::TimedOut.into()));
            }
            generator.push(block, &mut |entries| draft.write_all(entries)).map_err(|error| {
                match error.io_error() {
                    Some(cause) => failed(io::Error::new(cause.kind(), cause.to_string())),
                    None => bases.locate(first, error),
                }
            })?;
            reporter.report(Stage::Generating, start + block.len() - first, total)
        })?;
        let info = generator.finish(*shard)?;
        draft.rewind().and_then(|()| draft.write_all(&info.to_header())).map_err(failed)?;
        draft.flush().map_err(failed)?;
        Ok(Written { draft, info })
    }
}
