//! Seeded damage to good files. No reader may panic, and a damaged setup may not give other bases.

use ark_serialize::Compress;
use fixbase::ark06::Bn254;
use fixbase::bls12_381::{G1, G2};
use fixbase_tablegen::{read_blobs, read_scalars};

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
        let outcomes: Vec<_> =
            (0..400).filter_map(|seed| read::<G1>(mangled(file.as_bytes(), seed)).ok()).collect();
        assert!((1..400).contains(&outcomes.len()) && outcomes.iter().all(|bases| *bases == expected));
    }
}

#[test]
fn every_reader_names_the_file_that_it_refuses() {
    let vector = serialized(&monomial::<ArkG1>(3), Compress::Yes);
    let gnark = include_bytes!("../data/bn254.srs").to_vec();
    for file in [crate::formats::ptau(true), vector, gnark, setup_json().into(), "1\n0x2\n".repeat(8).into()]
    {
        for file in (0..100).map(|seed| mangled(&file, seed)) {
            let errors = [
                read::<G1>(&file).err(),
                read::<G2>(&file).err(),
                read::<Bn254>(&file).err(),
                read_blobs(&input(&file)).err(),
                read_scalars::<G1>(&input(&file), 100).err(),
            ];
            errors
                .iter()
                .flatten()
                .for_each(|error| assert!(error.to_string().starts_with("file"), "{error}"));
        }
    }
}
