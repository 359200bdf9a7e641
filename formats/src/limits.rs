//! What the readers accept. Input past a limit is refused before anything is allocated for it.

/// Points in one list, and scalars in one file.
pub const POINTS: usize = 1 << 30;
/// Blobs in one file.
pub const BLOBS: usize = 1024;
/// Commitments in one file of blobs.
pub const COMMITMENTS: usize = 16 * BLOBS;
/// Bytes of blobs, cells and proofs in one file of sidecars.
pub const SIDECARS_BYTES: usize = 512 << 20;
/// Bytes in a text or JSON file.
pub const TEXT_BYTES: u64 = 32 << 30;
/// Bytes from a pipe or a device, which are copied to a temporary file.
pub const STREAM_BYTES: u64 = 1 << 30;
/// Bytes in one word of text, or in one JSON string.
pub const WORD_BYTES: usize = 16 << 20;
/// Levels of JSON arrays and objects.
pub const NESTING: usize = 32;
/// Lists of points in a JSON file, and sections in a file of snarkjs.
pub const SECTIONS: usize = 64;
/// Title lines above the data. Comments and rules are not counted.
pub const TITLE_LINES: usize = 16;
