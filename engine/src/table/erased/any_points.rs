//! Points of a curve that is chosen at run time.

use core::fmt;

use fixbase_arith::Kernel;

use super::any_curve::AnyCurve;
use crate::point::Style;
use crate::point::encoding::Codec;
use crate::scalar::Integer;
use crate::support::error::{BadPoint, Cause, Error};
use crate::support::threads;

/// The bytes of a point. `docs/curves.md` gives each group's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The group's own short form, that of [`Curve::compress`](crate::Curve::compress): ZCash's on BLS12-381, else arkworks'.
    Compressed,
    /// The long form of the same family.
    Uncompressed,
    /// x and then y as big-endian integers, with no flags. On G2 each is its real part and then its
    /// imaginary one. The identity is all zeros.
    Coordinates,
}

impl Encoding {
    fn codec(self, curve: AnyCurve) -> Codec {
        let style = if self == Self::Coordinates { Style::Coordinates } else { curve.spec.style };
        Codec { spec: curve.spec, style, compressed: self == Self::Compressed }
    }
}

impl AnyCurve {
    /// The bytes of a point.
    pub fn point_bytes(self, encoding: Encoding) -> usize {
        encoding.codec(self).width()
    }

    /// The one point that is the group's usual generator.
    pub fn generator(self) -> AnyPoints {
        AnyPoints::from_words(self, self.engine.generator())
    }
}

/// A list of affine points of one [`AnyCurve`]: bases on their way in, or sums on their way out.
#[derive(Clone, PartialEq, Eq)]
pub struct AnyPoints {
    curve: AnyCurve,
    pub(crate) words: Vec<u64>,
}

impl AnyPoints {
    pub(crate) fn from_words(curve: AnyCurve, words: Vec<u64>) -> Self {
        Self { curve, words }
    }

    pub(crate) fn from_jacobians(curve: AnyCurve, words: &[u64]) -> Self {
        Self { curve, words: curve.engine.normalize(Kernel::detect(), words) }
    }

    /// An empty list.
    pub fn new(curve: AnyCurve) -> Self {
        Self { curve, words: Vec::new() }
    }

    /// Reads points that stand end to end, on the calling thread. They are then on the curve; building
    /// a table, or [`check`](Self::check), shows that they are in the subgroup too.
    pub fn decode(curve: AnyCurve, encoding: Encoding, bytes: &[u8]) -> Result<Self, Error> {
        let codec = encoding.codec(curve);
        if !bytes.len().is_multiple_of(codec.width()) {
            return Err(Cause::ByteLength { bytes: bytes.len(), what: "points", width: codec.width() }.into());
        }
        let words = curve.engine.decode(Kernel::detect(), &codec, bytes);
        Ok(Self { curve, words: words.map_err(|bad| curve.spec.refuse(bad))? })
    }

    /// The points' bytes, end to end.
    #[must_use]
    pub fn encode(&self, encoding: Encoding) -> Vec<u8> {
        self.curve.engine.encode(&encoding.codec(self.curve), &self.words)
    }

    /// The group.
    pub fn curve(&self) -> AnyCurve {
        self.curve
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.words.len() / self.curve.spec.point_words()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many are the identity, for [`Builder::identities`](crate::Builder::identities).
    pub fn identities(&self) -> usize {
        self.each().filter(|point| is_zero(point)).count()
    }

    /// Checks that each point is on the curve and in its prime-order subgroup, on the calling thread.
    pub fn check(&self) -> Result<(), Error> {
        self.check_on(Kernel::detect()).map_err(|bad| self.curve.spec.refuse(bad))
    }

    /// [`check`](Self::check) on `kernel`, for a caller that words its own errors.
    pub fn check_on(&self, kernel: Kernel) -> Result<(), BadPoint> {
        self.curve.engine.check(kernel, &self.words)
    }

    /// The Fourier transform of points in the subgroup, in natural order on both sides. `root` is a root of
    /// unity whose order is their number. The inverse includes the factor 1/n.
    ///
    /// # Panics
    ///
    /// If their number is no power of two.
    pub fn fft(&mut self, kernel: Kernel, root: &Integer, inverse: bool, parallel: bool) {
        self.fft_in_stages(kernel, root, inverse, parallel, &mut || true);
    }

    /// [`fft`](Self::fft), which asks after each of its log₂ n stages whether to `go_on`. If it is told no, the
    /// points stay as they were.
    pub fn fft_in_stages(
        &mut self,
        kernel: Kernel,
        root: &Integer,
        inverse: bool,
        parallel: bool,
        go_on: &mut dyn FnMut() -> bool,
    ) {
        assert!(self.len().is_power_of_two(), "a transform has a power of two of points");
        self.curve.engine.fft(kernel, threads::available(parallel), &mut self.words, root, inverse, go_on);
    }

    /// The one point that is the plain sum of these, such as the partial sums of shards.
    #[must_use]
    pub fn sum(&self) -> Self {
        Self::from_jacobians(self.curve, &self.curve.engine.sum(&self.curve.engine.lift(&self.words)))
    }

    /// The points at `indices`, such as a range. An index past the end is an error.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let mut words = Vec::new();
        for index in indices {
            words.extend_from_slice(
                self.each().nth(index).ok_or(Cause::NoSuchBase { index, bases: self.len() })?,
            );
        }
        Ok(Self { curve: self.curve, words })
    }

    /// Appends `more`. It is an error if they are of another group.
    pub fn append(&mut self, more: &Self) -> Result<(), Error> {
        more.expect(self.curve).map(|words| self.words.extend_from_slice(words))
    }

    /// The words of each point.
    pub(crate) fn each(&self) -> core::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.curve.spec.point_words())
    }

    /// The words, if the points are of `curve`.
    pub(crate) fn expect(&self, curve: AnyCurve) -> Result<&[u64], Error> {
        let other = Cause::OtherPoints { found: self.curve.name(), expected: curve.name() };
        if self.curve == curve { Ok(&self.words) } else { Err(other.into()) }
    }
}

pub(crate) fn is_zero(words: &[u64]) -> bool {
    words.iter().all(|&word| word == 0)
}

impl fmt::Debug for AnyPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyPoints({} of {})", self.len(), self.curve)
    }
}
