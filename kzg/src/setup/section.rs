//! One list of a setup's points, held compressed.

use std::borrow::Cow;

use fixbase_tablegen::Readable;
use fixbase_tablegen::internal::Points;

use crate::error::{Error, Result};
use crate::group::{self, Affine, AffineG2};
use crate::schedule::Schedule;

/// Makes the error for the point at an index, naming where it came from.
type Blame = dyn Fn(usize, &str) -> Error + Send + Sync;

/// Points of `N` bytes each. They are in memory, so that the points that were checked are the points
/// that are used, whatever becomes of their file.
pub(super) struct Section<const N: usize> {
    pub points: Cow<'static, [[u8; N]]>,
    pub blame: Box<Blame>,
}

pub(super) type SectionG1 = Section<48>;
pub(super) type SectionG2 = Section<96>;

impl<const N: usize> Section<N> {
    /// A list that errors call `name`.
    pub fn new(name: &'static str, points: impl Into<Cow<'static, [[u8; N]]>>) -> Self {
        let blame = move |index, cause: &str| Error::setup(format_args!("{name}[{index}]: {cause}"));
        Self { points: points.into(), blame: Box::new(blame) }
    }

    /// A list of a file, which is empty if the file has none.
    pub fn read<C: Readable>(list: Option<&Points<C>>) -> Result<Self> {
        let Some(list) = list.cloned() else {
            return Ok(Self::new("", Vec::new()));
        };
        let points = list.compressed().map_err(Error::setup)?.as_chunks().0.to_vec().into();
        Ok(Self { points, blame: Box::new(move |index, cause| Error::setup(list.blame(index, cause))) })
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }
}

impl SectionG1 {
    /// The first `count` points, which are on the curve.
    pub fn decompress(&self, schedule: Schedule, count: usize) -> Result<Vec<Affine>> {
        schedule.try_map(count, |index| {
            group::decompress(&self.points[index]).map_err(|cause| (self.blame)(index, cause))
        })
    }
}

impl SectionG2 {
    /// One point, which is on the curve.
    pub fn decompress(&self, index: usize) -> Result<AffineG2> {
        group::decompress_g2(&self.points[index]).map_err(|cause| (self.blame)(index, cause))
    }
}
