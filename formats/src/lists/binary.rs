//! Binary files that do not name their format: raw points, an arkworks `Vec`, a gnark SRS.

use fixbase::AnyCurve;

use super::containers;
use super::contents::{Contents, Powers, Setup};
use super::curves::{g1_of, is_g2};
use super::input::Input;
use super::points::Section;
use super::probe::choose;
use super::readings::Frame;
use crate::error::Result;

pub(super) fn read(curve: AnyCurve, input: &Input) -> Result<Contents> {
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
