//! arkworks as the peer of the groups on its types.

use ark_ec::{CurveGroup, PrimeGroup, VariableBaseMSM};
use ark_ff::{BigInteger, PrimeField};
use fixbase::ark06::{Bls12_377, Bn254, Mnt4_298};

use super::peers::{Inputs, Peer, walk};

macro_rules! on_arkworks {
    ($($curve:ty),+) => {$(
        impl Peer for $curve {
            const PEER: &str = "arkworks' msm";
            const SCALAR_BITS: usize = Self::Scalar::MODULUS_BIT_SIZE as usize;

            fn scalar(bytes: &[u8]) -> Self::Scalar {
                PrimeField::from_le_bytes_mod_order(bytes)
            }

            fn scalar_bytes(scalar: &Self::Scalar) -> Self::ScalarBytes {
                scalar.into_bigint().to_bytes_le().try_into().expect("a scalar fills its words")
            }

            fn bases(count: usize) -> Vec<Self::Affine> {
                let (scalars, steps) = walk::<Self>(count);
                let strides: Vec<_> = scalars.iter().map(|k| Self::Point::generator() * k).collect();
                let points = steps.iter().scan(Self::Point::default(), |at, &step| {
                    *at += strides[usize::from(step)];
                    Some(*at)
                });
                CurveGroup::normalize_batch(&points.collect::<Vec<Self::Point>>())
            }

            fn peer_msm<'a>(bases: &'a [Self::Affine], inputs: &'a Inputs<Self>) -> impl FnMut(usize) -> Self::Point + 'a {
                |counter| VariableBaseMSM::msm(bases, inputs.scalars(counter)).expect("a scalar for each base")
            }
        }
    )+};
}

on_arkworks!(Bls12_377, Bn254, Mnt4_298);
