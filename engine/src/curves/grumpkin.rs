//! Grumpkin: y² = x³ − 17, whose field and order are BN254's order and field.

use fixbase_arith::primes::bn254::{Fq, Fr};

use crate::point::{Declaration, Style, Subgroup, Weierstrass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grumpkin {}

impl Weierstrass for Grumpkin {
    type Base = Fr;
    type Scalar = Fq;

    const DECLARATION: Declaration = Declaration {
        name: "grumpkin",
        aliases: &[],
        lattice: Some([0x6f4d_8248_eeb8_59fc_8211_bbeb_7d4f_1129, 0x89d3_2568_94d2_13e2]),
        subgroup: Subgroup::Whole,
        even_cofactor: false,
        style: Style::Arkworks,
        product_cost: [0.6, 0.62],
    };
    const B: Fr = Fr::minus("11");
    const GENERATOR: [Fr; 2] =
        [Fr::from_hex("1"), Fr::from_hex("2cf135e7506a45d632d270d45f1181294833fc48d823f272c")];
    const BETA: Fr = Fr::from_hex("30644e72e131a029048b6e193fd84104cc37a73fec2bc5e9b8ca0b2d36636f23");
}
