//! What rust-kzg's `G1LinComb` asks of an MSM backend, in the blst types that its own types wrap.

use ark_bls12_381::Fr;
use blst::{MultiPoint, blst_p1};
use fixbase::bls12_381::G1;
use fixbase::{Budget, Curve, Table};

use crate::common::NO_TABLE;
use crate::toy;

/// Bases in projective form with Z ≠ 1 and an identity among them, and their logarithms.
fn projective_bases(count: usize) -> (Vec<blst_p1>, Vec<Fr>) {
    let generator = toy::blst_g1(toy::g1(1.into()));
    let logarithms = (0..count as u64).map(|index| index * index * 7919);
    logarithms
        .map(|logarithm| ([generator][..].mult(&logarithm.to_le_bytes(), 64), Fr::from(logarithm)))
        .unzip()
}

fn expected(logarithms: &[Fr], scalars: &[Fr]) -> [u8; 48] {
    toy::g1(logarithms.iter().zip(scalars).map(|(logarithm, scalar)| logarithm * scalar).sum())
}

fn to_blst(scalars: &[Fr]) -> Vec<blst::blst_fr> {
    scalars.iter().map(toy::blst_scalar).collect()
}

#[test]
fn a_table_takes_projective_bases() {
    let ((bases, logarithms), scalars) = (projective_bases(300), toy::powers(toy::secret(), 300));
    let table = Table::<G1>::builder(Budget::table_bytes(1 << 20)).build_projective(&bases).unwrap();
    assert_eq!(G1::compress(&table.msm(&to_blst(&scalars)).unwrap()), expected(&logarithms, &scalars));
}

#[test]
fn many_sets_of_bases_are_one_batch() {
    let ((bases, logarithms), scalars) = (projective_bases(12 * 64), toy::powers(toy::secret(), 12 * 64));
    let table =
        Table::<G1>::builder(Budget::table_bytes(2 << 20)).split(64).build_projective(&bases).unwrap();
    let sums = table.msm_split(&to_blst(&scalars), 64).unwrap();
    let sets = logarithms.chunks(64).zip(scalars.chunks(64));
    assert!(
        sums.iter().map(G1::compress).eq(sets.map(|(logarithms, scalars)| expected(logarithms, scalars)))
    );
}

#[test]
fn an_msm_needs_no_table() {
    for count in [1, 7, 200] {
        let ((bases, logarithms), scalars) = (projective_bases(count), toy::powers(toy::secret(), count));
        let affine = blst::p1_affines::from(&bases);
        let sum = Table::<G1>::builder(NO_TABLE).msm(affine.as_slice(), &to_blst(&scalars)).unwrap();
        assert_eq!(G1::compress(&sum), expected(&logarithms, &scalars));
    }
}
