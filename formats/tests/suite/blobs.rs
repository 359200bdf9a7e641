//! Files of blobs.

use fixbase_formats::read_blobs;
use fixbase_tablegen::Result;
use serde_json::json;

use crate::common::*;

fn blob(seed: u8) -> Vec<u8> {
    let mut bytes = vec![0; 131_072];
    blake3::Hasher::new().update(&[seed]).finalize_xof().fill(&mut bytes);
    bytes.chunks_mut(32).for_each(|scalar| scalar[0] &= 0x3f);
    bytes
}

fn read(file: impl AsRef<[u8]>) -> Result<Vec<Vec<u8>>> {
    Ok(read_blobs(&input(file))?.iter().map(|blob| blob.bytes().to_vec()).collect())
}

/// The count of blobs, which is short enough to print.
fn count(file: impl AsRef<[u8]>) -> Result<usize> {
    read(file).map(|blobs| blobs.len())
}

fn wrapped(hex: &str, width: usize, prefix: &str) -> String {
    hex.as_bytes().chunks(width).map(|line| format!("{prefix}{}\n", str::from_utf8(line).unwrap())).collect()
}

#[test]
fn every_format_gives_the_same_blobs() {
    let blobs = [blob(1), blob(2)];
    let [a, b] = blobs.each_ref().map(|blob| format!("0x{}", hex::encode(blob)));
    let files = [
        format!("{a}\n{b}\n"),
        wrapped(&a[2..], 60, "") + &wrapped(&b[2..], 77, ""),
        wrapped(&hex::encode(blobs.concat()), 64, "0x"),
        json!([a, b]).to_string(),
        json!({"data": [a, b], "finalized": true}).to_string(),
        json!({"data": [{"index": "0", "blob": a}, {"index": "1", "blob": b}]}).to_string(),
        json!({"id": 1, "result": {"blobsBundle": {"blobs": [a, b]}, "payload": {"data": "0x"}}}).to_string(),
        json!({"result": [{"blob": a, "proofs": ["0x00"]}, {"blob": b}]}).to_string(),
        format!("{}\n{}\n", json!({"result": a}), json!({"data": b})),
    ];
    for (index, file) in files.iter().map(String::as_bytes).chain([&blobs.concat()[..]]).enumerate() {
        assert!(read(file).unwrap() == blobs, "file {index}");
    }
    for clean in [wrapped(&a[2..], 64, ""), format!("{:#}", json!({"blob": a}))] {
        for (form, bytes) in saved_forms(&clean) {
            assert!(read(bytes).unwrap() == blobs[..1], "{form}");
        }
    }
}

#[test]
fn a_binary_blob_may_look_like_text() {
    let prose = b"\0A blob often carries plain text".repeat(4096);
    let json = [&b"\0{\"blob\": 1}"[..], &[0; 131_060]].concat();
    for blob in
        [vec![0; 131_072], vec![b'*'; 131_072], vec![b' '; 131_072], b"\0z".repeat(65_536), prose, json]
    {
        assert!(read(&blob).unwrap() == [blob]);
    }
}

#[test]
fn commitments_pair_with_their_own_blob() {
    let (blob, c) = (hex::encode(blob(1)), |byte: u8| hex::encode([byte; 48]));
    let file = format!(
        r#"[{{"commitment": "{}", "data": "{blob}"}}, {{"blob": "{blob}"}}, {{"blob": "{blob}", "kzg_commitment": "0x{}"}}]"#,
        c(1),
        c(3)
    );
    let blobs = read_blobs(&input(file)).unwrap();
    let recorded: Vec<_> = blobs.iter().map(|blob| blob.recorded_commitment().copied()).collect();
    assert_eq!(recorded, [Some([1; 48]), None, Some([3; 48])]);
    assert_eq!(blobs[1].place(), "file, line 1 ([1].blob)");
}

#[test]
fn wrong_blobs_are_named() {
    let (bytes, hex) = (blob(1), hex::encode(blob(1)));
    assert_refused(count(&bytes[1..]), "this file has 131071");
    assert_refused(count(&hex[2..]), "this has 131071 (262142 hex digits)");
    assert_refused(count(format!("{hex}\n00")), "line 2: a blob is 131072 bytes");
    assert_refused(count(&hex[..131_072]), "this has 65536");
    assert_refused(count(&format!("0x{hex}")[..131_072]), "this has 65535");
    assert_refused(count(format!("0x{}\n0x{}", &hex[..131_072], &hex[131_072..])), "this has 65536");
    assert_refused(count(format!("{}z{}", &hex[..999], &hex[1000..])), "character 1000 of");
    assert_refused(count(json!({"result": [{"blob": hex}, null]}).to_string()), "(result[1]): null stands");
    assert_refused(count(json!({"result": null}).to_string()), "null stands");
    assert_refused(count(format!(r#"{{"blob": "{hex}", "blob": "{hex}"}}"#)), "appears twice");
    assert_refused(count(r#"{"data": []}"#), "no blob was found");

    let order = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff0000000";
    let with_scalar = |last| format!("{}{order}{last}{}", &hex[..64 * 7], &hex[64 * 8..]);
    assert_eq!(count(with_scalar(0)).unwrap(), 1);
    assert_refused(count(with_scalar(1)), "scalar 7 of the blob is not below r");
}

#[test]
fn a_missing_blob_is_not_skipped() {
    let blob = hex::encode(blob(1));
    let (reply, failure) =
        (json!({"data": [{"blob": blob}]}), json!({"code": 503, "message": "syncing", "stacktraces": []}));
    for (file, cause) in [
        (format!("{reply}\n{failure}\n"), "line 2: this is a server's error reply: `syncing`"),
        (format!("{failure}"), "line 1: this is a server's error reply"),
        (format!("{{}}\n{reply}\n"), "line 1: this entry holds no blob"),
        (format!("{reply}\nnull\n"), "line 2: this entry holds no blob"),
        (json!([reply, failure]).to_string(), "([1]): this is a server's error reply"),
        (json!({"data": [{"index": 0}, {"blob": blob}]}).to_string(), "(data[0]): this entry holds no blob"),
        (json!({"data": [{"blob": blob}, {}]}).to_string(), "(data[1])"),
        (json!({"blobs": [{"data": blob}, {"data": "0x"}]}).to_string(), "(blobs[1].data): `0x` holds no"),
        (json!({"blob": blob, "second": blob}).to_string(), "(second): this has the length of a blob"),
        (json!([&blob[..131_072], &blob[131_072..]]).to_string(), "this has 65536"),
    ] {
        assert_refused(count(file), cause);
    }
    assert_eq!(count(format!("{reply}\n{}\n{reply}", json!({"data": []}))).unwrap(), 2);
    assert_eq!(count(json!({"transactions": [{"type": 2}, {"blobs": [blob]}]}).to_string()).unwrap(), 1);
}

#[test]
fn a_bundle_records_a_commitment_for_each_blob() {
    let (blob, [c1, c2]) = (hex::encode(blob(1)), [1, 2].map(|byte| hex::encode([byte; 48])));
    let recorded = |file: serde_json::Value| {
        let blobs = read_blobs(&input(file.to_string()))?;
        Ok(Vec::from_iter(blobs.iter().map(|blob| blob.recorded_commitment().map(|bytes| bytes[0]))))
    };
    for key in ["commitments", "KzgCommitments", "blob_kzg_commitments"] {
        let bundle = json!({"result": {"blobsBundle": {"blobs": [blob, blob], key: [c2, c1]}}});
        assert_eq!(recorded(bundle).unwrap(), [Some(2), Some(1)]);
    }
    assert_refused(recorded(json!({"blobs": [blob], "commitments": [c1, c2]})), "2 commitments, but 1 blobs");

    let damaged = input(json!({"blob": blob, "commitment": c1[2..]}).to_string());
    assert_eq!(read_blobs(&damaged).unwrap()[0].recorded_commitment(), None);
    assert!(damaged.notes()[0].contains("not 48 bytes"));
}

#[test]
fn other_binary_files_are_named() {
    assert_refused(count(vec![0; 2 * 131_928]), "sidecars in SSZ");
    let mut file = vec![0; 131_072];
    file[..4].copy_from_slice(b"\x1f\x8b\x08\0");
    assert_eq!(count(&file).unwrap(), 1);
    file[257..262].copy_from_slice(b"ustar");
    assert_refused(count(&file), "tar archive");
}
