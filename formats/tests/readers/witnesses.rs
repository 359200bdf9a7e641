//! Scalars in circom's `.wtns` and NumPy's `.npy`.

use ark_bn254::Fr;
use ark_ff::{BigInteger, PrimeField};
use fixbase_tablegen::{Format, Input, Result, read_scalars_any};

use crate::common::*;
use crate::prover_files::*;

fn scalars(file: &Input, most: usize) -> Result<Vec<u8>> {
    read_scalars_any("bn254".parse()?, file, most)
}

fn little_endian(values: &[i128]) -> Vec<u8> {
    values.iter().flat_map(|&value| Fr::from(value).into_bigint().to_bytes_le()).collect()
}

fn wtns<F: PrimeField>(count: u32, values: Vec<u8>) -> Vec<u8> {
    container("wtns", 2, &[(2, values), (1, [&prime::<F>()[..], &count.to_le_bytes()].concat())])
}

fn npy(descr: &str, shape: &str, values: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n").as_bytes(), values].concat()
}

#[test]
fn a_witness_gives_its_values() {
    // Small values are mostly zeros, as wide text is. These are more than one read takes.
    let values = little_endian(&Vec::from_iter((0..3000).chain([-1])));
    let file = wtns::<Fr>(3001, values.clone());
    assert!(scalars(&input(&file), 3001).unwrap() == values);
    assert!(scalars(&named(Format::Wtns, &file), 4000).unwrap() == values);
    assert_refused(scalars(&input(&file), 3000), "3001 scalars, more than the 3000 bases");
    assert_eq!(scalars(&input("wtns\n5\n"), 1).unwrap(), little_endian(&[5]));
}

#[test]
fn a_witness_that_does_not_fit_is_refused() {
    let (values, read) = (little_endian(&[1, 2]), |file: Vec<u8>| scalars(&input(file), 8));
    let other = wtns::<ark_bls12_381::Fr>(2, values.clone());
    assert_refused(read(other), "modulo the order of bls12-381-g1, and the bases are on bn254");
    assert_refused(read(wtns::<ark_bls12_381::Fq>(2, values.clone())), "modulo another prime");
    assert_refused(read(wtns::<Fr>(1, values.clone())), "has 64 bytes, and should have 1 values");
    assert_refused(read(wtns::<Fr>(u32::MAX, values.clone())), "should have 4294967295 values");
    assert_refused(read([wtns::<Fr>(2, values.clone()), values.clone()].concat()), "64 bytes follow");
    assert_refused(
        read(wtns::<Fr>(3, [values, Fr::MODULUS.to_bytes_le()].concat())),
        "byte 88: scalar 2 is not below",
    );
    assert_refused(scalars(&named(Format::Wtns, "5\n"), 8), "does not start as a .wtns");
}

#[test]
fn an_array_gives_its_integers() {
    let bytes = [1, 0, 0, 0, 0, 0, 0, 0x80];
    for (descr, shape, values) in [
        ("'<u8'", "(1,)", &[(1 << 63) + 1][..]),
        ("'<i8'", "(1,)", &[1 - (1 << 63)]),
        ("'>i8'", "(1,)", &[(1 << 56) + 128]),
        ("'<i4'", "(2, 1)", &[1, -(1 << 31)]),
        ("'>u2'", "(4, )", &[256, 0, 0, 128]),
        ("'|i1'", "(8,)", &[1, 0, 0, 0, 0, 0, 0, -128]),
    ] {
        assert_eq!(scalars(&input(npy(descr, shape, &bytes)), 8).unwrap(), little_endian(values), "{descr}");
    }
    let file = npy("'|b1'", "(3,)", &[1, 0, 1]);
    let second_version = [b"\x93NUMPY\x02\0\x76\0\0\0", &file[10..]].concat();
    assert_eq!(scalars(&named(Format::Npy, second_version), 8).unwrap(), little_endian(&[1, 0, 1]));
}

#[test]
fn any_other_array_is_refused() {
    for (descr, shape, cause) in [
        ("'<f8'", "(4,)", "the type `<f8`"),
        ("'|O'", "(4,)", "the type `|O`"),
        ("[('k', '<i8')]", "(4,)", "the type `[('k', '<i8'), ]`"),
        ("[('first', '<i8'), ('second', '<i8')]", "(2,)", "records"),
        ("'|i8'", "(4,)", "no header"),
        ("'<i8'", "()", "the shape []"),
        ("'<i8'", "(4294967296, 4294967296)", "no header"),
        (&"[".repeat(30), "", "no header"),
        ("'<i8'", "(2, 2)", "the shape [2, 2]"),
        ("'<u8'", "(1, 4)", "the pieces of a scalar"),
        ("'|u1'", "(1, 32)", "the pieces of a scalar"),
        ("'<i8'", "(3,)", "promises 3 values of 8 bytes, but 32 bytes follow"),
        ("'<i8'", "(2305843009213693956,)", "no header"),
        ("'<i2'", "(16,)", "more than the 8 bases"),
    ] {
        assert_refused(scalars(&input(npy(descr, shape, &[2; 32])), 8), cause);
    }
    assert_refused(scalars(&input(npy("'|b1'", "(2,)", &[1, 2])), 8), "byte 129: this boolean");
}

#[test]
fn a_header_must_have_the_length_that_it_claims() {
    let file = npy("'|u1'", "(2,)", &[7, 7]);
    for start in [&b"\x01\0\x75\0"[..], b"\x01\0\x77\0", b"\x02\0\xff\xff\xff\xff", b"\x04\0\x76\0\0\0"] {
        assert_refused(scalars(&input([&file[..6], start, &file[10..]].concat()), 8), "no header");
    }
    for len in 6..128 {
        assert_refused(scalars(&input(&file[..len]), 8), "no header");
    }
}
