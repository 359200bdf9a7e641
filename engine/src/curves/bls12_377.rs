//! BLS12-377: G1 on y² = x³ + 1, which has a twisted Edwards form.

use fixbase_arith::Field;
use fixbase_arith::primes::bls12_377::{Fq, Fr};

use crate::point::{Declaration, EdwardsForm, Style, Subgroup, Weierstrass, bls12_lattice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G1 {}

impl Weierstrass for G1 {
    type Base = Fq;
    type Scalar = Fr;

    const DECLARATION: Declaration = Declaration {
        name: "bls12-377",
        aliases: &["bls12377g1"],
        lattice: bls12_lattice(0x8508_c000_0000_0001),
        subgroup: Subgroup::ByLattice,
        even_cofactor: true,
        style: Style::Arkworks,
        product_cost: [1.1, 1.0],
    };
    const B: Fq = Fq::ONE;
    const GENERATOR: [Fq; 2] = [
        Fq::from_hex(
            "8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef",
        ),
        Fq::from_hex(
            "1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6",
        ),
    ];
    const BETA: Fq =
        Fq::from_hex("9b3af05dd14f6ec619aaf7d34594aabc5ed1347970dec00452217cc900000008508c00000000001");
    const EDWARDS: Option<EdwardsForm<Fq>> = Some(EdwardsForm {
        s: Fq::from_hex(
            "32d756062d349e59416ece15ccbf8e86ef0d33183465a42fe2cb65fc1664272e6bb28f0e1c7a7c9c05824ad09adc01",
        ),
        t: Fq::from_hex(
            "272fd56ac5c6690cec22e65036018380d743e1f6c15c7cab82b31405cf8a307af39509df5027b6450ae9206343e6e4",
        ),
        twice_d: Fq::from_hex(
            "196bab03169a4f2ca0b7670ae65fc7437786998c1a32d217f165b2fe0b32139735d947870e3d3e4e02c125684d6e016",
        ),
    });
}
