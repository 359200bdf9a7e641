//! Each part against an oracle that shares no code with it.

mod edges;

mod fields;
mod modular;
mod products;
mod transforms;

use proptest::test_runner::{Config, RngSeed};

/// Runs the same `cases` cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
