//! From a circuit to its assignment, and from that to the quotient. All of it is secret, so it is held
//! only in lists that never grow, and are wiped when they are dropped.

use ark_ff::PrimeField;
use ark_poly::{EvaluationDomain, GeneralEvaluationDomain};
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, Matrix, OptimizationGoal,
    R1CS_PREDICATE_LABEL, SynthesisError, SynthesisMode,
};
use rayon::prelude::*;
use zeroize::{Zeroize, Zeroizing};

use crate::error::Error;
use crate::shape::ensure;

pub type Secret<F> = Zeroizing<Vec<F>>;

/// A circuit as the arguments of `prove_with_matrices`.
pub struct Synthesised<F: PrimeField> {
    pub matrices: Vec<Matrix<F>>,
    pub inputs: usize,
    pub constraints: usize,
    pub assignment: Secret<F>,
}

/// Wipes a system's witness, however the synthesis ends.
struct Wiping<F: PrimeField>(ConstraintSystemRef<F>);

impl<F: PrimeField> Drop for Wiping<F> {
    fn drop(&mut self) {
        if let Some(mut system) = self.0.borrow_mut() {
            system.assignments.witness_assignment.zeroize();
            system.assignments.lc_assignment.zeroize();
        }
    }
}

/// Runs a circuit whose key has `variables` variables.
pub fn synthesise<F: PrimeField>(
    circuit: impl ConstraintSynthesizer<F>,
    variables: usize,
) -> Result<Synthesised<F>, Error> {
    let mut system = ConstraintSystem::new();
    system.assignments.witness_assignment.reserve_exact(variables);
    // The goal decides the circuit's variables, and this is the one that keys are made with.
    system.set_optimization_goal(OptimizationGoal::Constraints);
    system.set_mode(SynthesisMode::Prove { construct_matrices: true, generate_lc_assignments: false });
    let shared = Wiping(ConstraintSystemRef::new(system));
    circuit.generate_constraints(shared.0.clone())?;
    shared.0.finalize();

    let system = shared.0.borrow().ok_or(SynthesisError::MissingCS)?;
    let constraints = system.num_constraints();
    ensure!(
        shared.0.get_predicates_num_constraints(R1CS_PREDICATE_LABEL) == Some(constraints),
        "Groth16 proves only R1CS constraints, and this circuit has others"
    );
    Ok(Synthesised {
        matrices: system.to_matrices()?.remove(R1CS_PREDICATE_LABEL).unwrap_or_default(),
        inputs: system.num_instance_variables(),
        constraints,
        assignment: [system.instance_assignment()?, system.witness_assignment()?].concat().into(),
    })
}

/// The values a = A·z, b = B·z and c = C·z of the assignment z, on the whole domain.
pub struct Rows<F: PrimeField> {
    domain: GeneralEvaluationDomain<F>,
    values: [Secret<F>; 3],
}

impl<F: PrimeField> Rows<F> {
    /// Evaluates the rows of three matrices that fit the assignment, and checks that a·b = c in each.
    pub fn checked(matrices: &[Matrix<F>], inputs: usize, assignment: &[F]) -> Result<Self, Error> {
        let constraints = matrices[0].len();
        let domain = GeneralEvaluationDomain::new(constraints + inputs)
            .ok_or(SynthesisError::PolynomialDegreeTooLarge)?;
        let term = |&(factor, variable): &(F, usize)| {
            if factor.is_one() { assignment[variable] } else { factor * assignment[variable] }
        };
        let [mut a, b, c] = [0, 1, 2].map(|matrix| {
            let mut values = Secret::new(vec![F::ZERO; domain.size()]);
            values
                .par_iter_mut()
                .zip(&matrices[matrix])
                .for_each(|(value, row)| *value = row.iter().map(term).sum());
            values
        });
        if let Some(row) = (0..constraints).into_par_iter().position_first(|row| a[row] * b[row] != c[row]) {
            return Err(Error::Unsatisfied(Some(row)));
        }
        // A row x·0 = 0 for each input makes their polynomials independent.
        a[constraints..][..inputs].copy_from_slice(&assignment[..inputs]);
        Ok(Self { domain, values: [a, b, c] })
    }

    /// The coefficients of (a·b − c)/Z, where Z vanishes on the domain: libsnark's reduction. The division is
    /// done on a coset, where Z is a constant.
    pub fn quotient(self) -> Secret<F> {
        let Self { domain, values: [mut a, mut b, mut c] } = self;
        let coset = domain.get_coset(F::GENERATOR).expect("a generator is not zero");
        for values in [&mut a, &mut b, &mut c] {
            domain.ifft_in_place(values);
            coset.fft_in_place(values);
        }
        let scale = domain
            .evaluate_vanishing_polynomial(F::GENERATOR)
            .inverse()
            .expect("a generator is in no domain");
        a.par_iter_mut().zip(&*b).zip(&*c).for_each(|((a, b), c)| *a = (*a * b - c) * scale);
        coset.ifft_in_place(&mut a);
        a
    }
}
