//! The names by which a user says what a file is.

use std::fmt;
use std::str::FromStr;

use fixbase_bases::{Error, Quoted};

/// What a file is, for [`Input::with_format`](crate::Input::with_format).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Scalars, blobs or points end to end, with no header.
    Binary,
    /// Scalars as text: in decimal, unless they start with `0x`. Or a point a line, as `x,y`.
    Decimal,
    /// Scalars, blobs or points in hex, with or without `0x`. Each word of scalars is one scalar.
    Hex,
    /// Hex in which every value has its full width, and lines may break anywhere.
    WrappedHex,
    /// JSON.
    Json,
    /// A setup in the text of c-kzg.
    CKzg,
    /// A setup from snarkjs.
    Ptau,
    /// Points as arkworks encodes them: a `Vec`, two of them, a Groth16 key, end to end, or in hex.
    Arkworks,
    /// Points as gnark encodes them: an SRS, a Groth16 key, a dump of either, end to end, or in hex.
    Gnark,
    /// Points as halo2curves encodes them: its parameters, end to end, or in hex.
    Halo2,
    /// A Groth16 or PLONK key from snarkjs.
    Zkey,
    /// The scalars of a witness from circom.
    Wtns,
    /// Scalars in a NumPy array of integers or booleans.
    Npy,
    /// Points as Barretenberg encodes them: big-endian x, with the parity of y in its top bit; or x and y.
    Barretenberg,
    /// Points as EIP-2537 encodes them: each part of a coordinate padded to 64 bytes.
    Eip2537,
    /// Lagrange points in natural order, where nothing in the file proves that. The rest is recognised.
    NaturalOrder,
}

impl Format {
    /// Every format. Later releases may add to it.
    pub const ALL: &[Self] = &[
        Self::Binary,
        Self::Decimal,
        Self::Hex,
        Self::WrappedHex,
        Self::Json,
        Self::CKzg,
        Self::Ptau,
        Self::Arkworks,
        Self::Gnark,
        Self::Halo2,
        Self::Zkey,
        Self::Wtns,
        Self::Npy,
        Self::Barretenberg,
        Self::Eip2537,
        Self::NaturalOrder,
    ];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        self.name_and_description().0
    }

    /// What such a file holds, in a few words.
    pub fn description(self) -> &'static str {
        self.name_and_description().1
    }

    /// Whether it says how a file's text is laid out, so that no line of it is a title.
    pub(crate) fn is_syntax(self) -> bool {
        matches!(self, Self::Decimal | Self::Hex | Self::WrappedHex | Self::Json | Self::CKzg)
    }

    fn name_and_description(self) -> (&'static str, &'static str) {
        match self {
            Self::Binary => ("binary", "scalars, blobs or points end to end"),
            Self::Decimal => ("decimal", "scalars in decimal, or in hex after 0x; points as x,y"),
            Self::Hex => ("hex", "scalars, blobs or points in hex, with or without 0x"),
            Self::WrappedHex => ("wrapped-hex", "hex of full width, whose lines break anywhere"),
            Self::Json => ("json", "JSON"),
            Self::CKzg => ("c-kzg", "a setup in c-kzg's text"),
            Self::Ptau => ("ptau", "a setup from snarkjs"),
            Self::Arkworks => ("arkworks", "points, an SRS or a Groth16 key from arkworks"),
            Self::Gnark => ("gnark", "points, an SRS or a Groth16 key from gnark"),
            Self::Halo2 => ("halo2", "points or parameters from halo2, of any release"),
            Self::Zkey => ("zkey", "a Groth16 or PLONK key from snarkjs"),
            Self::Wtns => ("wtns", "a witness from circom"),
            Self::Npy => ("npy", "scalars in a NumPy array"),
            Self::Barretenberg => ("barretenberg", "points from Barretenberg"),
            Self::Eip2537 => ("eip2537", "points with coordinates padded to 64 bytes"),
            Self::NaturalOrder => {
                ("natural-order", "Lagrange points in natural order, which nothing else proves")
            }
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores letter case and punctuation.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = |name: &str| name.replace(['-', '_', ' ', '.'], "").to_ascii_lowercase();
        Self::ALL.iter().copied().find(|format| bare(format.name()) == bare(text)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::input(Quoted(text), format_args!("the formats are {}", names.join(", ")))
        })
    }
}
