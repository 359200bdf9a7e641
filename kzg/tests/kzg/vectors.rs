//! The official cases, from the folder that `FIXBASE_VECTORS` names.
//!
//! A case is `<handler>/.../<case>/data.yaml`, under `kzg/` if there is such a folder. An output of
//! `null` means an error, which for bytes of the wrong length is that they do not fit our types.

use std::fs;
use std::path::{Path, PathBuf};

use fixbase_kzg::{Blob, Bytes32, Bytes48, Cell, CellsAndProofs, ErrorKind};
use yaml_rust2::{Yaml, YamlLoader};

use crate::common::{KZG, verdict};

#[test]
#[ignore = "needs the official cases: set FIXBASE_VECTORS"]
fn every_official_case_passes() {
    let root = PathBuf::from(std::env::var_os("FIXBASE_VECTORS").expect("FIXBASE_VECTORS is not set"));
    let root = if root.join("kzg").is_dir() { root.join("kzg") } else { root };
    println!("{} cases passed", run_folder(&root));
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
    run_folder(root.path());
}

/// Runs every case, and counts them.
fn run_folder(root: &Path) -> usize {
    let (mut count, mut failed) = (0, Vec::new());
    for handler in folders_in(root) {
        for path in cases_in(&handler) {
            let case = YamlLoader::load_from_str(&fs::read_to_string(&path).unwrap()).unwrap().remove(0);
            let output = run(handler.file_name().unwrap().to_str().unwrap(), &case["input"]);
            if output.unwrap_or(Yaml::Null) != case["output"] {
                failed.push(path);
            }
            count += 1;
        }
    }
    assert!(failed.is_empty(), "these cases failed: {failed:#?}");
    assert!(count > 0, "{} holds no cases", root.display());
    count
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
}

fn cases_in(folder: &Path) -> Vec<PathBuf> {
    let own = Some(folder.join("data.yaml")).filter(|path| path.is_file());
    own.into_iter().chain(folders_in(folder).flat_map(|folder| cases_in(&folder))).collect()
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

fn list(yaml: &Yaml) -> &[Yaml] {
    yaml.as_vec().expect("a list")
}

/// The parser keeps an integer that is too large for `i64` as text.
fn index(yaml: &Yaml) -> u64 {
    match yaml {
        Yaml::Real(digits) => digits.parse().unwrap(),
        _ => yaml.as_i64().expect("an index").try_into().unwrap(),
    }
}

fn bytes(yaml: &Yaml) -> Vec<u8> {
    hex::decode(yaml.as_str().expect("hex text").trim_start_matches("0x")).unwrap()
}

fn array<const N: usize>(yaml: &Yaml) -> Option<Box<[u8; N]>> {
    bytes(yaml).try_into().ok()
}

fn arrays<const N: usize>(yaml: &Yaml) -> Option<Vec<Box<[u8; N]>>> {
    list(yaml).iter().map(array).collect()
}

fn references<T>(items: &[Box<T>]) -> Vec<&T> {
    items.iter().map(Box::as_ref).collect()
}

fn text(bytes: impl AsRef<[u8]>) -> Yaml {
    Yaml::String(format!("0x{}", hex::encode(bytes)))
}

fn texts(items: Vec<impl AsRef<[u8]>>) -> Yaml {
    Yaml::Array(items.into_iter().map(text).collect())
}

fn both_texts((cells, proofs): CellsAndProofs) -> Yaml {
    Yaml::Array(vec![texts(cells), texts(proofs)])
}
