//! The calls on a table of the user's own bases.

use fixbase::file::HEADER_BYTES;
use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable};
use fixbase_tablegen::Verification;

use crate::arguments::{self, Result};

pub fn build(curve: &[u8], encoding: &[u8], bases: &[u8], table_bytes: &[u8]) -> Result<AnyTable> {
    let curve: AnyCurve = str::from_utf8(curve)?.parse()?;
    let bases = AnyPoints::decode(curve, arguments::encoding(encoding)?, bases)?;
    Ok(curve.builder(arguments::budget(table_bytes)?).build_any(&bases)?)
}

pub fn call(table: &AnyTable, name: &str, arguments: &[Vec<u8>]) -> Result<Vec<u8>> {
    Ok(match (name, arguments) {
        ("curve", []) => table.curve().name().into(),
        ("kernel", []) => table.kernel().name().into(),
        ("points", []) => table.points().to_string().into(),
        ("table_bytes", []) => table.table_bytes().to_string().into(),
        ("msm" | "msm_reduced", [scalars, encoding]) => {
            let scalars = AnyScalars::little_endian(scalars);
            let sum = table.msm_any(if name == "msm" { scalars } else { scalars.reduced() })?;
            sum.encode(arguments::encoding(encoding)?)
        }
        ("verify", []) => Verification::new(table).run().map(|_| Vec::new())?,
        ("to_bytes", []) => {
            // A list that fails to grow as it is written would end the instance.
            let mut file = Vec::new();
            file.try_reserve_exact(HEADER_BYTES + table.entries()?.len())?;
            table.write_to(&mut file)?;
            file
        }
        _ => return Err(arguments::unknown(name)),
    })
}
