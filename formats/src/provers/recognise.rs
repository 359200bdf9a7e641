//! Tries each prover's layouts in turn.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::{arkworks, gnark, halo2};
use crate::format::Format;
use crate::input::Input;
use crate::points::contents::Contents;
use crate::points::curves::{expect_curve, pairing_curves};

/// Reads a file as one on a curve, which is a G1. `None` if it is no such file.
type Reader = fn(&Input, AnyCurve) -> Option<Result<Contents>>;

/// The layouts that tell their curve.
const READERS: [(Format, Reader); 5] = [
    (Format::Gnark, gnark::key),
    (Format::Gnark, gnark::srs_dump),
    (Format::Arkworks, arkworks::key),
    (Format::Arkworks, arkworks::srs),
    (Format::Halo2, halo2::params_kzg),
];

/// `None` if the file is none of these.
pub(crate) fn read(asked: AnyCurve, input: &Input) -> Result<Option<Contents>> {
    if input.may_be(Format::Halo2)
        && let Some(contents) = halo2::params_ipa(input, asked)
    {
        return Ok(Some(contents));
    }
    let allowed = READERS.iter().filter(|(format, _)| input.may_be(*format));
    for ((_, reader), curve) in allowed.flat_map(|reader| pairing_curves().map(move |curve| (reader, curve)))
    {
        if let Some(contents) = reader(input, curve).transpose()? {
            // A key lists its sections on any curve.
            if !matches!(contents, Contents::Key(_)) {
                expect_curve(asked, input.name(), curve.name())?;
            }
            return Ok(Some(contents));
        }
    }
    Ok(None)
}
