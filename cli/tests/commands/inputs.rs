//! `--format` reaches every reader, and what a reader took for granted reaches the user.

use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, PrimeField};
use ark_serialize::CanonicalSerialize;

use crate::common::*;

fn multiple(k: u64) -> ark_bn254::G1Affine {
    (ark_bn254::G1Affine::generator() * ark_bn254::Fr::from(k)).into_affine()
}

fn compressed(k: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    multiple(k).serialize_compressed(&mut bytes).unwrap();
    bytes
}

#[test]
fn bytes_that_two_libraries_read_differently_need_a_format() {
    // halo2curves writes x in little-endian, with the parity of y in the top bit.
    let halo2 = |k| {
        let (x, y) = multiple(k).xy().unwrap();
        let mut bytes = x.into_bigint().to_bytes_le();
        bytes[31] |= u8::from(y.into_bigint().is_odd()) << 7;
        bytes
    };
    let folder = Folder::new();
    folder.write("arkworks", (1..=8).flat_map(compressed).collect::<Vec<_>>());
    folder.write("halo2", (1..=8).flat_map(halo2).collect::<Vec<_>>());
    folder.write("ones", "1\n".repeat(8));
    let compare = "compare --budget 0 --scalar-bits 8";
    for file in ["arkworks", "halo2"] {
        for command in ["generate -o t --budget 0", "verify t --bases", compare] {
            folder.ok(&format!("{command} {file} --curve bn254 --format {file}"));
            folder.fails(
                &format!("{command} {file} --curve bn254"),
                1,
                "--format arkworks or --format halo2",
            );
        }
        assert_eq!(folder.ok("msm t ones").trim(), prefixed(&compressed(36)), "{file}");
    }
    let advice = folder.ok(&format!("{compare} halo2 --format halo2 --curve bn254"));
    assert!(advice.lines().last().unwrap().contains("--format halo2"), "{advice}");
}

#[test]
fn a_file_is_read_as_its_format_says_or_refused() {
    let folder = Folder::with_blobs();
    folder.write("base", compressed(1));
    folder.write("scalar", "10\n");
    folder.ok("generate base --curve bn254 -o t --budget 0");
    for (format, value) in [("decimal", 10), ("HEX", 16)] {
        assert_eq!(
            folder.ok(&format!("msm t scalar --format {format}")).trim(),
            prefixed(&compressed(value))
        );
    }
    assert_eq!(folder.ok("commit ones.hex --format hex --budget 0").trim(), GENERATOR);
    for (command, file) in
        [("msm t", "scalar"), ("commit", "ones.hex"), ("prove", "ones.hex"), ("generate -o u", "base")]
    {
        folder.fails(&format!("{command} {file} --format ptau"), 1, &format!("error: {file}"));
        folder.fails(&format!("{command} {file} --format xls"), 2, "wrapped-hex");
    }
    folder.fails("generate mainnet -o u --format hex", 1, "mainnet is built in");
    for line in ["verify t --format hex", "compare --points 1 --format hex"] {
        folder.fails(line, 2, "BASES");
    }
}

#[test]
fn a_key_lists_its_sections_and_gives_the_one_that_is_named() {
    let (g1, g2) = (multiple(1), ark_bn254::G2Affine::generator());
    let list = |first: u64| Vec::from_iter((first..first + 4).map(multiple));
    let lists = (list(10), list(20), vec![g2; 4], list(30), list(40));
    let mut key = Vec::new();
    ((g1, [g2; 3], vec![g1]), [g1; 2], lists).serialize_compressed(&mut key).unwrap();
    let folder = Folder::new();
    folder.write("key", key);
    folder.write("scalars", "0\n1\n0\n0\n");
    folder.fails("generate key -o t", 1, "on bn254 has the sections a (4 points), b1 (4 points)");
    folder.fails("generate key -o t --curve bn254 --section b2", 1, "give --curve bn254-g2");
    for (flags, second) in
        [("--section a", 11), ("--section C", 41), ("--section h --order bit-reversed", 32)]
    {
        folder.ok(&format!("generate key -o t --budget 0 --curve bn254 {flags}"));
        folder.ok(&format!("verify t --bases key {flags}"));
        assert_eq!(folder.ok("msm t scalars").trim(), prefixed(&compressed(second)));
    }
    let flags = "--order bit-reversed --section h";
    let advice = folder.ok(&format!("compare key --budget 0 --scalar-bits 8 --curve bn254 {flags}"));
    assert!(advice.contains(flags), "{advice}");
    folder.fails("compare --points 1 --section a", 2, "not provided:\n  <BASES>");
    folder.fails("generate mainnet -o t --roots 9", 1, "9 is a square");
}

#[test]
fn scalars_are_one_for_each_base_unless_an_offset_asks_for_a_part() {
    let folder = Folder::new();
    folder.write("bases", (1..=6).flat_map(compressed).collect::<Vec<_>>());
    for flags in ["whole", "first --shard 1/2", "second --shard 2/2"] {
        folder.ok(&format!("generate bases --curve bn254 --format arkworks --budget 0 -o {flags}"));
    }
    folder.write("two", "1\n10\n");
    folder.write("three", "1\n1\n1\n");
    folder.write("titled", "k\n1\n10\n");
    let assert_sum = |line: &str, k| assert_eq!(folder.ok(line).trim(), prefixed(&compressed(k)), "{line}");
    for tables in ["whole", "second first"] {
        folder.fails(&format!("msm {tables} two"), 1, "two: there are 2 scalars, fewer than the 6 bases");
        folder.fails(
            &format!("msm {tables} two --offset 5"),
            1,
            "two: there are 2 scalars, more than the 1 bases",
        );
        folder.fails(&format!("msm {tables} two --offset 6"), 1, "--offset is 6, and the bases are 0 to 5");
        folder.fails(&format!("msm {tables} titled --offset 0"), 1, "titled, line 1: this may be a title");
        assert_sum(&format!("msm {tables} two --offset 0"), 21);
        assert_sum(&format!("msm {tables} two --offset 2"), 43);
    }
    folder.fails(
        "msm second three",
        1,
        "shard 1/2 is missing; for this shard's part of the sum, give --offset 3",
    );
    folder.fails("msm second two --offset 0", 1, "--offset is 0, and the bases are 3 to 5");
    folder.fails("msm first three --offset 1", 1, "3 scalars, more than the 2 bases");
    assert_sum("msm second three --offset 3", 15);
    assert_sum("msm second two --offset 4", 65);

    folder.write("order", format!("{}\n1\n", ark_bn254::Fr::MODULUS));
    folder.fails("msm whole order --offset 0", 1, "order, line 1: scalar 0 is not below the order of bn254");
    assert_sum("msm whole order --offset 0 --reduce", 2);
}

#[cfg(unix)]
#[test]
fn scalars_from_a_pipe_need_no_temporary_file() {
    let folder = Folder::new();
    folder.write("base", compressed(1));
    folder.write("scalar", "# a comment that pads the file\n".repeat(300_000) + "7\n");
    folder.ok("generate base --curve bn254 -o t --budget 0");
    let output = folder.shell(r#"cat scalar | TMPDIR=no-such-folder "$0" msm t -"#).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), prefixed(&compressed(7)));
}
