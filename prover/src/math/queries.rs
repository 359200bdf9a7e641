//! The proof of Groth, "On the Size of Pairing-based Non-interactive Arguments" (2016), section 3.2.
//!
//! For the witness z and the quotient h, a proof with no randomness needs no B in G1:
//!
//! ```text
//! A = α + Σ zᵢ·Aᵢ        B = β + Σ zᵢ·Bᵢ        C = Σ zᵢ·Cᵢ + Σ hᵢ·Hᵢ
//! ```
//!
//! Two random factors r and s then make it (A/r, r·B + rs·δ, C + s·A). That is distributed as a fresh proof is:
//! the first two are uniform, and the equation fixes the third (Baghery, Kohlweiss, Siim and Volkhov, 2020).

use fixbase::{AnyPoints, AnyTable, Level};
use fixbase_arith::{Field, Lanes, PrimeField};
use fixbase_bases::Result;
use zeroize::Zeroizing;

use super::curve::{Curve, Scalar, ScalarField, bare, joined, list, on_scalars};
use super::proof::Proof;
use super::verifier::Verifier;

/// A witness of which at most one value in this many is no bit is summed on the bare points.
const FEW_WIDE: usize = 8;

/// A list of a key's points that the witness multiplies.
#[derive(Debug)]
pub struct Query {
    /// Their table.
    pub table: AnyTable,
    /// The points alone, if the table is larger. Bits need no more, and would touch every page of it.
    pub bare: Option<AnyTable>,
}

impl From<AnyTable> for Query {
    fn from(table: AnyTable) -> Self {
        Self { table, bare: None }
    }
}

/// All the points of a proving key.
#[derive(Debug)]
pub struct Queries {
    /// The curve.
    pub curve: Curve,
    /// The verifying key.
    pub verifier: Verifier,
    /// A point of G1 for each variable.
    pub a: Query,
    /// A point of G2 for each variable.
    pub b: Query,
    /// A point of G1 for each of the last variables: the private ones, or all.
    pub c: Query,
    /// A point of G1 for each scalar of the quotient.
    pub h: AnyTable,
}

impl Queries {
    /// The proof, unless it fails to verify. `randomness` is r and s: fresh, uniform, secret and not zero.
    /// Unless the witness `is_public`, the time tells its [`Level`] and no more.
    ///
    /// # Panics
    ///
    /// If the witness is shorter than the key's public values or its query C.
    pub fn prove(
        &self,
        witness: &[Scalar],
        quotient: &[Scalar],
        randomness: &[Scalar; 2],
        is_public: bool,
    ) -> Result<Option<Proof>> {
        let (curve, verifier) = (self.curve, &self.verifier);
        let level = list(witness).level(curve.g1())?;
        let sum = |table: &AnyTable, scalars: &[Scalar], level: Level| {
            table.msm_any(if is_public { list(scalars) } else { list(scalars).secret_at(level) })
        };
        let on_witness = |query: &Query| {
            let is_mostly_bits = level.room() < witness.len() / FEW_WIDE;
            let table = query.bare.as_ref().filter(|_| is_mostly_bits).unwrap_or(&query.table);
            sum(table, &witness[witness.len() - table.points()..], level)
        };
        // Side by side, each sum fills the others' serial moments.
        let (h, (b, (a, c))) = rayon::join(
            || sum(&self.h, quotient, Level::FULL),
            || {
                rayon::join(
                    || on_witness(&self.b),
                    || rayon::join(|| on_witness(&self.a), || on_witness(&self.c)),
                )
            },
        );
        let plus = |left: &AnyPoints, right: AnyPoints| joined(&[left, &right]).map(|both| both.sum());
        let (a, b, c) = (plus(&verifier.alpha, a?)?, plus(&verifier.beta, b?)?, plus(&c?, h?)?);

        let [over_r, s, r, rs] = &*factors(curve, randomness);
        let combine = |points: &[&AnyPoints], scalars: Zeroizing<[Scalar; 2]>| -> Result<AnyPoints> {
            Ok(bare(&joined(points)?)?.msm_any(list(&scalars[..points.len()]))?)
        };
        let proof = Proof {
            curve,
            a: combine(&[&a], [*over_r; 2].into())?,
            b: combine(&[&b, &verifier.delta], [*r, *rs].into())?,
            c: combine(&[&c, &a], [[1, 0, 0, 0], *s].into())?,
            public: witness[1..verifier.inputs.points()].to_vec(),
        };
        Ok(verifier.accepts(&proof)?.then_some(proof))
    }
}

/// 1/r, s, r and rs.
fn factors(curve: Curve, randomness: &[Scalar; 2]) -> Zeroizing<[Scalar; 4]> {
    on_scalars!(curve, F => {
        let [r, s] = randomness.map(|scalar| F::reduce(&scalar));
        [r.inverse(), s, r, r.mul(&s)].map(F::to_scalar).into()
    })
}
