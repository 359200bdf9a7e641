//! The families of encodings.

/// How a family of libraries lays a point out in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Big-endian, with three flag bits in the first byte. gnark uses it on both BLS12 curves.
    ZCash,
    /// Little-endian, with two flag bits in the last byte, which is an extra one if none are spare.
    Arkworks,
    /// As arkworks, but the sign is the parity of y, and an uncompressed point has no flags. With one
    /// spare bit, zeros are the identity.
    Halo2,
    /// Big-endian, with two flag bits in the first byte. Uncompressed, it is also the EVM's.
    GnarkBn254,
    /// Little-endian in Montgomery form, uncompressed and with no flags, as in `.ptau` files.
    Montgomery,
    /// Big-endian with the real part first, uncompressed and with no flags.
    Coordinates,
}

impl Style {
    /// Whether a prime of `bits` bits leaves room for the flags.
    pub const fn fits(self, bits: u32) -> bool {
        let flags = match self {
            Self::ZCash => 3,
            Self::GnarkBn254 => 2,
            Self::Halo2 => 1,
            Self::Arkworks | Self::Montgomery | Self::Coordinates => 0,
        };
        bits + flags <= bits.next_multiple_of(8)
    }
}
