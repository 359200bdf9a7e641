//! Conversions to and from arkworks' types, for any curve over a prime field.

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{self as ark, SWCurveConfig};
use ark_ff::{BigInt, FpConfig, PrimeField};

use super::{Integer, sealed};
use crate::field::{Field, Fp, Prime};
use crate::point::{Affine, Jacobian};

/// Names the coordinate type that goes with one of arkworks' curves.
pub trait Over<F>: SWCurveConfig {}

/// Defines a group: its name, its coordinate, arkworks' curve, and the bytes of a scalar and of a
/// compressed point.
macro_rules! group {
    ($(#[$doc:meta])* $name:ident, $field:ty, $config:ty, $scalar_bytes:literal, $point_bytes:literal) => {
        $(#[$doc])*
        ///
        /// Bases are arkworks' `G1Affine`, scalars its `Fr`, and sums its `G1Projective`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {}

        impl crate::curve::ark::Over<$field> for $config {}

        impl crate::Group for $name {
            type ScalarBytes = [u8; $scalar_bytes];
            type Compressed = [u8; $point_bytes];
        }

        impl crate::curve::sealed::Group for $name {
            type Coordinate = $field;

            fn encode(point: &crate::point::Affine<$field>) -> [u8; $point_bytes] {
                use ark_serialize::CanonicalSerialize;
                let point: <Self as crate::Curve>::Affine = crate::curve::sealed::Base::export(point);
                let mut bytes = [0; $point_bytes];
                point.serialize_compressed(&mut bytes[..]).expect("the array holds a compressed point");
                bytes
            }
        }

        crate::curve::curve!(
            $name,
            ark_ec::short_weierstrass::Affine<$config>,
            <$config as ark_ec::CurveConfig>::ScalarField,
            ark_ec::short_weierstrass::Projective<$config>
        );
    };
}
pub(super) use group;

impl<P: FpConfig<N>, const N: usize> sealed::Scalar for ark_ff::Fp<P, N> {
    #[inline]
    fn integer(&self) -> Integer {
        let mut integer = [0; 5];
        integer[..N].copy_from_slice(&self.into_bigint().0);
        integer
    }
}

fn import<P: Prime<W, L>, const W: usize, const L: usize>(
    element: impl PrimeField<BigInt = BigInt<W>>,
) -> Fp<P, W, L> {
    Fp::from_integer(&element.into_bigint().0)
}

fn export<A, P: Prime<W, L>, const W: usize, const L: usize>(element: Fp<P, W, L>) -> A
where
    A: PrimeField<BigInt = BigInt<W>>,
{
    // Only a forged table can yield words that are not below the modulus.
    A::from_bigint(BigInt(element.to_integer())).unwrap_or_default()
}

impl<C, P: Prime<W, L>, const W: usize, const L: usize> sealed::Base<Fp<P, W, L>> for ark::Affine<C>
where
    C: Over<Fp<P, W, L>, BaseField: PrimeField<BigInt = BigInt<W>>>,
{
    fn import(&self) -> Affine<Fp<P, W, L>> {
        self.xy().map_or(Affine::IDENTITY, |(x, y)| Affine { x: import(x), y: import(y) })
    }

    fn export(point: &Affine<Fp<P, W, L>>) -> Self {
        if point.is_identity() {
            Self::identity()
        } else {
            Self::new_unchecked(export(point.x), export(point.y))
        }
    }
}

impl<C, P: Prime<W, L>, const W: usize, const L: usize> sealed::Point<Fp<P, W, L>> for ark::Projective<C>
where
    C: Over<Fp<P, W, L>, BaseField: PrimeField<BigInt = BigInt<W>>>,
{
    fn import(&self) -> Jacobian<Fp<P, W, L>> {
        Jacobian { x: import(self.x), y: import(self.y), z: import(self.z) }
    }

    fn export(point: &Jacobian<Fp<P, W, L>>) -> Self {
        if point.z.is_zero() {
            return Self::default();
        }
        Self::new_unchecked(export(point.x), export(point.y), export(point.z))
    }
}
