//! What files assume of a curve. Whether it has a pairing is listed, and the rest follows from its field.

use fixbase::AnyCurve;
use fixbase::bls12_381::G1;
use fixbase::internal::{Style, field, order, own_style};

/// G1 of BLS12-381, which Ethereum's setups are on.
pub(crate) fn bls12_381() -> AnyCurve {
    AnyCurve::of::<G1>()
}

/// Whether a coordinate has two parts.
pub(crate) fn is_g2(curve: AnyCurve) -> bool {
    field(curve).1 > 1
}

/// G1 of the same pairing, which is the curve itself unless that is a G2.
pub(crate) fn g1_of(curve: AnyCurve) -> AnyCurve {
    let is_g1 = |g1: &AnyCurve| !is_g2(*g1) && field(*g1).0 == field(curve).0;
    AnyCurve::all().iter().copied().find(is_g1).expect("the feature of a G2 turns on its G1")
}

/// G2 of the same pairing, if this build has it.
pub(crate) fn g2_of(g1: AnyCurve) -> Option<AnyCurve> {
    AnyCurve::all().iter().copied().find(|&curve| is_g2(curve) && g1_of(curve) == g1)
}

/// The G1 of each pairing in this build. A point of their G2 is twice as wide.
pub(crate) fn pairing_curves() -> impl Iterator<Item = AnyCurve> {
    let names = ["bls12-381-g1", "bls12-377", "bn254", "mnt4-298"];
    AnyCurve::all().iter().copied().filter(move |curve| names.contains(&curve.name()))
}

/// The group's order, big-endian, as wide as a scalar.
pub(crate) fn order_bytes(curve: AnyCurve) -> Vec<u8> {
    bytemuck::bytes_of(&order(curve).value)[..curve.scalar_bytes()].iter().rev().copied().collect()
}

/// The bytes of one part of a coordinate.
pub(crate) fn part_bytes(curve: AnyCurve) -> usize {
    field(curve).0.len()
}

/// gnark writes whole words, with three flags where they fit, and else two.
pub(crate) fn gnark_style(curve: AnyCurve) -> Option<Style> {
    let modulus = field(curve).0;
    let bits = 8 * modulus.len() as u32 - modulus[0].leading_zeros();
    [Style::ZCash, Style::GnarkBn254]
        .into_iter()
        .find(|style| style.fits(bits) && modulus.len().is_multiple_of(8))
}

/// halo2 has a style of its own on the curves of four words.
pub(crate) fn halo2_style(curve: AnyCurve) -> Option<Style> {
    (own_style(curve) == Style::Arkworks && part_bytes(curve) == 32).then_some(Style::Halo2)
}
