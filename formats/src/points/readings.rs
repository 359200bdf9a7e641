//! The ways in which a list of points may be read, when its file does not name its format.

use fixbase::AnyCurve;
use fixbase_bases::{Error, Result};

use super::curves::{gnark_style, halo2_style};
use super::encoded::Section;
use super::encoding::Encoding;
use super::hex::{Hex, Misfit};
use crate::format::Format;
use crate::input::Input;
use crate::limits;

/// What stands around the points.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Frame {
    None,
    /// A little-endian u64 count, then the points.
    Arkworks,
    /// A big-endian u32 count, the points of G1, then a verifying key that starts with two points
    /// of G2 and one of G1.
    Gnark,
}

/// One way to read a file.
pub(crate) struct Reading {
    pub section: Section,
    pub frame: Frame,
    /// What is wrong with the file's length or lines, if this is its format.
    pub complaint: Option<Error>,
}

/// Every reading of `input` that its format allows, the likeliest first. `hex` is its digits, if it is text.
pub(crate) fn readings(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<Vec<Reading>> {
    let encodings = encodings(curve, input)?;
    if let Some(hex) = hex {
        return encodings.into_iter().map(|encoding| in_hex(curve, hex, encoding)).collect();
    }
    let mut readings: Vec<_> = encodings.into_iter().map(|encoding| raw(curve, input, encoding)).collect();
    let allows = |format| input.len() >= 8 && input.format().is_none_or(|given| given == format);
    if allows(Format::Arkworks) {
        let count = u64::from_le_bytes(input.array_at(0)?);
        readings.extend(
            Encoding::both(Encoding::own(curve).style)
                .into_iter()
                .filter_map(|e| counted(curve, input, Frame::Arkworks, count, e)),
        );
    }
    if allows(Format::Gnark) {
        let count = u32::from_be_bytes(input.array_at(0)?).into();
        let encodings = gnark_style(curve).into_iter().flat_map(Encoding::both);
        readings.extend(encodings.filter_map(|e| counted(curve, input, Frame::Gnark, count, e)));
    }
    Ok(readings)
}

fn encodings(curve: AnyCurve, input: &Input) -> Result<Vec<Encoding>> {
    let Some(format) = input.format() else { return Ok(Encoding::all(curve).collect()) };
    let own = Encoding::own(curve);
    let style = match format {
        Format::Arkworks => Some(own.style),
        Format::Gnark => gnark_style(curve),
        Format::Halo2 => halo2_style(curve),
        // The curve's equation proves an uncompressed encoding, and its width another, so neither is a guess.
        _ => {
            let is_plain = |e: &Encoding| *e == own || !e.compressed || e.width(curve) != own.width(curve);
            return Ok(Encoding::all(curve).filter(is_plain).collect());
        }
    };
    let style =
        style.ok_or_else(|| input.refuse(format_args!("--format {format} is not read on {curve}")))?;
    Ok(Encoding::both(style).into())
}

fn in_hex(curve: AnyCurve, hex: &Hex, encoding: Encoding) -> Result<Reading> {
    let width = 2 * encoding.width(curve) as u64;
    let complaint = hex.misfit(0..hex.digits, width)?.map(|Misfit { line, digits }| {
        hex.bytes
            .refuse_line(line, format_args!("this point has {digits} hex digits, and should have {width}"))
    });
    let len = (hex.digits / width).try_into().unwrap_or(usize::MAX);
    Ok(Reading { section: Section::text(hex, 0, len, encoding, "points"), frame: Frame::None, complaint })
}

fn raw(curve: AnyCurve, input: &Input, encoding: Encoding) -> Reading {
    let width = encoding.width(curve) as u64;
    let (len, rest) = (input.len() / width, input.len() % width);
    let complaint = (rest > 0).then(|| {
        input.refuse(format_args!("the file ends {rest} bytes into point {len}, which needs {width}"))
    });
    Reading { section: section(input, 0, len, encoding), frame: Frame::None, complaint }
}

/// `None` if the first bytes are no count at all.
fn counted(curve: AnyCurve, input: &Input, frame: Frame, count: u64, encoding: Encoding) -> Option<Reading> {
    let offset = if frame == Frame::Gnark { 4 } else { 8 };
    let width = encoding.width(curve) as u64;
    let len = count.min((input.len() - offset) / width);
    let end = offset + len * width;
    let point_at = |offset| section(input, offset, 1, encoding).points(curve);
    let ends_in_point = || len > 0 && end == input.len() && point_at(end - width).decode_range(0..1).is_ok();
    // A count that is too small would put a point of the list where the key's generator should be.
    let has_key = || frame == Frame::Gnark && point_at(end + 4 * width).starts_with_generator();
    let complaint = if count > limits::POINTS as u64 && !ends_in_point() {
        return None;
    } else if len < count {
        Some(format!("the header promises {count} points, but the file has room for {len}"))
    } else if end < input.len() && !has_key() {
        Some(format!(
            "{} bytes follow the {count} points that the header promises; of several lists, only a whole Vec of G1 and then one of G2 are read",
            input.len() - end
        ))
    } else {
        None
    };
    let complaint = complaint.map(|cause| input.refuse(cause));
    Some(Reading { section: section(input, offset, len, encoding), frame, complaint })
}

fn section(input: &Input, offset: u64, len: u64, encoding: Encoding) -> Section {
    Section::binary(input, offset, len.try_into().unwrap_or(usize::MAX), encoding, "points")
}
