//! The names by which a user says what a file is.

use std::fmt;
use std::str::FromStr;

use fixbase_bases::{Error, Quoted};

macro_rules! formats {
    ($($(#[$doc:meta])* $format:ident = $name:literal, $description:literal;)+) => {
        /// What a file is, for [`Input::with_format`](crate::Input::with_format).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $format,)+
        }

        impl Format {
            /// Every format. Later releases may add to it.
            pub const ALL: &[Self] = &[$(Self::$format),+];

            /// The name that `--format` takes.
            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            /// What such a file holds, in a few words.
            pub fn description(self) -> &'static str {
                [$($description),+][self as usize]
            }
        }
    };
}

formats! {
    /// Scalars, blobs or points end to end, with no header.
    Binary = "binary", "scalars, blobs or points end to end";
    /// Scalars as text: in decimal, unless they start with `0x`. Or a point a line, as `x,y`.
    Decimal = "decimal", "scalars in decimal, or in hex after 0x; points as x,y";
    /// Scalars, blobs or points in hex, with or without `0x`. Each word of scalars is one scalar.
    Hex = "hex", "scalars, blobs or points in hex, with or without 0x";
    /// Hex in which every value has its full width, and lines may break anywhere.
    WrappedHex = "wrapped-hex", "hex of full width, whose lines break anywhere";
    /// JSON.
    Json = "json", "JSON";
    /// A setup in the text of c-kzg.
    CKzg = "c-kzg", "a setup in c-kzg's text";
    /// A setup from snarkjs.
    Ptau = "ptau", "a setup from snarkjs";
    /// Points as arkworks encodes them: a `Vec`, two of them, a Groth16 key, end to end, or in hex.
    Arkworks = "arkworks", "points, an SRS or a Groth16 key from arkworks";
    /// Points as gnark encodes them: an SRS, a Groth16 key, a dump of either, end to end, or in hex.
    Gnark = "gnark", "points, an SRS or a Groth16 key from gnark";
    /// Points as halo2curves encodes them: its parameters, end to end, or in hex.
    Halo2 = "halo2", "points or parameters from halo2, of any release";
    /// A Groth16 or PLONK key from snarkjs.
    Zkey = "zkey", "a Groth16 or PLONK key from snarkjs";
    /// The scalars of a witness from circom.
    Wtns = "wtns", "a witness from circom";
    /// Scalars in a NumPy array of integers or booleans.
    Npy = "npy", "scalars in a NumPy array";
    /// Points as Barretenberg encodes them: big-endian x, with the parity of y in its top bit; or x and y.
    Barretenberg = "barretenberg", "points from Barretenberg";
    /// Points as EIP-2537 encodes them: each part of a coordinate padded to 64 bytes.
    Eip2537 = "eip2537", "points with coordinates padded to 64 bytes";
    /// Lagrange points in natural order, where nothing in the file proves that. The rest is recognised.
    NaturalOrder = "natural-order", "Lagrange points in natural order, which nothing else proves";
}

impl Format {
    /// Whether it says how a file's text is laid out, so that no line of it is a title.
    pub(crate) fn is_syntax(self) -> bool {
        matches!(self, Self::Decimal | Self::Hex | Self::WrappedHex | Self::Json | Self::CKzg)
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
