//! Hands a file of bases to the reader of its format.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::format::Format;
use crate::iden3::{container, ptau, zkey};
use crate::input::Input;
use crate::lists::hex::Lines;
use crate::lists::json::Role;
use crate::lists::{binary, decimal, json};
use crate::points::contents::Contents;
use crate::points::curves::halo2_roots;
use crate::points::probe::choose;
use crate::text::rows::Rows;
use crate::text::syntax::Syntax;
use crate::{ethereum, provers};

pub(super) fn recognise(curve: AnyCurve, input: &Input) -> Result<Contents> {
    input.expect_format("points", |format| !matches!(format, Format::Wtns | Format::Npy))?;
    if container::is(input, Format::Zkey) {
        return zkey::read(curve, input);
    } else if container::is(input, Format::Ptau) {
        return ptau::read(curve, input);
    } else if let Some(contents) = provers::read(curve, input)? {
        return Ok(contents);
    }
    Ok(match by_syntax(curve, input)? {
        Contents::List { span, .. } if input.format() == Some(Format::Halo2) => {
            Contents::List { span, roots: Some(halo2_roots(curve)) }
        }
        contents => contents,
    })
}

fn by_syntax(curve: AnyCurve, input: &Input) -> Result<Contents> {
    match (Syntax::of(input)?, input.format()) {
        (Syntax::Binary, _) => binary::read(curve, input),
        (Syntax::Json(_), Some(format @ (Format::CKzg | Format::Decimal))) => {
            Err(input.refuse(format_args!("this is JSON, and --format says {format}")))
        }
        (Syntax::Json(text), _) => match json::read(input, &text)? {
            (arrays, hex) if arrays[0].role == Role::Plain => {
                Ok(Contents::list(choose(curve, input, Some(&hex))?.0))
            }
            (arrays, hex) => ethereum::json::read(curve, input, &arrays, &hex),
        },
        (Syntax::Rows(rows), Some(Format::Decimal)) => decimal::read(curve, input, rows),
        // Decimal digits are hex too, and hex comes first.
        (Syntax::Rows(rows), _) => in_hex(curve, input, rows).or_else(|error| match Syntax::of(input)? {
            Syntax::Rows(rows) if input.may_be(Format::Decimal) && decimal::is_pair(curve, rows.row()) => {
                decimal::read(curve, input, rows)
            }
            _ => Err(error),
        }),
    }
}

fn in_hex(curve: AnyCurve, input: &Input, rows: Rows) -> Result<Contents> {
    let lines = Lines::read(input, rows)?;
    match lines.counts[..] {
        [(g1, _), (g2, _)] => ethereum::text::read(curve, input, &lines.hex, g1, g2),
        _ => lines.list(curve, input),
    }
}
