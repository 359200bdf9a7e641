//! MNT4-298: G1 on y² = x³ + 2x + b, which has prime order and no GLV endomorphism.

use super::{Coordinate, Spec};
use crate::field::{Fp, Prime};
use crate::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Q {}
pub type Fq = Fp<Q, 5, 7>;

const ORDER: &str = "3bcf7bcd473a266249da7b0548ecaeec9635cf44194fb494c07925d6ad3bb4334a400000001";

impl Prime<5, 7> for Q {
    const MODULUS: [u64; 5] =
        words::from_hex("3bcf7bcd473a266249da7b0548ecaeec9635d1330ea41a9e35e51200e12c90cd65a71660001");
}

impl Coordinate for Fq {
    const SPEC: &Spec = &Spec::new::<Self>("mnt4-298", ORDER, [0.85, 0.8]);
    const A: Option<Self> = Some(Self::from_hex("2"));
    const B: Self =
        Self::from_hex("3545a27639415585ea4d523234fc3edd2a2070a085c7b980f4e9cd21a515d4b0ef528ec0fd5");
}

#[cfg(feature = "ark06")]
super::ark::group!(
    /// The group G1 of MNT4-298.
    Mnt4_298, Fq, ark_mnt4_298::g1::Config, 40, 38
);
