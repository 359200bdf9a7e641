//! Groups on the types of arkworks 0.6.

use {ark_ec as ec, ark_ff as ff};

#[allow(clippy::duplicate_mod, reason = "it is compiled once for each version of arkworks")]
#[path = "ark.rs"]
mod ark;

#[cfg(feature = "ark06-any")]
pub use super::ark_any::Any;

ark::every_group! {
    "ark06-bls12-377" => ark_bls12_377,
    "ark06-bls12-381" => ark_bls12_381,
    "ark06-bn254" => ark_bn254,
    "ark06-bn254-g2" => ark_bn254,
    "ark06-grumpkin" => ark_grumpkin,
    "ark06-mnt4-298" => ark_mnt4_298,
    "ark06-pallas" => ark_pallas,
    "ark06-vesta" => ark_vesta,
}
