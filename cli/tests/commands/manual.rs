//! The flags and JSON keys that the manual shows, which scripts rely on.

use serde_json::Value;

use crate::common::*;

/// Keys, each with the type of its value.
const LAYOUT: &str =
    "curve:text points:int method:text window:int rows:int chunks:int glv:bool edwards:bool table_bytes:int";
const HEADER: &str = "version:int bases_digest:text entries_digest:text";
const SHARD: &str = "number:int count:int first_base:int total_bases:int whole_digest:text";
const PREDICTION: &str = "additions:int predicted_seconds:real";
const COMPARISON: &str = "budget_bytes:int method:text window:int rows:int chunks:int glv:bool edwards:bool \
    table_bytes:int build_seconds:real seconds:real spread:real baseline:text baseline_seconds:real \
    chosen:bool recommended:bool curve:text points:int scalar_bits:int scratch_bytes:int threads:int \
    kernel:text cpu:text";
const PHASES: &str = "recode_seconds:real recode_additions:int sort_seconds:real sort_additions:int \
    accumulate_seconds:real accumulate_additions:int reduce_seconds:real reduce_additions:int";

const COMMON_FLAGS: &str = "--threads 2 --kernel scalar";
const METHOD_FLAGS: &str = "--budget 1MiB --scratch 1MB --method bgmw --window 8 --rows 2 --glv --edwards=false --scalar-bits 255 --batch 2";
const SELECTION_FLAGS: &str = "--curve bls12-381-g1 --points 4 --basis lagrange --domain 4096";

fn keys(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(' ').map(|key| key.split_once(':').unwrap())
}

#[track_caller]
fn assert_keys(object: &Value, lists: &[&str]) {
    for (key, expected) in lists.iter().flat_map(|list| keys(list)) {
        let found = match object.get(key) {
            None => "missing",
            Some(Value::Null) => "null",
            Some(Value::Bool(_)) => "bool",
            Some(Value::Number(number)) if number.is_u64() => "int",
            Some(Value::Number(_)) => "real",
            Some(Value::String(_)) => "text",
            Some(Value::Array(_)) => "array",
            Some(Value::Object(_)) => "object",
        };
        assert_eq!(found, expected, "{key} in {object}");
    }
}

#[test]
fn plan() {
    let folder = Folder::new();
    let plan = folder.json("plan --points 4096 --budget 2MiB");
    assert_keys(&plan, &[LAYOUT, PREDICTION, "budget_bytes:int scratch_bytes:int kernel:text"]);
    assert_keys(&plan["runners_up"][0], &[LAYOUT, PREDICTION]);
    assert_keys(&plan["upgrades"][0], &[LAYOUT, PREDICTION]);
    folder.ok(&format!("plan --points 4 --curve g1 {COMMON_FLAGS} {METHOD_FLAGS}"));

    for (flags, key, value) in [
        ("--chunks 2 --budget 9GB", "chunks", Value::from(2)),
        ("--glv=true", "glv", true.into()),
        ("--glv=false", "glv", false.into()),
        ("--curve bls12-377 --edwards", "edwards", true.into()),
        ("--method LFG", "method", "lfg".into()),
        ("--kernel AVX2", "kernel", "avx2".into()),
        ("--budget 1.5g", "budget_bytes", 1_500_000_000.into()),
        ("--scratch 64kB", "scratch_bytes", 64_000.into()),
        ("--curve bls12_381", "curve", "bls12-381-g1".into()),
        ("--curve g2", "curve", "bls12-381-g2".into()),
        ("--curve bn128", "curve", "bn254".into()),
        ("--kernel auto", "points", 1000.into()),
    ] {
        assert_eq!(folder.json(&format!("plan --points 1_000 {flags}"))[key], value, "{flags}");
    }
    for (flag, names) in [
        ("method", "bare bgmw lfg pairs lookup"),
        ("kernel", "scalar avx2 avx512"),
        ("curve", "bls12-381-g1 bls12-381-g2 bls12-377 bn254 mnt4-298"),
    ] {
        for name in names.split(' ') {
            assert_eq!(folder.json(&format!("plan --points 2^2 --{flag} {name}"))[flag], name);
        }
    }
}

#[test]
fn generate_inspect_verify_and_msm() {
    let folder = Folder::new();
    let whole =
        folder.json(&format!("generate mainnet -o t {COMMON_FLAGS} {METHOD_FLAGS} {SELECTION_FLAGS}"));
    assert_keys(&whole, &[LAYOUT, HEADER, "shard:null trials:array"]);
    let shard = folder.json("generate mainnet --points 4 --basis monomial --output a --shard 1/2 --chunks 2");
    assert_keys(&shard["shard"], &[SHARD]);
    let tune =
        "generate mainnet --points 4 --basis monomial -o b --shard 2/2 --budget 9kB --tune --tune-limit";
    assert_keys(&folder.json(&format!("{tune} 600s"))["trials"][1], &[LAYOUT, "seconds:real"]);
    assert_keys(&folder.json(&format!("{tune} 0"))["trials"][1], &[LAYOUT, "seconds:null"]);

    assert_keys(
        &folder.json("inspect t --curve g1 --skip-digest --threads 2"),
        &[LAYOUT, HEADER, "shard:null"],
    );
    assert_keys(&folder.json("inspect a")["shard"], &[SHARD]);

    let verified = folder.json(&format!("verify t --bases mainnet {COMMON_FLAGS} {SELECTION_FLAGS}"));
    assert_keys(&verified, &[LAYOUT, HEADER, "shard:null verified:bool bases:text"]);
    assert_keys(&folder.json("verify a"), &["shard:object bases:null"]);

    folder.write("scalars", "1\n2\n3\n4\n");
    let sum = folder.json(&format!("msm a b scalars {COMMON_FLAGS} --curve g1 --scratch 1MB --skip-digest"));
    assert_keys(&sum, &["curve:text scalars:int sum:text"]);
}

#[test]
fn commit_prove_and_cache() {
    let folder = Folder::with_blobs();
    folder.ok("generate mainnet -o t --budget 0");
    for (command, first_commitment) in [("commit", "/0"), ("prove", "/commitments/0")] {
        for flags in [&format!("--setup mainnet --cache c {COMMON_FLAGS} {METHOD_FLAGS}"), "--table t"] {
            let printed = folder.json(&format!("{command} ones.hex {flags}"));
            assert_eq!(printed.pointer(first_commitment), Some(&GENERATOR.into()));
        }
        // Pair sums of a whole setup are slow to build, so the planner's refusal shows that the flag is read.
        folder.fails(&format!("{command} ones.hex --chunks 2 --budget 0"), 1, "error: ");
    }
    assert_keys(
        &folder.json("prove ones.hex --cells --budget 0"),
        &["blobs:array commitments:array proofs:array"],
    );

    let entry = "path:text file_bytes:int damaged:bool";
    for line in ["cache", "cache list --threads 1", "cache clear"] {
        assert_keys(&folder.json(&format!("{line} --cache c"))[0], &[LAYOUT, HEADER, "shard:null", entry]);
    }
    folder.write(&format!("c/fixbase-{}.fxb", "0".repeat(32)), "no table");
    assert_keys(&folder.json("cache --cache c")[0], &[entry]);
}

#[test]
fn compare() {
    let folder = Folder::new();
    let flags = "--budget 1MB --method pairs --window 4 --chunks 2 --scalar-bits 8 --scratch 1MB --phases";
    let rows = folder.json(&format!("compare mainnet {COMMON_FLAGS} {SELECTION_FLAGS} {flags} --plot p.svg"));
    assert_keys(&rows[0], &[COMPARISON, PHASES]);
    let rows = folder.json("compare --points 1 --scalar-bits 8 --budgets 0,1kB --method naive");
    assert_keys(&rows[0], &["window:null rows:null chunks:null"]);

    let csv = folder.ok("compare --points 1 --sweep scalar-bits=8 --method bare --phases --csv");
    let heading = Vec::from_iter(csv.lines().next().unwrap().split(','));
    assert!(keys(COMPARISON).chain(keys(PHASES)).all(|(key, _)| heading.contains(&key)), "{csv}");

    // These are all read before the lack of bases is found.
    let methods = "tables,classical,all,bare,bgmw,lfg,pairs,lookup,naive,double-and-add,ladder,fixed-window,\
        sliding-window,shamir,straus,bos-coster,pippenger,pippenger+signed+gaps+parallel";
    for axis in ["scratch", "points", "window", "scalar-bits", "threads"] {
        folder.fails(&format!("compare --points 0 --method {methods} --sweep {axis}"), 1, "no bases");
    }
}

#[test]
fn help_version_and_completions() {
    let folder = Folder::new();
    for line in ["--help", "--version"] {
        assert!(folder.ok(line).contains("fixbase"), "{line}");
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(folder.ok(&format!("completions {shell}")).contains("skip-digest"), "{shell}");
    }
}

#[test]
#[cfg(unix)]
fn the_line_for_completions_works_in_a_fresh_home() {
    let page = include_str!("../../../docs/installing.md");
    let line = page.split('`').find(|code| code.contains("fixbase completions")).unwrap();
    let folder = Folder::new();
    let mut shell = folder.shell(&line.replace("fixbase completions", "\"$0\" completions"));
    assert!(shell.env("HOME", folder.path("home")).status().unwrap().success());
    assert!(!folder.read("home/.local/share/bash-completion/completions/fixbase").is_empty());
}
