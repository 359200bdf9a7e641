//! Every curve in every command, identities, and subset sums.

use ark_bn254::{Fr, G2Affine};
use ark_ec::{AffineRepr, CurveGroup};
use ark_serialize::CanonicalSerialize;
use fixbase::{AnyCurve, Encoding};

use crate::common::*;

/// A line with `multiple` times the generator of BN254's G2.
fn g2_line(multiple: u64) -> String {
    let mut bytes = Vec::new();
    (G2Affine::generator() * Fr::from(multiple)).into_affine().serialize_compressed(&mut bytes).unwrap();
    prefixed(&bytes) + "\n"
}

#[test]
fn every_command_takes_every_curve() {
    let folder = Folder::new();
    assert_eq!(AnyCurve::all().len(), 9);
    for curve in AnyCurve::all() {
        let generator = curve.generator().encode(Encoding::Compressed);
        folder.write("bases.bin", curve.generator().encode(Encoding::Uncompressed).repeat(3));
        // These sum to the order plus one.
        let order = Vec::from_iter(curve.order().iter().rev().copied());
        folder.write("scalars.txt", format!("0x0\n{}\n0x1\n", prefixed(&order)));
        let plan = folder.json(&format!("plan --points 3 --budget 4KiB --curve {curve}"));
        folder.ok(&format!("generate bases.bin -o t.fxb --budget 4KiB --curve {curve}"));
        let header = folder.json("inspect t.fxb");
        assert_eq!((&header["curve"], &header["table_bytes"]), (&curve.name().into(), &plan["table_bytes"]));
        folder.ok("verify t.fxb --bases bases.bin");
        assert_eq!(folder.ok("msm t.fxb scalars.txt --reduce"), prefixed(&generator) + "\n");
    }
}

#[test]
fn a_curve_with_no_peer_is_compared_with_a_classical_algorithm() {
    for curve in ["bn254-g2", "grumpkin", "pallas", "vesta"] {
        let line =
            format!("compare --points 5 --budgets 4KiB --method bgmw,straus --phases --curve {curve} --json");
        let output = Folder::new().fixbase(&line).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() && stderr.contains(&format!("no other library is built in for {curve}")),
            "{stderr}"
        );
        let rows: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["method"])), ["bgmw", "straus"]);
        assert_eq!(rows[0]["baseline"], "our own pippenger+signed");
    }
}

#[test]
fn subset_sums_of_bases_with_many_identities() {
    let folder = Folder::new();
    let logarithms = Vec::from_iter((0..60).map(|index| if index % 3 == 0 { index + 1 } else { 0 }));
    folder.write("bases.txt", String::from_iter(logarithms.iter().map(|&multiple| g2_line(multiple))));
    folder.write("bits.txt", "1\n1\n0\n0\n".repeat(15));
    let sum = logarithms.iter().enumerate().filter(|(index, _)| index % 4 < 2).map(|(_, log)| log).sum();

    let flags = "--curve bn254-g2 --budget 64KiB --scalar-bits 1 --method subsets";
    let plan = folder.json(&format!("plan --points 60 --identities 40 {flags}"));
    let header = folder.json(&format!("generate bases.txt --format arkworks -o t.fxb {flags}"));
    let compared = folder.json(&format!("compare bases.txt --format arkworks {flags}"));
    for found in [&plan, &header, &compared[0]] {
        assert_eq!((&found["method"], &found["identities"]), (&"subsets".into(), &40.into()));
        assert_eq!(found["table_bytes"], plan["table_bytes"]);
    }
    assert!(folder.ok("inspect t.fxb").contains("40 identities left out"));
    folder.ok("verify t.fxb --bases bases.txt --format arkworks");
    assert_eq!(folder.ok("msm t.fxb bits.txt"), g2_line(sum));

    assert_eq!(folder.json("plan --points 2^16 --scalar-bits 1 --budget 256MiB")["method"], "subsets");
    folder.fails("plan --points 3 --identities 4", 1, "3 bases cannot have 4 identities");
}

#[test]
fn inspect_reads_the_table_of_a_custom_curve_and_nothing_sums_on_it() {
    let (folder, mut table) =
        (Folder::new(), include_bytes!("../../../fixtures/v3/secp256k1-bgmw.fxb").to_vec());
    folder.write("t.fxb", &table);
    folder.write("wide.fxb", include_bytes!("../../../fixtures/v3/wide-cosets.fxb"));
    let header = folder.json("inspect t.fxb");
    assert_eq!((&header["points"], &header["constants"]["a"]), (&3.into(), &"0x0".into()));
    assert!(
        folder
            .ok("inspect t.fxb")
            .contains("0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141")
    );
    assert_eq!(folder.json("inspect wide.fxb")["method"], "cosets");

    folder.write("scalars.txt", "0x1\n0x2\n0x3\n");
    folder.fails("msm t.fxb scalars.txt", 1, "custom curve");
    folder.fails("inspect t.fxb --curve bn254", 1, "not bn254");
    table[4096] ^= 1;
    folder.write("t.fxb", table);
    folder.fails("inspect t.fxb", 1, "its entries do not match their digest");
    assert_eq!(folder.json("inspect t.fxb --skip-digest"), header);
}
