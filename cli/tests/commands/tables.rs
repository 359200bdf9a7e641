//! The commands that plan, write, check and use tables, run as a user runs them.

use std::fs;

use ark_ec::{AffineRepr, CurveGroup};
use ark_serialize::CanonicalSerialize;
use assert_cmd::prelude::*;
use serde_json::Value;

use crate::common::*;

#[test]
fn the_mainnet_table_is_the_planned_one_and_sums_to_the_generator() {
    let folder = Folder::new();
    let (plan, written) =
        (folder.json("plan --points 2^12 --budget 1MiB"), folder.json("generate mainnet -o t --budget 1MiB"));
    let header = folder.json("inspect t");
    for key in ["curve", "points", "method", "window", "rows", "table_bytes"] {
        assert!(!plan[key].is_null() && plan[key] == header[key] && written[key] == header[key], "{key}");
    }
    assert!(plan["table_bytes"].as_u64().unwrap() <= 1 << 20);
    assert!(
        plan["upgrades"][0]["predicted_seconds"].as_f64().unwrap()
            < plan["predicted_seconds"].as_f64().unwrap()
    );

    assert_eq!(folder.json("plan --points 64 --kernel avx512")["kernel"], "avx512");

    folder.write("ones", "1\n".repeat(4096));
    assert_eq!(folder.ok("msm t ones"), format!("{GENERATOR}\n"));
    assert_eq!(
        folder.ok("msm t ones --kernel scalar --threads 1 --scratch 64KiB --skip-digest"),
        format!("{GENERATOR}\n")
    );
    assert!(folder.ok("verify t --bases mainnet").contains("4096 Lagrange points in blob order"));
    folder.fails("verify t --bases mainnet --basis monomial", 1, "t: base 0 is not the one in mainnet");
    folder.fails("verify t --bases mainnet --points 64", 1, "made from 4096 bases");
}

#[test]
fn every_curve_and_method_agrees_with_arkworks() {
    fn check<A: AffineRepr>(curve: &str) {
        let multiple = |k: u64| (A::generator() * A::ScalarField::from(k)).into_affine();
        let (folder, mut bases, mut sum) = (Folder::new(), Vec::new(), Vec::new());
        vec![multiple(1), multiple(10), A::zero(), multiple(100)].serialize_compressed(&mut bases).unwrap();
        multiple(321).serialize_compressed(&mut sum).unwrap();
        folder.write("bases", bases);
        folder.write("scalars", "1\n0x2\n99\n3\n");
        for method in ["bare", "bgmw", "lfg", "pairs", "lookup"] {
            let header = folder.json(&format!(
                "generate bases -o t --curve {curve} --method {method} --window 4 --budget 1MB"
            ));
            assert_eq!((header["method"].as_str(), header["window"].as_u64()), (Some(method), Some(4)));
            assert_eq!(folder.ok("msm t scalars"), format!("0x{}\n", hex::encode(&sum)), "{curve} {method}");
        }
        folder.ok(&format!("verify t --bases bases --curve {curve}"));
        let other = if curve == "bn254" { "g1" } else { "bn254" };
        for command in ["inspect t", "verify t", "msm t scalars"] {
            folder.fails(&format!("{command} --curve {other}"), 1, "t: the table is for");
        }
    }
    check::<ark_bls12_381::G1Affine>("BLS12-381");
    check::<ark_bls12_381::G2Affine>("g2");
    check::<ark_bls12_377::G1Affine>("bls12_377");
    check::<ark_bn254::G1Affine>("bn254");
    check::<ark_mnt4_298::G1Affine>("mnt4-298");
}

#[test]
fn shards_and_tuned_tables_give_the_same_sum() {
    let folder = Folder::new();
    let generate = |rest: &str| folder.json(&format!("generate mainnet --points 50 --budget 100KiB {rest}"));
    assert!(generate("-o whole --tune")["trials"][1]["seconds"].is_f64());
    assert_eq!(generate("-o a --shard 1/2")["shard"]["first_base"], 0);
    assert_eq!(generate("-o b --shard 2/2")["shard"]["first_base"], 25);
    folder.write("scalars", (1..=50).map(|k| format!("{k}\n")).collect::<String>());
    assert_eq!(folder.ok("msm b a scalars"), folder.ok("msm whole scalars"));
    assert!(folder.ok("verify b --bases mainnet").contains("shard 2/2"));
    folder.fails("msm a a scalars", 1, "repeats shard 1/2");
    folder.fails("msm a scalars", 1, "shard 2/2 is missing");
}

#[test]
fn bad_input_is_status_1_and_bad_usage_2() {
    let folder = Folder::new();
    folder.write("bases", format!("{GENERATOR}\n8{:095}\n", 4));
    folder.fails("generate bases -o t", 1, "bases, line 2 (points[1]): this point is outside");
    folder.fails("generate bases -o ./bases", 1, "would replace its own bases");
    folder.fails("generate absent\u{1b} -o t", 1, "absent\\u{1b}: ");
    folder.fails("generate mainnet -o absent/t", 1, "absent/t: ");
    folder.fails("generate mainnet -o t --budget 1KiB", 1, "393216 bytes");
    folder.fails("generate mainnet -o t --curve bn254", 1, "is on the curve bls12-381-g1");
    assert_eq!(folder.names(), ["bases"]);
    for usage in [
        "plan",
        "plan --points 0",
        "plan --points 4k",
        "plan --points 1 --budget 1,5g",
        "plan --points 1 --curve p256",
    ] {
        folder.fails(usage, 2, "error: ");
    }
    folder.fails("generate mainnet -o t --shard 0/2", 2, "I from 1 to K");
    folder.fails("verify t --basis monomial", 2, "--bases");

    folder.ok("generate bases --points 1 -o t --method bgmw --rows 4");
    folder.write("one", "1");
    let good = folder.read("t");
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    for (bytes, cause, proof) in [
        (flipped(4096 + 200), "damaged", "entry 2 is wrong"),
        (flipped(40), "damaged", "damaged"),
        (good[..good.len() - 1].to_vec(), "cut short", "cut short"),
        (GENERATOR.into(), "not a fixbase table", "not a fixbase table"),
    ] {
        folder.write("bad", bytes);
        folder.fails("inspect bad", 1, cause);
        folder.fails("msm bad one", 1, cause);
        folder.fails("verify bad", 1, proof);
    }
}

#[test]
fn a_usage_error_cannot_steer_the_terminal() {
    let folder = Folder::new();
    for line in ["@", "plan --points @", "plan --points 1 --kernel @", "inspect --@", "inspect t @"] {
        let mut command = folder.fixbase(&line.replace('@', "x\u{1b}]0;title\u{7}\r\u{9b}2J"));
        // With colours, as on a terminal, clap strips nothing.
        let output = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        assert_failed(output, 2, r"x\u{1b}]0;title\u{7}\r\u{9b}2J");
    }
}

#[test]
fn stdin_is_read_and_a_closed_stdout_is_no_error() {
    let folder = Folder::new();
    let piped = |line: &str, input: &str| {
        assert_cmd::Command::from_std(folder.fixbase(line)).write_stdin(input).assert().success()
    };
    piped("generate - -o t --budget 0", GENERATOR);
    piped("msm t -", "1\n").stdout(format!("{GENERATOR}\n")).stderr("");
    piped("msm t -", "Batch 7\n1\n")
        .stdout(format!("{GENERATOR}\n"))
        .stderr("stdin, line 1: skipped this line as a title\n");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    folder.program(&FIXBASE).args(["inspect", "t"]).stdout(writer).assert().success().stderr("");
}

#[test]
fn the_cache_is_listed_and_cleared() {
    let folder = Folder::new();
    assert!(folder.ok("cache").starts_with("no tables in"));
    fs::create_dir(folder.path("cache")).unwrap();
    let own = |digit: &str| format!("cache/fixbase-{}.fxb", digit.repeat(32));
    for name in [&own("0"), "cache/mine.fxb"] {
        folder.ok(&format!("generate mainnet --points 3 --budget 0 -o {name}"));
    }
    folder.write(&own("1"), "not a table");

    let listed = folder.json("cache list");
    assert_eq!(
        (&listed[0]["points"], &listed[1]["damaged"], &listed[2]),
        (&3.into(), &true.into(), &Value::Null)
    );
    assert!(folder.ok("cache clear --cache elsewhere").starts_with("removed 0 tables"));
    assert!(folder.ok("cache clear").starts_with("removed 2 tables"));
    assert!(folder.path("cache/mine.fxb").exists() && !folder.path(&own("0")).exists());
}

#[test]
fn every_command_has_an_example_and_completions() {
    let folder = Folder::new();
    let (help, script) = (folder.ok("--help"), folder.ok("completions bash"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"generate"));
    for command in commands {
        let help = folder.ok(&format!("{command} --help"));
        assert!(
            help.split_once("Example").is_some_and(|(_, rest)| rest.contains(&format!("fixbase {command}"))),
            "{command}"
        );
        assert!(script.contains(&format!("fixbase,{command})")), "{command}");
    }
}

mod crashes {
    use std::process::{Child, Command};
    use std::time::Duration;

    use super::*;

    /// A folder whose file `t` holds an old table, which is returned too.
    fn with_old_table() -> (Folder, Vec<u8>) {
        let folder = Folder::new();
        folder.ok("generate mainnet --points 2 --budget 0 -o t");
        let old = folder.read("t");
        (folder, old)
    }

    /// Returns once the draft holds `bytes` bytes, or the run has ended.
    fn run_until(folder: &Folder, mut command: Command, bytes: u64) -> Child {
        let (earlier, mut child) = (folder.names(), command.spawn().unwrap());
        let is_there = |name: &String| {
            !earlier.contains(name) && folder.path(name).metadata().is_ok_and(|m| m.len() >= bytes)
        };
        while child.try_wait().unwrap().is_none() && !folder.names().iter().any(is_there) {
            std::thread::sleep(Duration::from_micros(200));
        }
        child
    }

    #[test]
    fn killed_at_any_moment_it_leaves_the_old_table_or_the_new() {
        let (folder, old) = with_old_table();
        let line = "generate mainnet --method bgmw --rows 2 --threads 1 -o t";
        folder.ok(line);
        let (new, mut drafts_left) = (folder.read("t"), 0);
        for bytes in [0, 4096, 4097, new.len() as u64] {
            folder.write("t", &old);
            let mut child = run_until(&folder, folder.fixbase(line), bytes);
            child.kill().and_then(|()| child.wait()).unwrap();
            assert!([&old, &new].contains(&&folder.read("t")), "killed at {bytes} bytes");
            drafts_left += folder.names().len() - 1;
        }
        folder.ok(line);
        assert!(drafts_left > 0 && folder.names() == ["t"] && folder.read("t") == new);
    }

    #[test]
    #[cfg(unix)]
    fn interrupted_it_leaves_nothing_behind() {
        use std::os::unix::process::ExitStatusExt;
        const LONG_RUN: &str = "generate mainnet --method lookup --window 8 --budget 2GiB -o t";
        // A job in the background ignores Ctrl-C, and so would its children. A handler is not inherited.
        signal_hook::flag::register_conditional_default(2, std::sync::Arc::new(true.into())).unwrap();
        let (folder, old) = with_old_table();
        for (name, number) in [("-INT", 2), ("-TERM", 15)] {
            let child = run_until(&folder, folder.fixbase(LONG_RUN), 0);
            folder.shell(&format!("kill {name} {}", child.id())).assert().success();
            let output = child.wait_with_output().unwrap();
            assert_eq!((output.status.signal(), &output.stdout[..]), (Some(number), &b""[..]));
            assert!(folder.names() == ["t"] && folder.read("t") == old);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_signal_that_the_parent_ignores_stays_ignored() {
        let folder = Folder::new();
        let script = "trap '' INT; exec \"$0\" generate mainnet --method bgmw --rows 16 --threads 1 -o t";
        let child = run_until(&folder, folder.shell(script), 0);
        folder.shell(&format!("kill -INT {}", child.id())).assert().success();
        child.wait_with_output().unwrap().assert().success();
        assert_eq!(folder.names(), ["t"]);
    }

    #[test]
    #[cfg(unix)]
    fn whichever_write_fails_the_old_table_stays() {
        let (folder, old) = with_old_table();
        // The limit counts blocks of 512 bytes. The header is 8 of them, and each of two writes of entries 384.
        for blocks in [0, 4, 8, 200, 392, 775] {
            if blocks < 8 && cross_tool("RUNNER").is_some() {
                eprintln!(
                    "skipped: {blocks} blocks, since QEMU writes a file of its own as a program starts"
                );
                continue;
            }
            let script =
                format!("ulimit -f {blocks}; exec \"$0\" generate mainnet --budget 0 --threads 1 -o t");
            assert_failed(folder.shell(&script).output().unwrap(), 1, "error: t: ");
            assert!(folder.names() == ["t"] && folder.read("t") == old, "{blocks} blocks");
        }
    }
}
