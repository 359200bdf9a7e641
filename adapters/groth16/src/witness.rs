//! From a circuit to its assignment, and from that to the values of its rows. All of it is secret, so it is held
//! only in lists that never grow, and are wiped when they are dropped.

use ark_ff::{BigInt, PrimeField};
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, Matrix, OptimizationGoal,
    R1CS_PREDICATE_LABEL, SynthesisError, SynthesisMode,
};
use fixbase::Kernel;
use fixbase_prover::math::{MatrixBuilder, Scalar, Secret};
use rayon::prelude::*;
use zeroize::{Zeroize, Zeroizing};

use crate::curves::PairingCurve;
use crate::error::Error;
use crate::shape::ensure;

/// A circuit as the arguments of `prove_with_matrices`.
pub struct Synthesised<F: PrimeField> {
    pub matrices: Vec<Matrix<F>>,
    pub inputs: usize,
    pub constraints: usize,
    pub assignment: Zeroizing<Vec<F>>,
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

/// The integers of some field elements, and then zeros up to `length`.
pub fn integers<F: PrimeField<BigInt = BigInt<4>>>(elements: &[F], length: usize) -> Secret {
    let mut integers = Secret::new(vec![[0; 4]; length]);
    integers.par_iter_mut().zip(elements).for_each(|(integer, element)| *integer = element.into_bigint().0);
    integers
}

/// The product of a matrix and the witness that it fits, and then zeros up to `rows`.
pub fn row_values<E: PairingCurve>(
    kernel: Kernel,
    matrix: &Matrix<E::ScalarField>,
    witness: &[Scalar],
    rows: usize,
) -> Result<Secret, Error> {
    let mut builder = MatrixBuilder::new(E::CURVE, 256);
    for (row, terms) in (0..).zip(matrix) {
        for (factor, variable) in terms {
            let pushed = builder.push(row, *variable as u32, bytemuck::bytes_of(E::stored(factor)));
            ensure!(pushed.is_ok(), "row {row} of a matrix has a coefficient that is not reduced");
        }
    }
    Ok(builder.finish().times(kernel, witness, rows))
}

/// The first constraint that an assignment breaks, if there is a matrix C to show it.
pub fn broken_row<F: PrimeField>(matrices: &[Matrix<F>], assignment: &[F]) -> Option<usize> {
    let value = |matrix: usize, row: usize| -> F {
        matrices[matrix][row].iter().map(|&(factor, variable)| factor * assignment[variable]).sum()
    };
    (0..matrices.get(2)?.len())
        .into_par_iter()
        .position_first(|row| value(0, row) * value(1, row) != value(2, row))
}
