//! The proof of Groth, "On the Size of Pairing-based Non-interactive Arguments" (2016), section 3.2.
//!
//! For the assignment z, its private part w, the quotient h and the randomness r and s:
//!
//! ```text
//! A = α + Σ zᵢ·uᵢ + r·δ                        in G1
//! B = β + Σ zᵢ·vᵢ + s·δ                        in G2
//! C = Σ wᵢ·lᵢ + Σ hᵢ·tᵢ + s·A + r·B − rs·δ     in G1
//! ```
//!
//! The key's queries are the points uᵢ, vᵢ (in each group), lᵢ and tᵢ. The last two terms of C are together
//! r·(β + Σ zᵢ·vᵢ).

use core::fmt;
use core::marker::PhantomData;

use ark_ec::CurveGroup;
use ark_ff::UniformRand;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{Groth16, Proof, VerifyingKey, prepare_verifying_key};
use ark_poly::GeneralEvaluationDomain;
use ark_relations::gr1cs::{ConstraintSynthesizer, Matrix};
use ark_std::rand::{CryptoRng, Rng};
use fixbase::{Budget, Curve, Layout, Table};
use zeroize::Zeroizing;

use crate::curves::PairingCurve;
use crate::error::{Error, in_key};
use crate::shape::{Shape, ensure, is_libsnark};
use crate::witness::{Rows, Secret, Synthesised, synthesise};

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
/// It holds all that it needs, so the key may be dropped. Calls take `&self`, and their MSMs spread over
/// the caller's rayon pool.
pub struct Prover<E: PairingCurve, Q = LibsnarkReduction> {
    pub(crate) shape: Shape,
    pub(crate) vk: VerifyingKey<E>,
    pub(crate) beta_g1: E::G1Affine,
    pub(crate) delta_g1: E::G1Affine,
    pub(crate) a: Table<E::First>,
    pub(crate) b: (Table<E::First>, Table<E::Second>),
    pub(crate) l: Table<E::First>,
    pub(crate) h: Table<E::First>,
    pub(crate) queries: Vec<Query>,
    pub(crate) reduction: PhantomData<fn() -> Q>,
}

impl<E: PairingCurve, Q: R1CSToQAP> Prover<E, Q> {
    /// What each query's table is, and where it came from.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// The proof that `Groth16::prove` gives with the same `rng`. A witness that breaks a constraint is an error.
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

    /// The proof that `Groth16::create_proof_with_reduction_and_matrices` gives. It spares a circuit's
    /// synthesis.
    ///
    /// `r` and `s` must be fresh, uniform and secret. `assignment` is the constant one, the public inputs
    /// and then the witness; `inputs` counts the first two.
    ///
    /// A witness that breaks a constraint is an error. With no matrix C, as in circom's keys, verifying the
    /// proof shows that.
    pub fn prove_with_matrices(
        &self,
        r: E::ScalarField,
        s: E::ScalarField,
        matrices: &[Matrix<E::ScalarField>],
        inputs: usize,
        constraints: usize,
        assignment: &[E::ScalarField],
    ) -> Result<Proof<E>, Error> {
        let randomness = Zeroizing::new([r, s]);
        self.shape.check_assignment(inputs, assignment)?;
        self.shape.check_matrices::<_, Q>(matrices, constraints)?;
        let has_c =
            is_libsnark::<Q>() || matrices.get(2).is_some_and(|c| c.iter().any(|row| !row.is_empty()));
        let rows = has_c.then(|| Rows::checked(matrices, inputs, assignment)).transpose()?;
        // arkworks' own form of libsnark's reduction would evaluate the rows again, and wipe nothing.
        let quotient = match rows.filter(|_| is_libsnark::<Q>()) {
            Some(rows) => rows.quotient(),
            None => Secret::new(Q::witness_map_from_matrices::<_, GeneralEvaluationDomain<_>>(
                matrices,
                inputs,
                constraints,
                assignment,
            )?),
        };
        let proof = self.assemble(&randomness, assignment, &quotient)?;
        if has_c || self.verifies(&proof, &assignment[1..inputs])? {
            Ok(proof)
        } else {
            Err(Error::Unsatisfied(None))
        }
    }

    fn verifies(&self, proof: &Proof<E>, public: &[E::ScalarField]) -> Result<bool, Error> {
        let (points, inputs) = (self.vk.gamma_abc_g1.len(), self.shape.inputs);
        ensure!(points == inputs, "the key's vk.gamma_abc_g1 has {points} points for {inputs} inputs");
        Ok(Groth16::<E>::verify_proof(&prepare_verifying_key(&self.vk), proof, public)?)
    }

    fn assemble(
        &self,
        randomness: &[E::ScalarField; 2],
        assignment: &[E::ScalarField],
        quotient: &[E::ScalarField],
    ) -> Result<Proof<E>, Error> {
        let h = self.h.msm(self.shape.trim_quotient(quotient)?).map_err(in_key("h_query"))?;
        let l = self.l.msm(&assignment[self.shape.inputs..]).map_err(in_key("l_query"))?;
        let u = self.a.msm(assignment).map_err(in_key("a_query"))?;
        let v_in_g1 = self.b.0.msm(assignment).map_err(in_key("b_g1_query"))?;
        let v_in_g2 = self.b.1.msm(assignment).map_err(in_key("b_g2_query"))?;

        let (r, s) = randomness.split_at(1);
        let a = (u + self.vk.alpha_g1 + secret_sum::<E::First>(&[self.delta_g1], r)).into_affine();
        let b = v_in_g2 + self.vk.beta_g2 + secret_sum::<E::Second>(&[self.vk.delta_g2], s);
        let c = l + h + secret_sum::<E::First>(&[(v_in_g1 + self.beta_g1).into_affine(), a], randomness);
        Ok(Proof { a, b: b.into_affine(), c: c.into_affine() })
    }
}

/// A sum with r or s. arkworks would leave their halves on the heap, as big integers.
fn secret_sum<C: Curve>(bases: &[C::Affine], scalars: &[C::Scalar]) -> C::Point {
    let builder = Table::<C>::builder(Budget::table_bytes(0)).trust_bases();
    builder.msm(bases, scalars).expect("each base has a scalar")
}

impl<E: PairingCurve, Q> fmt::Debug for Prover<E, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("queries", &self.queries).finish_non_exhaustive()
    }
}
