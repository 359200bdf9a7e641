//! What the bytes of an argument stand for. The host has checked their lengths, and named any that is wrong.

use fixbase::{Budget, Encoding};

pub type Error = Box<dyn std::error::Error>;
pub type Result<T> = std::result::Result<T, Error>;

pub fn unknown(call: &str) -> Error {
    format!("there is no call {call} on these arguments").into()
}

pub fn one<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    Ok(bytes.try_into()?)
}

/// Values that stand end to end.
pub fn each<const N: usize>(bytes: &[u8]) -> Result<&[[u8; N]]> {
    let (values, []) = bytes.as_chunks() else { return Err("a list ends within a value".into()) };
    Ok(values)
}

pub fn integers(bytes: &[u8]) -> Result<Vec<u64>> {
    Ok(each(bytes)?.iter().copied().map(u64::from_le_bytes).collect())
}

pub fn budget(bytes: &[u8]) -> Result<Budget> {
    Ok(Budget::table_bytes(u64::from_le_bytes(*one(bytes)?)))
}

pub fn encoding(name: &[u8]) -> Result<Encoding> {
    match str::from_utf8(name)? {
        "compressed" => Ok(Encoding::Compressed),
        "uncompressed" => Ok(Encoding::Uncompressed),
        "coordinates" => Ok(Encoding::Coordinates),
        other => Err(format!("encoding: {other} is not compressed, uncompressed or coordinates").into()),
    }
}
