//! Keys and arguments that do not fit.

use ark_bn254::{Bn254, Fr, G1Affine, G2Affine};
use ark_groth16::ProvingKey;
use ark_groth16::r1cs_to_qap::LibsnarkReduction;
use ark_relations::gr1cs::predicate::PredicateConstraintSystem;
use ark_relations::gr1cs::predicate::polynomial_constraint::SR1CS_PREDICATE_LABEL;
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError};
use ark_relations::lc;
use fixbase_groth16::{Error, Prover};

use crate::circuits::{Chain, Synthesised};
use crate::{MIB, rng, setup};

pub fn outside_the_subgroup() -> G2Affine {
    (1..).find_map(|x: u64| G2Affine::get_point_from_x_unchecked(x.into(), true)).unwrap()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_bad_key_is_refused_with_its_part() {
    let (_, key) = setup::<Bn254, LibsnarkReduction>(3, 1);
    let with = |change: &dyn Fn(&mut ProvingKey<Bn254>)| {
        let mut key = key.clone();
        change(&mut key);
        Prover::<Bn254>::new(&key, MIB)
    };
    assert_says(with(&|key| _ = key.b_g2_query.pop()), "have 8 and 7 points");
    assert_says(with(&|key| _ = key.vk.gamma_abc_g1.pop()), "gamma_abc_g1 has 1 points for 2 inputs");
    assert_says(with(&|key| key.l_query = key.a_query.clone()), "l_query must be shorter");
    let off_the_curve = G1Affine::new_unchecked(5.into(), 7.into());
    assert_says(with(&|key| key.h_query[2] = off_the_curve), "the key's h_query: base 2 is not on the curve");
    assert_says(with(&|key| key.b_g2_query[3] = outside_the_subgroup()), "the key's b_g2_query: base 3 is");
    assert_says(with(&|key| key.vk.delta_g2 = outside_the_subgroup()), "the key's vk.delta_g2: ");
}

#[test]
fn a_key_with_a_wrong_point_gives_no_proof() {
    let (circuit, mut key) = setup::<Bn254, LibsnarkReduction>(3, 1);
    key.l_query[1] = -key.l_query[1];
    assert_says(Prover::<Bn254>::new(&key, MIB).unwrap().prove(circuit, &mut rng(1)), "the key is damaged");
}

#[test]
fn lists_of_the_wrong_length_are_refused() {
    let (circuit, key) = setup::<Bn254, LibsnarkReduction>(3, 1);
    let prover = Prover::<Bn254>::new(&key, MIB).unwrap();
    let with = |change: &dyn Fn(&mut Synthesised<Fr>)| {
        let mut arguments = circuit.synthesise();
        change(&mut arguments);
        arguments.ours(&prover, [2, 3].map(Fr::from))
    };
    assert_says(with(&|it| _ = it.assignment.pop()), "for 8 variables of which 2 are inputs");
    assert_says(with(&|it| it.assignment.push(1.into())), "there are 9 of which 2");
    assert_says(with(&|it| it.assignment.clear()), "there are 0 of which 2");
    assert_says(with(&|it| it.inputs = 0), "there are 8 of which 0");
    assert_says(with(&|it| it.assignment[0] = 2.into()), "must start with the constant one");
    assert_says(with(&|it| it.constraints = usize::MAX), "matrix A has 5 rows");
    assert_says(with(&|it| it.matrices.clear()), "matrix A has 0 rows");
    assert_says(with(&|it| it.matrices[1].push(Vec::new())), "matrix B has 6 rows");
    assert_says(with(&|it| it.matrices[2].clear()), "matrix C has 0 rows");
    assert_says(with(&|it| _ = it.matrices.pop()), "matrix C has 0 rows");
    assert_says(with(&|it| it.matrices[2][4].push((1.into(), 8))), "row 4 of matrix C uses variable 8");
    let lengthen = |it: &mut Synthesised<Fr>| {
        it.constraints = 20;
        it.matrices.iter_mut().for_each(|matrix| matrix.resize(20, Vec::new()));
    };
    assert_says(with(&lengthen), "32 coefficients, but the key's h_query has only 7 points");
    assert_says(prover.prove(Chain { steps: 4, ..circuit }, &mut rng(1)), "there are 10 of which 2");
}

struct Closure<F>(F);

impl<F: FnOnce(ConstraintSystemRef<Fr>) -> Result<(), SynthesisError>> ConstraintSynthesizer<Fr>
    for Closure<F>
{
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
        self.0(system)
    }
}

#[test]
fn a_circuit_that_fails_or_is_no_r1cs_is_refused() {
    let (circuit, key) = setup::<Bn254, LibsnarkReduction>(3, 1);
    let prover = Prover::<Bn254>::new(&key, MIB).unwrap();
    let failed = prover.prove(Closure(|_| Err(SynthesisError::DivisionByZero)), &mut rng(1));
    assert!(matches!(failed, Err(Error::Synthesis(SynthesisError::DivisionByZero))));

    let with_a_lie = Closure(|system: ConstraintSystemRef<Fr>| {
        circuit.generate_constraints(system.clone())?;
        system.borrow_mut().unwrap().assignments.witness_assignment[5] += Fr::from(1);
        Ok(())
    });
    assert!(matches!(prover.prove(with_a_lie, &mut rng(1)), Err(Error::Unsatisfied(Some(4)))));

    let with_a_square = Closure(|system: ConstraintSystemRef<Fr>| {
        system
            .register_predicate(SR1CS_PREDICATE_LABEL, PredicateConstraintSystem::new_sr1cs_predicate()?)?;
        system.enforce_sr1cs_constraint(|| lc!(), || lc!())?;
        circuit.generate_constraints(system)
    });
    assert_says(prover.prove(with_a_square, &mut rng(1)), "only R1CS constraints");
}
