//! Groth16 proofs for ark-groth16's keys and circuits, from precomputed tables.
//!
//! Most of a proof is four multi-scalar multiplications on the proving key's points. A [`Prover`] turns those
//! into [`fixbase`] tables once, within one [`Budget`], and proves with [`fixbase_prover`].
//!
//! ```
//! use ark_bn254::{Bn254, Fr};
//! use ark_groth16::{Proof, ProvingKey};
//! use ark_relations::gr1cs::ConstraintSynthesizer;
//! use ark_std::rand::{CryptoRng, Rng};
//! use fixbase_groth16::{Budget, Error, Prover};
//!
//! fn prove_all(
//!     key: &ProvingKey<Bn254>,
//!     circuits: Vec<impl ConstraintSynthesizer<Fr>>,
//!     rng: &mut (impl Rng + CryptoRng),
//! ) -> Result<Vec<Proof<Bn254>>, Error> {
//!     let prover = Prover::<Bn254>::new(key, Budget::table_bytes(512 << 20))?;
//!     circuits.into_iter().map(|circuit| prover.prove(circuit, rng)).collect()
//! }
//! ```
//!
//! The time of a proof tells only the [level](fixbase::Level) of its witness, besides what the circuit's own
//! synthesis tells. Someone who shares the CPU's caches may learn more.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `bn254`, `bls12-381` | on | proofs on that curve |
//! | `cache` | on | `Builder::cache`, which keeps tables in a folder between runs |

mod curves;
mod error;
mod shape;
mod witness;

mod prover;

mod builder;

pub use builder::Builder;
pub use curves::PairingCurve;
pub use error::Error;
pub use fixbase::Budget;
#[cfg(feature = "cache")]
pub use fixbase_tablegen::Cache;
pub use prover::{Prover, Query};

/// The manual's examples run as tests here.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/prover.md")]
    struct Prover;
}
