//! A point a line, as `x,y` in decimal. `0,0` is the identity.

use fixbase::AnyCurve;
use fixbase::encodings::Flaw;
use fixbase_bases::{Quoted, Result, describe};

use crate::input::Input;
use crate::limits;
use crate::points::contents::Contents;
use crate::points::curves::{is_g2, part_bytes};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::points::hex::HexWriter;
use crate::text::numbers::{is_decimal, parse};
use crate::text::rows::{Row, Rows};

/// Whether a first row is a point, or was meant for one: a few fields or long words, of which one is a plain number.
pub(crate) fn is_pair(curve: AnyCurve, row: Row) -> bool {
    let is_number =
        |word: &str| is_decimal(&word.replace('.', "")) && (word == "0" || !word.starts_with('0'));
    let count = row.words().count();
    let is_meant = count <= 3
        && row.words().any(|word| is_number(word) && (row.has_fields() || count > 1 && word.len() > 20));
    is_meant || !is_g2(curve) && encode(curve, row).is_ok()
}

pub(crate) fn read(curve: AnyCurve, input: &Input, rows: Rows) -> Result<Contents> {
    if is_g2(curve) {
        return Err(
            input.refuse(format_args!("lines of x,y are not read on {curve}; write its points in hex"))
        );
    }
    let (mut hex, mut len) = (HexWriter::new(input), 0);
    let skipped = rows.for_each(|row| {
        let point = encode(curve, row).map_err(|cause| {
            let error = input.refuse_line(row.line, cause);
            match AnyCurve::all().iter().find(|&&other| !is_g2(other) && encode(other, row).is_ok()) {
                Some(other) => error.and(format_args!("it is on {other}, which needs --curve {other}")),
                None => error,
            }
        })?;
        len += 1;
        if len > limits::POINTS {
            return Err(input.refuse_line(row.line, limits::too_many_points()));
        }
        hex.push(&hex::encode(point), row.line)
    })?;
    match skipped.doubt {
        Some((line, cause)) => Err(input.refuse_line(line, cause)),
        None => Ok(Contents::list(Span::text(&hex.finish()?, 0, len, Encoding::COORDINATES, "points"))),
    }
}

/// The bytes of a point that is on the curve, or why it is not.
fn encode(curve: AnyCurve, row: Row) -> Result<Vec<u8>, String> {
    if let Some(word) = row.words().find(|word| !is_decimal(word)) {
        return Err(format!("{} is not a coordinate in decimal", Quoted(word)));
    } else if row.words().count() != 2 {
        return Err("a line has two numbers, x and y, and this one does not".into());
    }
    let (mut point, width) = (Vec::new(), part_bytes(curve));
    for word in row.words() {
        let coordinate = parse(word, 10, width).ok_or_else(|| describe(Flaw::Range, curve))?;
        point.extend(bytemuck::bytes_of(&coordinate)[..width].iter().rev());
    }
    Encoding::COORDINATES.decode(curve, &point).map_err(|(_, flaw)| describe(flaw, curve))?;
    Ok(point)
}
