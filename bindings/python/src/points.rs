//! Points that are given and returned one by one.

use fixbase::{AnyCurve, AnyPoints, Encoding};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{Error, Result};
use crate::options::curve;

/// The name of an encoding, and points in it end to end.
#[derive(FromPyObject)]
pub struct Encoded(String, PyBackedBytes);

impl Encoded {
    /// `refuse` words the error about a bad point.
    pub fn decode(&self, curve: AnyCurve, refuse: fn(fixbase::Error) -> Error) -> Result<AnyPoints> {
        AnyPoints::decode(curve, encoding(&self.0)?, &self.1).map_err(refuse)
    }
}

pub fn encoding(name: &str) -> Result<Encoding> {
    match name {
        "compressed" => Ok(Encoding::Compressed),
        "uncompressed" => Ok(Encoding::Uncompressed),
        "xy" => Ok(Encoding::Coordinates),
        _ => {
            Err(Error::value(format_args!("encoding: expected compressed, uncompressed or xy, not {name:?}")))
        }
    }
}

/// The fields of `_points.Group`.
#[derive(IntoPyObject)]
pub struct GroupFields {
    name: &'static str,
    order: &'static [u8],
    parts: usize,
    compressed: usize,
    uncompressed: usize,
    xy: usize,
}

#[pyfunction]
pub fn group(name: Option<&str>) -> Result<GroupFields> {
    let curve = name.map(curve).transpose()?.unwrap_or_default();
    Ok(GroupFields {
        name: curve.name(),
        order: curve.order(),
        parts: curve.degree(),
        compressed: curve.point_bytes(Encoding::Compressed),
        uncompressed: curve.point_bytes(Encoding::Uncompressed),
        xy: curve.point_bytes(Encoding::Coordinates),
    })
}

/// The sum of points, once they are known to be in the group.
#[pyfunction]
pub fn sum_points(py: Python, curve: &str, points: Encoded, encoding: &str) -> Result<Vec<u8>> {
    let (curve, encoding) = (self::curve(curve)?, self::encoding(encoding)?);
    // The engine calls any point that it is given a base.
    let refuse = |error: fixbase::Error| Error::value(error.to_string().replacen("base", "point", 1));
    py.detach(|| {
        let points = points.decode(curve, refuse)?;
        points.check().map_err(refuse)?;
        Ok(points.sum().encode(encoding))
    })
}
