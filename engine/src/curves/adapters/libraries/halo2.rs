//! Groups on the types of halo2curves 0.10.
//!
//! [`Curve::compress`](crate::Curve::compress) gives the group's own encoding, as on every library's
//! types. For halo2curves' bytes, call `to_bytes` on the sum.

use fixbase_arith::{Field, PrimeField, Quadratic, words};
use halo2curves::ff::{self, PrimeField as _};
use halo2curves::ff_ext::quadratic::QuadExtField;
use halo2curves::{bls12381, bn256, pasta};

use crate::curves::adapters::{Foreign, group};
use crate::point::{Affine, Jacobian};
use crate::scalar::{Order, Scalar, Signed};

// An element is its words, reduced and in Montgomery form with a radix of whole words.
macro_rules! coordinates {
    ($($prime:ty),+) => {$(
        impl<F: PrimeField> Foreign<F> for $prime {
            #[inline]
            fn import(&self) -> F {
                F::from_word_radix(&self.0)
            }

            #[inline]
            fn export(own: &F) -> Self {
                Self(words::resize(&own.to_word_radix()))
            }
        }
    )+};
}

coordinates!(bls12381::Fq, bn256::Fq, bn256::Fr, pasta::Fp, pasta::Fq);

impl<P: ff::Field + Foreign<F>, F> Foreign<Quadratic<F>> for QuadExtField<P> {
    #[inline]
    fn import(&self) -> Quadratic<F> {
        Quadratic { real: self.c0().import(), imaginary: self.c1().import() }
    }

    #[inline]
    fn export(own: &Quadratic<F>) -> Self {
        Self::new(P::export(&own.real), P::export(&own.imaginary))
    }
}

macro_rules! scalars {
    ($($prime:ty),+) => {$(
        impl Scalar for $prime {
            const IS_CONVERTED: bool = true;

            #[inline]
            fn is_zero(&self) -> bool {
                words::equal(&self.0, &[0; 4])
            }

            #[inline]
            fn is_one(&self) -> bool {
                words::equal(&self.0, &Self::one().0)
            }

            #[inline]
            fn signed(&self, order: &Order) -> Signed {
                // This is little-endian even on the fields whose `to_bytes` is not.
                let integer: [u64; 4] = bytemuck::cast(*self.to_repr().inner());
                order.centre(&words::resize(&integer))
            }
        }
    )+};
}

scalars!(bls12381::Fr, bn256::Fq, bn256::Fr, pasta::Fp, pasta::Fq);

// The affine identity is (0, 0), as ours is. A projective point is homogeneous: (x/z, y/z), where a
// Jacobian one is (x/z², y/z³). Its complete formulas need the identity to be (0, 1, 0).
macro_rules! groups {
    ($(
        $(#[$doc:meta])*
        $name:ident if $feature:literal: $curve:ident::$own:ident, $point_bytes:literal,
        $module:ident::{$affine:ident, $scalar:ident, $point:ident};
    )+) => {$(
        #[cfg(feature = $feature)]
        impl Foreign<Affine<crate::curves::$curve::$own>> for halo2curves::$module::$affine {
            #[inline]
            fn import(&self) -> Affine<crate::curves::$curve::$own> {
                Affine::new(self.x.import(), self.y.import())
            }

            #[inline]
            fn export(own: &Affine<crate::curves::$curve::$own>) -> Self {
                Self { x: Foreign::export(&own.x), y: Foreign::export(&own.y) }
            }
        }

        #[cfg(feature = $feature)]
        impl Foreign<Jacobian<crate::curves::$curve::$own>> for halo2curves::$module::$point {
            #[inline]
            fn import(&self) -> Jacobian<crate::curves::$curve::$own> {
                let (x, y, z) = halo2curves::CurveExt::jacobian_coordinates(self);
                Jacobian::new(x.import(), y.import(), z.import())
            }

            #[inline]
            fn export(own: &Jacobian<crate::curves::$curve::$own>) -> Self {
                if own.z.is_zero() {
                    return Self::default();
                }
                let Self { x, y, z } =
                    Self { x: Foreign::export(&own.x), y: Foreign::export(&own.y), z: Foreign::export(&own.z) };
                Self { x: x * z, y, z: z * z * z }
            }
        }

        #[cfg(feature = $feature)]
        group! {
            $(#[$doc])*
            ///
            #[doc = concat!(
                "Bases are `", stringify!($affine), "`, scalars `", stringify!($scalar), "` and sums `",
                stringify!($point), "`, all of `halo2curves::", stringify!($module), "`."
            )]
            $name: crate::curves::$curve::$own, 32, $point_bytes,
            halo2curves::$module::$affine, halo2curves::$module::$scalar, halo2curves::$module::$point
        }
    )+};
}

groups! {
    /// The group G1 of BLS12-381.
    Bls12_381 if "halo2-bls12-381": bls12_381::G1, 48, bls12381::{G1Affine, Fr, G1};
    /// The group G2 of BLS12-381.
    Bls12_381G2 if "halo2-bls12-381": bls12_381::G2, 96, bls12381::{G2Affine, Fr, G2};
    /// The group G1 of BN254, which halo2curves calls BN256.
    Bn254 if "halo2-bn254": bn254::G1, 32, bn256::{G1Affine, Fr, G1};
    /// The group G2 of BN254.
    Bn254G2 if "halo2-bn254-g2": bn254::G2, 64, bn256::{G2Affine, Fr, G2};
    /// Grumpkin, which forms a cycle with BN254.
    Grumpkin if "halo2-grumpkin": grumpkin::Grumpkin, 32, grumpkin::{G1Affine, Fr, G1};
    /// Pallas, which forms a cycle with Vesta.
    Pallas if "halo2-pallas": pasta::Pallas, 33, pasta::{PallasAffine, Fq, Pallas};
    /// Vesta, which forms a cycle with Pallas.
    Vesta if "halo2-vesta": pasta::Vesta, 33, pasta::{VestaAffine, Fp, Vesta};
}
