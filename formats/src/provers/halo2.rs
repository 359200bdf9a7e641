//! halo2's parameters: a little-endian u32 k, 2^k monomial and 2^k Lagrange points, and then two points of G2 in a
//! `ParamsKZG`, or two more of the same group in the `Params` of its inner-product argument.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::walk::Group::{G1, G2};
use super::walk::Walk;
use crate::format::Format;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{halo2_roots, is_g2};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::selection::Basis;

/// So many points fit the wrong one of two orders of flags only if none has its sign set.
const PROBES: u64 = 64;

/// It is known by the generator after k: in Montgomery form for `RawBytes`, or compressed for `Processed`.
pub(super) fn params_kzg(input: &Input, curve: AnyCurve) -> Option<Result<Contents>> {
    let (len, compressed) = start(input, curve)?;
    let has_generator =
        |&encoding: &Encoding| Span::binary(input, 4, 1, encoding, "").points(curve).starts_with_generator();
    let encoding = [Encoding::MONTGOMERY, compressed].into_iter().find(has_generator)?;
    let mut walk = Walk { input, kind: "halo2 ParamsKZG", curve, encoding, offset: 4 };
    Some(lists(&mut walk, len).and_then(|setup| {
        let g2 = Powers::monomial(walk.points(2, G2, "G2")?);
        walk.finish()?;
        setup.g1.check_labels(curve)?;
        Ok(Setup { g2, universal: true, ..setup }.into())
    }))
}

/// It is known by k, which leads to the file's last byte. A `ParamsKZG` that is cut short starts with the generator.
pub(super) fn params_ipa(input: &Input, curve: AnyCurve) -> Option<Contents> {
    let (len, encoding) = start(input, curve).filter(|_| !is_g2(curve))?;
    let mut walk = Walk { input, kind: "halo2 Params", curve, encoding, offset: 4 };
    let setup = lists(&mut walk, len).ok()?;
    walk.points(2, G1, "w and u").and_then(|_| walk.finish()).ok()?;
    let is_cut_kzg =
        curve.name() == "bn254" && setup.g1.monomial.as_ref()?.points(curve).starts_with_generator();
    (!is_cut_kzg).then(|| Setup { any_generator: true, ..setup }.into())
}

/// 2^k, and the compressed encoding that the most of the first points are in.
fn start(input: &Input, curve: AnyCurve) -> Option<(u64, Encoding)> {
    let len = 1u64.checked_shl(u32::from_le_bytes(input.array_at(0).ok()?))?;
    let first = input.bytes_at(4, 2 * 32 * len.min(PROBES) as usize).ok()?;
    let flaws = |encoding: &Encoding| {
        first.chunks_exact(32).filter(|point| encoding.decode(curve, point).is_err()).count()
    };
    Some((
        len,
        Encoding::of(Format::Halo2, curve)
            .into_iter()
            .filter(|encoding| encoding.compressed)
            .min_by_key(flaws)?,
    ))
}

fn lists(walk: &mut Walk, len: u64) -> Result<Setup> {
    let (monomial, lagrange) = (walk.points(len, G1, "G1 monomial")?, walk.points(len, G1, "G1 Lagrange")?);
    let g1 = Powers { monomial: Some(monomial), lagrange: vec![lagrange] };
    let setup = Setup::as_stored(walk.curve, g1, Powers::default());
    Ok(Setup { basis: Basis::Lagrange, roots: halo2_roots(walk.curve), ..setup })
}
