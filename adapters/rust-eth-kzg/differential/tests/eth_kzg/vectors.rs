//! The official cases.

use our_eth_kzg::{Cell, Error};
use yaml_rust2::Yaml;

use crate::cases::*;
use crate::common::OURS;

#[test]
#[ignore = "needs the official cases: set FIXBASE_VECTORS"]
fn every_official_case_passes() {
    // rust_eth_kzg has no call for a challenge.
    run_official(&["compute_challenge", "compute_verify_cell_kzg_proof_batch_challenge"], run);
}

fn run(handler: &str, input: &Yaml) -> Option<Yaml> {
    let blob = || -> Option<Box<[u8; 131072]>> { array(&input["blob"]) };
    let point = |name: &str| -> Option<Box<[u8; 48]>> { array(&input[name]) };
    let scalar = |name: &str| -> Option<[u8; 32]> { array(&input[name]).map(|scalar| *scalar) };
    let points = |name: &str| -> Option<Vec<Box<[u8; 48]>>> { arrays(&input[name]) };
    let cells = || -> Option<Vec<Cell>> { arrays(&input["cells"]) };
    let indices = || -> Vec<u64> { list(&input["cell_indices"]).iter().map(index).collect() };
    let both = |(cells, proofs): ([Cell; 128], _)| both_texts((references(&cells), proofs));

    let output: Result<Yaml, Error> = match handler {
        "blob_to_kzg_commitment" => OURS.blob_to_kzg_commitment(&*blob()?).map(text),
        "compute_kzg_proof" => {
            OURS.compute_kzg_proof(&*blob()?, scalar("z")?).map(|(proof, y)| texts([&proof[..], &y]))
        }
        "compute_blob_kzg_proof" => OURS.compute_blob_kzg_proof(&*blob()?, &*point("commitment")?).map(text),
        "verify_kzg_proof" => verdict(OURS.verify_kzg_proof(
            &*point("commitment")?,
            scalar("z")?,
            scalar("y")?,
            &*point("proof")?,
        )),
        "verify_blob_kzg_proof" => {
            verdict(OURS.verify_blob_kzg_proof(&*blob()?, &*point("commitment")?, &*point("proof")?))
        }
        "verify_blob_kzg_proof_batch" => verdict(OURS.verify_blob_kzg_proof_batch(
            references(&arrays(&input["blobs"])?),
            references(&points("commitments")?),
            references(&points("proofs")?),
        )),
        "compute_cells" => OURS.compute_cells(&*blob()?).map(|cells| texts(references(&cells))),
        "compute_cells_and_kzg_proofs" => OURS.compute_cells_and_kzg_proofs(&*blob()?).map(both),
        "recover_cells_and_kzg_proofs" => {
            OURS.recover_cells_and_kzg_proofs(indices(), references(&cells()?)).map(both)
        }
        "verify_cell_kzg_proof_batch" => verdict(OURS.verify_cell_kzg_proof_batch(
            references(&points("commitments")?),
            &indices(),
            references(&cells()?),
            references(&points("proofs")?),
        )),
        _ => panic!("unknown handler {handler}"),
    };
    output.ok()
}

fn verdict(check: Result<(), Error>) -> Result<Yaml, Error> {
    match check {
        Err(error) if error.is_proof_invalid() => Ok(Yaml::Boolean(false)),
        check => check.map(|()| Yaml::Boolean(true)),
    }
}
