//! Scalars and indices, as `_scalars.py` packs them.

use bytemuck::checked::{CheckedBitPattern, try_cast_slice};
use fixbase::AnyScalars;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{Error, Result};
use crate::options::curve;

/// The type of some items, by NumPy's name or as `words` or `words to reduce`, and their bytes.
#[derive(FromPyObject)]
pub struct Packed(String, PyBackedBytes);

impl Packed {
    pub fn scalars(&self) -> Result<AnyScalars<'_>> {
        Ok(match self.0.as_str() {
            "words" => AnyScalars::little_endian(&self.1),
            "words to reduce" => AnyScalars::little_endian(&self.1).reduced(),
            "bool" => AnyScalars::small(self.items::<bool>()?),
            "uint8" => AnyScalars::small(self.items::<u8>()?),
            "uint16" => AnyScalars::small(self.items::<u16>()?),
            "uint32" => AnyScalars::small(self.items::<u32>()?),
            "uint64" => AnyScalars::small(self.items::<u64>()?),
            "int8" => AnyScalars::small(self.items::<i8>()?),
            "int16" => AnyScalars::small(self.items::<i16>()?),
            "int32" => AnyScalars::small(self.items::<i32>()?),
            "int64" => AnyScalars::small(self.items::<i64>()?),
            other => return Err(Error::value(format_args!("scalars: there is no type {other:?}"))),
        })
    }

    pub fn indices(&self) -> Result<Vec<usize>> {
        match self.0.as_str() {
            "uint8" => self.indices_of::<u8>(),
            "uint16" => self.indices_of::<u16>(),
            "uint32" => self.indices_of::<u32>(),
            "uint64" => self.indices_of::<u64>(),
            "int8" => self.indices_of::<i8>(),
            "int16" => self.indices_of::<i16>(),
            "int32" => self.indices_of::<i32>(),
            "int64" => self.indices_of::<i64>(),
            other => Err(Error::value(format_args!("indices: there is no type {other:?}"))),
        }
    }

    fn indices_of<T: CheckedBitPattern + TryInto<usize>>(&self) -> Result<Vec<usize>> {
        let negative = |place| Error::value(format_args!("indices: item {place} is negative"));
        let index = |(place, &item): (usize, &T)| item.try_into().map_err(|_| negative(place));
        self.items()?.iter().enumerate().map(index).collect()
    }

    /// CPython aligns the contents of a `bytes` for any integer.
    fn items<T: CheckedBitPattern>(&self) -> Result<&[T]> {
        try_cast_slice(&self.1).map_err(|error| Error::value(format_args!("items of {}: {error}", self.0)))
    }
}

/// Refuses what a table of `points` bases would, so that errors count in the whole list and not in a shard.
#[pyfunction]
pub fn check_scalars(py: Python, curve: &str, points: usize, scalars: Packed) -> Result<()> {
    let curve = self::curve(curve)?;
    py.detach(|| Ok(scalars.scalars()?.share_out(curve, &[points]).map(drop)?))
}
