//! The prover with no files, for keys that come from elsewhere.
//!
//! For the witness z, a [`Matrix`] gives the rows a = A·z and b = B·z, the [`Quotient`] turns those into the
//! scalars of H, and the [`Queries`] sum all to a [`Proof`].

mod curve;

mod matrix;
mod proof;
mod transform;

mod quotient;
mod verifier;

mod queries;

pub use curve::{Curve, Scalar, Secret};
pub(crate) use curve::{ScalarField, bare, joined, list, on_scalars};
pub use matrix::{Matrix, MatrixBuilder};
pub use proof::Proof;
pub use queries::{Queries, Query};
pub use quotient::{Basis, Quotient};
pub use verifier::Verifier;
