//! The wrappers of byte arrays. Each is laid out as its array, since alloy and revm cast between them.
//!
//! Each has c-kzg's methods and traits and no others, because one more could upset a caller's type inference.

use std::ops::{Deref, DerefMut};

use fixbase_kzg::{BYTES_PER_BLOB, BYTES_PER_CELL};

use crate::error::Error;

/// Declares a wrapper, the error for bytes of another length, and which [`member`]s it has.
macro_rules! wrapper {
    ($(#[$attribute:meta])* $name:ident([u8; $length:expr]) else $error:ident, with $($member:ident)+) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        #[repr(C)]
        pub struct $name {
            pub(crate) bytes: [u8; $length],
        }

        impl $name {
            /// Copies `bytes`, and checks nothing but their length.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                match bytes.first_chunk() {
                    Some(array) if bytes.len() == $length => Ok(Self { bytes: *array }),
                    _ => Err(Error::$error(wrong_length($length, bytes.len()))),
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { bytes: [0; $length] }
            }
        }

        $(member!($member, $name, [u8; $length]);)+
    };
}

macro_rules! member {
    (untyped, $name:ident, $array:ty) => {
        impl $name {
            /// Wraps `bytes`.
            pub const fn new(bytes: $array) -> Self {
                Self { bytes }
            }

            /// Reads hex digits, which may follow `0x`.
            pub fn from_hex(hex_str: &str) -> Result<Self, Error> {
                let invalid = |cause| Error::InvalidHexFormat(format!("Failed to decode hex: {cause}"));
                Self::from_bytes(&decode(hex_str).map_err(invalid)?)
            }
        }

        #[cfg(feature = "arbitrary")]
        impl arbitrary::Arbitrary<'_> for $name {
            fn arbitrary(source: &mut arbitrary::Unstructured) -> arbitrary::Result<Self> {
                let mut value = Self::default();
                source.fill_buffer(&mut value.bytes)?;
                Ok(value)
            }
        }
    };
    (point, $name:ident, $array:ty) => {
        impl $name {
            /// The form that the verifiers take.
            pub fn to_bytes(&self) -> Bytes48 {
                Bytes48::new(self.bytes)
            }

            /// Hex digits, with no `0x`.
            pub fn as_hex_string(&self) -> String {
                hex::encode(self.bytes)
            }
        }
    };
    (into_inner, $name:ident, $array:ty) => {
        impl $name {
            /// Unwraps the bytes.
            pub fn into_inner(self) -> $array {
                self.bytes
            }
        }
    };
    (array, $name:ident, $array:ty) => {
        impl From<$array> for $name {
            fn from(bytes: $array) -> Self {
                Self { bytes }
            }
        }

        impl Deref for $name {
            type Target = $array;

            fn deref(&self) -> &$array {
                &self.bytes
            }
        }
    };
    (mutable, $name:ident, $array:ty) => {
        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $array {
                &mut self.bytes
            }
        }
    };
    (as_ref, $name:ident, $array:ty) => {
        impl AsRef<$array> for $name {
            fn as_ref(&self) -> &$array {
                &self.bytes
            }
        }
    };
    // In every format, binary ones too, the form is a string.
    (serde, $name:ident, $array:ty) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&format!("0x{}", hex::encode(self.bytes.as_slice())))
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::Error;
                let bytes = decode(&String::deserialize(deserializer)?).map_err(Error::custom)?;
                Self::from_bytes(&bytes).map_err(Error::custom)
            }
        }
    };
}

wrapper! {
    /// 4096 big-endian scalars.
    #[derive(PartialEq, Eq, Hash)]
    Blob([u8; BYTES_PER_BLOB]) else InvalidBytesLength, with untyped array mutable into_inner serde
}

wrapper! {
    /// 64 big-endian scalars of an extended blob.
    #[derive(Copy, PartialEq, Eq, Hash)]
    Cell([u8; BYTES_PER_CELL]) else InvalidBytesLength, with untyped
}

wrapper! {
    /// What should be a big-endian scalar.
    #[derive(Copy, PartialEq, Eq, Hash)]
    Bytes32([u8; 32]) else InvalidBytesLength, with untyped array as_ref serde
}

wrapper! {
    /// What should be a compressed point of G1.
    #[derive(Copy, PartialEq, Eq, Hash)]
    Bytes48([u8; 48]) else InvalidBytesLength, with untyped array mutable as_ref into_inner serde
}

wrapper! {
    /// A commitment to a blob.
    #[derive(Copy)]
    KZGCommitment([u8; 48]) else InvalidKzgCommitment, with point array
}

wrapper! {
    /// A proof of a value, a blob or a cell.
    #[derive(Copy)]
    KZGProof([u8; 48]) else InvalidKzgProof, with point array
}

impl AsRef<[u8]> for Blob {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Cell {
    /// Copies the bytes.
    pub fn to_bytes(&self) -> [u8; BYTES_PER_CELL] {
        self.bytes
    }
}

fn wrong_length(expected: usize, found: usize) -> String {
    format!("Invalid byte length. Expected {expected} got {found}")
}

fn decode(text: &str) -> Result<Vec<u8>, hex::FromHexError> {
    hex::decode(text.strip_prefix("0x").unwrap_or(text))
}
