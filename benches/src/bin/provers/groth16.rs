//! `fixbase-groth16` against ark-groth16, with the matrices at hand on both sides.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::RefCell;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use ark_ff::{PrimeField, UniformRand};
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{Groth16, Proof, ProvingKey, prepare_verifying_key};
use ark_poly::{EvaluationDomain, GeneralEvaluationDomain};
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, Matrix, OptimizationGoal,
    R1CS_PREDICATE_LABEL, Result,
};
use ark_std::rand::SeedableRng;
use ark_std::rand::rngs::StdRng;
use fixbase_benches::race::{format_seconds, heading, race_for, row};
use fixbase_groth16::{Budget, Cache, PairingCurve, Prover};

const BUDGET: Budget = Budget::table_bytes(512 << 20);

/// A reduction that only copies [`QUOTIENT`]. What is left of a proof is its MSMs.
enum Known {}

static QUOTIENT: Mutex<Option<Box<dyn Any + Send>>> = Mutex::new(None);

impl R1CSToQAP for Known {
    fn instance_map_with_evaluation<F: PrimeField, D: EvaluationDomain<F>>(
        system: ConstraintSystemRef<F>,
        at: &F,
    ) -> Result<(Vec<F>, Vec<F>, Vec<F>, F, usize, usize)> {
        LibsnarkReduction::instance_map_with_evaluation::<F, D>(system, at)
    }

    fn witness_map_from_matrices<F: PrimeField, D>(
        _: &[Matrix<F>],
        _: usize,
        _: usize,
        _: &[F],
    ) -> Result<Vec<F>> {
        Ok(QUOTIENT.lock().unwrap().as_ref().unwrap().downcast_ref::<Vec<F>>().unwrap().clone())
    }

    fn h_query_scalars<F: PrimeField, D: EvaluationDomain<F>>(
        powers: usize,
        at: F,
        vanishing: F,
        over_delta: F,
    ) -> Result<Vec<F>> {
        LibsnarkReduction::h_query_scalars::<F, D>(powers, at, vanishing, over_delta)
    }
}

struct Statement<E: PairingCurve> {
    key: ProvingKey<E>,
    matrices: Vec<Matrix<E::ScalarField>>,
    inputs: usize,
    constraints: usize,
    assignment: Vec<E::ScalarField>,
}

type Job<'a, E> = Box<dyn FnMut(usize) -> Proof<E> + 'a>;

fn randomness<F: UniformRand>(counter: usize) -> (F, F) {
    let mut rng = StdRng::seed_from_u64(counter as u64);
    (F::rand(&mut rng), F::rand(&mut rng))
}

impl<E: PairingCurve> Statement<E> {
    fn new(circuit: impl ConstraintSynthesizer<E::ScalarField> + Copy) -> Self {
        let mut rng = StdRng::seed_from_u64(u64::MAX);
        let key = Groth16::<E>::generate_random_parameters_with_reduction(circuit, &mut rng).unwrap();
        let system = ConstraintSystem::new_ref();
        system.set_optimization_goal(OptimizationGoal::Constraints);
        circuit.generate_constraints(system.clone()).unwrap();
        system.finalize();
        let quotient = LibsnarkReduction::witness_map::<_, GeneralEvaluationDomain<_>>(system.clone());
        *QUOTIENT.lock().unwrap() = Some(Box::new(quotient.unwrap()));
        Self {
            key,
            matrices: system.to_matrices().unwrap().remove(R1CS_PREDICATE_LABEL).unwrap(),
            inputs: system.num_instance_variables(),
            constraints: system.num_constraints(),
            assignment: [system.instance_assignment().unwrap(), system.witness_assignment().unwrap()]
                .concat(),
        }
    }

    fn theirs<Q: R1CSToQAP>(&self) -> Job<'_, E> {
        let Self { key, matrices, inputs, constraints, assignment } = self;
        Box::new(move |counter| {
            let ((r, s), prove) =
                (randomness(counter), Groth16::<E, Q>::create_proof_with_reduction_and_matrices);
            prove(key, r, s, matrices, *inputs, *constraints, assignment).unwrap()
        })
    }

    fn ours<Q: R1CSToQAP + 'static>(&self, prover: Prover<E, Q>) -> Job<'_, E> {
        let Self { matrices, inputs, constraints, assignment, .. } = self;
        Box::new(move |counter| {
            let (r, s) = randomness(counter);
            prover.prove_with_matrices(r, s, matrices, *inputs, *constraints, assignment).unwrap()
        })
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, String) {
    let start = Instant::now();
    (work(), format_seconds(start.elapsed().as_secs_f64()))
}

pub fn proofs<E: PairingCurve>(name: &str, circuit: impl ConstraintSynthesizer<E::ScalarField> + Copy) {
    let (statement, folder) = (Statement::<E>::new(circuit), tempfile::tempdir().unwrap());
    let Statement { key, inputs, constraints, assignment, .. } = &statement;
    let (mut jobs, mut starts) =
        (vec![statement.theirs::<LibsnarkReduction>(), statement.theirs::<Known>()], Vec::new());
    for kernel in crate::kernels() {
        let cache = Cache::new(folder.path().join(kernel.to_string()));
        let builder = |cache| Prover::<E>::builder(BUDGET).kernel(kernel).cache(cache);
        let (prover, first) = timed(|| builder(cache.clone()).build(key).unwrap());
        // SAFETY: the folder is private.
        let (_, second) = timed(|| builder(unsafe { cache.clone().mapped() }).build(key).unwrap());
        let mib = prover.queries().iter().map(|query| query.layout.table_bytes()).sum::<u64>() >> 20;
        starts.push(format!(
            "On {kernel} the tables take {mib} MiB, the first start {first} and the second {second}."
        ));
        jobs.push(statement.ours(prover));
        jobs.push(statement.ours(builder(cache.clone()).public_witness().build(key).unwrap()));
        jobs.push(
            statement
                .ours(Prover::<E, Known>::builder(BUDGET).kernel(kernel).cache(cache).build(key).unwrap()),
        );
    }

    // The two provers use their randomness in different ways, so their proofs are verified and not compared.
    let proofs = &RefCell::new(Vec::new());
    let mut jobs: Vec<_> =
        jobs.into_iter().map(|mut job| move |counter| proofs.borrow_mut().push(job(counter))).collect();
    let mut jobs: Vec<_> = jobs.iter_mut().map(|job| job as &mut dyn FnMut(usize)).collect();
    let (times, verifier) = (race_for(Duration::from_secs(20), &mut jobs), prepare_verifying_key(&key.vk));
    for proof in proofs.take() {
        assert!(
            Groth16::<E>::verify_proof(&verifier, &proof, &assignment[1..*inputs]).unwrap(),
            "a proof is false"
        );
    }
    heading(&format!("{name}: {constraints} constraints"));
    for (kernel, ours) in crate::kernels().iter().zip(times[2..].chunks(3)) {
        row(&format!("the whole proof, {kernel}"), &ours[0], "ark-groth16", &times[0]);
        row(&format!("with a public witness, {kernel}"), &ours[1], "ark-groth16", &times[0]);
        row(&format!("all but its quotient, {kernel}"), &ours[2], "ark-groth16", &times[1]);
    }
    println!("\n{}", starts.join("\n"));
}
