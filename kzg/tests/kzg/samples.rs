//! Real setups and blobs, from the folder that `FIXBASE_SAMPLES` names.

use std::path::PathBuf;

use fixbase_kzg::{Blob, Committer, Form, Kzg, Setup};
use serde_json::Value;

use crate::common::*;

fn sample(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("FIXBASE_SAMPLES").expect("FIXBASE_SAMPLES is not set")).join(name)
}

fn json(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(sample(name)).unwrap()).unwrap()
}

fn field<const N: usize>(object: &Value, key: &str) -> [u8; N] {
    unhex(object[key].as_str().unwrap())
}

#[test]
#[ignore = "needs the samples: set FIXBASE_SAMPLES"]
fn real_blobs_give_their_recorded_commitments_and_proofs() {
    let object = json("blob-with-commitment.json");
    assert_eq!(KZG.blob_to_kzg_commitment(&field(&object, "data")).unwrap(), field(&object, "commitment"));

    let sidecars = json("beacon-blob-sidecars.json");
    assert_eq!(sidecars["data"].as_array().unwrap().len(), 6);
    for sidecar in sidecars["data"].as_array().unwrap() {
        let (blob, commitment): (Blob, _) = (field(sidecar, "blob"), field(sidecar, "kzg_commitment"));
        assert_eq!(KZG.blob_to_kzg_commitment(&blob).unwrap(), commitment);
        assert_eq!(KZG.compute_blob_kzg_proof(&blob, &commitment).unwrap(), field(sidecar, "kzg_proof"));
    }
}

#[test]
#[ignore = "needs the samples: set FIXBASE_SAMPLES"]
fn every_form_of_the_mainnet_setup_gives_the_same_commitment() {
    for name in
        ["setup-current.txt", "setup-current.json", "setup-without-monomial.txt", "lagrange-compressed.bin"]
    {
        let kzg = Kzg::new(&Setup::load(sample(name)).unwrap(), NO_TABLE).unwrap();
        assert_eq!(kzg.blob_to_kzg_commitment(&PROVED[0].blob).unwrap(), PROVED[0].commitment, "{name}");
    }
}

#[test]
#[ignore = "needs the samples: set FIXBASE_SAMPLES"]
fn other_setups_give_proofs_that_verify() {
    for name in ["setup-monomial-only.txt", "setup-8192.json"] {
        let (kzg, blob) = (Kzg::new(&Setup::load(sample(name)).unwrap(), NO_TABLE).unwrap(), &PROVED[0].blob);
        let commitment = kzg.blob_to_kzg_commitment(blob).unwrap();
        let proof = kzg.compute_blob_kzg_proof(blob, &commitment).unwrap();
        kzg.check_blob_kzg_proof(blob, &commitment, &proof).expect(name);
    }
}

#[test]
#[ignore = "needs the samples: set FIXBASE_SAMPLES"]
fn a_ptau_file_commits_in_both_forms() {
    let setup = Setup::load_sized(sample("bls12-381-power-11.ptau"), 2048).unwrap();
    let commit = |form, length, polynomial: &[_]| {
        Committer::new(&setup, form, length, NO_TABLE).unwrap().commit_bytes(polynomial).unwrap()
    };
    // 5 + 2X² is 7 and 3 in turn at the fourth roots of unity.
    let by_coefficients = commit(Form::Coefficients, 2048, &[5, 0, 2].map(scalar));
    assert_eq!(commit(Form::Evaluations, 4, &[7, 3, 7, 3].map(scalar)), by_coefficients);
}
