//! The curves that proofs can be made on.

use ark_ec::pairing::Pairing;
use ark_ff::{BigInt, PrimeField};
use fixbase::Curve;

/// A pairing whose two groups fixbase has: `ark_bn254::Bn254` or `ark_bls12_381::Bls12_381`. This trait
/// is sealed.
pub trait PairingCurve: Pairing<ScalarField: PrimeField<BigInt = BigInt<4>>> + sealed::Sealed {
    /// G1, as the parameter of a table.
    type First: Curve<Affine = Self::G1Affine, Scalar = Self::ScalarField, Point = Self::G1>;
    /// G2, as the parameter of a table.
    type Second: Curve<Affine = Self::G2Affine, Scalar = Self::ScalarField, Point = Self::G2>;
}

mod sealed {
    pub trait Sealed: ark_ec::pairing::Pairing {
        const CURVE: fixbase_prover::Curve;

        /// A scalar as arkworks holds it, which is times 2^256.
        fn stored(scalar: &Self::ScalarField) -> &[u64; 4];
    }
}

macro_rules! curves {
    ($($feature:literal => $pairing:ty: $first:ident, $second:ident;)+) => {$(
        #[cfg(feature = $feature)]
        impl sealed::Sealed for $pairing {
            const CURVE: fixbase_prover::Curve = fixbase_prover::Curve::$first;

            #[inline]
            fn stored(scalar: &Self::ScalarField) -> &[u64; 4] {
                &scalar.0.0
            }
        }

        #[cfg(feature = $feature)]
        impl PairingCurve for $pairing {
            type First = fixbase::ark06::$first;
            type Second = fixbase::ark06::$second;
        }
    )+};
}

curves! {
    "bls12-381" => ark_bls12_381::Bls12_381: Bls12_381, Bls12_381G2;
    "bn254" => ark_bn254::Bn254: Bn254, Bn254G2;
}
