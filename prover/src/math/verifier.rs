//! The check of a proof: e(A, B) = e(α, β) · e(Σ xᵢ·Kᵢ, γ) · e(C, δ), for the constant 1 and the public values x.

use fixbase::{AnyPoints, AnyScalars, AnyTable};
use fixbase_bases::{Result, is_product_one};

use super::curve::{bare, joined, list};
use super::proof::Proof;

/// A verifying key. Its single points must be in their groups.
#[derive(Debug)]
pub struct Verifier {
    /// One point of G1.
    pub alpha: AnyPoints,
    /// One point of G2.
    pub beta: AnyPoints,
    /// One point of G2.
    pub gamma: AnyPoints,
    /// One point of G2.
    pub delta: AnyPoints,
    /// The points Kᵢ.
    pub inputs: AnyTable,
}

impl Verifier {
    /// Whether the points of `proof` are in their groups, and fit the equation.
    pub(crate) fn accepts(&self, proof: &Proof) -> Result<bool> {
        let inputs = self.inputs.msm_any(list(&[&[[1, 0, 0, 0]], &proof.public[..]].concat()))?;
        if joined(&[&proof.a, &proof.c, &inputs])?.check().and(proof.b.check()).is_err() {
            return Ok(false);
        }
        let negated = bare(&proof.a)?.msm_any(AnyScalars::small(&[-1_i8]))?;
        let g1 = joined(&[&negated, &self.alpha, &inputs, &proof.c])?;
        is_product_one(&g1, &joined(&[&proof.b, &self.beta, &self.gamma, &self.delta])?)
    }
}
