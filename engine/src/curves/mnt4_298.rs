//! MNT4-298: G1 on y² = x³ + 2x + b, which has prime order and no GLV endomorphism.

use fixbase_arith::primes::mnt4_298::{Fq, Fr};

use crate::point::{Declaration, Style, Subgroup, Weierstrass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G1 {}

impl Weierstrass for G1 {
    type Base = Fq;
    type Scalar = Fr;

    const DECLARATION: Declaration = Declaration {
        name: "mnt4-298",
        aliases: &["mnt4298g1", "mnt4"],
        lattice: None,
        subgroup: Subgroup::Whole,
        even_cofactor: false,
        style: Style::Arkworks,
        product_cost: [0.85, 0.8],
    };
    const A: Option<Fq> = Some(Fq::from_hex("2"));
    const B: Fq = Fq::from_hex("3545a27639415585ea4d523234fc3edd2a2070a085c7b980f4e9cd21a515d4b0ef528ec0fd5");
    const GENERATOR: [Fq; 2] = [
        Fq::from_hex("7a2caf82a1ba85213fe6ca3875aee86aba8f73d69060c4079492b948dea216b5b9c8d2af46"),
        Fq::from_hex("2db619461cc82672f7f159fec2e89d0148dcc9862d36778c1afd96a71e29cba48e710a48ab2"),
    ];
}
