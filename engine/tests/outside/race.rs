//! secp256k1 and P-256 against arkworks' MSM: 4096 bases, tables of up to 64 MiB, and one thread.
//!
//!     RUSTFLAGS='-C target-feature=+bmi2,+adx' cargo run --release --features race

#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../../cli/src/compare/timing.rs"]
mod timing;

use std::time::Duration;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_ff::UniformRand;
use fixbase::ark06::Any;
use fixbase::{Budget, Curve, Kernel, Table};

const BASES: usize = 4096;
const LISTS: usize = 8;

fn rows<P: SWCurveConfig>(name: &str)
where
    Any<P>: Curve<Affine = Affine<P>, Scalar = P::ScalarField, Point = Projective<P>>,
{
    let random = &mut ark_std::test_rng();
    let bases =
        Projective::normalize_batch(&Vec::from_iter((0..BASES).map(|_| Projective::<P>::rand(random))));
    let lists = [(); LISTS].map(|()| Vec::from_iter((0..BASES).map(|_| P::ScalarField::rand(random))));
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        let builder = Table::<Any<P>>::builder(Budget::table_bytes(64 << 20)).kernel(kernel);
        let table = builder.single_threaded().build(&bases).unwrap();
        let arkworks = &mut |k: usize| Projective::<P>::msm_unchecked(&bases, &lists[k % LISTS]);
        let fixbase = &mut |k: usize| table.msm(&lists[k % LISTS]).unwrap();
        let length = timing::Length { time: Duration::from_secs(2), rounds: usize::MAX };
        let times = timing::in_turn(length, &mut [arkworks, fixbase], &|_| ()).expect("the sums are equal");
        let [theirs, ours] = [0, 1].map(|job| times[job].typical() * 1e3);
        println!(
            "| {name} | {kernel} | {} | {theirs:.1} ms | {ours:.2} ms | {:.2}× |",
            table.layout(),
            theirs / ours
        );
    }
}

fn main() {
    println!("| Curve | Kernel | Layout | arkworks | fixbase | Ratio |\n|---|---|---|--:|--:|--:|");
    rows::<ark_secp256k1::Config>("secp256k1");
    rows::<ark_secp256r1::Config>("P-256");
}
