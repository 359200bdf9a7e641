//! halo2's `ParamsKZG` on BN254: a little-endian u32 k, 2^k monomial and 2^k Lagrange points, and two of G2.

use fixbase::AnyCurve;
use fixbase::internal::order;
use fixbase_bases::Result;

use super::walk::Group::{G1, G2};
use super::walk::Walk;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{g1_of, halo2_style};
use crate::points::encoded::Section;
use crate::points::encoding::Encoding;

/// The generator from which halo2curves takes a curve's roots of unity.
pub(crate) fn roots(curve: AnyCurve) -> u64 {
    if g1_of(curve).name() == "bn254" { 7 } else { order(curve).generator }
}

/// It is known by the generator after k: in Montgomery form for `RawBytes`, or compressed for `Processed`.
pub(crate) fn params(input: &Input, curve: AnyCurve, _: AnyCurve) -> Option<Result<Contents>> {
    let compressed = Encoding { style: halo2_style(curve)?, compressed: true };
    let len = 1u64.checked_shl(u32::from_le_bytes(input.array_at(0).ok()?))?;
    let has_generator = |&encoding: &Encoding| {
        Section::binary(input, 4, 1, encoding, "").points(curve).starts_with_generator()
    };
    let encoding = [Encoding::MONTGOMERY, compressed].into_iter().find(has_generator)?;
    Some(setup(Walk { input, kind: "halo2 ParamsKZG", curve, encoding, offset: 4 }, len))
}

fn setup(mut walk: Walk, len: u64) -> Result<Contents> {
    let (monomial, lagrange) = (walk.points(len, G1, "G1 monomial")?, walk.points(len, G1, "G1 Lagrange")?);
    let g2 = Powers { monomial: Some(walk.points(2, G2, "G2")?), lagrange: Vec::new() };
    walk.finish()?;
    let (curve, roots) = (walk.curve, roots(walk.curve));
    let lagrange = lagrange.with_roots(curve, roots, order(curve).generator)?;
    let g1 = Powers { monomial: Some(monomial), lagrange: vec![lagrange] };
    g1.check_labels(curve)?;
    Ok(Contents::Halo2(Setup { g1, g2, universal: true }))
}
