//! Proofs from a `.zkey`.

use ark_bls12_381::Bls12_381;
use ark_bn254::{Bn254, Fr};
use fixbase_prover::{Kernel, Key};

use crate::circuit::Circuit;
use crate::files::{wtns, zkey};
use crate::judge::{Judge, assert_proves};

fn prove_circuits<E: Judge>() {
    // From no constraint and no private wire, through a domain that is just full, to one with columns.
    for (rows, public) in [(0, 0), (0, 1), (1, 0), (6, 1), (7, 1), (40, 9), (300, 2)] {
        let circuit = Circuit::random(rows, public);
        let ((file, verifying), witness) = (zkey::<E>(&circuit), wtns(&circuit.witness).input());
        for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
            let key = Key::read(&file.input()).unwrap().with_kernel(kernel).unwrap();
            assert_eq!((key.variables(), key.public_values()), (circuit.witness.len(), public));
            assert_proves(&verifying, &key.prove(&witness).unwrap(), &circuit.witness[1..=public]);
        }
    }
}

#[test]
fn on_bn254() {
    prove_circuits::<Bn254>();
}

#[test]
fn on_bls12_381() {
    prove_circuits::<Bls12_381>();
}

#[test]
fn bits_are_proved_as_secrets_and_in_public() {
    let circuit = |step: usize| Circuit::<Fr>::bits((1..100).map(move |index| index % step == 0));
    let (file, verifying) = zkey::<Bn254>(&circuit(1));
    for key in [Key::read(&file.input()).unwrap(), Key::read(&file.input()).unwrap().public_witness()] {
        for step in [1, 3, 1000] {
            assert_proves(&verifying, &key.prove(&wtns(&circuit(step).witness).input()).unwrap(), &[]);
        }
    }
}

#[test]
fn no_point_of_a_proof_comes_twice() {
    let circuit = Circuit::random(5, 1);
    let key = Key::read(&zkey::<Bn254>(&circuit).0.input()).unwrap();
    let [first, second] = [(); 2].map(|()| key.prove(&wtns(&circuit.witness).input()).unwrap());
    assert!(first.a != second.a && first.b != second.b && first.c != second.c);
}

#[test]
fn sections_and_coefficients_come_in_any_order() {
    let circuit = Circuit::random(20, 1);
    let (file, verifying) = zkey::<Bn254>(&circuit);
    let mut file = file.with(4, |section| section[4..].as_chunks_mut::<44>().0.reverse());
    file.sections.reverse();
    let proof = Key::read(&file.input()).unwrap().prove(&wtns(&circuit.witness).input()).unwrap();
    assert_proves(&verifying, &proof, &circuit.witness[1..2]);
}

#[test]
fn a_key_serves_several_threads_at_once() {
    let circuit = Circuit::random(20, 1);
    let ((file, verifying), witness) = (zkey::<Bn254>(&circuit), wtns(&circuit.witness).input());
    let key = Key::read(&file.input()).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_proves(&verifying, &key.prove(&witness).unwrap(), &circuit.witness[1..2]));
        }
    });
}
