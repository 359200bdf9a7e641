//! The `.ptau` files of snarkjs. Sections 2 and 3 are the powers in G1 and G2, and 12 and 13 their Lagrange bases.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::container::{Container, ROOTS};
use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{expect_curve, pairing_curves};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;

pub(crate) fn read(asked: AnyCurve, input: &Input) -> Result<Contents> {
    let file = Container::open(input, "ptau", 1)?;
    let mut header = file.header(1)?;
    let (modulus, power) = (header.prime()?, header.count()?);
    let curve = pairing_curves().find(|curve| curve.modulus() == modulus);
    let curve = curve.ok_or_else(|| input.refuse("the prime of this .ptau is that of no known curve"))?;
    expect_curve(asked, input.name(), curve.name())?;
    if power >= limits::POINTS.ilog2() {
        return Err(
            input.refuse(format_args!("the header claims 2^{power} powers; {}", limits::too_many_points()))
        );
    }

    let powers = |[monomial, lagrange]: [u32; 2], len: usize, width: usize, group: &str| -> Result<Powers> {
        let list = |id: u32, first: usize, len: usize, basis: &str| {
            let (bytes, width) = (file.section(id)?, width as u64);
            if bytes.end - bytes.start < (first + len) as u64 * width {
                return Err(input.refuse(format_args!("section {id} is too short for 2^{power} powers")));
            }
            let offset = bytes.start + first as u64 * width;
            Ok(Span::binary(input, offset, len, Encoding::MONTGOMERY, &format!("{group} {basis}")))
        };
        let sizes = (0..=power).map(|log| 1 << log).filter(|_| file.sections.contains_key(&lagrange));
        Ok(Powers {
            monomial: Some(list(monomial, 0, len, "monomial")?),
            lagrange: sizes.map(|n| list(lagrange, n - 1, n, "Lagrange")).collect::<Result<_>>()?,
        })
    };
    let width = Encoding::MONTGOMERY.width(curve);
    let (g1, g2) =
        (powers([2, 12], (2 << power) - 1, width, "G1")?, powers([3, 13], 1 << power, 2 * width, "G2")?);
    g1.check_labels(curve)?;
    Ok(Setup { roots: ROOTS, universal: true, ..Setup::as_stored(curve, g1, g2) }.into())
}
