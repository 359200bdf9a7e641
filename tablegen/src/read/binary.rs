//! Binary files that do not name their format: raw points, an arkworks `Vec`, a gnark SRS.

use super::Input;
use super::contents::{Contents, Powers, Setup};
use super::encoding::Encoding;
use super::points::Section;
use super::probe::{Reading, choose};
use crate::error::Result;
use crate::{Bases, Readable};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Raw,
    /// A little-endian u64 count, then the points.
    Arkworks,
    /// A big-endian u32 count, the points of G1, then a verifying key that starts with two points
    /// of G2 and one of G1.
    Gnark,
}

pub(crate) fn read<C: Readable>(input: &Input) -> Result<Contents> {
    let list = choose::<C, _>(readings::<C>(input)?);
    if C::ELEMENTS > 1 {
        return match (list, choose::<C::G1, _>(readings::<C::G1>(input)?)) {
            (Err(_), Ok((g1, Format::Gnark))) => gnark_setup::<C::G1>(g1),
            (list, _) => Ok(Contents::List(list?.0)),
        };
    }
    match list? {
        (section, Format::Gnark) => gnark_setup::<C>(section),
        (section, _) => Ok(Contents::List(section)),
    }
}

fn readings<C: Readable>(input: &Input) -> Result<Vec<Reading<Format>>> {
    let mut readings: Vec<_> = Encoding::all::<C>().map(|encoding| raw::<C>(input, encoding)).collect();
    if input.len() >= 8 {
        let count = u64::from_le_bytes(input.array_at(0)?);
        readings.extend(Encoding::both(C::STYLE).map(|e| counted::<C>(input, Format::Arkworks, count, e)));
        let count = u32::from_be_bytes(input.array_at(0)?).into();
        let encodings = C::GNARK_STYLE.into_iter().flat_map(Encoding::both);
        readings.extend(encodings.map(|e| counted::<C>(input, Format::Gnark, count, e)));
    }
    Ok(readings)
}

fn raw<C: Readable>(input: &Input, encoding: Encoding) -> Reading<Format> {
    let width = encoding.width::<C>() as u64;
    let (len, rest) = (input.len() / width, input.len() % width);
    let complaint = (rest > 0).then(|| {
        input.refuse(format_args!("the file ends {rest} bytes into point {len}, which needs {width}"))
    });
    Reading { section: section(input, 0, len, encoding), complaint, format: Format::Raw }
}

fn counted<C: Readable>(input: &Input, format: Format, count: u64, encoding: Encoding) -> Reading<Format> {
    let offset = if format == Format::Gnark { 4 } else { 8 };
    let width = encoding.width::<C>() as u64;
    let len = count.min((input.len() - offset) / width);
    let end = offset + len * width;
    // A count that is too small would put a point of the list where the key's generator should be.
    let has_key = || section(input, end + 4 * width, 1, encoding).points::<C>().starts_with_generator();
    let complaint = if len < count {
        Some(format!("the header promises {count} points, but the file has room for {len}"))
    } else if end < input.len() && !(format == Format::Gnark && has_key()) {
        Some(format!("{} bytes follow the {count} points that the header promises", input.len() - end))
    } else {
        None
    };
    Reading {
        section: section(input, offset, len, encoding),
        complaint: complaint.map(|c| input.refuse(c)),
        format,
    }
}

fn section(input: &Input, offset: u64, len: u64, encoding: Encoding) -> Section {
    Section::binary(input, offset, len.try_into().unwrap_or(usize::MAX), encoding, "points")
}

/// gnark writes monomial points, Lagrange points and any other slice alike.
fn gnark_setup<G1: Readable>(g1: Section) -> Result<Contents> {
    let end = g1.offset + (g1.len * g1.encoding.width::<G1>()) as u64;
    let g2 = (end < g1.bytes.len()).then(|| Section::binary(&g1.bytes, end, 2, g1.encoding, "G2"));
    let g1 = Powers::by_content::<G1>(g1);
    match &g1.lagrange[..] {
        [list] if !Bases::<G1>::are_lagrange(&list.points())? => Ok(Contents::List(list.clone())),
        _ => Ok(Contents::Setups(vec![Setup {
            g1,
            g2: Powers { monomial: g2, lagrange: vec![] },
            universal: true,
        }])),
    }
}
