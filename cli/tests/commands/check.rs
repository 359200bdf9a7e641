//! `check` on files that c-kzg has made, and the forms of `commit` and `prove` for transactions.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::common::*;

/// A blob, with all that c-kzg computes from it.
#[derive(Clone)]
struct Row {
    blob: Vec<u8>,
    commitment: Vec<u8>,
    proof: Vec<u8>,
    cells: Vec<Vec<u8>>,
    cell_proofs: Vec<Vec<u8>>,
}

static ROWS: LazyLock<[Row; 2]> = LazyLock::new(|| {
    [ones(), blob()].map(|blob| {
        let commitment = ORACLE.blob_to_kzg_commitment(&blob).unwrap();
        let (cells, cell_proofs) = ORACLE.compute_cells_and_kzg_proofs(&blob).unwrap();
        Row {
            blob: blob.to_vec(),
            commitment: commitment.to_vec(),
            proof: ORACLE.compute_blob_kzg_proof(&blob, &commitment.to_bytes()).unwrap().to_vec(),
            cells: cells.iter().map(|cell| cell.to_bytes().into()).collect(),
            cell_proofs: cell_proofs.iter().map(|proof| proof.to_vec()).collect(),
        }
    })
});

/// That of the generator, which is the commitment to `ones`.
const HASH_OF_ONES: &str = "0x01cf478a431837728dcec3461f4f53b8749cdc4e03496dcaed459dea82b82eb8";

fn hexes<'a>(items: impl IntoIterator<Item = &'a Vec<u8>>) -> Value {
    items.into_iter().map(|item| prefixed(item)).collect()
}

fn bundle(rows: &[Row]) -> Value {
    json!({
        "blobs": hexes(rows.iter().map(|row| &row.blob)),
        "commitments": hexes(rows.iter().map(|row| &row.commitment)),
        "proofs": hexes(rows.iter().map(|row| &row.proof)),
    })
}

fn transaction(rows: &[Row]) -> Value {
    let (bundle, proofs) = (bundle(rows), hexes(rows.iter().flat_map(|row| &row.cell_proofs)));
    json!({"blobs": bundle["blobs"], "commitments": bundle["commitments"], "cellProofs": proofs})
}

/// The command's own, which another test holds to a known one.
fn hashes(rows: &[Row]) -> Value {
    let hash = |row: &Row| fixbase_kzg::versioned_hash(row.commitment[..].try_into().unwrap());
    rows.iter().map(|row| prefixed(&hash(row))).collect()
}

/// As viem prepares it: with an input, and with the blobs twice.
fn viem(rows: &[Row]) -> Value {
    let sidecar = |row: &Row| json!({"blob": prefixed(&row.blob), "commitment": prefixed(&row.commitment), "proof": prefixed(&row.proof)});
    json!({"type": "eip4844", "data": prefixed(&[7; 131_072]), "blobs": bundle(rows)["blobs"],
        "blobVersionedHashes": hashes(rows), "sidecars": Value::from_iter(rows.iter().map(sidecar))})
}

fn blob_sidecar(row: &Row, index: u64) -> Value {
    json!({"index": index.to_string(), "blob": prefixed(&row.blob), "kzg_commitment": prefixed(&row.commitment),
        "kzg_proof": prefixed(&row.proof), "signed_block_header": {"message": {"slot": "7"}},
        "kzg_commitment_inclusion_proof": [prefixed(&[0; 32])]})
}

fn blob_ssz(row: &Row, index: u64) -> Vec<u8> {
    [&index.to_le_bytes()[..], &row.blob, &row.commitment, &row.proof, &[0; 208 + 17 * 32]].concat()
}

fn column(rows: &[Row], k: usize) -> Value {
    json!({"index": k.to_string(), "column": hexes(rows.iter().map(|row| &row.cells[k])),
        "kzg_commitments": bundle(rows)["commitments"], "kzg_proofs": hexes(rows.iter().map(|row| &row.cell_proofs[k]))})
}

/// A copy of `file` that has `value` at a path such as `data/0/index`.
fn with(file: &Value, path: &str, value: impl Into<Value>) -> Value {
    let mut copy = file.clone();
    *path.split('/').fold(&mut copy, |at, step| match step.parse::<usize>() {
        Ok(index) => &mut at[index],
        Err(_) => &mut at[step],
    }) = value.into();
    copy
}

#[track_caller]
fn assert_passes(file: impl ToString) {
    let folder = Folder::new();
    folder.write("file", file.to_string());
    assert!(folder.ok("check file").ends_with("every proof holds\n"));
}

#[track_caller]
fn assert_refused(file: impl ToString, cause: &str) {
    let folder = Folder::new();
    folder.write("file", file.to_string());
    folder.fails("check file", 1, cause);
}

/// SSZ: `before`, an offset for each of `parts`, `after`, and the parts.
fn with_offsets(before: &[u8], parts: &[Vec<u8>], after: &[u8]) -> Vec<u8> {
    let (mut bytes, mut offset) = (before.to_vec(), before.len() + 4 * parts.len() + after.len());
    for part in parts {
        bytes.extend((offset as u32).to_le_bytes());
        offset += part.len();
    }
    [&bytes, after, &parts.concat()].concat()
}

fn joined(rows: &[Row], part: impl Fn(&Row) -> &Vec<u8>) -> Vec<u8> {
    rows.iter().flat_map(part).copied().collect()
}

/// Every form of file, with what its items are and what names the second blob.
fn forms(rows: &[Row]) -> Vec<(Vec<u8>, &'static str, &'static str)> {
    let (v1, v2) = (bundle(rows), transaction(rows));
    let each = |entry: fn(&Row) -> Value| Value::from_iter(rows.iter().map(entry));
    let column_ssz = |k: usize| {
        let parts = [
            joined(rows, |row| &row.cells[k]),
            joined(rows, |row| &row.commitment),
            joined(rows, |row| &row.cell_proofs[k]),
        ];
        with_offsets(&(k as u64).to_le_bytes(), &parts, &[0; 208 + 4 * 32])
    };
    let bundle_ssz =
        [joined(rows, |row| &row.commitment), joined(rows, |row| &row.proof), joined(rows, |row| &row.blob)];
    let text = |value: Value| value.to_string().into_bytes();
    vec![
        (text(v1.clone()), "2 blobs", "(blobs[1]): blob 1 is wrong"),
        (text(v2.clone()), "2 blobs", "(blobs[1]): blob 1 is wrong"),
        (
            text(
                json!({"result": {"blobsBundle": {"blobs": v2["blobs"], "commitments": v2["commitments"], "proofs": v2["cellProofs"]}}}),
            ),
            "2 blobs",
            "(result.blobsBundle.blobs[1]): blob 1 is wrong",
        ),
        (
            text(
                json!({"block": {"body": {"blob_kzg_commitments": v1["commitments"]}}, "kzg_proofs": v1["proofs"], "blobs": v1["blobs"]}),
            ),
            "2 blobs",
            "blob 1 is wrong",
        ),
        (
            text(json!({"data": [blob_sidecar(&rows[0], 0), blob_sidecar(&rows[1], 1)]})),
            "2 blobs",
            "(data[1].blob): blob 1 is wrong",
        ),
        (
            text(json!({"data": [column(rows, 99), column(rows, 0)]})),
            "2 columns",
            "column 0 is wrong: blob 1, proof: false",
        ),
        (text(viem(rows)), "2 blobs", "(sidecars[1].blob): blob 1 is wrong"),
        (
            text(json!({"data": "0xabcd", "blobWrapperVersion": 1, "blobVersionedHashes": hashes(rows),
                "blobs": each(|row| json!({"data": prefixed(&row.blob), "commitment": prefixed(&row.commitment),
                    "proof": prefixed(&row.cell_proofs.concat())}))})),
            "2 blobs",
            "(blobs[1].data): blob 1 is wrong",
        ),
        (
            text(
                json!({"data": "0x", "nonce": "0x0", "networkWrapperVersion": "0x0", "blobVersionedHashes": hashes(rows),
                "blobs": v1["blobs"], "kzgCommitments": v1["commitments"], "kzgProofs": v1["proofs"]}),
            ),
            "2 blobs",
            "(blobs[1]): blob 1 is wrong",
        ),
        (
            text(
                json!({"result": each(|row| json!({"blob": prefixed(&row.blob), "proof": prefixed(&row.proof)}))}),
            ),
            "2 blobs",
            "(result[1].blob): blob 1 is wrong",
        ),
        (
            text(
                json!({"result": each(|row| json!({"blob": prefixed(&row.blob), "proofs": hexes(&row.cell_proofs)}))}),
            ),
            "2 blobs",
            "(result[1].blob): blob 1 is wrong",
        ),
        ([blob_ssz(&rows[0], 4), blob_ssz(&rows[1], 0)].concat(), "2 blobs", "byte 131928: blob 1 is wrong"),
        (with_offsets(&[], &bundle_ssz, &[]), "2 blobs", "blob 1 is wrong"),
        (
            with_offsets(&[], &[column_ssz(99), column_ssz(0)], &[]),
            "2 columns",
            "column 0 is wrong: blob 1, ",
        ),
        (column_ssz(0), "1 column", "column 0 is wrong: blob 1, "),
    ]
}

#[test]
fn every_form_passes_and_its_wrong_blob_is_named() {
    let (folder, mut wrong) = (Folder::new(), ROWS.clone());
    wrong[1].blob[31] ^= 1;
    wrong[1].cells[0][31] ^= 1;
    for ((good, items, named), (bad, ..)) in forms(&*ROWS).into_iter().zip(forms(&wrong)) {
        folder.write("good", &good);
        assert_eq!(folder.ok("check good"), format!("{items}: every proof holds\n"));
        folder.write("bad", bad);
        folder.fails("check bad", 1, named);
        folder.fails("check bad", 1, &format!("error: 1 of {items} failed"));
        folder.write("cut", &good[..good.len() - 1]);
        folder.fails("check good cut", 1, "error: cut");
    }
    assert_eq!(folder.json("check good good"), json!({"blobs": 0, "columns": 2}));
    assert_eq!(folder.names(), ["bad", "cut", "good"], "no table is cached");
}

#[test]
fn what_cannot_be_checked_does_not_pass() {
    let good = bundle(&*ROWS);
    for (path, value, cause) in [
        ("proofs", Value::Null, "no proof goes with it"),
        ("commitments", Value::Null, "no commitment goes with it"),
        ("blobs", json!([]), "no blob goes with this commitment"),
        ("proofs", json!([good["proofs"][0]]), "the proof count is 1, but 2 blob(s) need 2"),
        ("proofs/1", Value::Null, "(proofs[1]): null stands where a proof should be"),
        ("proofs/1", json!("0xc0"), "a proof is 48 bytes, and this has 1"),
        ("proofs/0", json!(prefixed(&[0; 48])), "blob 0 is wrong: proof: these bytes"),
        ("blobs/1", json!("ff".repeat(131_072)), "blob 1 is wrong: blob, scalar 0"),
        ("cellProofs", good["proofs"].clone(), "calls for cell proofs"),
        ("kzgs", json!([GENERATOR]), "(kzgs[0]): this has the length of a commitment"),
    ] {
        assert_refused(with(&good, path, value), cause);
    }
    assert_refused(json!([good, null]), "([1]): null stands where a blob should be");
    assert_refused(json!({"code": 404, "message": "not found"}), "a server's error reply");
    assert_refused(format!(r#"{{"proofs": [], {}"#, &good.to_string()[1..]), "this key appears twice");
    assert_refused("{}", "no blob was found");
    assert_refused("", "the file holds no data");
}

#[test]
fn each_hash_and_commitment_is_compared_wherever_it_stands() {
    let (good, right) = (bundle(&*ROWS), hashes(&*ROWS));
    let places = ["blobVersionedHashes", "tx/blob_versioned_hashes", "sidecar/versionedHashes"];
    let file = places.iter().fold(json!({"sidecar": good}), |file, path| with(&file, path, right.clone()));
    assert_passes(&file);
    for path in places {
        assert_refused(with(&file, path, json!([right[1], right[0]])), "another versioned hash");
        assert_refused(with(&json!({"sidecar": good}), path, json!([])), "the versioned hash count is 0");
        let alone = with(&json!({"sidecar": good}), path, json!([right[0], right[0]]));
        assert_refused(alone, "blob 1 is wrong: the file records another versioned hash");
    }
    let extra = json!([right[0], right[1], right[1]]);
    assert_refused(with(&viem(&*ROWS), "blobVersionedHashes", extra), "the versioned hash count is 3");
    assert_refused(with(&viem(&*ROWS), "blobs/1", good["blobs"][0].clone()), "not those of the sidecars");
    let transactions = json!([{"blobVersionedHashes": [right[0]]}, {}, {"blobVersionedHashes": [right[1]]}]);
    assert_passes(with(&good, "transactions", transactions));

    let body = "block/body/blob_kzg_commitments";
    assert_passes(with(&good, body, good["commitments"].clone()));
    assert_refused(with(&good, body, json!([GENERATOR, GENERATOR])), "another commitment");
    assert_refused(
        json!([good, {"blobs": [], "commitments": [GENERATOR]}]),
        "no blob goes with this commitment",
    );
    assert_refused(
        json!([bundle(&ROWS[..1]), {"commitment": GENERATOR}]),
        "no blob goes with this commitment",
    );
}

#[test]
fn cells_are_the_blobs_own() {
    let file = with(&transaction(&*ROWS), "cells", hexes(ROWS.iter().flat_map(|row| &row.cells)));
    assert_passes(&file);
    assert_refused(
        with(&file, "cells/200", file["cells"][0].clone()),
        "blob 1 is wrong: cell 72 is not the blob's",
    );
    assert_refused(with(&file, "cells", hexes(&ROWS[0].cells)), "the cell count is 128");
}

#[test]
fn a_version_decides_the_kind_of_proof() {
    let with_blob_proofs = bundle(&ROWS[..1]);
    let with_cell_proofs = with(&with_blob_proofs, "proofs", hexes(&ROWS[0].cell_proofs));
    for (path, old, new) in [
        ("version", json!(0), json!(1)),
        ("version", json!("electra"), json!("fulu")),
        ("tx/wrapper_version", json!("0x0"), json!("0x1")),
    ] {
        assert_passes(with(&with_blob_proofs, path, old.clone()));
        assert_passes(with(&with_cell_proofs, path, new.clone()));
        assert_refused(with(&with_blob_proofs, path, new), "calls for cell proofs");
        assert_refused(with(&with_cell_proofs, path, old), "calls for a blob proof");
    }
    assert_refused(with(&with_cell_proofs, "version", 2), "its version is none of");
    assert_refused(json!({"version": "deneb", "data": [column(&*ROWS, 3)]}), "calls for a blob proof");
}

#[test]
fn indices_fit_their_block() {
    let reply = |a, b| json!({"data": [blob_sidecar(&ROWS[0], a), blob_sidecar(&ROWS[1], b)]});
    assert_passes(with(&reply(20, 3), "version", "fulu"));
    assert_passes(with(&reply(3, 3), "data/1/signed_block_header/message/slot", "8"));
    assert_refused(reply(3, 3), "the index 3 appears twice in one block");
    assert_refused(reply(0, 4096), "a block has 4096 blobs at most");
    assert_refused(with(&reply(0, 6), "version", "deneb"), "a block has 6 blobs at most");
    assert_refused(with(&reply(0, 1), "data/1/index", "-1"), "an index is a whole number");
    assert_refused(with(&reply(0, 1), "data/1/index", Value::Null), "this sidecar has no index");
    let in_block = |a, b| with(&reply(a, b), "blob_kzg_commitments", bundle(&*ROWS)["commitments"].clone());
    assert_passes(in_block(0, 1));
    assert_refused(in_block(1, 0), "another commitment");
    assert_refused(in_block(0, 2), "no blob has the index 1");

    assert_refused(json!([column(&*ROWS, 3), column(&*ROWS, 3)]), "appears twice in one block");
    assert_refused(json!([column(&*ROWS, 3), column(&ROWS[..1], 4)]), "other commitments than its block's");
    assert_refused(with(&column(&*ROWS, 3), "index", 131), "a block has 128 columns");
    assert_refused(column(&[], 3), "this column has no cells");

    let folder = Folder::new();
    for (indices, cause) in [([2, 2], "appears twice"), ([1 << 40, 0], "4096 blobs at most")] {
        folder.write("ssz", indices.map(|index| blob_ssz(&ROWS[0], index)).concat());
        folder.fails("check ssz", 1, cause);
    }
}

#[test]
fn a_column_of_gloas_needs_its_blocks_commitments() {
    let gloas = json!({"data": [with(&column(&*ROWS, 5), "kzg_commitments", Value::Null)]});
    assert_refused(&gloas, "it holds no commitments");
    assert_passes(with(&gloas, "bid/blob_kzg_commitments", bundle(&*ROWS)["commitments"].clone()));

    let lists = [ROWS[0].cells[5].clone(), ROWS[0].cell_proofs[5].clone()];
    let folder = Folder::new();
    folder.write("ssz", with_offsets(&[], &[with_offsets(&5u64.to_le_bytes(), &lists, &[9; 40])], &[]));
    folder.fails("check ssz", 1, "column 5 is wrong: it holds no commitments");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_in_proportion_to_the_file() {
    let (folder, key) = (Folder::new(), format!(r#"{{"{}":"#, "k".repeat(100)));
    let objects = vec![r#"{"index":1,"proofs":[]}"#; 100_000].join(",");
    folder.write("deep", format!("{}[{objects}]{}", key.repeat(25), "}".repeat(25)));
    // An emulator needs room of its own.
    let limit = if cross_tool("RUNNER").is_some() { "unlimited" } else { "100000" };
    let output = folder.shell(&format!("ulimit -d {limit}; \"$0\" check deep --threads 1")).output().unwrap();
    assert_failed(output, 1, "no blob was found");
}

#[test]
fn a_transaction_is_made_and_checked() {
    let folder = Folder::with_blobs();
    let hashes = folder.json("commit ones.hex blob.bin --versioned-hashes --budget 0");
    assert_eq!(hashes[0], HASH_OF_ONES);
    assert_eq!(folder.json("prove ones.hex blob.bin --transaction --budget 0"), bundle(&*ROWS));
    let mut sidecar = folder.json("prove ones.hex blob.bin --cells --transaction --budget 0");
    assert_eq!(sidecar, transaction(&*ROWS));
    sidecar["blobVersionedHashes"] = hashes;
    folder.write("transaction.json", sidecar.to_string());
    folder.ok("check transaction.json");
}

#[test]
#[ignore = "needs the samples: set FIXBASE_SAMPLES"]
fn real_sidecars_pass() {
    let (folder, samples) =
        (Folder::new(), std::env::var("FIXBASE_SAMPLES").expect("FIXBASE_SAMPLES is not set"));
    folder.write("real.json", std::fs::read(format!("{samples}/beacon-blob-sidecars.json")).unwrap());
    assert_eq!(folder.ok("check real.json"), "6 blobs: every proof holds\n");
}
