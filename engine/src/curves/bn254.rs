//! BN254: G1 on y² = x³ + 3, which has prime order, and G2 on y² = x³ + 3/(9 + i).

use fixbase_arith::primes::bn254::{Fq, Fq2, Fr};

use crate::point::{Declaration, Style, Subgroup, Weierstrass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G1 {}

impl Weierstrass for G1 {
    type Base = Fq;
    type Scalar = Fr;

    const DECLARATION: Declaration = Declaration {
        name: "bn254",
        aliases: &["bn254g1", "bn128", "altbn128"],
        lattice: Some([0x6f4d_8248_eeb8_59fc_8211_bbeb_7d4f_1128, 0x89d3_2568_94d2_13e3]),
        subgroup: Subgroup::Whole,
        even_cofactor: false,
        style: Style::Arkworks,
        product_cost: [0.6, 0.62],
    };
    const B: Fq = Fq::from_hex("3");
    const GENERATOR: [Fq; 2] = [Fq::from_hex("1"), Fq::from_hex("2")];
    const BETA: Fq = Fq::from_hex("30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3de4bd44e5607cfd48");
}

const fn complex(real: &str, imaginary: &str) -> Fq2 {
    Fq2 { real: Fq::from_hex(real), imaginary: Fq::from_hex(imaginary) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G2 {}

impl Weierstrass for G2 {
    type Base = Fq2;
    type Scalar = Fr;

    const DECLARATION: Declaration = Declaration {
        name: "bn254-g2",
        aliases: &["bn128g2", "altbn128g2"],
        subgroup: Subgroup::ByLattice,
        product_cost: [1.9, 1.75],
        ..G1::DECLARATION
    };
    const B: Fq2 = complex(
        "2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5",
        "9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2",
    );
    const GENERATOR: [Fq2; 2] = [
        complex(
            "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
            "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
        ),
        complex(
            "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
            "90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b",
        ),
    ];
    const BETA: Fq2 = complex("59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe", "0");
}
