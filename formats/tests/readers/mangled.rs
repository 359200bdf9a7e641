//! Seeded damage to good files. No reader may panic, and a damaged setup may not give other bases.

use ark_serialize::Compress;
use fixbase::ark06::Bn254;
use fixbase::bls12_381::{G1, G2};
use fixbase_tablegen::{Result, read_scalars_any};

use crate::common::*;

fn mangled(file: &[u8], seed: u32) -> Vec<u8> {
    let random = *blake3::hash(&seed.to_le_bytes()).as_bytes();
    let (at, mut file) =
        (usize::from(u16::from_le_bytes([random[0], random[1]])) % file.len(), file.to_vec());
    let punctuation = b"\n \",[]{}#0x\0\xff";
    match random[2] % 5 {
        0 => file.truncate(at),
        1 => file[at] ^= 1 << (random[3] % 8),
        2 => file.insert(at, punctuation[usize::from(random[3]) % punctuation.len()]),
        3 => drop(file.drain(at..file.len().min(at + usize::from(random[3])))),
        _ => file[at % 24] = random[3],
    }
    file
}

#[test]
fn a_mangled_setup_reads_the_same_or_not_at_all() {
    for file in [setup_text(), setup_json()] {
        let expected = read::<G1>(&file).unwrap();
        let accepted: Vec<_> =
            (0..400).filter_map(|seed| read::<G1>(mangled(file.as_bytes(), seed)).ok()).collect();
        // The Lagrange points alone are over a quarter of the file.
        assert!((1..300).contains(&accepted.len()), "{} accepted", accepted.len());
        assert!(accepted.iter().all(|bases| *bases == expected));
    }
}

#[test]
fn every_wrong_digit_of_a_lagrange_point_is_refused() {
    let (file, point) = (setup_text(), &hex_of(&lagrange::<ArkG1>(8))[5]);
    let start = file.find(point).unwrap();
    for at in start..start + point.len() {
        let mut file = file.clone().into_bytes();
        file[at] = if file[at] == b'a' { b'8' } else { b'a' };
        assert_refused(read::<G1>(file), "file");
    }
}

#[test]
fn every_reader_refuses_damage_and_names_the_file() {
    type Reader = fn(&[u8]) -> Result<()>;
    let [g1, g2, bn254, scalars]: [Reader; 4] = [
        |file| read::<G1>(file).map(drop),
        |file| read::<G2>(file).map(drop),
        |file| read::<Bn254>(file).map(drop),
        |file| read_scalars_any(Default::default(), &input(file), 100).map(drop),
    ];
    let files = [
        (bn254, crate::formats::ptau(true)),
        (bn254, include_bytes!("../../../tablegen/tests/data/bn254.srs").into()),
        (g1, serialized(&monomial::<ArkG1>(3), Compress::Yes)),
        (g2, setup_json().into()),
        (scalars, r#"{"scalars": [1, "0x2", 3, "0x4"]}"#.into()),
    ];
    for (index, (own, file)) in files.into_iter().enumerate() {
        own(&file).unwrap();
        let damaged: Vec<_> = (0..60).map(|seed| mangled(&file, seed)).collect();
        let refused = damaged.iter().filter(|file| own(file).is_err()).count();
        // Most of a gnark SRS is its verifying key, which is not read.
        assert!(refused > 15, "only {refused} of 60 mangled copies of file {index} were refused");
        for file in damaged.iter().filter(|file| file.len() < 10_000) {
            for error in [g1, g2, bn254, scalars].iter().filter_map(|reader| reader(file).err()) {
                assert!(error.to_string().starts_with("file"), "{error}");
            }
        }
    }
}
