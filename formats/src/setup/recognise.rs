//! Hands a file of bases to the reader of its format.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::format::Format::{self, *};
use crate::iden3::ptau;
use crate::input::Input;
use crate::lists::{binary, decimal, lines, setup_json};
use crate::points::contents::{Contents, Srs};
use crate::points::curves::g1_of;
use crate::provers;
use crate::text::syntax::Syntax;

const FORMATS: &[Format] =
    &[Binary, Decimal, Hex, WrappedHex, Json, CKzg, Ptau, Arkworks, Gnark, Halo2, Zkey];

pub(crate) fn recognise(curve: AnyCurve, input: &Input) -> Result<Contents> {
    input.expect_format("points", FORMATS)?;
    if let Some(contents) = provers::read(curve, input)? {
        return Ok(contents);
    }
    Ok(match by_syntax(curve, input)? {
        Contents::List(list) if input.format() == Some(Halo2) => {
            Contents::Srs(Srs { list, g2: None, roots: Some(provers::halo2_roots(curve)) })
        }
        contents => contents,
    })
}

fn by_syntax(curve: AnyCurve, input: &Input) -> Result<Contents> {
    match (Syntax::of(input)?, input.format()) {
        (_, Some(Decimal)) => decimal::read(curve, input),
        (Syntax::Binary, None | Some(Ptau)) if ptau::is_ptau(input) => ptau::read(g1_of(curve), input),
        (Syntax::Binary, Some(Ptau)) => Err(input.refuse("this does not start as a .ptau file does")),
        (Syntax::Binary, _) => binary::read(curve, input),
        // Decimal digits are hex too, and hex comes first.
        (Syntax::Words(words), format) => lines::read(curve, input, words).or_else(|error| {
            let is_decimal = format.is_none() && decimal::starts_as_pairs(input).unwrap_or(false);
            if is_decimal { decimal::read(curve, input) } else { Err(error) }
        }),
        (Syntax::Json(_), Some(CKzg)) => Err(input.refuse("this is JSON, and not c-kzg's text")),
        (Syntax::Json(json), _) => setup_json::read(curve, input, &json),
    }
}
