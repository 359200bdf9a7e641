//! ark-groth16's verifier, on the JSON of snarkjs.

use std::fmt::Debug;

use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ff::{Field, PrimeField};
use ark_groth16::{Groth16, Proof, VerifyingKey, prepare_verifying_key};
use serde_json::Value;

pub trait Judge: Pairing {
    fn g1(json: &Value) -> Self::G1Affine;
    fn g2(json: &Value) -> Self::G2Affine;
}

macro_rules! judges {
    ($($pairing:ty),+) => {$(
        impl Judge for $pairing {
            fn g1(json: &Value) -> Self::G1Affine {
                point(json)
            }

            fn g2(json: &Value) -> Self::G2Affine {
                point(json)
            }
        }
    )+};
}

judges!(ark_bn254::Bn254, ark_bls12_381::Bls12_381);

fn numbers<F: PrimeField>(json: &Value) -> Vec<F> {
    match json {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => vec![F::from_str(json.as_str().unwrap()).ok().unwrap()],
    }
}

/// It is checked to be in its group.
fn point<P: SWCurveConfig>(json: &Value) -> Affine<P> {
    let [x, y, z] =
        [0, 1, 2].map(|index| P::BaseField::from_base_prime_field_elems(numbers(&json[index])).unwrap());
    assert_eq!(z, P::BaseField::ONE);
    Affine::new(x, y)
}

/// The key in a `verification_key.json`.
pub fn verifying_key<E: Judge>(json: &Value) -> VerifyingKey<E> {
    let [beta_g2, gamma_g2, delta_g2] =
        ["vk_beta_2", "vk_gamma_2", "vk_delta_2"].map(|key| E::g2(&json[key]));
    let gamma_abc_g1 = json["IC"].as_array().unwrap().iter().map(E::g1).collect();
    VerifyingKey { alpha_g1: E::g1(&json["vk_alpha_1"]), beta_g2, gamma_g2, delta_g2, gamma_abc_g1 }
}

#[track_caller]
pub fn assert_proves<E: Judge>(
    key: &VerifyingKey<E>,
    proof: &fixbase_prover::Proof,
    public: &[E::ScalarField],
) {
    let [json, values]: [Value; 2] = [proof.to_json(), proof.public_json()].map(|text| text.parse().unwrap());
    assert_eq!(numbers::<E::ScalarField>(&values), public);
    let proof = Proof::<E> { a: E::g1(&json["pi_a"]), b: E::g2(&json["pi_b"]), c: E::g1(&json["pi_c"]) };
    assert!(Groth16::<E>::verify_proof(&prepare_verifying_key(key), &proof, public).unwrap());
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: fixbase_prover::Result<T>, causes: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message:?} does not say {causes:?}");
}
