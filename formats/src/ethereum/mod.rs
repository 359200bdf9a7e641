//! Ethereum's blobs, and its KZG setups, which alone are put in blob order unasked.

pub mod blobs;
pub mod json;
pub mod text;
