//! What the benchmarks share: their inputs, their peers, and fair timing.

pub mod peers;
pub mod race;
