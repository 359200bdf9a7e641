//! No block that a proof frees holds a value of the witness, r or s.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use ark_bn254::{Bn254, Fr};
use ark_ff::{PrimeField, UniformRand};
use ark_groth16::Groth16;
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, Result};
use ark_relations::lc;
use ark_std::rand::SeedableRng;
use ark_std::rand::rngs::StdRng;
use fixbase_groth16::{Budget, Prover};

/// A word of each secret, of its negative, and of its Montgomery form.
static WORDS: OnceLock<[[u64; 3]; 3]> = OnceLock::new();
static LEAKS: AtomicUsize = AtomicUsize::new(0);

struct Watch;

// SAFETY: it passes each call on to the system's allocator.
unsafe impl GlobalAlloc for Watch {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is still the caller's, and began as zeros.
        let words = unsafe { std::slice::from_raw_parts(block, layout.size()) }.as_chunks().0;
        let is_secret = |&word: &[u8; 8]| {
            WORDS.get().is_some_and(|secrets| secrets.as_flattened().contains(&u64::from_le_bytes(word)))
        };
        LEAKS.fetch_add(words.iter().any(is_secret).into(), Ordering::Relaxed);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watch = Watch;

/// Squares a secret again and again. With `lie`, the last square is wrong.
#[derive(Clone, Copy)]
struct Squares {
    secret: Fr,
    count: usize,
    lie: bool,
}

impl ConstraintSynthesizer<Fr> for Squares {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<()> {
        let (mut value, mut x) = (self.secret, system.new_witness_variable(|| Ok(self.secret))?);
        for step in 1..=self.count {
            value = value * value + Fr::from(self.lie && step == self.count);
            let square = system.new_witness_variable(|| Ok(value))?;
            system.enforce_r1cs_constraint(|| lc!() + x, || lc!() + x, || lc!() + square)?;
            x = square;
        }
        Ok(())
    }
}

#[test]
fn a_proof_frees_no_secret() {
    let rng = StdRng::seed_from_u64;
    let (secret, mut drawn) = (Fr::rand(&mut rng(1)), rng(2));
    let secrets = [secret, Fr::rand(&mut drawn), Fr::rand(&mut drawn)];
    let circuits = [3, 40, 600].map(|count| Squares { secret, count, lie: false });
    let keys = circuits.map(|circuit| {
        Groth16::<Bn254>::generate_random_parameters_with_reduction(circuit, &mut rng(3)).unwrap()
    });
    WORDS
        .set(
            secrets.map(|secret| {
                [secret.into_bigint(), (-secret).into_bigint(), secret.0].map(|form| form.0[1])
            }),
        )
        .unwrap();

    for (circuit, key) in circuits.into_iter().zip(&keys) {
        for budget in [0, 4 << 20] {
            let prover = Prover::<Bn254>::new(key, Budget::table_bytes(budget)).unwrap();
            prover.prove(circuit, &mut rng(2)).unwrap();
            prover.prove(Squares { lie: true, ..circuit }, &mut rng(2)).unwrap_err();
            assert_eq!(LEAKS.load(Ordering::Relaxed), 0, "{} squares, in {budget} bytes", circuit.count);
        }
    }
    drop(std::hint::black_box(vec![secret]));
    assert_eq!(LEAKS.load(Ordering::Relaxed), 1, "a leak must be seen");
}
