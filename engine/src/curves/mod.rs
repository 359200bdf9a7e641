//! The curves: one declaration each, and one adapter for each library's types.

pub mod adapters;
pub mod bls12_377;
pub mod bls12_381;
pub mod bn254;
pub mod custom;
pub mod groups;
pub mod grumpkin;
#[cfg(feature = "std")]
mod lookup;
pub mod mnt4_298;
pub mod pasta;

#[cfg(feature = "std")]
pub(crate) use lookup::{Available, CurveTask, on_curve};
