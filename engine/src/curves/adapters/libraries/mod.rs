//! The libraries that features turn on. Each has a public module.

#[cfg(any(
    feature = "ark05-bls12-377",
    feature = "ark05-bls12-381",
    feature = "ark05-bn254",
    feature = "ark05-grumpkin",
    feature = "ark05-mnt4-298",
    feature = "ark05-pallas",
    feature = "ark05-vesta"
))]
pub mod ark05;
#[cfg(any(
    feature = "ark06-any",
    feature = "ark06-bls12-377",
    feature = "ark06-bls12-381",
    feature = "ark06-bn254",
    feature = "ark06-grumpkin",
    feature = "ark06-mnt4-298",
    feature = "ark06-pallas",
    feature = "ark06-vesta"
))]
pub mod ark06;
#[cfg(feature = "ark06-any")]
mod ark_any;
#[cfg(any(
    feature = "halo2-bls12-381",
    feature = "halo2-bn254",
    feature = "halo2-grumpkin",
    feature = "halo2-pallas",
    feature = "halo2-vesta"
))]
pub mod halo2;
