//! Valid points that are no setup.

use ark_ec::AffineRepr;
use fixbase::ark06::{Bls12_381, Bn254};
use fixbase::bls12_381::G1;
use fixbase_tablegen::Basis::Monomial;
use fixbase_tablegen::{Bases, Selection};
use serde_json::json;

use crate::common::*;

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
fn a_ptau_is_held_to_its_own_powers() {
    // Its last section has the Lagrange points of sizes 1, 2, 4 and 8, in 64 bytes each.
    let mut file = crate::formats::ptau(true);
    let four = file.len() - 12 * 64;
    file[four + 64..four + 192].rotate_left(64);
    assert_refused(read::<Bn254>(file), "natural order");
}

#[test]
fn a_setup_with_no_contribution_is_named() {
    let l = [ArkG1::generator(), ArkG1::zero(), ArkG1::zero(), ArkG1::zero()];
    let file = json!({"g1_lagrange": hex_of(&l), "g1_monomial": hex_of(&[l[0]; 4])});
    assert_refused(read::<G1>(file.to_string()), "nobody has contributed");
}
