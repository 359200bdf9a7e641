//! The lists of a setup's points, held compressed.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use fixbase::bls12_381::{G1, G2};

use crate::error::{Error, Result};
use crate::math::group::{self, Affine, AffineG2};
use crate::math::runner::Runner;

/// Makes the error for the point at an index, naming where it came from.
pub(super) type Blame = dyn Fn(usize, &str) -> Error + Send + Sync;

/// Points of `N` bytes each. They are in memory, so that the points that were checked are the points
/// that are used, whatever becomes of their file.
pub(super) struct List<const N: usize> {
    pub points: Cow<'static, [[u8; N]]>,
    pub blame: Box<Blame>,
}

pub(super) type ListG1 = List<48>;
pub(super) type ListG2 = List<96>;

/// A list that the setup lacks is empty.
pub(super) struct Lists {
    pub name: String,
    /// In natural order.
    pub lagrange: ListG1,
    pub monomial: ListG1,
    pub g2: ListG2,
    pub is_checked: AtomicBool,
    pub digest: OnceLock<[u8; 32]>,
}

impl Lists {
    pub fn fault(&self, cause: impl Display) -> Error {
        Error::setup(format_args!("{}: {cause}", self.name))
    }
}

impl<const N: usize> List<N> {
    /// A list that errors call `name`.
    pub fn new(name: &'static str, points: impl Into<Cow<'static, [[u8; N]]>>) -> Self {
        let blame = move |index, cause: &str| Error::setup(format_args!("{name}[{index}]: {cause}"));
        Self { points: points.into(), blame: Box::new(blame) }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }
}

impl ListG1 {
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
            group::check::<G1>(runner.kernel, &points).map(|()| points)
        };
        runner.map_points(&self.points, read).map_err(|(index, cause)| (self.blame)(index, cause))
    }
}

impl ListG2 {
    /// Some points, which are on the curve.
    pub fn decompress(&self, runner: Runner, range: Range<usize>) -> Result<Vec<AffineG2>> {
        let points = group::decompress::<G2>(runner.kernel, &self.points[range.clone()]);
        points.map_err(|(index, cause)| (self.blame)(range.start + index, cause))
    }
}
