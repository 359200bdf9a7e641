//! Binary files that do not name their format: raw points, an arkworks `Vec`, a gnark SRS.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::foreign;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{g1_of, is_g2, own_roots};
use crate::points::encoded::Span;
use crate::points::probe::choose;
use crate::points::readings::Frame;

pub(crate) fn read(curve: AnyCurve, input: &Input) -> Result<Contents> {
    match choose(curve, input, None) {
        Ok((g1, Frame::Gnark)) if !is_g2(curve) => Ok(gnark_srs(curve, g1)),
        Ok((span, _)) => Ok(Contents::list(span)),
        Err(error) => {
            // The points of G2 in a gnark SRS follow those of G1.
            if is_g2(curve)
                && let Ok((g1, Frame::Gnark)) = choose(g1_of(curve), input, None)
                && let setups @ Contents::Setups(_) = gnark_srs(g1_of(curve), g1)
            {
                return Ok(setups);
            }
            foreign::refuse_known(input)?;
            Err(error)
        }
    }
}

/// With no verifying key after it, it may be any slice.
fn gnark_srs(curve: AnyCurve, g1: Span) -> Contents {
    let end = g1.offset + (g1.len * g1.encoding.width(curve)) as u64;
    if end == g1.bytes.len() {
        return Contents::List { span: g1, roots: Some(own_roots(curve)) };
    }
    let g2 = Span::binary(&g1.bytes, end, 2, g1.encoding, "G2");
    Setup::as_stored(curve, Powers::by_content(curve, g1), Powers::monomial(g2)).into()
}
