//! The byte encodings that a file's points may have. The engine decodes them, once they are in one of its styles.

use std::borrow::Cow;

use fixbase::encodings::{AnyCodec, BadPoint, Flaw, Style};
use fixbase::{AnyCurve, AnyPoints, Kernel};

use super::curves::{is_g2, part_bytes};
use crate::format::Format;

/// The formats that say whose encoding points are in.
pub(crate) const TOOLS: [Format; 5] =
    [Format::Arkworks, Format::Gnark, Format::Halo2, Format::Barretenberg, Format::Eip2537];

/// The zeros that EIP-2537 puts before each 48 bytes.
const PADDING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    style: Style,
    pub compressed: bool,
    dialect: Dialect,
}

/// How some bytes differ from their style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    None,
    /// halo2curves to 0.6, and halo2-axiom: the sign is bit 6, and the identity bit 7.
    SwappedFlags,
    /// Barretenberg: halo2's bytes, big-endian.
    Reversed,
    /// EIP-2537: each part of a coordinate has 64 bytes.
    Padded,
}

impl Encoding {
    /// Points as they lie in the memory of snarkjs, gnark and halo2.
    pub const MONTGOMERY: Self = Self::new(Style::Montgomery, false);
    pub const COORDINATES: Self = Self::new(Style::Coordinates, false);

    const fn new(style: Style, compressed: bool) -> Self {
        Self { style, compressed, dialect: Dialect::None }
    }

    /// The encoding that the digest of the bases is taken over.
    pub fn own(curve: AnyCurve) -> Self {
        Self::new(curve.style(), true)
    }

    /// The encodings that one of [`TOOLS`] has on `curve`, today's first.
    pub fn of(tool: Format, curve: AnyCurve) -> Vec<Self> {
        let (bytes, spare_bits) = (part_bytes(curve), curve.modulus()[0].leading_zeros());
        let both = |style| vec![Self::new(style, true), Self::new(style, false)];
        let halo2_in = |dialect| vec![Self { dialect, ..Self::new(Style::Halo2, true) }];
        match (tool, bytes, spare_bits) {
            // arkworks took up ZCash's encoding on BLS12-381 with its release 0.4.
            (Format::Arkworks, ..) if curve.style() == Style::ZCash => {
                [Style::ZCash, Style::Arkworks].map(both).concat()
            }
            (Format::Arkworks, ..) => both(Style::Arkworks),
            (Format::Gnark, 48, _) => both(Style::ZCash),
            (Format::Gnark, 32, 2) => both(Style::GnarkBn254),
            (Format::Halo2, 32, 2) => [both(Style::Halo2), halo2_in(Dialect::SwappedFlags)].concat(),
            (Format::Halo2, 32, _) => both(Style::Halo2),
            (Format::Barretenberg, 32, 2) if !is_g2(curve) => {
                [halo2_in(Dialect::Reversed), vec![Self::COORDINATES]].concat()
            }
            (Format::Eip2537, 48, _) => vec![Self { dialect: Dialect::Padded, ..Self::COORDINATES }],
            _ => Vec::new(),
        }
    }

    /// Whether a bare list is read so only where `--format` says whose it is, since a damaged list in a more
    /// common encoding could pass for it.
    pub fn needs_name(self, curve: AnyCurve) -> bool {
        match self.style {
            Style::Arkworks => curve.style() != Style::Arkworks,
            Style::Halo2 => Self::new(Style::Halo2, true).width(curve) == Self::own(curve).width(curve),
            Style::Coordinates => self.dialect == Dialect::None,
            _ => false,
        }
    }

    /// Bytes in a point.
    pub fn width(self, curve: AnyCurve) -> usize {
        self.codec(curve).width()
            + if self.dialect == Dialect::Padded { 2 * curve.degree() * PADDING } else { 0 }
    }

    /// Decodes points that stand end to end, which are then on the curve.
    pub fn decode(self, curve: AnyCurve, encoded: &[u8]) -> Result<AnyPoints, BadPoint> {
        self.codec(curve).decode(Kernel::detect(), &self.in_style(curve, encoded)?)
    }

    /// How many of such points are the identity, by their bytes alone.
    pub fn identities(self, curve: AnyCurve, encoded: &[u8]) -> Result<usize, BadPoint> {
        let identity = self.encode(&AnyPoints::new(curve).sum());
        Ok(self.in_style(curve, encoded)?.chunks(identity.len()).filter(|&point| point == identity).count())
    }

    /// The bytes of `points` in its style, whatever its dialect.
    pub fn encode(self, points: &AnyPoints) -> Vec<u8> {
        self.codec(points.curve()).encode(points)
    }

    fn codec(self, curve: AnyCurve) -> AnyCodec {
        AnyCodec::new(curve, self.style, self.compressed)
    }

    fn in_style(self, curve: AnyCurve, encoded: &[u8]) -> Result<Cow<'_, [u8]>, BadPoint> {
        if self.dialect == Dialect::None && self != Self::new(Style::Arkworks, false) {
            return Ok(encoded.into());
        }
        let (mut bytes, width, y) = (encoded.to_vec(), self.width(curve), part_bytes(curve) * curve.degree());
        for (index, point) in bytes.chunks_exact_mut(width).enumerate() {
            let flags = point[width - 1];
            match self.dialect {
                // To its release 0.3, arkworks wrote the identity as (0, 1) with the flag.
                Dialect::None if flags == 0x40 && point[y] == 1 => point[y] = 0,
                Dialect::SwappedFlags => {
                    point[width - 1] = flags & 0x3f | flags >> 1 & 0x40 | flags << 1 & 0x80
                }
                Dialect::Reversed => point.reverse(),
                Dialect::Padded if point.chunks(64).any(|part| part[..PADDING] != [0; PADDING]) => {
                    return Err((index, Flaw::Range));
                }
                _ => {}
            }
        }
        if self.dialect == Dialect::Padded {
            bytes = bytes.chunks(64).flat_map(|part| &part[PADDING..]).copied().collect();
        }
        Ok(bytes.into())
    }
}
