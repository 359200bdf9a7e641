//! The public types, and their calls.

pub(crate) mod committer;
pub(crate) mod kzg;

pub(crate) mod builder;
pub(crate) mod eip4844;
mod eip7594;
mod verifiers;

pub(crate) mod columns;
