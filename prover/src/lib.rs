//! Groth16 proofs from the files of circom and snarkjs, on BN254 and BLS12-381.
//!
//! ```no_run
//! use fixbase_prover::{Input, Key};
//!
//! let key = Key::open("circuit.zkey")?; // once
//! let proof = key.prove(&Input::open("witness.wtns")?)?;
//! println!("{}\n{}", proof.to_json(), proof.public_json());
//! # Ok::<(), fixbase_prover::Error>(())
//! ```
//!
//! Each proof is verified before it is given out. Its time tells only the [level](fixbase::Level) of its witness.
//! A [`Preparation`] makes a key that proves faster. Work runs on the caller's rayon pool.

pub mod math;

mod key;

mod prepare;

pub use fixbase::{Budget, Kernel};
pub use fixbase_bases::{Error, ErrorKind, Result};
pub use fixbase_formats::Input;
pub use fixbase_tablegen::{Progress, Stage};
pub use key::Key;
pub use math::{Curve, Proof};
pub use prepare::{Preparation, Prepared};
