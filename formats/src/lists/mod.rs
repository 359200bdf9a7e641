//! Lists of points that name no tool, and Ethereum's setups.

pub mod binary;
pub mod decimal;
pub mod lines;
pub mod setup_json;
