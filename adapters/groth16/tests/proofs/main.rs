//! The prover against ark-groth16.

#[cfg(feature = "cache")]
mod cache;
mod circuits;
mod refusals;

use ark_bls12_381::Bls12_381;
use ark_bn254::{Bn254, Fr};
use ark_ec::CurveGroup;
use ark_ff::{Field, UniformRand};
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{Groth16, Proof, ProvingKey, prepare_verifying_key};
use ark_std::rand::SeedableRng;
use ark_std::rand::rngs::StdRng;
use circuits::{Chain, OnCoset, Synthesised};
use fixbase_groth16::{Budget, Error, PairingCurve, Prover};

const MIB: Budget = Budget::table_bytes(1 << 20);

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

fn setup<E: PairingCurve, Q: R1CSToQAP>(steps: usize, seed: u64) -> (Chain<E::ScalarField>, ProvingKey<E>) {
    let circuit = Chain { start: UniformRand::rand(&mut rng(seed)), steps };
    (
        circuit,
        Groth16::<E, Q>::generate_random_parameters_with_reduction(circuit, &mut rng(seed + 1)).unwrap(),
    )
}

fn verifies<E: PairingCurve>(key: &ProvingKey<E>, proof: &Proof<E>, input: E::ScalarField) -> bool {
    Groth16::<E>::verify_proof(&prepare_verifying_key(&key.vk), proof, &[input]).unwrap()
}

impl<F: ark_ff::PrimeField<BigInt = ark_ff::BigInt<4>>> Synthesised<F> {
    fn ours<E: PairingCurve<ScalarField = F>, Q: R1CSToQAP>(
        &self,
        prover: &Prover<E, Q>,
        [r, s]: [F; 2],
    ) -> Result<Proof<E>, Error> {
        prover.prove_with_matrices(r, s, &self.matrices, self.inputs, self.constraints, &self.assignment)
    }

    /// arkworks' proof with no randomness, and then with ours.
    fn theirs<E: PairingCurve<ScalarField = F>, Q: R1CSToQAP>(
        &self,
        key: &ProvingKey<E>,
        [r, s]: [F; 2],
    ) -> Proof<E> {
        let (Self { matrices, inputs, constraints, assignment }, prove) =
            (self, Groth16::<E, Q>::create_proof_with_reduction_and_matrices);
        let Proof { a, b, c } =
            prove(key, F::ZERO, F::ZERO, matrices, *inputs, *constraints, assignment).unwrap();
        Proof {
            a: (a * Field::inverse(&r).unwrap()).into_affine(),
            b: ((key.vk.delta_g2 * s + b) * r).into_affine(),
            c: (a * s + c).into_affine(),
        }
    }
}

fn equals_arkworks<E: PairingCurve, Q: R1CSToQAP>() {
    // With no steps there is no witness, and the B queries are all identities.
    for steps in [0, 1, 100] {
        let ((circuit, key), mut drawn) = (setup::<E, Q>(steps, 1), rng(3));
        let (synthesised, randomness) =
            (circuit.synthesise(), [(); 2].map(|()| UniformRand::rand(&mut drawn)));
        let expected = synthesised.theirs::<E, Q>(&key, randomness);
        assert!(verifies(&key, &expected, circuit.start) && !verifies(&key, &expected, randomness[0]));
        let builder = Prover::<E, Q>::builder;
        for builder in [
            builder(Budget::table_bytes(0)),
            builder(MIB),
            builder(MIB).witness_bits(1).trust_key(),
            builder(MIB).witness_bits(1).public_witness(),
        ] {
            let prover = builder.build(&key).unwrap();
            assert_eq!(prover.prove(circuit, &mut rng(3)).unwrap(), expected, "{steps} steps, {builder:?}");
            assert_eq!(synthesised.ours(&prover, randomness).unwrap(), expected);
        }
    }
}

#[test]
fn a_zero_r_or_s_is_refused() {
    let (circuit, key) = setup::<Bn254, LibsnarkReduction>(3, 1);
    let prover = Prover::<Bn254>::new(&key, MIB).unwrap();
    for randomness in [[0, 5], [5, 0], [0, 0]] {
        assert!(matches!(
            circuit.synthesise().ours(&prover, randomness.map(Fr::from)),
            Err(Error::ZeroRandomness)
        ));
    }
}

#[test]
fn proofs_on_bn254_equal_arkworks() {
    equals_arkworks::<Bn254, LibsnarkReduction>();
}

#[test]
fn proofs_on_bls12_381_equal_arkworks() {
    equals_arkworks::<Bls12_381, LibsnarkReduction>();
}

#[test]
fn proofs_with_another_reduction_equal_arkworks() {
    equals_arkworks::<Bn254, OnCoset>();
}

#[test]
fn another_reduction_needs_no_matrix_c() {
    let (circuit, key) = setup::<Bn254, OnCoset>(5, 1);
    let (prover, mut synthesised) = (Prover::<Bn254, OnCoset>::new(&key, MIB).unwrap(), circuit.synthesise());
    synthesised.matrices[2].clear();
    for count in [3, 2] {
        synthesised.matrices.truncate(count);
        assert!(verifies(&key, &synthesised.ours(&prover, [2, 3].map(Fr::from)).unwrap(), circuit.start));
    }
}

#[test]
fn a_wrong_witness_is_refused_with_or_without_matrix_c() {
    fn refusal<Q: R1CSToQAP>(variable: usize, c: Option<usize>) -> String {
        let (circuit, key) = setup::<Bn254, Q>(5, 1);
        let mut synthesised = circuit.synthesise();
        synthesised.assignment[variable] += Fr::from(2);
        c.into_iter().for_each(|rows| synthesised.matrices[2] = vec![Vec::new(); rows]);
        let error =
            synthesised.ours(&Prover::<Bn254, Q>::new(&key, MIB).unwrap(), [2, 3].map(Fr::from)).unwrap_err();
        assert!(matches!(error, Error::Unsatisfied(_)));
        error.to_string()
    }
    for (variable, row) in [(1, 1), (2, 0), (5, 2), (11, 7)] {
        let expected = format!("the witness breaks constraint {row}");
        assert_eq!(
            [refusal::<LibsnarkReduction>, refusal::<OnCoset>].map(|refusal| refusal(variable, None)),
            [&*expected; 2]
        );
    }
    // With no C, the reduction takes a·b for c, and only the key knows better.
    for rows in [0, 8] {
        assert!(refusal::<OnCoset>(11, Some(rows)).contains("breaks a constraint"));
    }
}

#[test]
fn the_tables_keep_to_the_budget_and_it_goes_where_it_gains() {
    let (_, key) = setup::<Bn254, LibsnarkReduction>(300, 1);
    let sizes = |prover: Prover<Bn254>| -> Vec<_> {
        prover.queries().iter().map(|query| query.layout.table_bytes()).collect()
    };
    let bare: u64 = sizes(Prover::new(&key, Budget::table_bytes(0)).unwrap()).iter().sum();
    for limit in [bare, 2 * bare, 5 * bare] {
        let total: u64 = sizes(Prover::new(&key, Budget::table_bytes(limit)).unwrap()).iter().sum();
        assert!(limit / 2 < total && total <= limit, "{total} of {limit} bytes");
    }
    assert!(matches!(Prover::<Bn254>::new(&key, Budget::table_bytes(bare - 1)), Err(Error::Budget(_))));

    let builder = || Prover::<Bn254>::builder(Budget::table_bytes(3 * bare));
    let [full, bits] =
        [builder(), builder().witness_bits(1)].map(|builder| sizes(builder.build(&key).unwrap()));
    assert!(bits[3] > full[3], "the H query has {} bytes beside bits, and {} otherwise", bits[3], full[3]);
}
