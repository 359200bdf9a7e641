//! The `.ptau` files of snarkjs: numbered sections, of which five hold what a table can use.

use fixbase::AnyCurve;
use fixbase::internal::field;
use fixbase_bases::Result;

use super::container as iden3;
use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Powers, Setup, expect_curve};
use crate::points::curves::bls12_381;
use crate::points::encoded::{Section, too_many};
use crate::points::encoding::Encoding;

/// On BLS12-381 snarkjs takes its roots of unity from 5, and Ethereum from 7. Ethereum's root is
/// snarkjs's to this power, so their Lagrange points are the same, in another order.
const BLS12_381_STRIDE: u64 = 0x0b76_6bfd;

pub(crate) fn is_ptau(input: &Input) -> bool {
    input.array_at(0).is_ok_and(|magic| magic == *b"ptau")
}

/// `curve` is a G1.
pub(crate) fn read(curve: AnyCurve, input: &Input) -> Result<Contents> {
    let sections = iden3::sections(input, Format::Ptau, 1)?;
    let header = sections.get(&1).ok_or_else(|| input.refuse("section 1, the header, is missing"))?.start;
    let element = u32::from_le_bytes(input.array_at(header)?);
    let (found, stride) = match (element, &input.array_at(header + 4)?) {
        (48, b"\xab\xaa\xff\xff") => (bls12_381().name(), BLS12_381_STRIDE),
        (32, b"\x47\xfd\x7c\xd8") => ("bn254", 1),
        _ => return Err(input.refuse("this .ptau file is on neither BLS12-381 nor BN254")),
    };
    expect_curve(curve, input.name(), found)?;
    if !input.bytes_at(header + 4, element as usize)?.iter().rev().eq(&field(curve).0) {
        return Err(input.refuse("the modulus in the header is damaged"));
    }
    let power = u32::from_le_bytes(input.array_at(header + 4 + u64::from(element))?);
    if power >= limits::POINTS.ilog2() {
        return Err(input.refuse(format_args!("the header claims 2^{power} powers; {}", too_many())));
    }

    let powers = |[monomial, lagrange]: [u32; 2], len: usize, width: u64, group: &str| {
        let list = |id: u32, first: usize, len: usize, basis: &str| match sections.get(&id) {
            Some(bytes) if bytes.end - bytes.start >= (first + len) as u64 * width => {
                let offset = bytes.start + first as u64 * width;
                Ok(Section::binary(input, offset, len, Encoding::MONTGOMERY, &format!("{group} {basis}")))
            }
            _ => {
                Err(input.refuse(format_args!("section {id} is missing, or too short for 2^{power} powers")))
            }
        };
        let sizes = (0..=power).map(|log| 1 << log).filter(|_| sections.contains_key(&lagrange));
        let lagrange = sizes.map(|n| Ok(Section { stride, ..list(lagrange, n - 1, n, "Lagrange")? }));
        Ok(Powers {
            monomial: Some(list(monomial, 0, len, "monomial")?),
            lagrange: lagrange.collect::<Result<_>>()?,
        })
    };
    let width = Encoding::MONTGOMERY.width(curve) as u64;
    let g1: Result<Powers> = powers([2, 12], (2 << power) - 1, width, "G1");
    let (g1, g2) = (g1?, powers([3, 13], 1 << power, 2 * width, "G2")?);
    g1.check_labels(curve)?;
    Ok(Contents::Setups(vec![Setup { g1, g2, universal: true }]))
}
