//! The sizes of EIP-4844 and EIP-7594.

pub use fixbase_kzg::{
    BYTES_PER_BLOB, BYTES_PER_CELL, CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL,
};

/// The length of a scalar.
pub const BYTES_PER_FIELD_ELEMENT: usize = 32;

/// The length of a commitment, and of a proof.
pub const BYTES_PER_COMMITMENT: usize = 48;

/// How many times as long as a blob its cells are.
pub const EXPANSION_FACTOR: usize = 2;

/// The scalars in all of a blob's cells.
pub const FIELD_ELEMENTS_PER_EXT_BLOB: usize = EXPANSION_FACTOR * FIELD_ELEMENTS_PER_BLOB;

/// The cell proofs of a blob.
pub const NUM_PROOFS: usize = CELLS_PER_EXT_BLOB;

/// The width that rust_eth_kzg advises. Here it grants the tables 96 MiB.
pub const RECOMMENDED_PRECOMP_WIDTH: usize = 8;
