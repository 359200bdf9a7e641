//! The sizes and the byte forms of both specifications.

/// The number of scalars in a blob.
pub const FIELD_ELEMENTS_PER_BLOB: usize = 4096;

/// The number of scalars in a cell.
pub const FIELD_ELEMENTS_PER_CELL: usize = 64;

/// The number of cells that a blob extends to. Any half of them recover it.
pub const CELLS_PER_EXT_BLOB: usize = 128;

/// The length of a [`Blob`].
pub const BYTES_PER_BLOB: usize = 32 * FIELD_ELEMENTS_PER_BLOB;

/// The length of a [`Cell`].
pub const BYTES_PER_CELL: usize = 32 * FIELD_ELEMENTS_PER_CELL;

/// 4096 big-endian scalars below r.
pub type Blob = [u8; BYTES_PER_BLOB];

/// 64 big-endian scalars below r.
pub type Cell = [u8; BYTES_PER_CELL];

/// A big-endian scalar below r.
pub type Bytes32 = [u8; 32];

/// A commitment or a proof: a compressed point of G1.
pub type Bytes48 = [u8; 48];

/// A blob's 128 cells, and their 128 proofs.
pub type CellsAndProofs = (Vec<Cell>, Vec<Bytes48>);
