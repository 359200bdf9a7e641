//! From arkworks' circuits and matrices to the arguments of [`fixbase_prover::math`], and from its proof to arkworks'.

use core::fmt;
use core::marker::PhantomData;

use ark_ff::{PrimeField, UniformRand, Zero};
use ark_groth16::Proof;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_poly::GeneralEvaluationDomain;
use ark_relations::gr1cs::{ConstraintSynthesizer, Matrix};
use ark_std::rand::{CryptoRng, Rng};
use fixbase::{AnyPoints, Curve, Kernel, Layout};
use fixbase_prover::math::{Queries, Quotient, Scalar, Secret};
use zeroize::Zeroizing;

use crate::curves::PairingCurve;
use crate::error::{Error, in_key};
use crate::shape::{Shape, is_libsnark};
use crate::witness::{Synthesised, broken_row, integers, row_values, synthesise};

/// The table of one of a key's queries.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query {
    /// The field of the `ProvingKey`, such as `"h_query"`.
    pub name: &'static str,
    /// What the table stores, and so its size.
    pub layout: Layout,
    /// Whether it was built, rather than found in the cache.
    pub built: bool,
    /// What was wrong with the cache, for the caller to show.
    pub warning: Option<String>,
}

/// A proving key as tables. `Q` is the reduction that the key was made for, as in `Groth16<E, Q>`.
///
/// It holds all that it needs, so the key may be dropped. Calls take `&self`, and spread over
/// the caller's rayon pool.
pub struct Prover<E: PairingCurve, Q = LibsnarkReduction> {
    pub(crate) shape: Shape,
    pub(crate) tables: Queries,
    /// libsnark's reduction, if that is `Q`.
    pub(crate) quotient: Option<Quotient>,
    pub(crate) kernel: Kernel,
    pub(crate) is_witness_public: bool,
    pub(crate) queries: Vec<Query>,
    pub(crate) types: PhantomData<fn() -> (E, Q)>,
}

impl<E: PairingCurve, Q: R1CSToQAP> Prover<E, Q> {
    /// What each query's table is, and where it came from.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// As `Groth16::prove`, but the proof has been verified. A witness that breaks a constraint is an error.
    ///
    /// Whoever can predict `rng` can test guesses of the witness, so it must be seeded from the system. A
    /// generator that is not fit for secrets does not compile:
    ///
    /// ```compile_fail,E0277
    /// # use ark_bn254::{Bn254, Fr};
    /// # use ark_relations::gr1cs::ConstraintSynthesizer;
    /// fn prove(prover: &fixbase_groth16::Prover<Bn254>, circuit: impl ConstraintSynthesizer<Fr>) {
    ///     prover.prove(circuit, &mut ark_std::rand::rngs::mock::StepRng::new(0, 0));
    /// }
    /// ```
    pub fn prove(
        &self,
        circuit: impl ConstraintSynthesizer<E::ScalarField>,
        rng: &mut (impl Rng + CryptoRng),
    ) -> Result<Proof<E>, Error> {
        let randomness = Zeroizing::new([UniformRand::rand(rng), UniformRand::rand(rng)]);
        let Synthesised { matrices, inputs, constraints, assignment } =
            synthesise(circuit, self.shape.variables)?;
        self.prove_with_matrices(randomness[0], randomness[1], &matrices, inputs, constraints, &assignment)
    }

    /// As `Groth16::create_proof_with_reduction_and_matrices`, which spares a circuit's synthesis. The proof is
    /// another than that gives for the same `r` and `s`, and has been verified.
    ///
    /// `r` and `s` must be fresh, uniform and secret. `assignment` is the constant one, the public inputs
    /// and then the witness; `inputs` counts the first two.
    ///
    /// A witness that breaks a constraint is an error, and so is a zero `r` or `s`.
    pub fn prove_with_matrices(
        &self,
        r: E::ScalarField,
        s: E::ScalarField,
        matrices: &[Matrix<E::ScalarField>],
        inputs: usize,
        constraints: usize,
        assignment: &[E::ScalarField],
    ) -> Result<Proof<E>, Error> {
        if r.is_zero() || s.is_zero() {
            return Err(Error::ZeroRandomness);
        }
        let randomness = Zeroizing::new([r, s].map(|factor| factor.into_bigint().0));
        self.shape.check_assignment(inputs, assignment)?;
        self.shape.check_matrices::<_, Q>(matrices, constraints)?;

        let witness = integers(assignment, assignment.len());
        let rows = (constraints + inputs).next_power_of_two();
        let quotient = match self.quotient.as_ref().filter(|quotient| quotient.rows() == rows) {
            Some(quotient) => self.own_quotient(quotient, matrices, &witness)?,
            None => {
                let map = Q::witness_map_from_matrices::<_, GeneralEvaluationDomain<_>>;
                let elements = Zeroizing::new(map(matrices, inputs, constraints, assignment)?);
                integers(&elements, elements.len().max(self.shape.quotient))
            }
        };
        let quotient = self.shape.trim_quotient(&quotient)?;
        match self
            .tables
            .prove(&witness, quotient, &randomness, self.is_witness_public)
            .map_err(in_key("tables"))?
        {
            Some(proof) => Ok(Proof {
                a: point::<E::First>(&proof.a),
                b: point::<E::Second>(&proof.b),
                c: point::<E::First>(&proof.c),
            }),
            // circom's keys have no matrix C, and some readers of them give one of empty rows.
            None if !is_libsnark::<Q>() && matrices.iter().skip(2).flatten().all(Vec::is_empty) => {
                Err(Error::Unsatisfied(None))
            }
            None => Err(Error::Unsatisfied(broken_row(matrices, assignment))),
        }
    }

    fn own_quotient(
        &self,
        quotient: &Quotient,
        matrices: &[Matrix<E::ScalarField>],
        witness: &[Scalar],
    ) -> Result<Secret, Error> {
        let values = |matrix| row_values::<E>(self.kernel, matrix, witness, quotient.rows());
        let ((a, b), inputs) =
            (rayon::join(|| values(&matrices[0]), || values(&matrices[1])), self.shape.inputs);
        let mut a = a?;
        // A row x·0 = 0 for each input makes their polynomials independent.
        a[matrices[0].len()..][..inputs].copy_from_slice(&witness[..inputs]);
        Ok(quotient.scalars(self.kernel, a, b?))
    }
}

fn point<C: Curve>(point: &AnyPoints) -> C::Affine {
    point.to_bases::<C>().expect("a proof is on its key's curve")[0]
}

impl<E: PairingCurve, Q> fmt::Debug for Prover<E, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("queries", &self.queries).finish_non_exhaustive()
    }
}
