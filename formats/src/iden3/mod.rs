//! The files of snarkjs and circom. What is public here is what a prover needs of them.

pub mod container;

pub mod key;
pub mod r1cs;
pub mod wtns;

#[cfg(feature = "text")]
pub(crate) mod ptau;
#[cfg(feature = "text")]
pub(crate) mod zkey;
