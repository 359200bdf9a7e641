//! Proofs from keys that arkworks' arithmetic makes, judged by ark-groth16.

mod circuit;
mod files;
mod judge;

mod golden;
mod prepared;
mod proofs;
mod quotient;
mod refusals;
