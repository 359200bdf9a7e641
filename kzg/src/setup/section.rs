//! One list of a setup's points, held compressed.

use std::borrow::Cow;
use std::ops::Range;

use fixbase::bls12_381::{G1, G2};
use fixbase_formats::Points;

use crate::error::{Error, Result};
use crate::math::group::{self, Affine, AffineG2};
use crate::math::runner::Runner;
use crate::math::subgroup;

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
    pub fn read(list: Option<&Points>) -> Result<Self> {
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
    pub fn decompress(&self, runner: Runner, count: usize) -> Result<Vec<Affine>> {
        let points =
            runner.map_points(&self.points[..count], |share| group::decompress::<G1>(runner.kernel, share));
        points.map_err(|(index, cause)| (self.blame)(index, cause))
    }

    /// All points, which are in the subgroup.
    pub fn checked(&self, runner: Runner) -> Result<Vec<Affine>> {
        let read = |share: &[_]| {
            let points = group::decompress::<G1>(runner.kernel, share)?;
            subgroup::check(runner.kernel, &points).map(|()| points)
        };
        runner.map_points(&self.points, read).map_err(|(index, cause)| (self.blame)(index, cause))
    }
}

impl SectionG2 {
    /// Some points, which are on the curve.
    pub fn decompress(&self, runner: Runner, range: Range<usize>) -> Result<Vec<AffineG2>> {
        let points = group::decompress::<G2>(runner.kernel, &self.points[range.clone()]);
        points.map_err(|(index, cause)| (self.blame)(range.start + index, cause))
    }
}
