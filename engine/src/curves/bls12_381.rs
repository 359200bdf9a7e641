//! BLS12-381: G1 on y² = x³ + 4, and G2 on y² = x³ + 4(1 + i).

use fixbase_arith::primes::bls12_381::{Fq, Fq2, Fr, SEED};

use crate::point::{Declaration, Style, Subgroup, Weierstrass, bls12_lattice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G1 {}

impl Weierstrass for G1 {
    type Base = Fq;
    type Scalar = Fr;

    const DECLARATION: Declaration = Declaration {
        name: "bls12-381-g1",
        aliases: &["bls12381", "g1"],
        lattice: bls12_lattice(SEED),
        subgroup: Subgroup::ByLattice,
        even_cofactor: false,
        style: Style::ZCash,
        product_cost: [1.0, 1.0],
    };
    const B: Fq = Fq::from_hex("4");
    const GENERATOR: [Fq; 2] = [
        Fq::from_hex(
            "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
        ),
        Fq::from_hex(
            "8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
        ),
    ];
    const BETA: Fq = Fq::from_hex(
        "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac",
    );
}

const fn complex(real: &str, imaginary: &str) -> Fq2 {
    Fq2 { real: Fq::from_hex(real), imaginary: Fq::from_hex(imaginary) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G2 {}

impl Weierstrass for G2 {
    type Base = Fq2;
    type Scalar = Fr;

    const DECLARATION: Declaration =
        Declaration { name: "bls12-381-g2", aliases: &["g2"], product_cost: [3.1, 2.8], ..G1::DECLARATION };
    const B: Fq2 = complex("4", "4");
    const GENERATOR: [Fq2; 2] = [
        complex(
            "24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
            "13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e",
        ),
        complex(
            "ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
            "606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be",
        ),
    ];
    const BETA: Fq2 =
        complex("5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe", "0");
}
