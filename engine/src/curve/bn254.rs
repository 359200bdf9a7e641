//! BN254: G1 on y² = x³ + 3, which has prime order.

use super::{Coordinate, Spec};
use crate::field::{Fp, Prime};
use crate::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Q {}
pub type Fq = Fp<Q, 4, 6>;

const ORDER: &str = "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";

impl Prime<4, 6> for Q {
    const MODULUS: [u64; 4] =
        words::from_hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
}

impl Coordinate for Fq {
    const SPEC: &Spec = &Spec::new::<Self>("bn254", ORDER, [0.6, 0.62]).with_lattice(
        0x6f4d_8248_eeb8_59fc_8211_bbeb_7d4f_1128,
        0x89d3_2568_94d2_13e3,
        0x6f4d_8248_eeb8_59fd_0be4_e154_1221_250b,
    );
    const B: Self = Self::from_hex("3");
    const BETA: Self = Self::from_hex("30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3de4bd44e5607cfd48");
}

#[cfg(feature = "ark06")]
super::ark::group!(
    /// The group G1 of BN254, also known as alt_bn128.
    Bn254, Fq, ark_bn254::g1::Config, 32, 32
);
