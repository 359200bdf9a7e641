//! The files in `fixtures/groth16`, which circom, snarkjs and earlier releases wrote.

use std::fs;

use ark_bn254::Bn254;
use fixbase_prover::{Input, Key};

use crate::judge::{assert_proves, assert_refused, verifying_key};

fn fixture(name: &str) -> String {
    format!("{}/../fixtures/groth16/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_key_proves() {
    let verifying = verifying_key::<Bn254>(
        &fs::read_to_string(fixture("verification_key.json")).unwrap().parse().unwrap(),
    );
    for name in ["circuit.zkey", "v1/coset.fxpk", "v1/derivatives.fxpk"] {
        let proof = Key::open(fixture(name)).unwrap().prove(&Input::open(fixture("witness.wtns")).unwrap());
        assert_proves(&verifying, &proof.unwrap(), &[33.into()]);
    }
}

#[test]
fn a_later_version_says_so() {
    let mut bytes = fs::read(fixture("v1/coset.fxpk")).unwrap();
    bytes[4] = 2;
    assert_refused(Key::read(&Input::from_bytes("key", bytes)), &["version 2", "the newest known is 1"]);
}
