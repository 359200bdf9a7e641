//! `commit` and `prove`, run as a user runs them, with c-kzg as the oracle.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use fixbase_kzg::mainnet::{G1_LAGRANGE, G1_MONOMIAL, G2_MONOMIAL};
use serde_json::{Value, json};

use crate::common::*;

/// The lines of the mainnet setup in c-kzg's text.
fn setup_lines() -> Vec<String> {
    let points = G1_LAGRANGE.chunks(48).chain(G2_MONOMIAL.chunks(96)).chain(G1_MONOMIAL.chunks(48));
    ["4096".into(), "65".into()].into_iter().chain(points.map(hex::encode)).collect()
}

impl Folder {
    fn command(&self, line: &str) -> Command {
        Command::from_std(self.fixbase(line))
    }

    fn run(&self, line: &str) -> Assert {
        self.command(line).assert()
    }

    /// Asserts that the command prints the commitment of `blob.bin` and nothing else.
    #[track_caller]
    fn commits(&self, flags: &str) {
        self.run(format!("commit blob.bin {flags}").trim())
            .success()
            .stdout(commitment(&blob()) + "\n")
            .stderr("");
    }

    #[track_caller]
    fn refuses(&self, line: &str, parts: &[&str]) {
        assert_says(&self.run(line).code(1).stdout(""), parts);
    }

    fn cached_tables(&self) -> usize {
        let paths = fs::read_dir(self.path("cache")).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "fxb")).count()
    }
}

#[track_caller]
fn assert_says(run: &Assert, parts: &[&str]) {
    let stderr = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(parts.iter().all(|part| stderr.contains(part)), "{parts:?} are not all in: {stderr}");
}

fn stdout_json(run: Assert) -> Value {
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

#[test]
fn commit_prints_a_line_for_each_blob_and_caches_one_table() {
    let (folder, expected) = (Folder::with_blobs(), commitment(&blob()));
    folder.commits("");
    let from_stdin =
        folder.command("commit ones.hex - ones.hex").write_stdin(hex::encode(&blob()[..])).assert();
    from_stdin.success().stdout(format!("{GENERATOR}\n{expected}\n{GENERATOR}\n"));
    assert_eq!(stdout_json(folder.run("commit blob.bin ones.hex --json")), json!([expected, GENERATOR]));
    folder.run("prove blob.bin").success();
    assert_eq!(folder.cached_tables(), 1);
}

#[test]
fn the_fixture_commits() {
    let fixture =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/blob.hex")).unwrap();
    let expected = commitment(&c_kzg::Blob::from_hex(fixture.trim()).unwrap());
    Folder::with_blobs().command("commit - --budget 0").write_stdin(fixture).assert().stdout(expected + "\n");
}

#[test]
fn flags_change_the_table_and_not_the_commitment() {
    let folder = Folder::with_blobs();
    folder.commits("--budget 0 --kernel scalar --threads 1");
    folder.commits("--budget 2MiB --method bgmw --window 9 --scratch 256KiB");
    folder.commits("--budget 2MiB --method bgmw --window 10 --threads 5");
    assert_eq!(folder.cached_tables(), 3);
    folder.run("prove blob.bin --budget 2MiB --method bgmw --window 11").success();
    assert_eq!(folder.cached_tables(), 4);
    for line in ["prove blob.bin --cells --method lfg", "commit blob.bin --table any.fxb --window 9"] {
        assert_says(&folder.run(line).code(2).stdout(""), &["cannot be used with"]);
    }
    folder.refuses("commit blob.bin --budget 1000", &["393216"]);
    folder.refuses("prove blob.bin --cells --budget 1MiB", &["1179648"]);
}

#[test]
fn prove_prints_both_kinds_of_bundle() {
    let (folder, blobs) = (Folder::with_blobs(), [blob(), ones()]);
    let bundle = |proofs: Vec<String>| {
        let (commitments, blobs) =
            (blobs.each_ref().map(commitment), blobs.each_ref().map(|blob| prefixed(&blob[..])));
        json!({ "commitments": commitments, "proofs": proofs, "blobs": blobs })
    };
    let blob_proofs = blobs.iter().map(|blob| {
        let commitment = ORACLE.blob_to_kzg_commitment(blob).unwrap().to_bytes();
        prefixed(&*ORACLE.compute_blob_kzg_proof(blob, &commitment).unwrap())
    });
    assert!(stdout_json(folder.run("prove blob.bin ones.hex --budget 0")) == bundle(blob_proofs.collect()));

    let cell_proofs = blobs.iter().flat_map(|blob| *ORACLE.compute_cells_and_kzg_proofs(blob).unwrap().1);
    let expected = bundle(cell_proofs.map(|proof| prefixed(&*proof)).collect());
    assert!(stdout_json(folder.run("prove blob.bin ones.hex --cells --budget 4MiB")) == expected);

    // A bundle is input too, and this run finds both tables in the cache.
    folder.write("bundle.json", expected.to_string());
    assert!(stdout_json(folder.run("prove bundle.json --cells --budget 4MiB").stderr("")) == expected);
}

#[test]
fn many_blobs_keep_their_order() {
    let folder = Folder::new();
    let blobs: Vec<_> = (0..19).map(|index| if index % 3 == 0 { blob() } else { ones() }).collect();
    folder.write("many.bin", blobs.iter().flat_map(|blob| blob.to_vec()).collect::<Vec<_>>());
    let bundle = folder.json("prove many.bin --budget 0 --threads 2");
    let read = |key: &str| -> Vec<_> {
        let items = bundle[key].as_array().unwrap().iter();
        items.map(|item| c_kzg::Bytes48::from_hex(item.as_str().unwrap()).unwrap()).collect()
    };
    assert!(bundle["blobs"] == blobs.iter().map(|blob| prefixed(&blob[..])).collect::<Value>());
    assert!(ORACLE.verify_blob_kzg_proof_batch(&blobs, &read("commitments"), &read("proofs")).unwrap());
}

#[test]
fn a_bad_blob_is_refused_before_any_is_printed() {
    let folder = Folder::with_blobs();
    folder.write("short.bin", &blob()[1..]);
    let mut large = blob();
    large[32 * 70] = 0x74;
    folder.write("large.bin", &large[..]);
    for command in ["commit", "prove", "prove --cells"] {
        folder.refuses(&format!("{command} blob.bin short.bin"), &["short.bin", "131071"]);
        folder.refuses(&format!("{command} blob.bin large.bin"), &["large.bin", "70"]);
        folder.refuses(&format!("{command} blob.bin absent.bin"), &["absent.bin"]);
        folder.run(command).code(2).stdout("");
    }
}

#[test]
fn a_table_must_be_whole_and_of_the_setups_bases() {
    let folder = Folder::with_blobs();
    folder.run("generate mainnet -o good.fxb --budget 1MiB").success();
    folder.commits("--table good.fxb");
    folder.commits("--table good.fxb --budget 1000");
    assert!(!folder.path("cache").exists());

    let mut bytes = fs::read(folder.path("good.fxb")).unwrap();
    folder.write("cut.fxb", &bytes[..bytes.len() - 96]);
    bytes[100_000] ^= 1;
    folder.write("damaged.fxb", bytes);
    folder.run("generate mainnet -o monomial.fxb --budget 0 --basis monomial").success();
    folder.run("generate mainnet -o prefix.fxb --budget 0 --points 64").success();
    folder.run("generate mainnet -o g2.fxb --budget 0 --curve bls12-381-g2").success();
    for table in ["cut.fxb", "damaged.fxb", "monomial.fxb", "prefix.fxb", "g2.fxb", "ones.hex", "absent.fxb"]
    {
        folder.refuses(&format!("commit blob.bin --table {table}"), &[table]);
    }
    folder.refuses("prove blob.bin --table monomial.fxb", &["other bases"]);
}

#[test]
fn a_setup_is_checked_though_a_good_one_has_filled_the_cache() {
    let folder = Folder::with_blobs();
    folder.write("setup.txt", setup_lines().join("\n"));
    folder.commits("--setup setup.txt --budget 0");
    folder.commits("--setup setup.txt --setup-format c-kzg --format binary --budget 0");
    folder.refuses("commit blob.bin --setup setup.txt --setup-format json", &["setup.txt"]);
    let refuses = |change: fn(&mut Vec<String>), parts: &[&str]| {
        let mut lines = setup_lines();
        change(&mut lines);
        folder.write("bad.txt", lines.join("\n"));
        folder.refuses("commit blob.bin --setup bad.txt --budget 0", parts);
    };
    refuses(|lines| lines[811] = format!("80{:094x}", 4), &["bad.txt, line 812", "subgroup"]);
    refuses(|lines| lines.swap(10, 11), &["bad.txt", "natural order"]);
    refuses(|lines| lines.swap(4099, 4100), &["bad.txt", "secret in G2"]);
    refuses(
        |lines| *lines = [&["4".into()], &lines[1..6], &lines[4098..4163]].concat(),
        &["bad.txt", "4 points"],
    );
    folder.refuses("commit blob.bin --setup absent.txt", &["absent.txt"]);
}

#[test]
fn a_cache_that_cannot_be_used_is_a_warning() {
    let (folder, expected) = (Folder::with_blobs(), commitment(&blob()) + "\n");
    let unusable_cache = folder.run("commit blob.bin --budget 0 --cache ones.hex").success().stdout(expected);
    assert_says(&unusable_cache, &["warning", "ones.hex"]);
}
