//! arkworks as the peer of the groups on its types.

use ark_ec::VariableBaseMSM;
use ark_ff::PrimeField;
use fixbase::ark06::{Bls12_377, Bn254, Mnt4_298};

use super::peers::{Inputs, Peer};

macro_rules! on_arkworks {
    ($($curve:ty),+) => {$(
        impl Peer for $curve {
            const PEER: &str = "arkworks' msm";

            fn scalar(bytes: &[u8]) -> Self::Scalar {
                PrimeField::from_le_bytes_mod_order(bytes)
            }

            fn peer_msm<'a>(bases: &'a [Self::Affine], inputs: &'a Inputs<Self>) -> impl FnMut(usize) -> Self::Point + 'a {
                |counter| VariableBaseMSM::msm(bases, inputs.scalars(counter)).expect("a scalar for each base")
            }
        }
    )+};
}

on_arkworks!(Bls12_377, Bn254, Mnt4_298);
