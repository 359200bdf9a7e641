//! The groups on arkworks' types, for the version that the parent module names as `ec` and `ff`.
//!
//! Its field elements are in Montgomery form with a radix of whole words, and its projective points
//! are Jacobian. How it marks an affine identity varies with the version and the curve.

use fixbase_arith::{Field, PrimeField, Quadratic, words};

use super::ec::AffineRepr;
use super::ec::short_weierstrass::{self as ark, SWCurveConfig};
use super::ff::{self, BigInt, Fp2, Fp2Config, MontBackend, MontConfig};
use crate::curves::adapters::Foreign;
use crate::point::{Affine, Jacobian, Weierstrass};
use crate::scalar::{Order, Scalar, Signed};

type ArkFp<P, const N: usize> = ff::Fp<MontBackend<P, N>, N>;

impl<P: MontConfig<N>, const N: usize> Scalar for ArkFp<P, N> {
    const IS_CONVERTED: bool = true;

    #[inline]
    fn is_zero(&self) -> bool {
        words::equal(&self.0.0, &[0; N])
    }

    #[inline]
    fn is_one(&self) -> bool {
        words::equal(&self.0.0, &P::R.0)
    }

    #[inline]
    fn signed(&self, order: &Order) -> Signed {
        order.centre(&words::resize(&P::into_bigint(*self).0))
    }
}

/// A prime of fewer than four words has four here, and so another radix.
impl<P: MontConfig<N>, const N: usize, F: PrimeField> Foreign<F> for ArkFp<P, N> {
    #[inline]
    fn import(&self) -> F {
        if N < 4 { F::reduce(&P::into_bigint(*self).0) } else { F::from_word_radix(&self.0.0) }
    }

    #[inline]
    fn export(own: &F) -> Self {
        if N < 4 {
            Self::new(BigInt(words::resize(&own.to_wide())))
        } else {
            Self::new_unchecked(BigInt(words::resize(&own.to_word_radix())))
        }
    }
}

/// Both G2 that we have extend their field by √−1, as arkworks does.
impl<P: Fp2Config<Fp: Foreign<F>>, F> Foreign<Quadratic<F>> for Fp2<P> {
    #[inline]
    fn import(&self) -> Quadratic<F> {
        Quadratic { real: self.c0.import(), imaginary: self.c1.import() }
    }

    #[inline]
    fn export(own: &Quadratic<F>) -> Self {
        Self::new(Foreign::export(&own.real), Foreign::export(&own.imaginary))
    }
}

impl<C: Weierstrass, P: SWCurveConfig<BaseField: Foreign<C::Base>>> Foreign<Affine<C>> for ark::Affine<P> {
    #[inline]
    fn import(&self) -> Affine<C> {
        self.xy().map_or(Affine::IDENTITY, |(x, y)| Affine::new(x.import(), y.import()))
    }

    #[inline]
    fn export(own: &Affine<C>) -> Self {
        if *own == Affine::IDENTITY {
            Self::identity()
        } else {
            Self::new_unchecked(Foreign::export(&own.x), Foreign::export(&own.y))
        }
    }
}

impl<C: Weierstrass, P: SWCurveConfig<BaseField: Foreign<C::Base>>> Foreign<Jacobian<C>>
    for ark::Projective<P>
{
    #[inline]
    fn import(&self) -> Jacobian<C> {
        Jacobian::new(self.x.import(), self.y.import(), self.z.import())
    }

    #[inline]
    fn export(own: &Jacobian<C>) -> Self {
        if own.z.is_zero() {
            return Self::default();
        }
        Self::new_unchecked(Foreign::export(&own.x), Foreign::export(&own.y), Foreign::export(&own.z))
    }
}

macro_rules! groups {
    ($(
        $(#[$doc:meta])*
        $name:ident if $feature:literal: $curve:ident::$own:ident, $scalar_bytes:literal, $point_bytes:literal, $config:ty;
    )+) => {$(
        #[cfg(feature = $feature)]
        crate::curves::adapters::group! {
            $(#[$doc])*
            ///
            /// Bases are arkworks' `Affine`, scalars its `Fr`, and sums its `Projective`.
            $name: crate::curves::$curve::$own, $scalar_bytes, $point_bytes,
            ec::short_weierstrass::Affine<$config>,
            <$config as ec::CurveConfig>::ScalarField,
            ec::short_weierstrass::Projective<$config>
        }
    )+};
}
pub(super) use groups;

/// Defines the groups, given each curve's feature and its crate.
macro_rules! every_group {
    (
        $has_bls12_377:literal => $bls12_377:ident,
        $has_bls12_381:literal => $bls12_381:ident,
        $has_bn254:literal => $bn254:ident,
        $has_bn254_g2:literal => $bn254_g2:ident,
        $has_grumpkin:literal => $grumpkin:ident,
        $has_mnt4_298:literal => $mnt4_298:ident,
        $has_pallas:literal => $pallas:ident,
        $has_vesta:literal => $vesta:ident,
    ) => {
        ark::groups! {
            /// The group G1 of BLS12-377.
            Bls12_377 if $has_bls12_377: bls12_377::G1, 32, 48, $bls12_377::g1::Config;
            /// The group G1 of BLS12-381.
            Bls12_381 if $has_bls12_381: bls12_381::G1, 32, 48, $bls12_381::g1::Config;
            /// The group G2 of BLS12-381.
            Bls12_381G2 if $has_bls12_381: bls12_381::G2, 32, 96, $bls12_381::g2::Config;
            /// The group G1 of BN254, also known as alt_bn128.
            Bn254 if $has_bn254: bn254::G1, 32, 32, $bn254::g1::Config;
            /// The group G2 of BN254.
            Bn254G2 if $has_bn254_g2: bn254::G2, 32, 64, $bn254_g2::g2::Config;
            /// Grumpkin, which forms a cycle with BN254.
            Grumpkin if $has_grumpkin: grumpkin::Grumpkin, 32, 32, $grumpkin::GrumpkinConfig;
            /// The group G1 of MNT4-298.
            Mnt4_298 if $has_mnt4_298: mnt4_298::G1, 40, 38, $mnt4_298::g1::Config;
            /// Pallas, which forms a cycle with Vesta.
            Pallas if $has_pallas: pasta::Pallas, 32, 33, $pallas::PallasConfig;
            /// Vesta, which forms a cycle with Pallas.
            Vesta if $has_vesta: pasta::Vesta, 32, 33, $vesta::VestaConfig;
        }
    };
}
pub(super) use every_group;
