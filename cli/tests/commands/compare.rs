//! `fixbase compare`, run as a user runs it. Nothing here asserts a speed.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::common::FIXBASE;

/// The exit status, stdout and stderr of a line that starts with `fixbase`. On Unix, `sh` reads it.
fn shell(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = Command::new(if cfg!(unix) { "sh" } else { &FIXBASE });
    if cfg!(unix) {
        command.args(["-c", &format!("fixbase() {{ \"$0\" \"$@\"; }}; {line}"), &FIXBASE]);
    } else {
        command.args(line.split_whitespace().skip(1));
    }
    let output = command.current_dir(folder).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[track_caller]
fn ok(folder: &Path, line: &str) -> (String, String) {
    let (status, stdout, stderr) = shell(folder, line);
    assert_eq!(status, 0, "{stderr}");
    (stdout, stderr)
}

#[track_caller]
fn rows(flags: &str) -> Vec<Value> {
    serde_json::from_str(&ok(Path::new("."), &format!("fixbase compare {flags} --json")).0).unwrap()
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

fn speed(row: &Value) -> f64 {
    row["baseline_seconds"].as_f64().unwrap() / row["seconds"].as_f64().unwrap()
}

#[test]
fn each_budget_has_the_planners_choice_and_the_smallest_good_one_is_recommended() {
    let rows = rows("--points 8 --budgets 1MiB,0,16KiB,0");
    let budgets: Vec<_> = rows.chunk_by(|a, b| a["budget_bytes"] == b["budget_bytes"]).collect();
    assert_eq!(budgets.len(), 3);
    assert_eq!(column(budgets[0], "method"), Value::from(["bare"]));
    assert_eq!(
        column(budgets[2], "method"),
        Value::from(["bare", "bgmw", "lfg", "pairs", "lookup", "subsets", "cosets"])
    );
    for (rows, budget) in budgets.into_iter().zip([0, 16 << 10, 1 << 20]) {
        let plan = ok(Path::new("."), &format!("fixbase plan --points 8 --budget {budget} --json")).0;
        let plan: Value = serde_json::from_str(&plan).unwrap();
        let chosen: Vec<_> = rows.iter().filter(|row| row["chosen"] == true).collect();
        assert_eq!(chosen.len(), 1);
        for key in ["budget_bytes", "method", "window", "rows", "glv", "table_bytes", "kernel"] {
            assert_eq!(chosen[0][key], plan[key], "{key}");
        }
        assert!(rows.iter().all(|row| row["table_bytes"].as_u64().unwrap() <= budget.max(8 * 96)));
    }

    let best = rows.iter().map(speed).fold(0.0, f64::max);
    let first_good = rows.iter().find(|row| speed(row) >= 0.95 * best).unwrap();
    let recommended: Vec<_> = rows.iter().filter(|row| row["recommended"] == true).collect();
    assert_eq!(recommended.len(), 1);
    assert_eq!(recommended[0]["budget_bytes"], first_good["budget_bytes"]);
}

#[test]
#[cfg(unix)]
fn the_recommended_command_writes_the_measured_table() {
    let folder = tempfile::tempdir().unwrap();
    let generator =
        "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb\n";
    let identity = format!("c0{}\n", "00".repeat(47));
    fs::write(folder.path().join("it's $x.txt"), [generator, &identity, generator, generator].concat())
        .unwrap();
    let flags = "--points 3 --budget 50001 --method lfg --window 6 --scalar-bits 64 --scratch 1MB";
    let (text, _) = ok(folder.path(), &format!("fixbase compare it* {flags}"));
    let command = text.lines().last().unwrap();
    let table: Value = serde_json::from_str(&ok(folder.path(), &format!("{command} --json")).0).unwrap();
    assert_eq!(table["points"], 3);
    assert!(text.contains(&format!("lfg, window 6, {} row", table["rows"])), "{text}");
    assert!(text.contains("3 bases, 64-bit scalars") && text.contains("kernel, 1 thread"), "{text}");
}

#[test]
fn each_sweep_varies_its_own_column() {
    for (flags, key, values) in [
        ("--points 4 --sweep scratch=1MiB,1KiB", "scratch_bytes", [1 << 10, 1 << 20]),
        ("--sweep points=2^2,1", "points", [1, 4]),
        ("mainnet --points 3 --sweep points", "points", [1, 3]),
        ("--points 4 --sweep window=3,5", "window", [3, 5]),
        ("--points 40 --sweep scalar-bits=9,256,300", "scalar_bits", [9, 255]),
        ("--points 4 --sweep threads=1,2", "threads", [1, 2]),
    ] {
        assert_eq!(column(&rows(&format!("{flags} --method bare")), key), Value::from(values), "{flags}");
    }
}

#[test]
fn every_curve_agrees_with_its_peer() {
    for curve in ["bls12-381-g2", "bls12-377", "bn254", "mnt4-298"] {
        let rows =
            rows(&format!("--points 2 --curve {curve} --budget 0 --method bare,shamir --scalar-bits 40"));
        assert_eq!(column(&rows, "curve"), Value::from([curve; 2]));
    }
}

#[test]
fn csv_and_plot_have_every_algorithm_and_its_phases() {
    let folder = tempfile::tempdir().unwrap();
    let line =
        "fixbase compare --points 2 --scalar-bits 16 --budget 64KiB --method all --phases --csv --plot p.svg";
    let (csv, messages) = ok(folder.path(), line);
    assert!(messages.contains("timing") && messages.contains("fixbase generate BASES"), "{messages}");
    let lines: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let place = |key| lines[0].iter().position(|name| *name == key).unwrap();
    let svg = fs::read_to_string(folder.path().join("p.svg")).unwrap();
    for cells in &lines[1..] {
        assert!(cells[place("accumulate_additions")].parse::<u64>().is_ok(), "{cells:?}");
        assert!(svg.lines().any(|text| text == cells[place("method")]), "{cells:?}");
    }
    assert_eq!(lines.iter().filter(|cells| cells[place("method")].starts_with("pippenger")).count(), 8);
    assert!(svg.contains("Table budget") && svg.contains("64 KiB") && svg.trim_end().ends_with("</svg>"));
}

#[test]
fn what_does_not_fit_is_skipped_with_the_reason() {
    for (flags, status, reason) in [
        ("--sweep points=1,2^50 --method bare", 0, "do not fit in this machine's memory"),
        ("--points 4 --budgets 0,100 --method bare", 0, "the bases alone take"),
        ("--points 4 --scratch 200 --budget 0 --method bare,straus", 0, "straus needs more than"),
        ("--points 2^16 --method lookup --window 24 --budget 1PB", 1, "memory has room for"),
        ("--points 4 --method straus --window 99", 1, "straus has no window of 99 bits"),
    ] {
        let (found, _, stderr) = shell(Path::new("."), &format!("fixbase compare {flags}"));
        assert!(found == status && stderr.contains(reason), "{flags}: {found}, {stderr}");
    }
}

#[test]
fn bad_input_is_refused_before_any_timing() {
    let folder = tempfile::tempdir().unwrap();
    // (4, y) is on the curve, and outside the subgroup.
    fs::write(folder.path().join("stray.txt"), format!("80{}04\n", "00".repeat(46))).unwrap();
    for (flags, status, reason) in [
        ("", 2, "BASES"),
        ("--points 4 --basis monomial", 2, "BASES"),
        ("--points 4 --roots 7", 2, "BASES"),
        ("--sweep window", 2, "give BASES or --points"),
        ("--points 4 --method magic", 2, "bos-coster"),
        ("--points 4 --sweep colour", 2, "scalar-bits"),
        ("--points 4 --sweep threads=0", 2, "start at 1"),
        ("--points 4 --sweep window --window 4", 2, "leave one out"),
        ("--points 4 --sweep window --budgets 0,1MiB", 2, "one budget"),
        ("--points 4 --json --csv", 2, "--csv"),
        ("--points 4 --plot stray.txt", 2, ".svg"),
        ("--points 4 --plot missing/p.svg", 1, "missing/p.svg"),
        ("--points 0 --plot p.svg", 1, "no bases"),
        ("stray.txt", 1, "stray.txt, line 1"),
        ("mainnet --points 2^13", 1, "4096"),
    ] {
        let (found, stdout, stderr) = shell(folder.path(), &format!("fixbase compare {flags}"));
        assert!(found == status && stderr.contains(reason), "{flags}: {found}, {stderr}");
        assert!(stdout.is_empty() && !stderr.contains("timing"), "{flags}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a refused run leaves no plot");
}
