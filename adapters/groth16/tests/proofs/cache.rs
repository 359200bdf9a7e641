//! A second start.
#![allow(unsafe_code)]

use std::fs;

use ark_bn254::{Bn254, Fr};
use ark_groth16::ProvingKey;
use ark_groth16::r1cs_to_qap::LibsnarkReduction;
use fixbase_groth16::{Cache, Prover};

use crate::circuits::Chain;
use crate::refusals::outside_the_subgroup;
use crate::{MIB, rng, setup, verifies};

/// Starts a prover and checks a proof. It returns the queries that were built, and counts the warnings.
fn start(cache: &Cache, circuit: Chain<Fr>, key: &ProvingKey<Bn254>) -> (Vec<&'static str>, usize) {
    let prover = Prover::<Bn254>::builder(MIB).cache(cache.clone()).build(key).unwrap();
    assert!(verifies(key, &prover.prove(circuit, &mut rng(3)).unwrap(), circuit.start));
    let queries = || prover.queries().iter();
    let built = queries().filter(|query| query.built).map(|query| query.name);
    (built.collect(), queries().filter(|query| query.warning.is_some()).count())
}

#[test]
fn tables_are_found_again_by_their_own_points_alone() {
    let (folder, (circuit, mut key)) =
        (tempfile::tempdir().unwrap(), setup::<Bn254, LibsnarkReduction>(100, 1));
    let (cache, all) = (Cache::new(folder.path()), ["a_query", "b_g2_query", "l_query", "h_query"]);
    assert_eq!(start(&cache, circuit, &key), (all.to_vec(), 0));
    assert_eq!(start(&cache, circuit, &key), (vec![], 0));
    // SAFETY: the folder is private, and nothing is changed in it while this prover lives.
    assert_eq!(start(&unsafe { cache.clone().mapped() }, circuit, &key), (vec![], 0));

    assert_eq!(start(&cache, circuit, &setup::<Bn254, LibsnarkReduction>(100, 7).1), (all.to_vec(), 0));
    // The second bit of the witness is zero, so its point is free.
    key.l_query[2] = -key.l_query[2];
    assert_eq!(start(&cache, circuit, &key), (vec!["l_query"], 0));

    for entry in cache.entries().unwrap() {
        let mut bytes = fs::read(&entry.path).unwrap();
        bytes[5000] ^= 1;
        fs::write(&entry.path, bytes).unwrap();
    }
    assert_eq!(start(&cache, circuit, &key), (all.to_vec(), 4));
}

#[test]
fn a_table_of_a_trusted_key_does_not_stand_in_for_the_check() {
    let (folder, (_, mut key)) = (tempfile::tempdir().unwrap(), setup::<Bn254, LibsnarkReduction>(3, 1));
    key.b_g2_query[1] = outside_the_subgroup();
    let builder = || Prover::<Bn254>::builder(MIB).cache(Cache::new(folder.path()));
    builder().trust_key().build(&key).unwrap();
    assert!(builder().build(&key).unwrap_err().to_string().starts_with("the key's b_g2_query: "));
}
