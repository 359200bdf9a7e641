//! Proofs that are off the subgroup by a point of small order. The pairing does not see such a point,
//! so only the subgroup check stands between it and a verdict that differs from other nodes'.

use ark_bls12_381::{Fq, Fr, G1Affine, G1Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{PrimeField, Zero};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use fastrand::Rng;
use fixbase_kzg::{Bytes48, Kzg, Setup};

use crate::common::*;
use crate::oracle::CellBatch;

/// The prime factors of the cofactor. Their product times r kills every point of the curve.
const PRIMES: [u64; 5] = [3, 11, 10177, 859267, 52437899];

fn point_of_order(prime: u64) -> G1Projective {
    let curve = (1..).filter_map(|x: u64| G1Affine::get_point_from_x_unchecked(Fq::from(x), true));
    let others = PRIMES.iter().product::<u64>() / prime;
    let mut multiples = curve.map(|point| point.mul_bigint(Fr::MODULUS).into_affine().mul_bigint([others]));
    let point = multiples.find(|point| !point.is_zero()).unwrap();
    assert!(point.into_affine().mul_bigint([prime]).is_zero());
    point
}

fn shift(bytes: &mut Bytes48, by: G1Projective) {
    let point = G1Affine::deserialize_compressed_unchecked(&bytes[..]).unwrap();
    (by + point).into_affine().serialize_compressed(&mut bytes[..]).unwrap();
}

#[test]
fn points_of_each_small_order_are_found_alone_and_in_sets_that_cancel() {
    // One thread, so that the larger batch shares its check on any machine.
    let kzg = Kzg::builder(&Setup::mainnet(), NO_TABLE).single_threaded().build().unwrap();
    let mut rng = Rng::with_seed(12);
    for count in [12, 300] {
        let batch = CellBatch::draw(&mut rng, &PROVED[..3], count);
        for point in PRIMES.map(point_of_order) {
            for shifts in [&[point][..], &[point, -point], &[point; 3], &[point; 11]] {
                let (mut proofs, places) =
                    (batch.proofs.clone(), rng.choose_multiple(0..count, shifts.len()));
                places.iter().zip(shifts).for_each(|(&place, &by)| shift(&mut proofs[place], by));
                let result =
                    kzg.check_cell_kzg_proof_batch(&batch.commitments, &batch.indices, &batch.cells, &proofs);
                let first = places.iter().min().unwrap();
                refused(result, &format!("proof {first}: this point is outside the subgroup"));
            }
            let in_both = |batch: &mut CellBatch| {
                shift(&mut batch.commitments[5], point);
                shift(&mut batch.proofs[2], -point);
            };
            refused(batch.verify_after(in_both), "commitment 5: this point is outside the subgroup");
        }
    }
}

#[test]
fn the_first_bad_point_is_named_whatever_its_fault() {
    let batch = CellBatch::draw(&mut Rng::with_seed(13), &PROVED, 300);
    for (first, second) in [(OUTSIDE_SUBGROUP, BAD_POINTS[2]), (BAD_POINTS[2], OUTSIDE_SUBGROUP)] {
        refused(
            batch.verify_after(|batch| (batch.proofs[140], batch.proofs[290]) = (first, second)),
            "proof 140: ",
        );
    }
}
