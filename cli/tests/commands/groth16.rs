//! `groth16`, and the files that it writes. The prover's own tests judge the proofs.

use std::fs;

use serde_json::Value;

use crate::common::*;

fn folder() -> Folder {
    let folder = Folder::new();
    for name in ["circuit.zkey", "circuit.r1cs", "witness.wtns"] {
        folder.write(
            name,
            fs::read(format!("{}/../fixtures/groth16/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        );
    }
    folder
}

#[test]
fn a_proof_is_two_files_of_json() {
    let folder = folder();
    let report = folder.ok("groth16 prepare circuit.zkey --r1cs circuit.r1cs --budget 200kB -o prepared");
    assert!(report.contains("query h   11 points") && folder.read("prepared").len() <= 200_000, "{report}");
    folder.write("proof.json", "\u{feff}{\"old\":\r\n1}");
    folder.write("public.json", "");
    for (key, flags) in
        [("circuit.zkey", "--threads 1"), ("prepared", "--public-witness"), ("prepared", "--kernel scalar")]
    {
        assert_eq!(
            folder.ok(&format!("groth16 prove {key} witness.wtns proof.json public.json {flags}")),
            ""
        );
        let proof: Value = serde_json::from_slice(&folder.read("proof.json")).unwrap();
        assert_eq!([&proof["protocol"], &proof["curve"], &proof["pi_a"][2]], ["groth16", "bn128", "1"]);
        assert_eq!(folder.read("public.json"), b"[\"33\"]\n");
    }
    #[cfg(unix)]
    assert_eq!(folder.ok("groth16 prove prepared witness.wtns /dev/null /dev/stdout"), "[\"33\"]\n");
}

#[test]
fn an_error_writes_nothing() {
    let folder = folder();
    let mut witness = folder.read("witness.wtns");
    let last = witness.len() - 32;
    witness[last] ^= 1;
    folder.write("false.wtns", witness);
    folder.write("old.json", "[]");
    let before = Vec::from_iter(folder.names().into_iter().map(|name| (folder.read(&name), name)));
    for (arguments, cause) in [
        (
            "prove circuit.zkey false.wtns old.json new.json",
            "a false witness, or circuit.zkey is a damaged key",
        ),
        ("prove witness.wtns circuit.zkey old.json new.json", "witness.wtns: this is neither a .zkey"),
        ("prove circuit.zkey witness.wtns new.json witness.wtns", "witness.wtns: this file is not JSON"),
        ("prove circuit.zkey witness.wtns circuit.zkey new.json", "circuit.zkey: this file is not JSON"),
        ("prove circuit.zkey witness.wtns new.json ./new.json", "a file each"),
        ("prove circuit.zkey witness.wtns new.json missing/public.json", "missing/public.json"),
        ("prove circuit.zkey witness.wtns new.json .", "regular file"),
        ("prepare circuit.zkey -o old.json", "old.json: this file is not a prepared key"),
        ("prepare circuit.zkey --r1cs circuit.r1cs -o circuit.r1cs --force", "its own input"),
        ("prepare circuit.zkey --r1cs witness.wtns -o new", "witness.wtns: this does not start as a .r1cs"),
    ] {
        folder.fails(&format!("groth16 {arguments}"), 1, cause);
    }
    assert_eq!(before, Vec::from_iter(folder.names().into_iter().map(|name| (folder.read(&name), name))));
}
