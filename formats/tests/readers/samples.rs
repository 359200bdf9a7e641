//! Files from other projects, in the folder that `FIXBASE_SAMPLES` names.

use std::path::Path;

use fixbase::bls12_381::{G1, G2};
use fixbase_formats::SetupFile;
use fixbase_tablegen::Basis::{Lagrange, Monomial};
use fixbase_tablegen::{Input, Selection};

use crate::common::*;

fn path(name: &str) -> std::path::PathBuf {
    Path::new(&std::env::var_os("FIXBASE_SAMPLES").expect("FIXBASE_SAMPLES")).join(name)
}

fn sample(name: &str) -> Input {
    Input::open(path(name)).unwrap()
}

fn g1(name: &str, selection: Selection) -> Vec<u8> {
    read_input::<G1>(&sample(name), selection).unwrap()
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn every_mainnet_file_gives_the_same_bases() {
    let text = std::fs::read_to_string(path("setup-current.txt")).unwrap();
    let lines: Vec<_> = text.lines().skip(2).map(|line| hex::decode(line).unwrap()).collect();
    let (lagrange, g2, monomial) = (&lines[..4096], &lines[4096..4161], &lines[4161..]);
    for name in ["setup-current.txt", "setup-current.json", "setup-without-monomial.txt"] {
        assert!(g1(name, Selection::default()) == blob_order(lagrange).concat(), "{name}");
        assert!(g1(name, in_basis(Monomial)) == monomial.concat(), "{name}");
        assert!(read_input::<G2>(&sample(name), Selection::default()).unwrap() == g2.concat(), "{name}");
    }
    assert!(g1("lagrange-compressed.bin", Selection::default()) == lagrange.concat());
    assert_eq!(g1("setup-8192.json", Selection::default()).len(), 8192 * 48);
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn the_oldest_setup_is_converted() {
    // It is a testing setup, with the same secret as ours.
    assert!(g1("setup-monomial-only.txt", in_basis(Monomial)) == raw(&monomial::<ArkG1>(4096)));
    assert!(
        g1("setup-monomial-only.txt", Selection::default()) == raw(&blob_order(&lagrange::<ArkG1>(4096)))
    );
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn the_lagrange_points_of_a_ptau_are_on_its_roots_or_on_those_that_are_named() {
    let file = sample("bls12-381-power-11.ptau");
    let powers = g1("bls12-381-power-11.ptau", Selection::default());
    assert_eq!(powers.len(), 4095 * 48);
    for n in [8, 2048] {
        let converted = read_with::<G1>(&powers[..48 * n], in_basis(Lagrange)).unwrap();
        assert!(read_input::<G1>(&file, select(None, Some(n), None).roots(7)).unwrap() == converted);
        let on_its_own = read_with::<G1>(&powers[..48 * n], in_basis(Lagrange).roots(5)).unwrap();
        assert!(read_input::<G1>(&file, select(None, Some(n), None)).unwrap() == on_its_own);
    }
    let powers = read_input::<G2>(&file, select(None, None, Some(16))).unwrap();
    let converted = read_with::<G2>(powers, in_basis(Lagrange)).unwrap();
    assert!(read_input::<G2>(&file, select(None, Some(16), None).roots(7)).unwrap() == converted);
    assert_eq!(SetupFile::read(&file, 64).unwrap().lagrange.unwrap().len(), 64);
}
