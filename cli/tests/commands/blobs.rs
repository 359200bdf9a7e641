//! Files of blobs, as `commit` and `prove` read them.

use serde_json::json;

use crate::common::*;

/// What `commit` prints for a file.
#[track_caller]
fn commit(file: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("file", file);
    folder.ok("commit file --budget 0")
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::new();
    folder.write("file", file);
    folder.fails("commit file --budget 0", 1, cause);
}

fn wrapped(hex: &str, width: usize, prefix: &str) -> String {
    hex.as_bytes().chunks(width).map(|line| format!("{prefix}{}\n", str::from_utf8(line).unwrap())).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_format_gives_the_same_blobs() {
    let expected = format!("{}\n{GENERATOR}\n", commitment(&blob()));
    let (both, [a, b]) =
        ([&blob()[..], &ones()[..]].concat(), [blob(), ones()].map(|blob| prefixed(&blob[..])));
    let texts = [
        format!("{a}\n{b}\n"),
        format!(
            "\u{feff}Blobs of slot 7\r\n\"\"\r\n\"blob\",\r\n\"{a}\",\r\n# the second\r\n'{}';\r\n",
            b.to_uppercase()
        ),
        format!("{a}\u{a0}// one\r{b}\r"),
        wrapped(&a[2..], 60, "") + &wrapped(&b[2..], 77, ""),
        wrapped(&hex::encode(&both), 60, ""),
        wrapped(&hex::encode(&both), 64, "0x"),
        json!([a, b]).to_string(),
        format!("A title\n=======\n{:#}", json!({"data": [a, b], "finalized": true})),
        json!({"data": [{"index": "0", "blob": a}, {"index": "1", "blob": b}]}).to_string(),
        json!({"id": 1, "result": {"blobsBundle": {"blobs": [a, b]}, "payload": {"data": "0x"}}}).to_string(),
        json!({"result": [{"blob": a, "proofs": ["0x00"]}, {"blob": b}]}).to_string(),
        json!({"data": "0xabcd", "sidecars": [{"blob": a}, {"blob": b, "commitment": GENERATOR}]})
            .to_string(),
        json!({"transactions": [{"blobs": [a]}, {"type": 2}, {"blobs": [b]}]}).to_string(),
        format!("{}\n{}\n{}\n", json!({"result": a}), json!({"data": []}), json!({"data": b})),
        format!("Base\nblob\n----\n{a}\n{b}\n"),
        format!("Blobs\nof slot 8626176, saved 2024-03-13 13:55:35\n{a}\n{b}\n"),
    ];
    let marked = [&texts[0], &texts[7]].map(|text| utf16(&format!("\u{feff}{text}")));
    for (index, file) in texts.map(String::into_bytes).into_iter().chain(marked).chain([both]).enumerate() {
        assert_eq!(commit(file), expected, "file {index}");
    }
}

#[test]
fn a_block_may_have_no_blobs() {
    let folder = Folder::new();
    for file in [json!({"data": []}), json!([]), json!({"blobs": [], "commitments": [], "proofs": []})] {
        folder.write("none", file.to_string());
        assert_eq!(folder.ok("commit none --budget 0"), "");
        assert_eq!(folder.json("check none"), json!({"blobs": 0, "columns": 0}));
    }
    assert_eq!(folder.json("prove none --budget 0"), json!({"blobs": [], "commitments": [], "proofs": []}));
}

#[test]
fn a_binary_blob_may_look_like_text_or_an_archive() {
    let padded = |start: &[u8]| [start, &vec![0; 131_072 - start.len()]].concat();
    let prose = b"\0A blob often carries plain text".repeat(4096);
    for bytes in
        [padded(b""), vec![b' '; 131_072], prose, padded(b"\0{\"blob\": 1}"), padded(b"\x1f\x8b\x08")]
    {
        assert_eq!(commit(&bytes).trim(), commitment(&c_kzg::Blob::from_bytes(&bytes).unwrap()));
    }
    assert_refused(padded(&[&[0; 257][..], b"ustar"].concat()), "like a .tar file");

    let folder = Folder::new();
    folder.write("digits", [b'1'; 131_072]);
    folder.fails("commit digits", 1, "give --format binary");
    let expected = commitment(&c_kzg::Blob::new([b'1'; 131_072]));
    assert_eq!(folder.ok("commit digits --format binary --budget 0").trim(), expected);
}

#[test]
fn a_damaged_blob_is_named() {
    let hex = hex::encode(&blob()[..]);
    assert_refused(&hex[2..], "this has 131071 (262142 hex digits)");
    assert_refused(format!("{hex}\n00"), "line 2: a blob is 131072 bytes");
    assert_refused(format!("{}\n{hex}00", &hex[2..]), "line 1: a blob is 131072 bytes");
    assert_refused(&format!("0x{hex}")[..131_072], "this has 65535");
    assert_refused(format!("0x{}\n0x{}", &hex[..131_072], &hex[131_072..]), "this has 65536");
    assert_refused(json!([&hex[..131_072], &hex[131_072..]]).to_string(), "([0]): a blob is 131072 bytes");
    assert_refused(format!("{}z{}", &hex[..999], &hex[1000..]), "character 1000 of");
    assert_refused(format!("{{\n\"blob\": \"{hex}"), "line 2, column 262153: the JSON is cut short");
    assert_refused(utf16(&hex), "UTF-16 with no byte-order mark");
    assert_refused("[".repeat(40) + &"]".repeat(40), "nested 32 deep at most");

    let order = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff0000000";
    let with_scalar = |last| format!("{}{order}{last}{}", &hex[..64 * 7], &hex[64 * 8..]);
    assert_eq!(commit(with_scalar(0)).trim(), commitment(&c_kzg::Blob::from_hex(&with_scalar(0)).unwrap()));
    assert_refused(with_scalar(1), "scalar 7 of the blob is not below r");
}

#[test]
fn a_missing_blob_is_not_skipped() {
    let blob = prefixed(&blob()[..]);
    let (reply, failure) = (json!({"data": [{"blob": blob}]}), json!({"code": 503, "message": "syncing"}));
    for (file, cause) in [
        (format!("{reply}\n{failure}\n"), "line 2: this is a server's error reply: \"syncing\""),
        (json!([reply, {"error": {"code": -1}}]).to_string(), "([1]): this is a server's error reply"),
        (format!("{{}}\n{reply}\n"), "line 1: this entry holds no blob"),
        (json!({"result": [{"blob": blob}, null]}).to_string(), "(result[1]): null stands"),
        (json!({"result": null}).to_string(), "(result): null stands"),
        (json!({"data": [{"index": 0}, {"blob": blob}]}).to_string(), "(data[0]): this entry holds no blob"),
        (json!({"blobs": [{"data": blob}, {"data": "0x"}]}).to_string(), "(blobs[1]): this entry holds no"),
        (json!({"blob": blob, "second": blob}).to_string(), "(second): this has the length of a blob"),
        (format!(r#"{{"blob": "{blob}", "blob": "{blob}"}}"#), "appears twice"),
        (format!("null\n{blob}"), "line 1: this may be a title"),
        (format!("Not Found\n{blob}"), "line 1: this may be a title"),
        (format!("Bad Gateway\n[{blob:?}]"), "line 1: this may be a title"),
        (format!("-----\n{blob}"), "line 1: this may be a title"),
        (format!("<html>\n{blob}"), "line 1: this may be a title"),
        (format!("{}\n{blob}", "zz 00 ".repeat(50)), "line 1: this may be a title"),
        (format!("blob\nlater\n{blob}"), "line 2: this may be a title"),
        (format!("blob\n\"\"\n{blob}"), "line 2: this row is empty"),
        (format!("#N/A\n{blob}"), "line 1: this `#` may start"),
        (format!("{blob}\n#N/A Requesting Data\n{blob}"), "line 2: this `#` may start"),
        (format!("{blob}\n''\n{blob}"), "line 2: this row is empty"),
        (format!("{blob}\n,\n{blob}"), "line 2: this row is empty"),
        (format!("{blob}\n\"\"\n{blob}"), "line 2: this row is empty"),
        (format!("{blob},,{blob}"), "line 1: a value is missing"),
    ] {
        assert_refused(file, cause);
    }
}

#[test]
fn a_file_may_not_record_another_commitment_or_hash() {
    let (folder, [ones, blob]) = (Folder::new(), [ones(), blob()].map(|blob| prefixed(&blob[..])));
    let hash = prefixed(&[1; 32]);
    for (file, cause) in [
        (json!({"data": blob, "commitment": GENERATOR}), "(data): the file records another commitment"),
        (
            json!({"blobs": [ones, blob], "commitments": [GENERATOR, GENERATOR]}),
            "(blobs[1]): the file records",
        ),
        (json!({"block": {"blob_kzg_commitments": [GENERATOR]}, "blobs": [blob]}), "another commitment"),
        (
            json!({"tx": {"blobVersionedHashes": [hash]}, "sidecar": {"blobs": [blob]}}),
            "another versioned hash",
        ),
        (json!({"blobs": [ones], "commitments": [GENERATOR, GENERATOR]}), "the commitment count is 2"),
        (json!({"blob": ones, "commitment": GENERATOR[..96]}), "a commitment is 48 bytes, and this has 47"),
    ] {
        folder.write("file", file.to_string());
        for command in ["commit", "prove"] {
            folder.fails(&format!("{command} file --budget 0"), 1, cause);
        }
    }
}
