//! The official cases, and tests of what runs them.

use std::fs;

use fixbase_kzg::{Blob, Bytes32, Bytes48, Cell, ErrorKind};
use yaml_rust2::Yaml;

use crate::cases::*;
use crate::common::{KZG, verdict};

#[test]
#[ignore = "needs the official cases: set FIXBASE_VECTORS"]
fn every_official_case_passes() {
    run_official(&[], run);
}

#[test]
#[should_panic(expected = "unknown handler")]
fn an_unknown_handler_fails() {
    run_one("compute_something_new", "input: {}\noutput: null");
}

#[test]
#[should_panic(expected = "these cases failed")]
fn a_wrong_output_fails() {
    run_one("verify_blob_kzg_proof_batch", "input: {blobs: [], commitments: [], proofs: []}\noutput: false");
}

fn run_one(handler: &str, case: &str) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join(handler).join("case");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("data.yaml"), case).unwrap();
    run_folder(root.path(), &[], run);
}

/// The output of a case, or `None` if its input is malformed.
fn run(handler: &str, input: &Yaml) -> Option<Yaml> {
    let blob = || -> Option<Box<Blob>> { array(&input["blob"]) };
    let point = |name: &str| -> Option<Box<Bytes48>> { array(&input[name]) };
    let scalar = |name: &str| -> Option<Box<Bytes32>> { array(&input[name]) };
    let points = |name: &str| -> Option<Vec<Box<Bytes48>>> { arrays(&input[name]) };
    let cells = || -> Option<Vec<Box<Cell>>> { arrays(&input["cells"]) };
    let indices = |name: &str| -> Vec<u64> { list(&input[name]).iter().map(index).collect() };

    let output = match handler {
        "blob_to_kzg_commitment" => KZG.blob_to_kzg_commitment(&*blob()?).map(text),
        "compute_kzg_proof" => KZG
            .compute_kzg_proof(&*blob()?, &*scalar("z")?)
            .map(|(proof, y)| Yaml::Array(vec![text(proof), text(y)])),
        "compute_blob_kzg_proof" => KZG.compute_blob_kzg_proof(&*blob()?, &*point("commitment")?).map(text),
        "verify_kzg_proof" => verdict(KZG.check_kzg_proof(
            &*point("commitment")?,
            &*scalar("z")?,
            &*scalar("y")?,
            &*point("proof")?,
        ))
        .map(Yaml::Boolean),
        "verify_blob_kzg_proof" => {
            verdict(KZG.check_blob_kzg_proof(&*blob()?, &*point("commitment")?, &*point("proof")?))
                .map(Yaml::Boolean)
        }
        "verify_blob_kzg_proof_batch" => {
            let blobs: Vec<Box<Blob>> = arrays(&input["blobs"])?;
            verdict(KZG.check_blob_kzg_proof_batch(&blobs, &points("commitments")?, &points("proofs")?))
                .map(Yaml::Boolean)
        }
        "compute_cells" => KZG.compute_cells(&*blob()?).map(texts),
        "compute_cells_and_kzg_proofs" => KZG.compute_cells_and_kzg_proofs(&*blob()?).map(both_texts),
        "recover_cells_and_kzg_proofs" => {
            KZG.recover_cells_and_kzg_proofs(&indices("cell_indices"), &cells()?).map(both_texts)
        }
        "verify_cell_kzg_proof_batch" => verdict(KZG.check_cell_kzg_proof_batch(
            &points("commitments")?,
            &indices("cell_indices"),
            &cells()?,
            &points("proofs")?,
        ))
        .map(Yaml::Boolean),
        "compute_challenge" => Ok(text(fixbase_kzg::compute_challenge(&*blob()?, &*point("commitment")?))),
        "compute_verify_cell_kzg_proof_batch_challenge" => {
            let join = |values| list(values).iter().flat_map(bytes).collect::<Vec<_>>().try_into().ok();
            let cells: Vec<Box<Cell>> =
                list(&input["cosets_evals"]).iter().map(join).collect::<Option<_>>()?;
            Ok(text(fixbase_kzg::compute_verify_cell_kzg_proof_batch_challenge(
                &references(&points("commitments")?),
                &Vec::from_iter(indices("commitment_indices").into_iter().map(|index| index as usize)),
                &indices("cell_indices"),
                &references(&cells),
                &references(&points("proofs")?),
            )))
        }
        _ => panic!("unknown handler {handler}"),
    };
    output.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Input, "{error}")).ok()
}
