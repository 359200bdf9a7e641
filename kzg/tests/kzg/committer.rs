//! Polynomials of any length, over a setup whose secret is known.

use ark_bls12_381::Fr;
use ark_ff::{BigInteger, PrimeField};
use fixbase_kzg::{Budget, Builder, Cache, Committer, ErrorKind, Form, Setup};

use crate::common::*;
use crate::toy::{self, Text};

const FORMS: [Form; 3] = [Form::Coefficients, Form::Evaluations, Form::BitReversedEvaluations];

/// Asserts that the committer gives p(τ)·G for polynomials of its length and shorter.
fn assert_commits(committer: &Committer, form: Form, length: usize) {
    let basis = match form {
        Form::Coefficients => toy::powers(toy::secret(), length),
        Form::Evaluations => toy::lagrange(toy::secret(), length.next_power_of_two()),
        _ => toy::bit_reversed(&toy::lagrange(toy::secret(), length.next_power_of_two())),
    };
    for given in [length, length / 2] {
        let polynomial = toy::powers(-Fr::from(987_654_321_987_u64), given);
        let expected = toy::g1(polynomial.iter().zip(&basis).map(|(scalar, base)| scalar * base).sum());
        let scalars: Vec<_> = polynomial.iter().map(toy::blst_scalar).collect();
        let bytes: Vec<_> =
            polynomial.iter().map(|scalar| scalar.into_bigint().to_bytes_be().try_into().unwrap()).collect();
        assert_eq!(committer.commit(&scalars).unwrap(), expected, "{form:?}, {given} of {length}");
        assert_eq!(committer.commit_bytes(&bytes).unwrap(), expected, "{form:?}, {given} of {length}");
    }
}

#[test]
fn every_form_and_length_commits_to_the_value_at_the_secret() {
    let text = Text::new(toy::secret(), 32, 2);
    for change in [|_: &mut Text| (), Text::drop_lagrange, Text::drop_monomial] {
        let setup = text.load_after(change).unwrap();
        for form in FORMS {
            for length in [0, 1, 2, 3, 16, 17, 32] {
                let committer = Committer::new(&setup, form, length, Budget::table_bytes(64 << 10)).unwrap();
                assert!(committer.table_bytes() <= 64 << 10);
                assert_commits(&committer, form, length);
            }
        }
    }
}

#[test]
fn one_cache_keeps_forms_lengths_and_setups_apart() {
    let folder = tempfile::tempdir().unwrap();
    let build = |setup: &Setup, form, length| {
        Builder::new(setup, NO_TABLE).cache(Cache::new(folder.path())).build_committer(form, length).unwrap()
    };
    build(&Text::new(5.into(), 8, 2).load_after(|_| ()).unwrap(), Form::Coefficients, 8);
    let setup = Text::new(toy::secret(), 8, 2).load_after(|_| ()).unwrap();
    for form in FORMS.repeat(2) {
        for length in [4, 7, 8] {
            assert_commits(&build(&setup, form, length), form, length);
        }
    }
}

#[test]
fn a_blob_is_a_polynomial_of_bit_reversed_values() {
    let committer = Committer::new(&Setup::mainnet(), Form::BitReversedEvaluations, 4096, NO_TABLE).unwrap();
    assert_eq!(committer.commit_bytes(PROVED[0].blob.as_chunks().0).unwrap(), PROVED[0].commitment);
}

#[test]
fn what_does_not_fit_is_refused() {
    let g1: Vec<_> = toy::powers(toy::secret(), 12).into_iter().map(toy::g1).map(toy::blst_g1).collect();
    let setup = Setup::from_monomial(&g1, &[]).unwrap();
    let new = |form, length| Committer::new(&setup, form, length, NO_TABLE);
    assert_error(new(Form::Coefficients, 13), ErrorKind::Setup, &["has 12 points", "needs 13"]);
    assert_error(new(Form::Evaluations, 9), ErrorKind::Setup, &["has 12 points", "needs 16"]);
    assert_error(new(Form::Evaluations, usize::MAX), ErrorKind::Setup, &["has 12 points"]);

    let committer = new(Form::Coefficients, 12).unwrap();
    assert_commits(&committer, Form::Coefficients, 12);
    assert_error(committer.commit_bytes(&[scalar(1); 13]), ErrorKind::Input, &["13 scalars"]);
    assert_error(
        committer.commit_bytes(&[scalar(1), unhex(MODULUS)]),
        ErrorKind::Input,
        &["scalar 1: not below"],
    );
}
