//! The scalars of each basis against ark-poly's, up to sizes with several tiles and tasks.

use ark_bn254::Fr;
use ark_ff::{Field, PrimeField, UniformRand};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use fixbase_prover::math::{Basis, Quotient, Secret};
use fixbase_prover::{Curve, Kernel};

use crate::files::root;

fn integers(values: impl IntoIterator<Item = Fr>) -> Secret {
    Secret::new(values.into_iter().map(|value| value.into_bigint().0).collect())
}

#[test]
fn each_basis() {
    for n in [2_usize, 8, 256, 512, 1 << 14] {
        let (rng, domain) = (&mut ark_std::test_rng(), Radix2EvaluationDomain::<Fr>::new(n).unwrap());
        let [a, b] = [(); 2].map(|()| Vec::from_iter((0..n).map(|_| Fr::rand(rng))));
        let c = Vec::from_iter(a.iter().zip(&b).map(|(a, b)| a * b));

        let coset = domain.get_coset(root(2 * n)).unwrap();
        let [x, y, z] = [&a, &b, &c].map(|values| coset.fft(&domain.ifft(values)));
        let on_coset = Vec::from_iter((0..n).map(|i| x[i] * y[i] - z[i]));
        let over_vanishing = -Fr::from(2).inverse().unwrap();
        let powers = coset.ifft(&on_coset).into_iter().map(|value| value * over_vanishing);

        let [da, db] = [&a, &b].map(|values| {
            domain
                .fft(&Vec::from_iter(domain.ifft(values).into_iter().zip(0..).map(|(c, k)| c * Fr::from(k))))
        });
        let kept = Vec::from_iter((0..n).map(|place| place % 3 != 1));
        let rows = (0..n)
            .filter(|&place| kept[place])
            .map(|place| place.reverse_bits() >> (usize::BITS - n.ilog2()));
        let by_derivatives = integers(rows.map(|i| a[i] * db[i] + b[i] * da[i]));

        let expected = [integers(powers), integers(on_coset), by_derivatives];
        for (basis, expected) in
            [Basis::Powers, Basis::Coset, Basis::Derivatives(kept)].into_iter().zip(expected)
        {
            let quotient = Quotient::new(Curve::Bn254, n, 5, basis).unwrap();
            assert!(
                quotient.scalars(Kernel::detect(), integers(a.clone()), integers(b.clone())) == expected,
                "{n}"
            );
        }
    }
}
