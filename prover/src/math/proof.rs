//! A proof, and the JSON of snarkjs.

use fixbase::{AnyPoints, Encoding};
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::curve::{Curve, Scalar};

/// A proof that has been verified, with the public values that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The curve.
    pub curve: Curve,
    /// One point of G1.
    pub a: AnyPoints,
    /// One point of G2.
    pub b: AnyPoints,
    /// One point of G1.
    pub c: AnyPoints,
    /// The outputs and the public inputs, without the constant 1.
    pub public: Vec<Scalar>,
}

impl Proof {
    /// The text of snarkjs's `proof.json`.
    pub fn to_json(&self) -> String {
        let [a, b, c] = [&self.a, &self.b, &self.c].map(|point| {
            let bytes = point.encode(Encoding::Coordinates);
            let parts = bytes.chunks(bytes.len() / 2 / point.curve().degree());
            Vec::from_iter(parts.map(|part| BigUint::from_bytes_be(part).to_string()))
        });
        let proof = json!({
            "pi_a": [a[0], a[1], "1"],
            "pi_b": [b[..2], b[2..], ["1", "0"]],
            "pi_c": [c[0], c[1], "1"],
            "protocol": "groth16",
            "curve": self.curve.names()[2],
        });
        proof.to_string()
    }

    /// The text of snarkjs's `public.json`.
    pub fn public_json(&self) -> String {
        let decimal = |value: &Scalar| BigUint::from_bytes_le(bytemuck::bytes_of(value)).to_string();
        Value::from_iter(self.public.iter().map(decimal)).to_string()
    }
}
