//! Pallas and Vesta: both are y² = x³ + 5, and the order of each is the other's field.

use fixbase_arith::primes::pallas::{Fq, Fr};

use crate::point::{Declaration, Style, Subgroup, Weierstrass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pallas {}

impl Weierstrass for Pallas {
    type Base = Fq;
    type Scalar = Fr;

    const DECLARATION: Declaration = Declaration {
        name: "pallas",
        aliases: &[],
        lattice: Some([0x49e6_9d16_40f0_4915_7fca_e1c7_0000_0001, 0x49e6_9d16_40a8_9953_8cb1_2793_0000_0000]),
        subgroup: Subgroup::Whole,
        even_cofactor: false,
        style: Style::Arkworks,
        product_cost: [0.55, 0.62],
    };
    const B: Fq = Fq::from_hex("5");
    const GENERATOR: [Fq; 2] = [Fq::minus("1"), Fq::from_hex("2")];
    const BETA: Fq = Fq::from_hex("12ccca834acdba712caad5dc57aab1b01d1f8bd237ad31491dad5ebdfdfe4ab9");
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vesta {}

impl Weierstrass for Vesta {
    type Base = Fr;
    type Scalar = Fq;

    const DECLARATION: Declaration = Declaration {
        name: "vesta",
        aliases: &[],
        lattice: Some([0x49e6_9d16_40f0_4915_7fca_e1c7_0000_0000, 0x49e6_9d16_40a8_9953_8cb1_2793_0000_0001]),
        subgroup: Subgroup::Whole,
        even_cofactor: false,
        style: Style::Arkworks,
        product_cost: [0.55, 0.62],
    };
    const B: Fr = Fr::from_hex("5");
    const GENERATOR: [Fr; 2] = [Fr::minus("1"), Fr::from_hex("2")];
    const BETA: Fr = Fr::from_hex("6819a58283e528e511db4d81cf70f5a0fed467d47c033af2aa9d2e050aa0e4f");
}
