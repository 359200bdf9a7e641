//! Preparing a key, and proofs from it.
#![allow(unsafe_code)]

use std::fs;
use std::ops::ControlFlow;

use ark_bls12_381::Bls12_381;
use ark_bn254::{Bn254, Fr};
use fixbase_prover::{Budget, ErrorKind, Input, Key, Preparation, Stage};

use crate::circuit::Circuit;
use crate::files::{r1cs, wtns, zkey};
use crate::judge::{Judge, assert_proves, assert_refused};

const SMALL: Budget = Budget::table_bytes(300_000);

fn prepare_and_prove<E: Judge>(circuit: &Circuit<E::ScalarField>) {
    let ((file, verifying), folder) = (zkey::<E>(circuit), tempfile::tempdir().unwrap());
    let (input, r1cs, path) = (file.input(), r1cs(circuit).input(), folder.path().join("key"));
    let used = circuit.rows.iter().filter(|[a, b, _]| a.len() + b.len() > 0).count() + circuit.public + 1;
    for (budget, r1cs) in [(0, Some(&r1cs)), (1_000_000, Some(&r1cs)), (1_000_000, None)] {
        let preparation = Preparation::new(&input, Budget::table_bytes(budget));
        let prepared = r1cs.into_iter().fold(preparation, Preparation::r1cs).write(&path).unwrap();
        assert_eq!(prepared.bytes, path.metadata().unwrap().len());
        assert!(
            budget == 0 || prepared.bytes <= budget && prepared.tables[3].1.table_bytes() > 64 * used as u64
        );
        assert_eq!(prepared.tables[3].1.points(), if r1cs.is_some() { used } else { prepared.rows });
        // SAFETY: nobody changes the file in place.
        for key in [Key::open(&path).unwrap().public_witness(), unsafe { Key::map(&path) }.unwrap()] {
            let proof = key.prove(&wtns(&circuit.witness).input()).unwrap();
            assert_proves(&verifying, &proof, &circuit.witness[1..=circuit.public]);
        }
    }
}

#[test]
fn on_bn254() {
    for (rows, public) in [(0, 0), (1, 1), (14, 1), (260, 3)] {
        prepare_and_prove::<Bn254>(&Circuit::random(rows, public));
    }
    prepare_and_prove::<Bn254>(&Circuit::bits((0..100).map(|index| index % 3 == 0)));
}

#[test]
fn on_bls12_381() {
    prepare_and_prove::<Bls12_381>(&Circuit::random(37, 2));
}

#[test]
fn a_small_circuit_leaves_a_large_budget_unspent() {
    let (input, folder) = (zkey::<Bn254>(&Circuit::random(14, 1)).0.input(), tempfile::tempdir().unwrap());
    let prepared = Preparation::new(&input, Budget::table_bytes(512 << 20)).write(folder.path().join("key"));
    assert!(prepared.unwrap().bytes < 1 << 20);
}

#[test]
fn another_circuit_is_refused_or_fails_its_first_proof() {
    let (circuit, folder) = (Circuit::<Fr>::random(12, 2), tempfile::tempdir().unwrap());
    let (input, path) = (zkey::<Bn254>(&circuit).0.input(), folder.path().join("key"));
    let prepare = |r1cs: &Input| Preparation::new(&input, SMALL).r1cs(r1cs).write(&path);
    let changed = |change: fn(&mut Circuit<Fr>)| {
        let mut other = circuit.clone();
        change(&mut other);
        prepare(&r1cs(&other).input())
    };
    let another = "my.r1cs: this is not the circuit of my.zkey";
    assert_refused(changed(|circuit| circuit.witness.push(1.into())), &[another, "16 variables", "has 15"]);
    assert_refused(changed(|circuit| circuit.public = 1), &[another, "1 public values"]);
    assert_refused(changed(|circuit| circuit.rows.push(Default::default())), &[another, "13 constraints"]);
    assert_refused(
        changed(|circuit| circuit.rows[6][0].push((2, 1.into()))),
        &[another, "A differ in constraint 6"],
    );
    assert_refused(
        changed(|circuit| circuit.rows[4][1].push((0, 1.into()))),
        &[another, "B differ in constraint 4"],
    );
    assert_refused(changed(|circuit| circuit.rows[3][2].push((15, 1.into()))), &["constraint 3", "wire 15"]);
    assert_refused(
        prepare(&r1cs(&Circuit::<ark_bls12_381::Fr>::random(12, 2)).input()),
        &["order of bls12-381"],
    );
    assert_refused(
        prepare(&r1cs(&circuit).with(2, |bytes| _ = bytes.pop()).input()),
        &["constraint 11", "cut short"],
    );
    assert_refused(prepare(&r1cs(&circuit).with(2, |bytes| bytes.push(0)).input()), &["1 bytes follow"]);
    assert!(!path.exists());

    changed(|circuit| circuit.rows[3][2].push((1, 1.into()))).unwrap();
    let proof = Key::open(&path).unwrap().prove(&wtns(&circuit.witness).input());
    assert_refused(proof, &["false witness", "damaged key", "another circuit's .r1cs"]);
}

#[test]
fn no_file_is_lost_or_left_behind() {
    let (circuit, folder) = (Circuit::<Fr>::random(12, 2), tempfile::tempdir().unwrap());
    let (file, r1cs) = (zkey::<Bn254>(&circuit).0, r1cs(&circuit).input());
    let (own, other) = (folder.path().join("key.zkey"), folder.path().join("other"));
    fs::write(&own, file.bytes()).unwrap();
    fs::write(&other, "notes").unwrap();
    let input = Input::open(&own).unwrap();
    let preparation = || Preparation::new(&input, SMALL).r1cs(&r1cs);
    assert_refused(preparation().force().write(&own), &["its own input"]);
    assert_refused(preparation().write(&other), &["not a prepared key, so it was kept"]);
    assert_refused(
        Preparation::new(&input, Budget::table_bytes(999)).force().write(&other),
        &["with no tables"],
    );
    let damaged = file.with(9, |points| points[3 * 64] ^= 1).input();
    assert_refused(Preparation::new(&damaged, SMALL).force().write(&other), &["query h, point 3", "damaged"]);
    for stage in [Stage::Verifying, Stage::Transforming, Stage::Generating] {
        let stopped =
            preparation().force().progress(|progress| match progress.stage == stage && progress.done > 0 {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            });
        assert_eq!(stopped.write(&other).unwrap_err().kind(), ErrorKind::Cancelled);
    }
    assert_eq!((fs::read(&own).unwrap(), fs::read(&other).unwrap()), (file.bytes(), b"notes".into()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    preparation().force().write(&other).unwrap();
    assert_refused(
        Preparation::new(&Input::open(&other).unwrap(), SMALL).force().write(&own),
        &["prepared already"],
    );
}
