//! Witnesses and keys that give no proof.

use ark_bn254::{Bn254, Fr};
use fixbase_prover::{Budget, Input, Key, Preparation};

use crate::circuit::Circuit;
use crate::files::{File, r1cs, wtns, zkey};
use crate::judge::{assert_proves, assert_refused};

const BOTH_CAUSES: [&str; 3] =
    ["my.wtns: the proof does not verify", "a false witness", "my.zkey is a damaged key"];

#[test]
fn witnesses() {
    let circuit = Circuit::<Fr>::random(12, 2);
    let (key, witness) = (Key::read(&zkey::<Bn254>(&circuit).0.input()).unwrap(), wtns(&circuit.witness));
    let prove = |witness: File| key.prove(&witness.input());
    assert_refused(prove(wtns(&circuit.witness[1..])), &["my.wtns", "length is 14", "my.zkey needs 15"]);
    let other_field = wtns(&[ark_bls12_381::Fr::from(1); 15]);
    assert_refused(prove(other_field), &["another field", "bls12-381", "the key is on bn254"]);
    assert_refused(prove(witness.with(2, |values| values[0] = 0)), &["the constant 1"]);
    assert_refused(prove(witness.with(2, |values| values[95] = 0xff)), &["value 2", "not below the order"]);
    assert_refused(key.prove(&Input::from_bytes("w.json", b"[\"1\"]")), &["w.json", "a .wtns file"]);
    for wire in 3..15 {
        assert_refused(prove(witness.with(2, |values| values[32 * wire] ^= 1)), &BOTH_CAUSES);
    }
}

#[test]
fn keys() {
    let circuit = Circuit::<Fr>::random(12, 2);
    let (file, witness) = (zkey::<Bn254>(&circuit).0, wtns(&circuit.witness).input());
    let prove =
        |id: u32, change: fn(&mut Vec<u8>)| Key::read(&file.with(id, change).input())?.prove(&witness);
    assert_refused(Key::read(&witness), &["my.wtns", "neither a .zkey nor a prepared key"]);
    assert_refused(prove(1, |protocol| protocol[0] = 2), &["PLONK"]);
    assert_refused(prove(2, |header| header[83] = 0x10), &["section 9", "should have 268435472"]);
    assert_refused(prove(2, |header| header[84] ^= 1), &["my.zkey, alpha", "damaged"]);
    assert_refused(prove(2, |header| header[340..468].fill(0)), &["my.zkey, gamma", "damaged"]);
    assert_refused(prove(4, |terms| terms[8] = 16), &["byte", "row 16"]);
    assert_refused(prove(4, |terms| terms[47] = 0xff), &["byte", "not below the order"]);
    assert_refused(prove(7, |points| points[31] = 0xff), &["byte", "not below the prime"]);
    assert_refused(prove(8, |points| points.truncate(64)), &["section 8"]);
    for section in [3, 5, 7, 8, 9] {
        assert_refused(
            prove(section, |points| points.iter_mut().step_by(32).for_each(|byte| *byte ^= 1)),
            &BOTH_CAUSES,
        );
    }
}

#[test]
#[allow(unsafe_code)]
fn an_entry_out_of_range_is_an_error() {
    let (circuit, folder) = (Circuit::<Fr>::random(6, 1), tempfile::tempdir().unwrap());
    let (input, path) = (zkey::<Bn254>(&circuit).0.input(), folder.path().join("key"));
    Preparation::new(&input, Budget::table_bytes(0)).write(&path).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() = 0xff;
    std::fs::write(&path, bytes).unwrap();
    assert_refused(Key::open(&path), &["section 9", "not below the prime"]);
    // SAFETY: nobody changes the file from here on.
    let proof = unsafe { Key::map(&path) }.and_then(|key| key.prove(&wtns(&circuit.witness).input()));
    assert_refused(proof, &["damaged"]);
}

/// Whatever is changed, the result is an error or a true proof.
#[test]
fn no_damage_gives_a_wrong_proof() {
    let (circuit, folder) = (Circuit::<Fr>::random(6, 1), tempfile::tempdir().unwrap());
    let ((file, verifying), path) = (zkey::<Bn254>(&circuit), folder.path().join("key"));
    Preparation::new(&file.input(), Budget::table_bytes(0))
        .r1cs(&r1cs(&circuit).input())
        .write(&path)
        .unwrap();
    for whole in [file.bytes(), std::fs::read(&path).unwrap()] {
        for at in (0..whole.len()).filter(|&at| whole[at] != 0).step_by(29) {
            let mut bytes = whole.clone();
            bytes[at] ^= 1 << (at % 8);
            let key = Key::read(&Input::from_bytes("key", bytes));
            if let Ok(proof) = key.and_then(|key| key.prove(&wtns(&circuit.witness).input())) {
                assert_proves(&verifying, &proof, &circuit.witness[1..2]);
            }
            assert!(Key::read(&Input::from_bytes("key", whole[..at].to_vec())).is_err());
        }
    }
}
