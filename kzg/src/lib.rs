//! The KZG calls of EIP-4844 and EIP-7594.

mod mainnet;

/// What only the other crates of this workspace and the tests need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::mainnet::{MAINNET_G1_LAGRANGE, MAINNET_G1_MONOMIAL, MAINNET_G2};
}
