//! An ordered list of bases, in a file or in memory, which is gone through a block at a time.

use std::fmt;
use std::ops::Range;

use fixbase::internal::{self, Flaw};
use fixbase::{AnyCurve, AnyPoints, Encoding, Kernel};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::read::encoding::describe;
use crate::read::points::{BLOCK, blocks};
use crate::read::{Origin, Points};

/// Points that a thread checks at a time.
const CHECKED_RUN: usize = 1024;

/// What [`Bases`](crate::Bases) holds, whatever its types.
pub(crate) struct List {
    source: Source,
    pub len: usize,
    pub name: String,
    pub description: String,
    pub origin: Origin,
}

enum Source {
    File(Points),
    Memory(AnyPoints),
}

impl List {
    pub fn in_file(points: Points, what: &str) -> Self {
        let (len, name) = (points.len(), points.section().bytes.name().into());
        let description = format!("{len} {what}");
        Self { source: Source::File(points), len, name, description, origin: Origin::default() }
    }

    pub fn in_memory(name: &str, bases: AnyPoints, what: &str) -> Self {
        let (len, description) = (bases.len(), format!("{} {what}", bases.len()));
        Self { source: Source::Memory(bases), len, name: name.into(), description, origin: Origin::default() }
    }

    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    pub fn prefix(self, points: Option<usize>) -> Result<Self> {
        let Self { name, description, .. } = &self;
        match points {
            Some(0) => Err(Error::input(name, "0 points were asked for")),
            Some(len) if len > self.len => Err(Error::input(
                name,
                format_args!("{len} points were asked for, and it gives {description}"),
            )),
            Some(len) if len < self.len => {
                Ok(Self { len, description: format!("the first {len} of {description}"), ..self })
            }
            _ => Ok(self),
        }
    }

    pub fn curve(&self) -> AnyCurve {
        match &self.source {
            Source::File(points) => points.curve(),
            Source::Memory(bases) => bases.curve(),
        }
    }

    /// Refuses a table, or its builder, of another group.
    pub fn expect_curve(&self, table: AnyCurve) -> Result<()> {
        let cause = format_args!("these bases are of {}, and the table is of {table}", self.curve());
        if table == self.curve() { Ok(()) } else { Err(Error::input(&self.name, cause)) }
    }

    /// Some of the bases, decoded on the current rayon pool.
    pub fn decode(&self, range: Range<usize>) -> Result<AnyPoints> {
        match &self.source {
            Source::File(points) => points.decode_in_parallel(range),
            Source::Memory(bases) => Ok(bases.select(range)?),
        }
    }

    pub fn compressed(&self, range: Range<usize>) -> Result<Vec<u8>> {
        match &self.source {
            Source::File(points) => points.compressed_range(range),
            Source::Memory(bases) => Ok(bases.select(range)?.encode(Encoding::Compressed)),
        }
    }

    pub fn identities(&self, range: Range<usize>) -> Result<usize> {
        let count = |block| match &self.source {
            Source::File(points) => points.identities(block),
            Source::Memory(bases) => Ok(bases.select(block)?.identities()),
        };
        blocks(range, BLOCK).map(count).sum()
    }

    /// The digest of the first `len` bases.
    pub fn digest(&self, len: usize) -> Result<[u8; 32]> {
        let mut hasher = blake3::Hasher::new();
        for block in blocks(0..len, BLOCK) {
            hasher.update(&self.compressed(block)?);
        }
        Ok(hasher.finalize().into())
    }

    /// Hands `visit` the bases of `range` in order, `block` at a time, with the index of the first.
    pub fn for_each_block(
        &self,
        range: Range<usize>,
        block: usize,
        visit: &mut dyn FnMut(usize, &AnyPoints) -> Result<()>,
    ) -> Result<()> {
        blocks(range, block).try_for_each(|block| visit(block.start, &self.decode(block)?))
    }

    /// Adds the place in the file to an error of the engine, which counts from base `first`.
    pub fn locate(&self, first: usize, error: fixbase::Error) -> Error {
        match (&self.source, error.base_index()) {
            // Decoding has shown that the point is on the curve.
            (Source::File(points), Some(index)) => {
                points.blame(first + index, describe(Flaw::OffSubgroup, self.curve()))
            }
            _ => error.into(),
        }
    }

    /// Checks the subgroup of some of these bases, of which the first has the index `first`.
    pub fn check_subgroup(&self, kernel: Kernel, first: usize, bases: &AnyPoints) -> Result<()> {
        let check = |run: Range<usize>| {
            internal::check(kernel, &bases.select(run.clone())?).map_err(|(index, flaw)| {
                let (index, cause) = (first + run.start + index, describe(flaw, self.curve()));
                match &self.source {
                    Source::File(points) => points.blame(index, cause),
                    Source::Memory(_) => {
                        Error::input(format_args!("{}, base {index}", self.name), cause).at_base(index)
                    }
                }
            })
        };
        let runs = Vec::from_iter(blocks(0..bases.len(), CHECKED_RUN));
        runs.into_par_iter().find_map_first(|run| check(run).err()).map_or(Ok(()), Err)
    }

    /// All the bases. A transform would spread one bad point over the others, so they are checked before it.
    pub fn checked(&self, kernel: Kernel) -> Result<AnyPoints> {
        let bases = self.decode(0..self.len)?;
        self.check_subgroup(kernel, 0, &bases).map(|()| bases)
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bases").field("name", &self.name).field("description", &self.description).finish()
    }
}
