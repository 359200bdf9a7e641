//! The groups of BLS12-381 on blst's types, whose forms are ours, identities included.

#[cfg(feature = "std")]
use blst::{blst_fr, blst_p1, blst_p1_affine, blst_p2, blst_p2_affine};

use super::group;
use crate::curves::bls12_381;

group! {
    /// The group G1 of BLS12-381, with bases `blst_p1_affine`, scalars `blst_fr` and sums `blst_p1`.
    G1: bls12_381::G1, 32, 48, blst_p1_affine, blst_fr, blst_p1
}

group! {
    /// The group G2 of BLS12-381, with bases `blst_p2_affine`, scalars `blst_fr` and sums `blst_p2`.
    G2: bls12_381::G2, 32, 96, blst_p2_affine, blst_fr, blst_p2
}

#[cfg(feature = "std")]
mod conversions {
    use blst::{blst_fp, blst_fp2};
    use fixbase_arith::primes::bls12_381::{Fq, Fq2, Fr, scalar_words};
    use fixbase_arith::words;

    use super::*;
    use crate::curves::adapters::Foreign;
    use crate::point::{Affine, Jacobian};
    use crate::scalar::{Order, Scalar, Signed};

    impl Scalar for blst_fr {
        const IS_CONVERTED: bool = true;

        #[inline]
        fn is_zero(&self) -> bool {
            words::equal(&self.l, &[0; 4])
        }

        #[inline]
        fn is_one(&self) -> bool {
            words::equal(&self.l, &const { Fr::power_of_two(256) })
        }

        #[inline]
        fn signed(&self, order: &Order) -> Signed {
            order.centre(&words::resize(&scalar_words(self)))
        }
    }

    impl Foreign<Fq> for blst_fp {
        #[inline]
        fn import(&self) -> Fq {
            Fq::from_montgomery(self.l)
        }

        #[inline]
        fn export(own: &Fq) -> Self {
            Self { l: own.0 }
        }
    }

    impl Foreign<Fq2> for blst_fp2 {
        #[inline]
        fn import(&self) -> Fq2 {
            Fq2 { real: self.fp[0].import(), imaginary: self.fp[1].import() }
        }

        #[inline]
        fn export(own: &Fq2) -> Self {
            Self { fp: [&own.real, &own.imaginary].map(Foreign::export) }
        }
    }

    macro_rules! coordinatewise {
        ($($foreign:ty => $own:ident<$curve:ty> { $($coordinate:ident),+ })+) => {$(
            impl Foreign<$own<$curve>> for $foreign {
                #[inline]
                fn import(&self) -> $own<$curve> {
                    $own::new($(self.$coordinate.import()),+)
                }

                #[inline]
                fn export(own: &$own<$curve>) -> Self {
                    Self { $($coordinate: Foreign::export(&own.$coordinate)),+ }
                }
            }
        )+};
    }

    coordinatewise! {
        blst_p1_affine => Affine<bls12_381::G1> { x, y }
        blst_p2_affine => Affine<bls12_381::G2> { x, y }
        blst_p1 => Jacobian<bls12_381::G1> { x, y, z }
        blst_p2 => Jacobian<bls12_381::G2> { x, y, z }
    }
}
