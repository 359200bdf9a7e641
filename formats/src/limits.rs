//! What the readers accept. Input past a limit is refused before anything is allocated for it.

/// Points in one list, and scalars in one file.
pub const POINTS: usize = 1 << 30;
/// Bytes in a text or JSON file.
pub const TEXT_BYTES: u64 = 32 << 30;
/// Bytes from a pipe or a device, or in a file of blobs, which are held in memory.
pub const STREAM_BYTES: usize = 1 << 30;
/// Bytes in one line of text, or in one value of JSON.
pub const LINE_BYTES: usize = 16 << 20;
/// Lists of points in a JSON file, and sections in a file of snarkjs.
pub const SECTIONS: usize = 64;
/// Title lines above the data. Comments are not counted.
pub const TITLE_LINES: usize = 16;

pub fn too_many_points() -> String {
    format!("a list may hold 2^{} points at most", POINTS.ilog2())
}
