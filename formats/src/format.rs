//! The names by which a user says what a file is.

use crate::named::named;

named! {
    /// What a file is, for [`Input::with_format`](crate::Input::with_format).
    Format, "formats" {
        /// Scalars, blobs or points end to end, with no header.
        Binary = "binary",
        /// Scalars in decimal, unless they start with `0x`; or a point a line, as `x,y`.
        Decimal = "decimal",
        /// Scalars, blobs or points in hex, with or without `0x`; a word of scalars is one scalar.
        Hex = "hex",
        /// Hex in which every value has its full width, and lines may break anywhere.
        WrappedHex = "wrapped-hex",
        /// JSON.
        Json = "json",
        /// A setup in the text of c-kzg.
        CKzg = "c-kzg",
        /// A setup from snarkjs.
        Ptau = "ptau",
        /// Points as arkworks encodes them: a `Vec`, two of them, a Groth16 key, end to end, or in hex.
        Arkworks = "arkworks",
        /// Points as gnark encodes them: an SRS, a Groth16 key, a dump of either, end to end, or in hex.
        Gnark = "gnark",
        /// Points as any halo2curves encodes them: its parameters, end to end, or in hex.
        Halo2 = "halo2",
        /// A Groth16 or PLONK key from snarkjs.
        Zkey = "zkey",
        /// The scalars of a witness from circom.
        Wtns = "wtns",
        /// Scalars in a NumPy array of integers or booleans.
        Npy = "npy",
        /// Points as Barretenberg encodes them: big-endian x, with the parity of y in its top bit; or x and y.
        Barretenberg = "barretenberg",
        /// Points as EIP-2537 encodes them: each part of a coordinate padded to 64 bytes.
        Eip2537 = "eip2537",
        /// Lagrange points in natural order, where nothing in the file proves that; the rest is recognised.
        NaturalOrder = "natural-order",
    }
}

impl Format {
    /// Whether it says how a file's text is laid out, so that no line of it is a title.
    pub(crate) fn is_syntax(self) -> bool {
        matches!(self, Self::Decimal | Self::Hex | Self::WrappedHex | Self::Json | Self::CKzg)
    }
}
