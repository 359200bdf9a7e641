//! Picks, among the ways to read a file that does not name its format, the one that gives points.

use std::cmp::Reverse;
use std::collections::HashSet;

use fixbase::internal::has_cofactor;
use fixbase::{AnyCurve, AnyPoints};
use fixbase_bases::{Error, Result, blocks, describe};

use super::curves::part_bytes;
use super::encoded::{Section, too_many};
use super::hex::Hex;
use super::readings::{Frame, Reading, readings};
use crate::format::Format;
use crate::input::Input;
use crate::limits;

/// A wrong reading gives a point at most half the time, so it passes with probability 2^−64. Only
/// different points count, since a list may start with any number of identities.
const PROBES: usize = 64;

/// Fewer compressed points than this may all lie on a curve by accident.
const CONVINCING: usize = 12;

const UNKNOWN: &str = "the format of this file is unknown; the known ones are points end to end or in hex, \
                       lines of x,y, a Vec or a Groth16 key of arkworks, an SRS or a Groth16 key of gnark, \
                       .ptau, .zkey, halo2's ParamsKZG, and a setup in c-kzg's text or in JSON";

/// A reading, and how its first different points decode.
struct Probed {
    reading: Reading,
    points: AnyPoints,
    flaws: usize,
    first_flaw: Option<Error>,
}

impl Probed {
    fn new(curve: AnyCurve, reading: Reading) -> Result<Self> {
        let list = reading.section.points(curve);
        let mut probed = Self { reading, points: AnyPoints::new(curve), flaws: 0, first_flaw: None };
        let mut seen = HashSet::new();
        for block in blocks(0..list.len(), 4 * PROBES) {
            for (bytes, index) in list.encoded(block.clone())?.chunks(list.width()).zip(block) {
                if seen.len() == PROBES || seen.contains(bytes) {
                    continue;
                }
                seen.insert(bytes.to_vec());
                match list.section().encoding.decode(curve, bytes) {
                    Ok(point) => probed.points.append(&point)?,
                    Err((_, flaw)) => {
                        probed.flaws += 1;
                        probed.first_flaw.get_or_insert_with(|| list.blame(index, describe(flaw, curve)));
                    }
                }
            }
            if seen.len() == PROBES || probed.flaws > 0 {
                break;
            }
        }
        Ok(probed)
    }

    /// Every reading of a file, the best first.
    fn all(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<Vec<Self>> {
        let mut all = readings(curve, input, hex)?
            .into_iter()
            .map(|reading| Self::new(curve, reading))
            .collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|p| Reverse((p.is_certain(), p.is_clean(), p.points.len())));
        Ok(all)
    }

    fn has_real_point(&self) -> bool {
        self.points.identities() < self.points.len()
    }

    /// An x and a y that meet the curve's equation are no accident.
    fn is_certain(&self) -> bool {
        !self.reading.section.encoding.compressed && self.has_real_point()
    }

    fn is_clean(&self) -> bool {
        self.reading.complaint.is_none() && self.flaws == 0 && !self.points.is_empty()
    }

    fn is_in_subgroup(&self) -> bool {
        self.points.check().is_ok()
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.points != other.points || self.reading.section.len != other.reading.section.len
    }
}

/// The points of `input`, and what stands around them. `hex` is its digits, if it is text.
pub(crate) fn choose(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<(Section, Frame)> {
    let best = best(curve, input, hex)?;
    // Zeros are the identity in some encodings, but a binary file of nothing else is more likely damaged.
    let trusted = best.is_clean() && (hex.is_some() || input.format().is_some());
    let head = best.reading.section.bytes.bytes_at(0, 4096)?;
    if !trusted && !best.has_real_point() && !head.is_empty() && head.iter().all(|&byte| byte == 0) {
        return Err(input.refuse("this starts with zeros, where points should be"));
    }
    let Probed { reading: Reading { section, frame, complaint }, points, flaws, first_flaw } = best;
    match complaint.or(first_flaw) {
        Some(error) if points.len() <= flaws => Err(unrecognised(curve, input, hex, error, flaws)),
        Some(error) => Err(error),
        None if section.len == 0 => Err(input.refuse("the file holds no points")),
        None if section.len > limits::POINTS => Err(input.refuse(too_many())),
        None => {
            if section.encoding.looks_like_halo2(curve)
                && frame == Frame::None
                && input.format() != Some(Format::Arkworks)
            {
                let remark =
                    "read as arkworks' compressed points; halo2's look the same, and need --format halo2";
                input.note(input.name(), remark);
            }
            Ok((section, frame))
        }
    }
}

fn best(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<Probed> {
    let mut all = Probed::all(curve, input, hex)?;
    let has_rival = |all: &[Probed]| {
        let best = &all[0];
        best.is_clean() && !best.is_certain() && all.iter().any(|p| p.is_clean() && p.differs_from(best))
    };
    let is_sound = |p: &Probed| p.is_clean() && p.is_in_subgroup();
    if has_rival(&all) && all.iter().any(is_sound) {
        all.retain(is_sound);
        if has_rival(&all) {
            let style = |p: &Probed| p.reading.section.encoding.style;
            let cause = if all.iter().all(|p| style(p) == style(&all[0])) {
                "these bytes read both as uncompressed identities and as twice as many compressed points; \
                 write the identities compressed"
            } else {
                "these few points read both as arkworks' encoding and as gnark's; \
                 give --format arkworks or --format gnark"
            };
            return Err(input.refuse(cause));
        }
    }
    Ok(all.swap_remove(0))
}

/// Explains a file of which no reading gives mostly points. It blames the curve only if another fits.
fn unrecognised(curve: AnyCurve, input: &Input, hex: Option<&Hex>, error: Error, flaws: usize) -> Error {
    match curve_that_fits(curve, input, hex) {
        Some(other) => {
            error.and(format_args!("the points are on another curve than {curve}: give --curve {other}"))
        }
        None if hex.is_some() || input.format().is_some() => error,
        // So short a file may as well be a damaged point.
        None if flaws <= 1 => error.and(format_args!("or else {UNKNOWN}")),
        None => input.refuse(UNKNOWN),
    }
}

/// Half of all x are on a curve, so a few damaged points of `asked` may fit another of its width.
fn curve_that_fits(asked: AnyCurve, input: &Input, hex: Option<&Hex>) -> Option<AnyCurve> {
    let mut possible = None;
    for &curve in AnyCurve::all().iter().filter(|&&curve| curve != asked) {
        let Some(best) = Probed::all(curve, input, hex).ok().map(|mut all| all.swap_remove(0)) else {
            continue;
        };
        if best.is_clean() && best.has_real_point() && best.is_in_subgroup() {
            if best.is_certain() || has_cofactor(curve) || best.points.len() >= CONVINCING {
                return Some(curve);
            }
            possible = possible.or((part_bytes(curve) != part_bytes(asked)).then_some(curve));
        }
    }
    possible
}
