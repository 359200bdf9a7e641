//! Text files of points: a list in hex, or c-kzg's setup, which starts with two counts.

use super::Input;
use super::contents::{Contents, Powers, Setup, expect_curve};
use super::encoding::Encoding;
use super::hex::{Hex, HexWriter, Misfit};
use super::points::Section;
use super::probe::{Reading, choose, too_many};
use super::text::{Words, hex_digits};
use crate::error::Result;
use crate::{CurveId, Readable, limits};

/// A longer word is no count.
const COUNT_DIGITS: usize = 20;

pub(crate) fn read<C: Readable>(input: &Input, mut words: Words) -> Result<Contents> {
    let (mut hex, mut counts) = (HexWriter::new(input), Vec::<(String, u64)>::new());
    while let Some(word) = words.next()? {
        let digits = hex_digits(word.text).map_err(|cause| input.refuse_line(word.line, cause))?;
        if hex.digits() == 0 && word.text.len() <= COUNT_DIGITS {
            if counts.len() < 2 && word.text.bytes().all(|byte| byte.is_ascii_digit()) {
                counts.push((word.text.into(), word.line));
                continue;
            }
            // Short words go on, so this is hex in groups, and the first were no counts.
            counts.drain(..).try_for_each(|(digits, line)| hex.push(&digits, line))?;
        }
        hex.push(digits, word.line)?;
    }
    let hex = hex.finish()?;
    let count = |(text, line): &(String, u64)| match text.parse() {
        Ok(count) if count <= limits::POINTS => Ok(count),
        _ => Err(input.refuse_line(*line, too_many())),
    };
    match &counts[..] {
        _ if hex.digits == 0 => Err(input.refuse("the file holds no points")),
        [g1, g2] => setup::<C::G1>(input, &hex, count(g1)?, count(g2)?),
        [promised] => {
            match (list::<C>(&hex)?, count(promised)?) {
                (list, count) if list.len == count => Ok(Contents::List(list)),
                (Section { len, .. }, count) => Err(input
                    .refuse_line(promised.1, format_args!("this count is {count}, but {len} points follow"))),
            }
        }
        _ => list::<C>(&hex).map(Contents::List),
    }
}

/// Reads all of `hex` as points, in the encoding that fits.
pub(crate) fn list<C: Readable>(hex: &Hex) -> Result<Section> {
    let reading = |encoding: Encoding| {
        let width = 2 * encoding.width::<C>() as u64;
        let complaint = hex.misfit(0..hex.digits, width)?.map(|Misfit { line, digits }| {
            hex.bytes.refuse_line(
                line,
                format_args!("this point has {digits} hex digits, and should have {width}"),
            )
        });
        let len = (hex.digits / width).try_into().unwrap_or(usize::MAX);
        Ok(Reading { section: Section::text(hex, 0, len, encoding, "points"), complaint, format: () })
    };
    Ok(choose::<C, ()>(Encoding::all::<C>().map(reading).collect::<Result<_>>()?)?.0)
}

/// G1 points, G2 points, and since 2024 the monomial G1 points. The first list is Lagrange in all
/// but the oldest files.
fn setup<G1: Readable>(input: &Input, hex: &Hex, g1: usize, g2: usize) -> Result<Contents> {
    expect_curve::<G1>(input.name(), CurveId::Bls12_381G1)?;
    let promise = format!("the header promises {g1} points of G1 and {g2} of G2");
    if g1 == 0 {
        return Err(input.refuse(promise));
    }
    let mut start = 0;
    let mut take = |len: usize, width: u64, label: &str| {
        let end = start + len as u64 * width;
        if let Some(Misfit { line, digits }) = hex.misfit(start..end, width)? {
            let cause = format!("{digits} hex digits stand where a {label} point has {width}; {promise}");
            return Err(input.refuse_line(line, cause));
        }
        if end > hex.digits {
            let found = (hex.digits - start) / width;
            return Err(input.refuse(format_args!("the file ends after {found} {label} points; {promise}")));
        }
        let section = Section::text(hex, start, len, Encoding::own::<G1>(), label);
        start = end;
        Ok((section, end < hex.digits))
    };
    let (first, _) = take(g1, 96, "G1")?;
    let (g2, more) = take(g2, 192, "G2")?;
    let g1 = if more {
        let (monomial, more) = take(g1, 96, "G1 monomial")?;
        if more {
            return Err(
                input.refuse_line(hex.line_of(start)?, format_args!("this line is one too many; {promise}"))
            );
        }
        Powers { monomial: Some(monomial), lagrange: vec![first] }
    } else {
        Powers::by_content::<G1>(first)
    };
    g1.check_labels::<G1>()?;
    let g2 = Powers { monomial: Some(g2).filter(|g2| g2.len > 0), lagrange: Vec::new() };
    Ok(Contents::Setups(vec![Setup { g1, g2, universal: false }]))
}
