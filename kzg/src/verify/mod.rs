//! From a caller's bytes to a verdict.

pub(crate) mod challenge;
pub(crate) mod input;
pub(crate) mod verifier;

pub(crate) mod claims;
