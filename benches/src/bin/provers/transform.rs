//! The number-theoretic transform against ark-poly's, in natural order on both sides.

use ark_ff::{PrimeField, UniformRand};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use fixbase::Kernel;
use fixbase_arith::ntt::Domain;
use fixbase_arith::primes::bn254::Fr;
use fixbase_benches::race::{heading, race, row};

const SIZE: usize = 1 << 16;

pub fn against_ark_poly() {
    heading(&format!("2^16 scalars of BN254, {}", Kernel::detect()));
    let ours = Domain::<Fr>::new(SIZE).expect("the field has the roots");
    let theirs = Radix2EvaluationDomain::<ark_bn254::Fr>::new(SIZE).expect("the field has the roots");
    for (work, is_inverse) in [("forward", false), ("inverse", true)] {
        // Each side transforms its last result again, so one value stands for all earlier ones.
        let mut rng = ark_std::test_rng();
        let mut their_values: Vec<_> = (0..SIZE).map(|_| ark_bn254::Fr::rand(&mut rng)).collect();
        let mut values: Vec<_> =
            their_values.iter().map(|value| Fr::from_integer(&value.into_bigint().0)).collect();
        let mut own = |counter: usize| {
            if is_inverse {
                ours.inverse(&mut values)
            } else {
                ours.forward(&mut values)
            };
            values[counter % SIZE].to_integer()
        };
        let mut peer = |counter: usize| {
            if is_inverse {
                theirs.ifft_in_place(&mut their_values)
            } else {
                theirs.fft_in_place(&mut their_values)
            };
            their_values[counter % SIZE].into_bigint().0
        };
        let times = race(&mut [&mut own, &mut peer]);
        row(work, &times[0], "ark-poly", &times[1]);
    }
}
