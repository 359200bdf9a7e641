//! Lists of points in no container of their own: raw, behind a count, in hex, in JSON or in decimal.

pub mod binary;
pub mod decimal;
pub mod hex;
pub mod json;
