//! Files of scalars.

use ark_bls12_381::Fr;
use ark_ff::{BigInteger, PrimeField};
use fixbase::ark06::Mnt4_298;
use fixbase::bls12_381::G1;
use fixbase_formats::read_blobs;
use fixbase_tablegen::{Format, Result};

use crate::common::*;

fn read(file: impl AsRef<[u8]>) -> Result<Vec<[u8; 32]>> {
    read_scalars::<G1>(&input(file), 8)
}

#[test]
fn every_format_gives_the_same_scalars() {
    let values = [Fr::from(10), -Fr::from(1), Fr::from(0), Fr::from(u128::MAX)].map(Fr::into_bigint);
    let expected = values.map(|value| <[u8; 32]>::try_from(value.to_bytes_le()).unwrap());
    let decimal = values.map(|value| value.to_string());
    let hex = values.map(|value| hex::encode(value.to_bytes_be()));
    let prefixed = hex.each_ref().map(|hex| format!("0x{hex}"));
    for file in [
        format!("{decimal:?}"),
        format!("[{}]", decimal.join(",")),
        format!("0xa\n{}\n0\n{} # the last", decimal[1], prefixed[3]),
        format!("scalar\n\"{}\"", decimal.join("\"\n\"")),
        prefixed.join(" "),
        prefixed.each_ref().map(|word| format!("{}\n  {}\n", &word[..64], &word[64..])).concat(),
        format!(r#"{{"id": 7, "result": [10, {:?}, 0, {:?}]}}"#, decimal[1], prefixed[3]),
    ] {
        assert_eq!(read(&file).unwrap(), expected, "{file}");
    }
    assert_eq!(read(hex::decode(hex.concat()).unwrap()).unwrap(), expected);
    for list in [decimal, hex, prefixed] {
        for (form, bytes) in saved_forms(&(list.join("\n") + "\n")) {
            assert_eq!(read(bytes).unwrap(), expected, "{form}");
        }
    }
}

#[test]
fn wrapped_hex_with_no_letters_is_not_read_as_more_scalars() {
    let [seventeen, five] = ["11", "05"].map(|last| format!("0x{:062}\n{last}\n", 0));
    let scalars = read((seventeen + &five).repeat(4)).unwrap();
    assert_eq!(scalars.iter().map(|scalar| scalar[0]).collect::<Vec<_>>(), [17, 5].repeat(4));
    assert_refused(read(five.repeat(9)), "line 17: there are more scalars");
    // As `xxd -p` dumps the words of 1 and 2.
    assert_refused(
        read(format!("{:060}\n0001{:056}\n00000002\n", 0, 0)),
        "line 1: this may be hex or decimal",
    );
}

#[test]
fn a_blob_in_hex_is_its_scalars() {
    let blob: Vec<u8> = (0..131_072_u32).map(|index| (index % 251) as u8).collect();
    let read = |file: Vec<u8>| read_scalars::<G1>(&input(file), 4096);
    for prefix in ["", "0x"] {
        assert_eq!(
            read(format!("{prefix}{}\n", hex::encode(&blob)).into()).unwrap(),
            read(blob.clone()).unwrap()
        );
    }
    assert_refused(read(format!("0x{}", hex::encode(&blob[32..])).into()), "does not fit in 256 bits");
}

#[test]
fn a_scalar_may_fill_its_bytes() {
    assert_eq!(read(format!("0x{}", "f".repeat(64))).unwrap(), [[0xff; 32]]);
    let two_to_256 = "115792089237316195423570985008687907853269984665640564039457584007913129639936";
    assert_refused(read(two_to_256), "does not fit in 256 bits");
    assert_eq!(read_scalars::<Mnt4_298>(&input(two_to_256), 1).unwrap()[0][31..34], [0, 1, 0]);
}

#[test]
fn a_doubtful_line_is_never_guessed_or_dropped() {
    let doubtful = [
        "-1", "1.5", "1e5", "1E+20", "1,000", "1 000", "0 17", "12x4", "O123", "ff", "0x", "NaN", "null",
        "#N/A", "５", "−5", "≈5", "\"\"",
    ];
    for bad in doubtful.into_iter().chain(["x = [1, 2]", &format!("{:064}", 10)]) {
        assert_refused(read(format!("{bad}\n5\n")), "file, line 1: ");
        assert_refused(read(format!("5\n{bad}\n6\n")), "file, line 2: ");
    }
    assert_refused(read(b"\xa05\n6\n"), "line 1: ");
    assert_refused(read("scalar\nabout 5\n6\n"), "line 2: `about` is not a scalar");
    assert_eq!(read("Report\n\"\"\nscalar\n5\n\"\"\n").unwrap(), read("5").unwrap());
    for list in ["[1,,2]", "[[1],[2]]", "[1, -2]", "[1, 2", r#"["1", "", "2"]"#, "[1, null]", "[{}, 1]"] {
        assert!(read(list).is_err(), "{list}");
        assert!(read(format!(r#"{{"scalars": {list}}}"#)).is_err(), "{list}");
    }
    assert_refused(read(r#"{"scalars": [18446744073709551616]}"#), "needs quotes");
    assert_refused(read([&b"\x89FIXBASE"[..], &[0; 24]].concat()), "this is a fixbase table");
    assert_refused(read([0; 33]), "not a whole number of 32-byte scalars");
    assert_refused(read("1\n".repeat(9)), "line 9: there are more scalars than the 8 bases");
    assert_refused(read([0; 9 * 32]), "more scalars than the 8 bases");
}

fn small(file: impl AsRef<[u8]>) -> Vec<u8> {
    read(file).unwrap().iter().map(|scalar| scalar[0]).collect()
}

#[test]
fn a_table_is_not_flattened() {
    let tables = [
        "0x0,0x9\n0x1,0x8\n",
        "0x0\t0x9\n0x1\t0x8\n",
        "0x9\n0x1;0x8\n",
        "[9,8]\n[7,6]\n",
        "[9]\n[7,6]\n",
        "[0] 0x9\n[1] 0x8\n",
        "[9,8],[7,6]",
        "[9,8;7,6]",
        "[9 8; 7 6]",
        "[9,8\n7,6]",
        "0x9,,0x8",
    ];
    let grouped = [r#"["9,800", "7"]"#, r#"["9 800"]"#, "[9'800]", "[9 800, 7]", "[\"9\u{202f}800\"]"];
    for file in tables.into_iter().chain(grouped) {
        assert_refused(read(file), "file, line ");
    }
    for file in [
        "[9]\n[8]\n[7]\n",
        "[9 8\n 7]",
        "[9, 8,\n 7,\n]",
        "0x9;0x8;0x7;;\n",
        ",9,\n,8,\n,,\n,7,\n",
        "\"[9, 8, 7]\"",
    ] {
        assert_eq!(small(file), [9, 8, 7], "{file}");
    }
}

#[test]
fn an_error_cell_is_no_comment_in_any_language() {
    let cells = [
        "#CALC!",
        "#BEZUG!",
        "#NV",
        "#¡VALOR!",
        "#¿NOMBRE?",
        "#ЗНАЧ!",
        "#Н/Д",
        "#值!",
        "#GETTING_DATA",
        "#DEEL/0!",
        "#N/A Requesting Data",
        "#Name?",
        "#######",
        "\"#NOMBRE!\"",
        "#YOK;;",
    ];
    for cell in cells {
        assert_refused(read(format!("{cell}\n5\n")), "line 1: `#");
        assert_refused(read(format!("5\n{cell}\n6\n")), "line 2: `#");
        assert_refused(read(format!("5\n{cell}")), "error cell");
    }
    assert_refused(read("[\n\"5\",\n\"#six\",\n\"7\"\n]"), "line 3");
    for comment in ["#", "## Part two", "#note", "# NOTE!", "#7", "#0xAB", "#注释", "#TODO more", "// N/A"]
    {
        assert_eq!(small(format!("{comment}\n5 {comment}\n{comment}\n6\n")), [5, 6], "{comment}");
    }
}

#[test]
fn a_damaged_first_value_is_no_title() {
    let damaged = [
        "-0xab",
        "+0xab",
        "(0xab)",
        "Oxab",
        "xab",
        "<nil>",
        "(null)",
        "-inf",
        "n.a.",
        "NaT",
        "\\N",
        "missing",
        "Err:504",
        "=SUM(A1:A9)",
        "Some(5)",
        "error: timed out",
    ];
    for value in damaged {
        assert_refused(read(format!("{value}\n5\n")), "file, line 1: ");
        assert_refused(read(format!("Scalars\n{value}\n5\n")), "file, line 2: ");
    }
    for title in
        ["x", "k", "coeff", "scalar_1", "Scalars:", "**Weights**", "== Run 12 ==", "k (mod r)", "---"]
    {
        let input = input(format!("{title}\n5\n"));
        assert_eq!(read_scalars::<G1>(&input, 1).unwrap()[0][0], 5);
        assert_eq!(input.notes(), [format!("file, line 1: skipped `{title}` as a title")]);
    }
}

#[test]
fn two_values_are_not_joined_as_wrapped_hex() {
    let high = format!("0x{}", "1".repeat(62));
    for file in [
        format!(r#"{{"scalars": ["{high}", "42"]}}"#),
        format!("[\"{high}\",\n\"42\"]"),
        format!("[{high},\n42]"),
    ] {
        assert_eq!(small(file), [0x11, 42]);
    }
    assert_refused(read(format!("{high}\n42\n")), "line 2: this may be a decimal scalar");
    assert_eq!(small(format!("{high}\n4a\n")), [0x4a]);
    assert_eq!(small(format!("[\"{high}\n4a\",\n\"{high}\n42\"]")), [0x4a, 0x42]);
}

#[test]
fn a_comment_that_could_be_an_error_cell_is_noted() {
    let notes = |file: &str| {
        let input = input(file);
        assert_eq!(read_scalars::<G1>(&input, 8).unwrap().len(), 2, "{file}");
        input.notes()
    };
    for remark in ["#Fehler", "#错误", "#NICHT DA"] {
        for (line, file) in [(1, format!("{remark}\n4\n9")), (2, format!("4\n{remark}\n9\n{remark}"))] {
            let expected =
                format!("file, line {line}: skipped `{remark}`, and any line like it, as a comment");
            assert_eq!(notes(&file), [expected]);
        }
    }
    for file in ["# Fehler\n4\n9", "4 #four\n9", "4\n#the last one\n9"] {
        assert!(notes(file).is_empty(), "{file}");
    }
}

#[test]
fn a_servers_failure_is_no_title() {
    for reply in ["Not Found", "Bad Gateway", "Service Unavailable: syncing"] {
        assert_refused(read(format!("{reply}\n4\n")), "file, line 1");
        assert_refused(read_blobs(&input(format!("{reply}\n{}", "01".repeat(131_072)))), "file, line 1");
    }
}

#[test]
fn a_container_is_named_and_not_summed() {
    let tar = [&[b'k'][..], &[0; 256], b"ustar\0"].concat();
    let kinds: [(&[u8], _); 11] = [
        (b"hsqs", "SquashFS"),
        (b"CDF\x01", "NetCDF"),
        (b"RIFF", "RIFF"),
        (&tar, "tar archive"),
        (b"\x93NUMPY\x01\0", ".npy"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "xls"),
        (b"BZh9", "bzip2"),
        (b"PK\x03\x04", "zip"),
        (b"PAR1", "Parquet"),
        (b"SQLite format 3\0", "SQLite"),
        (b"wtns\x02", ".wtns"),
    ];
    for (start, name) in kinds {
        let mut file = start.to_vec();
        file.resize(512, 0);
        assert_refused(read_scalars::<G1>(&input(&file), 16), name);
        assert_refused(read_blobs(&input(&file)), name);
        assert_refused(crate::common::read::<G1>(&file), name);
        assert_eq!(read_scalars::<G1>(&named(Format::Binary, &file), 16).unwrap().len(), 16);
    }
}

#[test]
fn text_of_a_scalars_length_is_not_taken_for_binary() {
    let utf16: Vec<_> =
        "\u{feff}係数の一覧表その一です\n9\n8".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!((utf16.len(), small(&utf16)), (32, vec![9, 8]));
    for file in [[&[0xe0; 27][..], b"\n9\n8\n"].concat(), [&b"9\n8\n"[..], &[0; 28]].concat()] {
        assert_refused(read(file), "may be binary scalars, or lines of numbers");
    }
}

#[test]
fn random_binary_scalars_read_as_they_are() {
    let mut random = blake3::Hasher::new().finalize_xof();
    for count in (1..=4).cycle().take(4000) {
        let mut file = vec![0; 32 * count];
        random.fill(&mut file);
        let expected: Vec<Vec<u8>> =
            file.chunks(32).map(|word| word.iter().rev().copied().collect()).collect();
        assert_eq!(read(&file).unwrap().concat(), expected.concat());
    }
}
