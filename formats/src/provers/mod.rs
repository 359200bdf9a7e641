//! The files of provers: Groth16 keys, and the setups of gnark, arkworks and halo2.
//!
//! Only snarkjs has a magic word. Each of the others is known by something that no list of points has by
//! accident, which also tells its curve.

mod walk;

mod arkworks;
mod gnark;
mod halo2;

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::format::Format;
use crate::iden3::{container as iden3, zkey};
use crate::input::Input;
use crate::points::contents::{Contents, expect_curve};
use crate::points::curves::pairing_curves;

pub(crate) use halo2::roots as halo2_roots;

/// Reads a file as one on the first curve, which is a G1, for bases on the second. `None` if it is no such file.
type Reader = fn(&Input, AnyCurve, AnyCurve) -> Option<Result<Contents>>;

const READERS: [(Format, Reader); 5] = [
    (Format::Gnark, gnark::key),
    (Format::Gnark, gnark::srs_dump),
    (Format::Arkworks, arkworks::key),
    (Format::Arkworks, arkworks::srs),
    (Format::Halo2, halo2::params),
];

/// `None` if the file is none of these.
pub(crate) fn read(asked: AnyCurve, input: &Input) -> Result<Option<Contents>> {
    if input.format().map_or_else(|| iden3::starts_as(input, Format::Zkey), |given| given == Format::Zkey) {
        return zkey::read(input).map(|key| Some(Contents::Key(Box::new(key))));
    }
    let allowed = READERS.iter().filter(|(format, _)| input.format().is_none_or(|given| given == *format));
    for ((_, reader), curve) in allowed.flat_map(|reader| pairing_curves().map(move |curve| (reader, curve)))
    {
        if let Some(contents) = reader(input, curve, asked).transpose()? {
            // A key lists its sections on any curve.
            if !matches!(contents, Contents::Key(_)) {
                expect_curve(asked, input.name(), curve.name())?;
            }
            return Ok(Some(contents));
        }
    }
    Ok(None)
}
