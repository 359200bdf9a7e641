//! Valid points that are no setup.

use ark_bn254::{G1Affine as ArkBn, G2Affine as ArkBnG2};
use ark_ec::AffineRepr;
use ark_serialize::Compress;
use fixbase::ark06::{Bls12_381, Bn254};
use fixbase::bls12_381::{G1, G2};
use fixbase_formats::SetupFile;
use fixbase_tablegen::Basis::Monomial;
use fixbase_tablegen::{Bases, Format, Selection};
use serde_json::json;

use crate::common::*;
use crate::prover_files::gnark;

#[test]
fn lagrange_points_out_of_order_are_refused_however_they_are_used() {
    let (natural, m, g2) = (lagrange::<ArkG1>(16), monomial::<ArkG1>(16), monomial::<ArkG2>(2));
    let mut swapped = natural.clone();
    swapped.swap(14, 15);
    for l in [blob_order(&natural), swapped] {
        let with_g2 = format!("16\n2\n{}{}", lines(&l), lines(&g2));
        let with_monomial = json!({"g1_lagrange": hex_of(&l), "g1_monomial": hex_of(&m)}).to_string();
        for file in [&with_g2, &with_monomial, &(with_g2.clone() + &lines(&m))] {
            assert_refused(Bases::<G1>::read(&input(file), Selection::default()), "natural order");
            assert_refused(read_with::<Bls12_381>(file, select(None, None, Some(2))), "natural order");
        }
        assert_refused(read_with::<G1>(&with_g2, in_basis(Monomial)), "natural order");
        assert_refused(read_with::<G1>(&with_g2, select(None, Some(4), None)), "natural order");
    }
}

#[test]
fn monomial_points_out_of_order_are_refused() {
    let file = format!("8\n2\n{}{}", lines(&blob_order(&monomial::<ArkG1>(8))), lines(&monomial::<ArkG2>(2)));
    assert_refused(read::<G1>(&file), "not the powers of its secret");
    assert_refused(read_with::<G1>(&file, in_basis(Monomial)), "not the powers of its secret");
}

#[test]
fn a_ptau_is_held_to_its_secret() {
    // Its last section has the Lagrange points of sizes 1, 2, 4 and 8, in 64 bytes each.
    let mut file = crate::formats::ptau(true);
    let four = file.len() - 12 * 64;
    file[four + 64..four + 192].rotate_left(64);
    assert_refused(read_with::<Bn254>(file, select(None, Some(4), None)), "natural order");
}

#[test]
fn a_setup_with_no_contribution_is_named() {
    let l = [ArkG1::generator(), ArkG1::zero(), ArkG1::zero(), ArkG1::zero()];
    let file = json!({"g1_lagrange": hex_of(&l), "g1_monomial": hex_of(&[l[0]; 4])});
    assert_refused(read::<G1>(file.to_string()), "nobody has contributed");
}

#[test]
fn a_wrong_sign_anywhere_in_a_setup_on_bn254_is_refused() {
    let g2 = monomial::<ArkBnG2>(2);
    let files = |g1: &[ArkBn], g2: &[ArkBnG2]| {
        let count = (g1.len() as u32).to_be_bytes();
        let srs =
            [&count[..], &gnark(g1, true), &gnark(g2, true), &gnark(&[ArkBn::generator()], true)].concat();
        [srs, serialized(&(g1, g2), Compress::Yes)]
    };
    for list in [monomial::<ArkBn>(5), monomial(4), lagrange(4)] {
        for file in files(&list, &g2) {
            assert_eq!(read::<Bn254>(file).unwrap(), raw(&list));
        }
        let flipped = |index: usize| [&list[..index], &[-list[index]], &list[index + 1..]].concat();
        let damaged = (0..list.len()).flat_map(|index| files(&flipped(index), &g2));
        for file in damaged.chain(files(&list, &[g2[0], -g2[1]])) {
            assert_refused(read::<Bn254>(file), "file: its ");
        }
    }
}

#[test]
fn the_powers_in_g2_are_held_to_the_secret_in_g1() {
    let mut g2 = monomial::<ArkG2>(6);
    g2[4] = -g2[4];
    for g1 in [monomial::<ArkG1>(4), lagrange(4)] {
        assert_refused(
            read::<G2>(format!("4\n6\n{}{}", lines(&g1), lines(&g2))),
            "not the powers of its secret in G1",
        );
    }
}

#[test]
fn lagrange_points_alone_are_a_setup_only_if_their_order_is_stated() {
    let natural = lagrange::<ArkG1>(8);
    let labelled = json!({"g1_lagrange": hex_of(&natural)}).to_string();
    for file in [raw(&natural), lines(&blob_order(&natural)).into(), labelled.clone().into()] {
        assert_refused(SetupFile::read(&input(&file), 8), "file: nothing proves");
        assert_eq!(
            SetupFile::read(&named(Format::NaturalOrder, file), 8).unwrap().lagrange.unwrap().len(),
            8
        );
    }
    assert_refused(read::<G1>(&labelled), "file: nothing proves");
    let stated = read_input::<G1>(&named(Format::NaturalOrder, labelled), Selection::default());
    assert_eq!(stated.unwrap(), raw(&blob_order(&natural)));
}
