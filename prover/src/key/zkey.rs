//! A key as snarkjs writes it. Sections 5, 7, 8 and 9 are the queries A, B in G2, C and H.

use fixbase_bases::Result;
use fixbase_formats::Input;

use super::points::{bare_table, codec};
use super::sections::{Circuit, Opened};
use crate::math::{Basis, Matrix, MatrixBuilder, Queries};

/// The name of the format, and its version.
pub const FORMAT: (&str, u32) = ("zkey", 1);
pub const SECTIONS: [u32; 4] = [5, 7, 8, 9];

/// Coefficients come times the square of 2^256.
const SHIFT: u64 = 512;

pub fn read(input: &Input) -> Result<(Opened<'_>, Circuit, Queries)> {
    let (key, verifier) = Opened::new(input, FORMAT.0, FORMAT.1)?;
    let Opened { file, header, curve } = &key;
    // No count is believed until a section is that long.
    file.values(SECTIONS[3], header.domain, codec(curve.g1()).width())?;
    let table = |query: usize, group, count| bare_table(file, SECTIONS[query], *curve, group, count);
    let (g1, private) = (curve.g1(), header.variables - header.public - 1);
    let (circuit, queries) = rayon::join(
        || -> Result<_> { Ok(Circuit { matrices: matrices(&key)?, quotient: key.quotient(Basis::Coset)? }) },
        || -> Result<_> {
            let (a, b) =
                (table(0, g1, header.variables)?.into(), table(1, curve.g2(), header.variables)?.into());
            let (c, h) = (table(2, g1, private)?.into(), table(3, g1, header.domain)?);
            Ok(Queries { curve: *curve, verifier, a, b, c, h })
        },
    );
    Ok((key, circuit?, queries?))
}

fn matrices(Opened { file, header, curve }: &Opened) -> Result<[Matrix; 2]> {
    let mut builders = [(); 2].map(|()| MatrixBuilder::new(*curve, SHIFT));
    header.for_each_coefficient(file, |term| builders[term.matrix].push(term.row, term.wire, term.value))?;
    Ok(builders.map(MatrixBuilder::finish))
}
