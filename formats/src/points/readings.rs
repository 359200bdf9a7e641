//! The ways in which a list of points may be read, when its file does not name its format.

use fixbase::AnyCurve;
use fixbase_bases::{Error, Result};

use super::encoded::Span;
use super::encoding::{Encoding, TOOLS};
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
    pub span: Span,
    pub frame: Frame,
    /// What is wrong with the file's length or lines, if this is its format.
    pub complaint: Option<Error>,
}

/// Every reading of `input` that its format allows, the likeliest first. `hex` is its digits, if it is text.
pub(crate) fn readings(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<Vec<Reading>> {
    let tool = input.format().filter(|format| TOOLS.contains(format));
    let tools = TOOLS.into_iter().filter(|&other| tool.is_none_or(|tool| tool == other));
    let encodings = Vec::from_iter(tools.flat_map(|tool| Encoding::of(tool, curve)));
    if let Some(tool) = tool.filter(|_| encodings.is_empty()) {
        return Err(input.refuse(format_args!("--format {tool} is not read on {curve}")));
    } else if let Some(hex) = hex {
        return encodings.into_iter().map(|encoding| in_hex(curve, hex, encoding)).collect();
    }
    let mut readings = Vec::from_iter(encodings.into_iter().map(|encoding| raw(curve, input, encoding)));
    if let Ok(start) = input.array_at::<8>(0) {
        let little = u64::from_le_bytes(start);
        let big = u64::from_be_bytes(start) >> 32;
        for (tool, frame, count) in
            [(Format::Arkworks, Frame::Arkworks, little), (Format::Gnark, Frame::Gnark, big)]
        {
            let encodings = Encoding::of(tool, curve).into_iter().filter(|_| input.may_be(tool));
            readings.extend(encodings.filter_map(|encoding| counted(curve, input, frame, count, encoding)));
        }
    }
    Ok(readings)
}

fn in_hex(curve: AnyCurve, hex: &Hex, encoding: Encoding) -> Result<Reading> {
    let width = 2 * encoding.width(curve) as u64;
    let complaint = hex.misfit(0..hex.digits, width)?.map(|Misfit { line, digits }| {
        hex.bytes
            .refuse_line(line, format_args!("this point has {digits} hex digits, and should have {width}"))
    });
    let len = (hex.digits / width).try_into().unwrap_or(usize::MAX);
    Ok(Reading { span: Span::text(hex, 0, len, encoding, "points"), frame: Frame::None, complaint })
}

fn raw(curve: AnyCurve, input: &Input, encoding: Encoding) -> Reading {
    let width = encoding.width(curve) as u64;
    let (len, rest) = (input.len() / width, input.len() % width);
    let complaint = (rest > 0).then(|| {
        input.refuse(format_args!("the file ends {rest} bytes into point {len}, which needs {width}"))
    });
    Reading { span: span(input, 0, len, encoding), frame: Frame::None, complaint }
}

/// `None` if the first bytes are no count at all.
fn counted(curve: AnyCurve, input: &Input, frame: Frame, count: u64, encoding: Encoding) -> Option<Reading> {
    let offset = if frame == Frame::Gnark { 4 } else { 8 };
    let width = encoding.width(curve) as u64;
    let len = count.min((input.len() - offset) / width);
    let end = offset + len * width;
    let point_at = |offset| span(input, offset, 1, encoding).points(curve);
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
    Some(Reading { span: span(input, offset, len, encoding), frame, complaint })
}

fn span(input: &Input, offset: u64, len: u64, encoding: Encoding) -> Span {
    Span::binary(input, offset, len.try_into().unwrap_or(usize::MAX), encoding, "points")
}
