//! What a `.zkey` and a prepared key share: their first three sections, and what both are read into.

use fixbase::{AnyCurve, AnyPoints};
use fixbase_bases::Result;
use fixbase_formats::Input;
use fixbase_formats::iden3::container::{Container, ROOTS};
use fixbase_formats::iden3::key::{KeyHeader, Protocol};

use super::points::{bare_table, checked, codec, damaged};
use crate::math::{Basis, Curve, Matrix, Quotient, Verifier};

/// What turns a witness into the scalars of H.
pub struct Circuit {
    /// A and B.
    pub matrices: [Matrix; 2],
    pub quotient: Quotient,
}

/// A key whose header has been read.
pub struct Opened<'a> {
    pub file: Container<'a>,
    pub header: KeyHeader,
    pub curve: Curve,
}

impl<'a> Opened<'a> {
    /// Opens a key of the format with this name and version, and reads its verifying key.
    pub fn new(input: &'a Input, format: &'static str, version: u32) -> Result<(Self, Verifier)> {
        let file = Container::open(input, format, version)?;
        let (header, mut rest) = KeyHeader::read(&file)?;
        if header.protocol != Protocol::Groth16 {
            return Err(input.refuse("this key is for PLONK, and not for Groth16"));
        }
        let curve = Curve::ALL.into_iter().find(|curve| curve.g1() == header.curve).ok_or_else(|| {
            input.refuse(format_args!(
                "this key is on {}, and proofs are made on BN254 and BLS12-381",
                header.curve
            ))
        })?;
        let (g1, g2) = (curve.g1(), curve.g2());
        let mut point = |name: &str, group: AnyCurve| -> Result<AnyPoints> {
            let point = checked(input, name, group, &rest.bytes(codec(group).width())?)?;
            if point.identities() == 0 { Ok(point) } else { Err(damaged(input, name, group, 0)) }
        };
        let (alpha, _, beta) = (point("alpha", g1)?, point("beta in G1", g1)?, point("beta in G2", g2)?);
        let (gamma, _, delta) = (point("gamma", g2)?, point("delta in G1", g1)?, point("delta in G2", g2)?);
        let inputs = bare_table(&file, 3, curve, g1, header.public + 1)?;
        Ok((Self { file, header, curve }, Verifier { alpha, beta, gamma, delta, inputs }))
    }

    pub fn quotient(&self, basis: Basis) -> Result<Quotient> {
        let rows = self.header.domain;
        Quotient::new(self.curve, rows as usize, ROOTS, basis).ok_or_else(|| {
            let cause = format!(
                "the key has {rows} rows, which is no power of two, or too many for {}",
                self.header.curve
            );
            self.file.input.refuse(cause)
        })
    }
}
