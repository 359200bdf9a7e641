//! What files assume of a curve. Whether it has a pairing is listed, and the rest follows from its field.

use fixbase::AnyCurve;
use fixbase::bls12_381::G1;
use fixbase_bases::{Error, Result};

/// G1 of BLS12-381, which Ethereum's setups are on.
pub(crate) fn bls12_381() -> AnyCurve {
    AnyCurve::of::<G1>()
}

pub(crate) fn is_g2(curve: AnyCurve) -> bool {
    curve.degree() > 1
}

/// G1 of the same pairing, which is the curve itself unless that is a G2.
pub(crate) fn g1_of(curve: AnyCurve) -> AnyCurve {
    let is_g1 = |g1: &AnyCurve| !is_g2(*g1) && g1.modulus() == curve.modulus();
    AnyCurve::all().iter().copied().find(is_g1).expect("the feature of a G2 turns on its G1")
}

/// G2 of the same pairing, if fixbase has it.
pub(crate) fn g2_of(g1: AnyCurve) -> Option<AnyCurve> {
    AnyCurve::all().iter().copied().find(|&curve| is_g2(curve) && g1_of(curve) == g1)
}

/// The G1 of each pairing in this build. A point of their G2 is twice as wide.
pub(crate) fn pairing_curves() -> impl Iterator<Item = AnyCurve> {
    let names = ["bls12-381-g1", "bls12-377", "bn254", "mnt4-298"];
    AnyCurve::all().iter().copied().filter(move |curve| names.contains(&curve.name()))
}

/// The bytes of one part of a coordinate.
pub(crate) fn part_bytes(curve: AnyCurve) -> usize {
    curve.modulus().len()
}

/// The generator from which Ethereum, arkworks and gnark take a curve's roots of unity.
pub(crate) fn own_roots(curve: AnyCurve) -> u64 {
    curve.scalar_field().generator
}

/// The same for halo2curves.
pub(crate) fn halo2_roots(curve: AnyCurve) -> u64 {
    if g1_of(curve).name() == "bn254" { 7 } else { own_roots(curve) }
}

/// Refuses a file whose format says that it is on `found`, unless `curve` is too.
pub(crate) fn expect_curve(curve: AnyCurve, name: &str, found: &str) -> Result<()> {
    let cause = format_args!("this setup is on the curve {found}, but it is being read as {curve}");
    if g1_of(curve).name() == found { Ok(()) } else { Err(Error::input(name, cause)) }
}
