//! The scalar kernel with no table against arkworks' MSM, on one thread. The argument is the number of bases.

#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../cli/src/compare/timing.rs"]
mod timing;

use std::time::Duration;

use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_ff::{BigInteger, PrimeField, UniformRand};
use fixbase::ark06::{Bls12_377, Bn254, Pallas};
use fixbase::{Budget, Curve, Kernel, Table};

const LISTS: usize = 8;

fn row<C, G>(count: usize)
where
    C: Curve<Point = G, Affine = G::Affine, ScalarBytes = [u8; 32]>,
    G: CurveGroup,
{
    let random = &mut ark_std::test_rng();
    let step = G::rand(random);
    let points = std::iter::successors(Some(G::rand(random)), |point| Some(point.double() + step));
    let bases = G::normalize_batch(&Vec::from_iter(points.take(count)));
    // Both sides are given plain integers.
    let integers =
        [(); LISTS].map(|()| Vec::from_iter((0..count).map(|_| G::ScalarField::rand(random).into_bigint())));
    let bytes: [Vec<[u8; 32]>; LISTS] =
        integers.each_ref().map(|list| list.iter().map(|k| k.to_bytes_le().try_into().unwrap()).collect());

    let builder = || Table::<C>::builder(Budget::table_bytes(0)).kernel(Kernel::Scalar).trust_bases();
    // arkworks' method: signed digits of about this width, and a projective bucket for each.
    let window = count.ilog2() * 69 / 100 + 2;
    let alike = builder().window(window).glv(false).build(&bases).unwrap().streaming(true);
    let planned = builder().build(&bases).unwrap();

    let [alike, planned] =
        &mut [&alike, &planned].map(|table| |k: usize| table.msm_bytes(&bytes[k % LISTS]).unwrap());
    let arkworks = &mut |k: usize| <G as VariableBaseMSM>::msm_bigint(&bases, &integers[k % LISTS]);
    let length = timing::Length { time: Duration::from_secs(8), rounds: usize::MAX };
    let times =
        timing::in_turn(length, &mut [arkworks, alike, planned], &|_| ()).expect("the sums are equal");
    let best = |job: usize| times[job].0.iter().copied().fold(f64::INFINITY, f64::min);
    println!(
        "| {} | {:.1} ms | {:.2}× | {:.2}× |",
        C::NAME,
        best(0) * 1e3,
        best(0) / best(1),
        best(0) / best(2)
    );
}

fn main() {
    let count = std::env::args().nth(1).map_or(4096, |count| count.parse().expect("a number of bases"));
    println!("| Curve | arkworks | Its method, on our field | The planner's method |\n|---|--:|--:|--:|");
    row::<Bn254, _>(count);
    row::<Pallas, _>(count);
    row::<Bls12_377, _>(count);
}
