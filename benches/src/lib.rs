//! What the benchmarks share: their inputs, their peers, and fair timing.

pub mod kzg;
pub mod peers;
pub mod race;

/// The manual's KZG examples run as tests here, where the peers that they call are dependencies.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/kzg.md")]
    struct Kzg;

    #[doc = include_str!("../../docs/migrating.md")]
    struct Migrating;
}
