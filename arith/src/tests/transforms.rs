//! The transform against ark-poly, and the tree of remainders against its definition.

use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};

use crate::field::{Field, Lanes, PrimeField};
use crate::kernel::{Kernel, OnLanes};
use crate::ntt::Domain;
use crate::primes::{bls12_381, bn254, pallas};

fn ours<F: PrimeField, A: ark_ff::PrimeField>(values: &[A]) -> Vec<F> {
    values.iter().map(|value| F::reduce(value.into_bigint().as_ref())).collect()
}

fn agree<F: PrimeField + OnLanes, A: ark_ff::PrimeField>() {
    let domain = Domain::<F>::new(1 << 17).unwrap();
    for size in (0..=11).chain([17]).map(|bits| 1 << bits) {
        let next = |value: &A| Some(value.square() - A::from(3));
        let coefficients: Vec<A> =
            core::iter::successors(Some(-A::ONE / A::from(7)), next).take(size).collect();
        let (theirs, shift) = (Radix2EvaluationDomain::<A>::new(size).unwrap(), F::reduce(&[11]));
        let mut values = ours::<F, A>(&coefficients);
        domain.forward(&mut values);
        assert!(values == ours(&theirs.fft(&coefficients)), "{size}");
        domain.inverse(&mut values);
        assert!(values == ours(&coefficients), "{size}");
        if size < 1 << 10 {
            domain.forward_on_coset(&mut values, &shift);
            assert_eq!(values, ours(&theirs.get_coset(A::from(11)).unwrap().fft(&coefficients)));
            domain.inverse_on_coset(&mut values, &shift);
            assert_eq!(values, ours(&coefficients));
        }
    }
}

#[test]
fn transforms_agree_with_ark_poly() {
    agree::<bn254::Fr, ark_bn254::Fr>();
    agree::<bls12_381::Fr, ark_bls12_381::Fr>();
    agree::<pallas::Fr, ark_pallas::Fr>();
}

#[test]
fn blocks_split_into_their_remainders_and_merge_back() {
    type F = bls12_381::Fr;
    let domain = Domain::<F>::new(1 << 14).unwrap();
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        for (blocks, length, parts) in [
            (&[0][..], 64, 64),
            (&[1], 512, 512),
            (&[5, 0, 31], 16, 8),
            (&[3, 0], 256, 4),
            (&[2; 9], 4, 4),
            (&[7], 2, 1),
        ] {
            let start: Vec<F> =
                (1..=length * blocks.len()).map(|i| F::reduce(&[i as u64]).inverse()).collect();
            let (mut values, part_length) = (start.clone(), length / parts);
            let factors = &start[..parts * blocks.len()];
            domain.split(kernel, &mut values, blocks, parts, factors);
            for (index, value) in values.iter().enumerate() {
                // Modulo X^m − w, the coefficients m apart add up by powers of w.
                let root = domain.root(blocks[index / length] * parts + index % length / part_length);
                let block = start[index / length * length..][..length].iter();
                let terms = block.skip(index % part_length).step_by(part_length);
                let remainder = terms.rfold(F::ZERO, |sum, term| sum.mul(&root).add(term));
                assert_eq!(*value, remainder.mul(&factors[index / part_length]), "{kernel}");
            }
            values.copy_from_slice(&start);
            domain.split(kernel, &mut values, blocks, parts, &[]);
            domain.merge(kernel, &mut values, blocks, parts, &[F::reduce(&[parts as u64]).inverse()]);
            assert_eq!(values, start, "{kernel}");
        }
    }
}

#[test]
fn a_domain_needs_its_roots() {
    assert!(Domain::<bn254::Fr>::new(6).is_none() && Domain::<bn254::Fr>::new(1 << 29).is_none());
    assert!(Domain::<bn254::Fq>::new(2).is_some() && Domain::<bn254::Fq>::new(4).is_none());
}
