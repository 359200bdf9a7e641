//! The byte encodings that a file's points may have. The engine decodes them.

use fixbase::internal::{self, BadPoint, Style};
use fixbase::{AnyCurve, AnyPoints};

use super::curves::{gnark_style, halo2_style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    pub style: Style,
    pub compressed: bool,
}

impl Encoding {
    /// Points as they lie in the memory of snarkjs, gnark and halo2.
    pub const MONTGOMERY: Self = Self { style: Style::Montgomery, compressed: false };

    /// The encoding that the digest of the bases is taken over.
    pub fn own(curve: AnyCurve) -> Self {
        Self { style: internal::own_style(curve), compressed: true }
    }

    pub fn both(style: Style) -> [Self; 2] {
        [true, false].map(|compressed| Self { style, compressed })
    }

    /// Every encoding that a bare list can be seen to have, the curve's own first.
    pub fn all(curve: AnyCurve) -> impl Iterator<Item = Self> {
        let own = Self::own(curve);
        let halo2 = halo2_style(curve).filter(|_| !own.looks_like_halo2(curve));
        let others = gnark_style(curve).into_iter().chain(halo2).filter(move |&style| style != own.style);
        [own.style].into_iter().chain(others).flat_map(Self::both)
    }

    /// Whether halo2's compressed points would pass for these, with half of their signs wrong.
    pub fn looks_like_halo2(self, curve: AnyCurve) -> bool {
        let is_as_wide = |style| Self { style, ..self }.width(curve) == self.width(curve);
        self == Self::own(curve) && halo2_style(curve).is_some_and(is_as_wide)
    }

    /// Bytes in a point.
    pub fn width(self, curve: AnyCurve) -> usize {
        internal::point_bytes(curve, self.style, self.compressed)
    }

    /// Decodes points that stand end to end, which are then on the curve.
    pub fn decode(self, curve: AnyCurve, encoded: &[u8]) -> Result<AnyPoints, BadPoint> {
        internal::decode(curve, self.style, self.compressed, encoded)
    }

    /// The only bytes that decode to the identity.
    pub fn identity(self, curve: AnyCurve) -> Vec<u8> {
        internal::encode(&AnyPoints::new(curve).sum(), self.style, self.compressed)
    }
}
