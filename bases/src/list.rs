//! An ordered list of bases, in a file or in memory, which is gone through a block at a time.

use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use fixbase::encodings::Flaw;
use fixbase::{AnyCurve, AnyPoints, Encoding, Kernel};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::origin::Origin;

/// Points in memory at a time, where no caller has a size of its own.
pub const BLOCK: usize = 1 << 14;
/// Points that a thread checks at a time.
const CHECKED_RUN: usize = 1024;

/// Points that stay in their file until they are needed.
pub trait Encoded: Send + Sync + RefUnwindSafe {
    /// Their group.
    fn curve(&self) -> AnyCurve;
    /// Some of them, decoded on the current rayon pool. They are on the curve, but maybe not in the subgroup.
    fn decode(&self, range: Range<usize>) -> Result<AnyPoints>;
    /// Some of them, compressed and end to end. Where the file has them so, they are not checked.
    fn compressed(&self, range: Range<usize>) -> Result<Vec<u8>>;
    /// How many of some are the identity, by their bytes alone.
    fn identities(&self, range: Range<usize>) -> Result<usize>;
    /// An error that names the place of point `index` in its file.
    fn blame(&self, index: usize, cause: &str) -> Error;
}

/// The ordered bases of a table, of any group.
pub struct List {
    source: Source,
    /// How many there are.
    pub len: usize,
    /// What errors call their file.
    pub name: String,
    /// What they are, such as `4096 Lagrange points in blob order`.
    pub description: String,
    /// The file that they were read from.
    pub origin: Origin,
}

enum Source {
    File(Arc<dyn Encoded>),
    Memory(AnyPoints),
}

impl List {
    /// `len` points of the file `name`, which are `what`.
    pub fn in_file(name: &str, points: impl Encoded + 'static, len: usize, what: &str) -> Self {
        let (source, name) = (Source::File(Arc::new(points)), name.into());
        let description = format!("{len} {what}");
        Self { source, len, name, description, origin: Origin::default() }
    }

    /// Decoded points, which are `what`.
    pub fn in_memory(name: &str, bases: AnyPoints, what: &str) -> Self {
        let (len, description) = (bases.len(), format!("{} {what}", bases.len()));
        Self { source: Source::Memory(bases), len, name: name.into(), description, origin: Origin::default() }
    }

    /// Keeps only the first so many, if a number is given.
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

    /// The group.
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
            Source::File(points) => points.decode(range),
            Source::Memory(bases) => Ok(bases.select(range)?),
        }
    }

    /// Some of the bases, compressed and end to end.
    pub fn compressed(&self, range: Range<usize>) -> Result<Vec<u8>> {
        match &self.source {
            Source::File(points) => points.compressed(range),
            Source::Memory(bases) => Ok(bases.select(range)?.encode(Encoding::Compressed)),
        }
    }

    /// How many of some bases are the identity. It decodes none.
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
                points.blame(first + index, &describe(Flaw::OffSubgroup, self.curve()))
            }
            _ => error.into(),
        }
    }

    /// Checks the subgroup of some of these bases, of which the first has the index `first`.
    pub fn check_subgroup(&self, kernel: Kernel, first: usize, bases: &AnyPoints) -> Result<()> {
        let check = |run: Range<usize>| {
            bases.select(run.clone())?.check_on(kernel).map_err(|(index, flaw)| {
                let (index, cause) = (first + run.start + index, describe(flaw, self.curve()));
                match &self.source {
                    Source::File(points) => points.blame(index, &cause),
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

/// Cuts `range` into runs of `block`, of which the last may be shorter.
pub fn blocks(range: Range<usize>, block: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(block).map(move |first| first..range.end.min(first.saturating_add(block)))
}

/// Why some bytes are not a base.
pub fn describe(flaw: Flaw, curve: AnyCurve) -> String {
    match flaw {
        Flaw::Flags => "this point's flag bits are not valid".into(),
        Flaw::Range => "a coordinate of this point is not below the field's modulus".into(),
        Flaw::OffCurve => format!("this point is not on the curve {curve}"),
        Flaw::OffSubgroup => format!("this point is outside the prime-order subgroup of {curve}"),
    }
}
