//! The byte forms, under rust_eth_kzg's names.

/// A borrowed blob.
pub type BlobRef<'a> = &'a fixbase_kzg::Blob;

/// A borrowed commitment or proof.
pub type Bytes48Ref<'a> = &'a fixbase_kzg::Bytes48;

/// A cell, on the heap.
pub type Cell = Box<fixbase_kzg::Cell>;

/// A borrowed cell.
pub type CellRef<'a> = &'a fixbase_kzg::Cell;

/// A cell's place among the 128 of its blob.
pub type CellIndex = u64;

/// A commitment: a compressed point of G1.
pub type KZGCommitment = fixbase_kzg::Bytes48;

/// A proof: a compressed point of G1.
pub type KZGProof = fixbase_kzg::Bytes48;

/// A big-endian scalar.
pub type SerializedScalar = fixbase_kzg::Bytes32;
