//! What the benchmarks share: their inputs, their peers, and fair timing.
//!
//! The peers and the timing are those of `fixbase compare`, so that both give the same ratios.

#[cfg(feature = "ark06")]
#[path = "../../cli/src/compare/ark_peers.rs"]
mod ark_peers;
#[path = "../../cli/src/compare/inputs.rs"]
mod inputs;
pub mod kzg;
#[path = "../../cli/src/compare/peers.rs"]
pub mod peers;
pub mod race;
pub mod tables;
pub mod wbits;

/// The manual's examples run as tests here, where the peers that they call are dependencies.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../docs/methods.md")]
    struct Methods;

    #[doc = include_str!("../../docs/kzg.md")]
    struct Kzg;

    #[doc = include_str!("../../docs/migrating.md")]
    struct Migrating;
}
