//! The groups that fixbase names, with no library's types. Each but BLS12-381's has the feature of its name.

use super::adapters::group;

group! {
    /// The group G1 of BLS12-381.
    Bls12_381: super::bls12_381::G1, 32, 48
}

group! {
    /// The group G2 of BLS12-381.
    Bls12_381G2: super::bls12_381::G2, 32, 96
}

macro_rules! behind_features {
    ($($(#[$doc:meta])* $name:ident if $feature:literal: $curve:ty, $scalar_bytes:literal, $point_bytes:literal;)+) => {$(
        #[cfg(feature = $feature)]
        group! { $(#[$doc])* $name: $curve, $scalar_bytes, $point_bytes }
    )+};
}

behind_features! {
    /// The group G1 of BLS12-377.
    Bls12_377 if "bls12-377": super::bls12_377::G1, 32, 48;
    /// The group G1 of BN254.
    Bn254 if "bn254": super::bn254::G1, 32, 32;
    /// The group G2 of BN254.
    Bn254G2 if "bn254-g2": super::bn254::G2, 32, 64;
    /// Grumpkin.
    Grumpkin if "grumpkin": super::grumpkin::Grumpkin, 32, 32;
    /// The group G1 of MNT4-298.
    Mnt4_298 if "mnt4-298": super::mnt4_298::G1, 40, 38;
    /// Pallas.
    Pallas if "pallas": super::pasta::Pallas, 32, 33;
    /// Vesta.
    Vesta if "vesta": super::pasta::Vesta, 32, 33;
}
