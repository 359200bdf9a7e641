//! The encodings of points in other libraries' files.

use fixbase_arith::{Kernel, words};

use super::any_curve::AnyCurve;
use super::any_points::AnyPoints;
use crate::point::Style;
use crate::point::encoding::Codec;
use crate::support::error::BadPoint;

/// One encoding of one group's points, in any [`Style`]. [`Encoding`](crate::Encoding) names the group's own.
///
/// ```
/// use fixbase::{AnyCurve, Kernel, encodings::{AnyCodec, Flaw, Style}};
///
/// let curve = AnyCurve::default();
/// let codec = AnyCodec::new(curve, Style::Montgomery, false);
/// let mut bytes = codec.encode(&curve.generator()).repeat(2);
/// bytes[codec.width()] ^= 1;
/// assert_eq!(codec.decode(Kernel::detect(), &bytes), Err((1, Flaw::OffCurve)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnyCodec {
    curve: AnyCurve,
    codec: Codec,
}

impl AnyCodec {
    /// The short or the long form of `style`.
    ///
    /// # Panics
    ///
    /// If the style's flags do not [fit](Style::fits) beside the curve's prime.
    pub fn new(curve: AnyCurve, style: Style, compressed: bool) -> Self {
        assert!(
            style.fits(words::bit_length(&curve.spec.modulus)),
            "{curve} has no room for the flags of {style:?}"
        );
        Self { curve, codec: Codec { spec: curve.spec, style, compressed } }
    }

    /// The group's own short form, which is that of sums and of the digest of the bases.
    pub fn own(curve: AnyCurve) -> Self {
        Self { curve, codec: Codec::own(curve.spec) }
    }

    /// The bytes of a point.
    pub fn width(self) -> usize {
        self.codec.width()
    }

    /// Reads all the whole points that stand end to end in `bytes`. They are then on the curve, but may be
    /// outside the group.
    pub fn decode(self, kernel: Kernel, bytes: &[u8]) -> Result<AnyPoints, BadPoint> {
        Ok(AnyPoints::from_words(self.curve, self.curve.engine.decode(kernel, &self.codec, bytes)?))
    }

    /// The points' bytes, end to end.
    ///
    /// # Panics
    ///
    /// If they are of another group.
    pub fn encode(self, points: &AnyPoints) -> Vec<u8> {
        assert_eq!(points.curve(), self.curve, "a codec is for one group");
        self.curve.engine.encode(&self.codec, &points.words)
    }
}
