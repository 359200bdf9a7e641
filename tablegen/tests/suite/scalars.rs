//! Files of scalars.

use ark_bls12_381::Fr;
use ark_ff::{BigInteger, PrimeField};
use fixbase::ark06::Mnt4_298;
use fixbase::bls12_381::G1;
use fixbase_tablegen::{Result, read_scalars};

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
