//! The fixed bases of a verifier.

use fixbase::Table;
use fixbase::bls12_381::G1;

use crate::error::Result;
use crate::math::field::Plain;
use crate::math::group::{Affine, AffineG2, Point};
use crate::math::runner::Runner;
use crate::pairing::Lines;

/// The most that a verifier's table takes. It stays in a core's own cache, and is built in a few milliseconds.
const TABLE_BYTES: u64 = 200 << 10;

/// What proofs of a remainder modulo Xᵐ − s are checked with.
pub(crate) struct Verifier {
    /// The first m powers of τ in G1.
    powers: Table<G1>,
    /// τᵐ in G2.
    pub secret: Lines,
}

impl Verifier {
    pub fn new(runner: Runner, powers: &[Affine], secret: AffineG2) -> Result<Self> {
        Ok(Self { powers: runner.builder(TABLE_BYTES).build(powers)?, secret: Lines::new(&secret) })
    }

    /// The commitment to m coefficients.
    pub fn commit(&self, runner: Runner, coefficients: &[Plain]) -> Result<Point> {
        Ok(runner.adopt(&self.powers)?.msm_bytes(&Plain::little_endian(coefficients))?)
    }
}
