//! Binary files that do not name their format: raw points, an arkworks `Vec`, a gnark SRS.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::containers;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{g1_of, is_g2};
use crate::points::encoded::Section;
use crate::points::probe::choose;
use crate::points::readings::Frame;

pub(crate) fn read(curve: AnyCurve, input: &Input) -> Result<Contents> {
    match choose(curve, input, None) {
        Ok((section, Frame::Gnark)) if !is_g2(curve) => gnark_setup(curve, section),
        Ok((section, _)) => Ok(Contents::List(section)),
        Err(error) => {
            // The points of G2 in a gnark SRS follow those of G1.
            if is_g2(curve)
                && let Ok((g1, Frame::Gnark)) = choose(g1_of(curve), input, None)
            {
                return gnark_setup(g1_of(curve), g1);
            }
            containers::refuse_known(input)?;
            Err(error)
        }
    }
}

/// gnark writes monomial points, Lagrange points and any other slice alike.
fn gnark_setup(curve: AnyCurve, g1: Section) -> Result<Contents> {
    let end = g1.offset + (g1.len * g1.encoding.width(curve)) as u64;
    let g2 = (end < g1.bytes.len()).then(|| Section::binary(&g1.bytes, end, 2, g1.encoding, "G2"));
    let g1 = Powers::by_content(curve, g1);
    match &g1.lagrange[..] {
        [list] if !list.points(curve).could_be_lagrange()? => Ok(Contents::List(list.clone())),
        _ => Ok(Contents::Setups(vec![Setup {
            g1,
            g2: Powers { monomial: g2, lagrange: vec![] },
            universal: true,
        }])),
    }
}
