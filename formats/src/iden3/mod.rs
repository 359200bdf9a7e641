//! The files of snarkjs and circom.

pub mod container;

pub mod ptau;
pub mod zkey;
