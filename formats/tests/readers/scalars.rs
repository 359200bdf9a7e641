//! Files of scalars.

use ark_bls12_381::Fr;
use ark_ff::{BigInteger, PrimeField};
use fixbase::AnyCurve;
use fixbase_tablegen::{Format, Result, ScalarReader, read_scalars_any};

use crate::common::*;

fn with(reader: ScalarReader, file: impl AsRef<[u8]>) -> Result<Vec<[u8; 32]>> {
    Ok(reader.read(&input(file))?.as_chunks().0.to_vec())
}

fn exactly(count: usize, file: impl AsRef<[u8]>) -> Result<Vec<[u8; 32]>> {
    with(ScalarReader::exactly(AnyCurve::default(), count), file)
}

fn read(file: impl AsRef<[u8]>) -> Result<Vec<[u8; 32]>> {
    with(ScalarReader::at_most(AnyCurve::default(), 8), file)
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
        assert_eq!(exactly(4, &file).unwrap(), expected, "{file}");
    }
    assert_eq!(read(hex::decode(hex.concat()).unwrap()).unwrap(), expected);
    for list in [decimal, hex, prefixed] {
        for (form, bytes) in saved_forms(&(list.join("\n") + "\n")) {
            assert_eq!(exactly(4, bytes).unwrap(), expected, "{form}");
        }
    }
}

#[test]
fn wrapped_hex_with_no_letters_is_not_read_as_more_scalars() {
    let [seventeen, five] = ["11", "05"].map(|last| format!("0x{:062}\n{last}\n", 0));
    let scalars = read((seventeen + &five).repeat(4)).unwrap();
    assert_eq!(scalars.iter().map(|scalar| scalar[0]).collect::<Vec<_>>(), [17, 5].repeat(4));
    assert_refused(read(five.repeat(9)), "there are 9 scalars, more than the 8 bases");
    // As `xxd -p` dumps the words of 1 and 2.
    assert_refused(
        read(format!("{:060}\n0001{:056}\n00000002\n", 0, 0)),
        "line 1: this may be hex or decimal",
    );
}

#[test]
fn a_blob_in_hex_is_its_scalars() {
    let blob: Vec<u8> = (0..131_072_u32).map(|index| (index % 113) as u8).collect();
    let read = |file: Vec<u8>| exactly(4096, file);
    for prefix in ["", "0x"] {
        assert_eq!(
            read(format!("{prefix}{}\n", hex::encode(&blob)).into()).unwrap(),
            read(blob.clone()).unwrap()
        );
    }
    assert_refused(read(format!("0x{}", hex::encode(&blob[32..])).into()), "does not fit in 256 bits");
}

#[test]
fn a_value_at_or_above_the_order_is_refused_unless_it_is_to_be_reduced() {
    let (order, reducing) = (Fr::MODULUS, ScalarReader::exactly(AnyCurve::default(), 1).reduced());
    let all_ones = Fr::from_le_bytes_mod_order(&[0xff; 32]).into_bigint().to_bytes_le();
    for file in [order.to_string().into(), format!("[{order}]").into(), order.to_bytes_be()] {
        assert_refused(read(&file), "scalar 0 is not below the order of bls12-381-g1");
        assert_eq!(with(reducing, file).unwrap(), [[0; 32]]);
    }
    assert_eq!(with(reducing, format!("0x{}", "f".repeat(64))).unwrap().concat(), all_ones);
    let two_to_256 = "115792089237316195423570985008687907853269984665640564039457584007913129639936";
    assert_refused(with(reducing, two_to_256), "does not fit in 256 bits");
    assert_eq!(
        read_scalars_any("mnt4-298".parse().unwrap(), &input(two_to_256), 1).unwrap()[31..34],
        [0, 1, 0]
    );
    let witness = [1, 3].map(|value| Fr::from(value).into_bigint().to_bytes_le()).concat();
    assert_refused(read(witness), "starts as a little-endian witness");
}

#[test]
fn a_file_has_one_scalar_for_each_base() {
    assert_refused(exactly(3, "1\n2\n"), "file: there are 2 scalars, fewer than the 3 bases");
    assert_refused(exactly(3, [0; 64]), "file: there are 2 scalars, fewer than the 3 bases");
    assert_refused(read("1\n".repeat(20)), "there are 20 scalars, more than the 8 bases");
    assert_refused(read([0; 9 * 32]), "there are 9 scalars, more than the 8 bases");
    for lost in ["", "\"\"", ",", "#Fehler", "#N/A", "#######"] {
        let file = format!("1\n{lost}\n3\n");
        assert_refused(exactly(3, &file), "file, line 2: there are 2 scalars, fewer than the 3 bases");
        assert_refused(read(&file), "file, line 2: ");
        assert_eq!(exactly(2, &file).unwrap(), read("1\n3").unwrap());
    }
    assert_refused(exactly(2, "weight\nNaN\n2\n"), "line 2: there are 1 scalars");
    // Only the count tells a title from a value that is lost.
    let (curve, titled) = (AnyCurve::default(), input("weight\n1\n2\n"));
    assert_refused(ScalarReader::at_most(curve, 2).read(&titled), "line 1: this may be a title");
    assert_refused(read_scalars_any(curve, &titled, 3), "line 1: this may be a title");
    assert_eq!(read_scalars_any(curve, &titled, 2).unwrap().len(), 64);
    assert_eq!(titled.notes(), ["file, line 1: skipped `weight` as a title"]);
    assert_eq!(small("# a note\n\n5 // five\n#the last one\n6\n\n\"\"\n"), [5, 6]);
}

#[test]
fn a_doubtful_line_is_never_guessed_or_dropped() {
    let doubtful = [
        "-1",
        "1.5",
        "1e5",
        "1E+20",
        "1,000",
        "1 000",
        "1'000",
        "0 17",
        "12x4",
        "12#4",
        "O123",
        "ff",
        "0x",
        "NaN",
        "null",
        "#N/A",
        "５",
        "−5",
        "≈5",
        "\"\"",
        "-0xab",
        "Oxab",
        "Not Found",
    ];
    for bad in doubtful.into_iter().chain(["x = [1, 2]", &format!("{:064}", 10)]) {
        for (line, file) in [(1, format!("{bad}\n5\n6\n")), (2, format!("5\n{bad}\n6\n"))] {
            assert_refused(read(&file), &format!("file, line {line}: "));
            assert_refused(exactly(3, &file), &format!("file, line {line}: "));
        }
    }
    assert_refused(read(b"\xa05\n6\n"), "line 1: ");
    for list in
        ["[1,,2]", "[[1],[2]]", "[1, -2]", "[1, 2e5]", "[1, 2", r#"["1", "", "2"]"#, "[1, null]", "[{}, 1]"]
    {
        assert!(read(list).is_err(), "{list}");
        assert!(read(format!(r#"{{"scalars": {list}}}"#)).is_err(), "{list}");
    }
    assert_refused(read(r#"{"scalars": [1], "data": [2]}"#), "one flat list");
    assert_refused(read([0; 33]), "not a whole number of 32-byte scalars");
}

#[test]
fn no_error_or_note_shows_a_scalar() {
    let secret = "987654321";
    let long = secret.repeat(9);
    for damaged in
        ["{}x", "-{}", "O{}", "0x{}g", "{} {}", "#{}", "[{}.5]", "[\"{}\" {}]", "{\"scalars\": [\"{}z\"]}"]
    {
        for value in [secret, &long[..77], &long] {
            let file = input(format!("{}\n5\n", damaged.replace("{}", value)));
            let error = ScalarReader::exactly(AnyCurve::default(), 2).read(&file).unwrap_err();
            let shown = format!("{error} {error:?} {file:?} {:?}", file.notes());
            assert!(!shown.contains("7654"), "{shown}");
        }
    }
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
    for file in ["[9, 8,\n 7\n]", "['9', '0x8', 7]", "0x9;0x8;0x7;;\n", ",9,\n,8,\n,7,\n,,\n"] {
        assert_eq!(small(file), [9, 8, 7], "{file}");
    }
}

#[test]
fn two_values_are_not_joined_as_wrapped_hex() {
    let high = format!("0x{}", "1".repeat(62));
    for file in [format!(r#"{{"scalars": ["{high}", "42"]}}"#), format!("[\"{high}\",\n\"42\"]")] {
        assert_eq!(small(file), [0x11, 42]);
    }
    assert_refused(read(format!("{high}\n42\n")), "line 2: this may be a decimal scalar");
    assert_eq!(small(format!("{high}\n4a\n")), [0x4a]);
}

#[test]
fn a_container_is_named_and_not_summed() {
    let tar = [&[b'k'][..], &[0; 256], b"ustar\0"].concat();
    let kinds: [(&[u8], _); 6] = [
        (&tar, ".tar file"),
        (b"BZh9", "bzip2"),
        (b"PK\x03\x04", ".zip file"),
        (b"SQLite format 3\0", "sqlite"),
        (b"wtns\x02", ".wtns"),
        (b"\x89FIXBASE", "a fixbase table"),
    ];
    for (start, name) in kinds {
        let mut file = start.to_vec();
        file.resize(512, 0);
        let reader = ScalarReader::exactly(AnyCurve::default(), 16).reduced();
        assert_refused(reader.read(&input(&file)), name);
        assert_refused(crate::common::read::<fixbase::bls12_381::G1>(&file), name);
        assert_eq!(reader.read(&named(Format::Binary, &file)).unwrap().len(), 512);
    }
}

#[test]
fn text_of_a_scalars_length_is_not_taken_for_binary() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    let titled = utf16("\u{feff}係数の一覧表その一です\n9\n8");
    assert_eq!((titled.len(), exactly(2, &titled).unwrap()), (32, read("9\n8").unwrap()));
    let utf32 = Vec::from_iter("\u{feff}9\n8\n7\n6".chars().flat_map(|c| u32::from(c).to_be_bytes()));
    let stray = [[&[0xe0; 27][..], b"\n9\n8\n"].concat(), [&b"9\n8\n"[..], &[0; 28]].concat()];
    for file in stray.into_iter().chain([utf16("[1, 2, 3, 4, 56]"), utf32]) {
        assert_refused(read(file), "damaged text, or text to save again as UTF-8");
    }
}

#[test]
fn random_binary_scalars_read_as_they_are() {
    let mut random = blake3::Hasher::new().finalize_xof();
    for count in (1..=4).cycle().take(4000) {
        let mut file = vec![0; 32 * count];
        random.fill(&mut file);
        file.iter_mut().step_by(32).for_each(|top| *top %= 0x73);
        let expected: Vec<Vec<u8>> =
            file.chunks(32).map(|word| word.iter().rev().copied().collect()).collect();
        assert_eq!(read(&file).unwrap().concat(), expected.concat());
    }
}
