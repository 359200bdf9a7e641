//! Loading a setup from bytes, text and files.

use std::ffi::CString;
use std::fs;

use fixbase_kzg::mainnet::{G1_LAGRANGE, G1_MONOMIAL, G2_MONOMIAL};

use crate::{OFF_CURVE, OFF_SUBGROUP, same, scalars};

const REFUSED: &str = "Err(InvalidTrustedSetup(\"Invalid trusted setup: C_KZG_BADARGS\"))";

/// In the order of a file: Lagrange, G2 and monomial.
fn mainnet() -> [Vec<u8>; 3] {
    [G1_LAGRANGE, G2_MONOMIAL, G1_MONOMIAL].map(<[u8]>::to_vec)
}

/// The setup of −τ. Its odd powers are negated, and its Lagrange points are half a turn on.
fn negated() -> [Vec<u8>; 3] {
    let [mut lagrange, mut g2, mut monomial] = mainnet();
    lagrange.rotate_left(2048 * 48);
    g2.chunks_mut(96).skip(1).step_by(2).for_each(|point| point[0] ^= 0x20);
    monomial.chunks_mut(48).skip(1).step_by(2).for_each(|point| point[0] ^= 0x20);
    [lagrange, g2, monomial]
}

fn text([lagrange, g2, monomial]: &[Vec<u8>; 3]) -> String {
    let points = lagrange.chunks(48).chain(g2.chunks(96)).chain(monomial.chunks(48));
    points.fold("4096\n65\n".to_owned(), |text, point| text + &hex::encode(point) + "\n")
}

fn load([lagrange, g2, monomial]: &[Vec<u8>; 3], precompute: u64) -> String {
    same!(|c| c::KzgSettings::load_trusted_setup(monomial, lagrange, g2, precompute).map(drop))
}

#[test]
fn another_setup_in_a_loose_file_gives_the_same() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let loose = text(&negated()).to_uppercase().replace('\n', " \t\r\n\x0b");
    fs::write(&file, format!("\n 0{loose}and a remark")).unwrap();
    let results = same!(|c| {
        let kzg = c::KzgSettings::load_trusted_setup_file(file.path(), 1).unwrap();
        let blob = Box::new(c::Blob::new(scalars(5)));
        let commitment = kzg.blob_to_kzg_commitment(&blob).unwrap().to_bytes();
        let (cells, proofs) = kzg.compute_cells_and_kzg_proofs(&blob).unwrap();
        let holds = |kzg: &c::KzgSettings| {
            kzg.verify_cell_kzg_proof_batch(&[commitment], &[9], &cells[9..10], &[proofs[9].to_bytes()])
        };
        let mainnet = c::ethereum_kzg_settings(0);
        (holds(&kzg), holds(mainnet), kzg == *mainnet, commitment, proofs.to_vec())
    });
    assert!(results.starts_with("(Ok(true), Ok(false), false,"), "{results:.100}");
}

#[test]
fn parsed_text_gives_what_the_embedded_setup_does() {
    let parsed = ours::KzgSettings::parse_kzg_trusted_setup(&text(&mainnet()), 0).unwrap();
    let commitment = parsed.blob_to_kzg_commitment(&scalars(6).into()).unwrap();
    assert_eq!(
        *commitment,
        *real::ethereum_kzg_settings(0).blob_to_kzg_commitment(&scalars(6).into()).unwrap()
    );
}

#[test]
fn bad_bytes_are_refused_alike() {
    assert_eq!(load(&mainnet(), 16), REFUSED);
    assert_eq!(load(&mainnet(), u64::MAX), REFUSED);
    let changes: [fn(&mut Vec<u8>); 4] =
        [Vec::clear, |bytes| bytes.push(0), |bytes| bytes.extend_from_within(..96), |bytes| bytes[0] &= 0x7f];
    for (section, change) in (0..3).flat_map(|section| changes.map(|change| (section, change))) {
        let mut sections = mainnet();
        change(&mut sections[section]);
        assert_eq!(load(&sections, 0), REFUSED);
    }
    let mut swapped = mainnet();
    swapped.swap(0, 2);
    assert_eq!(load(&swapped, 0), REFUSED);
}

#[test]
fn bad_text_is_refused_alike() {
    let (good, file) = (text(&mainnet()), tempfile::NamedTempFile::new().unwrap());
    let last_point = good.len() - 97;
    let texts = [
        String::new(),
        "4096".to_owned(),
        "9".repeat(40),
        good.replacen("4096", "4095", 1),
        good.replacen("65", "64", 1),
        good.replacen("65", "sixty-five", 1),
        good.replacen("65\n", "65\n0x", 1),
        good[..last_point].to_owned(),
        good[..good.len() - 3].to_owned(),
        good[..last_point].to_owned() + &"é".repeat(48),
        good[..last_point].to_owned() + &hex::encode(OFF_CURVE),
    ];
    for text in texts {
        fs::write(&file, &text).unwrap();
        assert!(same!(|c| c::KzgSettings::parse_kzg_trusted_setup(&text, 0)).starts_with("Err("));
        assert_eq!(same!(|c| c::KzgSettings::load_trusted_setup_file(file.path(), 0)), REFUSED);
    }
    let too_long = good + "\n";
    assert!(same!(|c| c::KzgSettings::parse_kzg_trusted_setup(&too_long, 0)).contains("FileFormatError"));
}

#[test]
#[cfg(unix)]
fn files_that_are_no_setup_are_refused_alike() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing"), folder.path().join("a\0b"), folder.path().into()] {
        assert!(same!(|c| c::KzgSettings::load_trusted_setup_file(&path, 0)).starts_with("Err("));
        if let Ok(name) = CString::new(path.to_str().unwrap()) {
            same!(|c| c::KzgSettings::load_trusted_setup_file_inner(&name, 0));
        }
    }
}

/// c-kzg loads these, and its proofs then do not verify.
#[test]
fn points_that_are_no_setup_are_refused_by_us_alone() {
    let ([mut lagrange, g2, monomial], [other, ..]) = (mainnet(), negated());
    lagrange[4800..4848].copy_from_slice(&OFF_SUBGROUP);
    for lagrange in [lagrange, other] {
        assert_eq!(
            format!("{:?}", ours::KzgSettings::load_trusted_setup(&monomial, &lagrange, &g2, 0)),
            REFUSED
        );
    }
}
