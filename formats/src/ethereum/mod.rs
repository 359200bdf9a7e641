//! Ethereum's KZG setups, which alone are put in blob order unasked.

pub mod json;
pub mod text;
