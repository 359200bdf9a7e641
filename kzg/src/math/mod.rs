//! Arithmetic on scalars, points and polynomials. It knows no setup, and takes its input as checked.

pub(crate) mod field;
pub(crate) mod group;
pub(crate) mod runner;

pub(crate) mod domain;
pub(crate) mod polynomial;
pub(crate) mod remainders;
mod truncation;

pub(crate) mod fk20;
pub(crate) mod recovery;
