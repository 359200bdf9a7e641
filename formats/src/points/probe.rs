//! Picks, among the ways to read a file that does not name its format, the one that gives points.

use std::cmp::Reverse;
use std::collections::HashSet;

use fixbase::{AnyCurve, AnyPoints};
use fixbase_bases::{Encoded, Error, Result, blocks, describe};

use super::curves::part_bytes;
use super::encoded::Span;
use super::encoding::{Encoding, TOOLS};
use super::hex::Hex;
use super::readings::{Frame, Reading, readings};
use crate::input::Input;
use crate::limits;

/// A wrong reading gives a point at most half the time, so it passes with probability 2^−64. Only
/// different points count, since a list may start with any number of identities.
const PROBES: usize = 64;

/// Fewer compressed points than this may all lie on a curve by accident.
const CONVINCING: usize = 12;

const UNKNOWN: &str = "the format of this file is unknown; the known ones are points end to end or in hex, \
                       lines of x,y, a Vec or a Groth16 key of arkworks, an SRS or a Groth16 key of gnark, \
                       .ptau, .zkey, halo2's parameters, and a setup in c-kzg's text or in JSON";

/// A reading, and how its first different points decode.
struct Probed {
    reading: Reading,
    points: AnyPoints,
    flaws: usize,
    first_flaw: Option<Error>,
}

impl Probed {
    fn new(curve: AnyCurve, reading: Reading) -> Result<Self> {
        let list = reading.span.points(curve);
        let mut probed = Self { reading, points: AnyPoints::new(curve), flaws: 0, first_flaw: None };
        let mut seen = HashSet::new();
        for block in blocks(0..list.len(), 4 * PROBES) {
            for (bytes, index) in list.encoded(block.clone())?.chunks(list.width()).zip(block) {
                if seen.len() == PROBES || seen.contains(bytes) {
                    continue;
                }
                seen.insert(bytes.to_vec());
                match probed.reading.span.encoding.decode(curve, bytes) {
                    Ok(point) => probed.points.append(&point)?,
                    Err((_, flaw)) => {
                        probed.flaws += 1;
                        probed.first_flaw.get_or_insert_with(|| list.blame(index, &describe(flaw, curve)));
                    }
                }
            }
            if seen.len() == PROBES || probed.flaws > 0 {
                break;
            }
        }
        Ok(probed)
    }

    /// Every reading of a file, the best first: those that may be taken, and those that need their tool's name.
    fn all(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<(Vec<Self>, Vec<Self>)> {
        let all = readings(curve, input, hex)?.into_iter().map(|reading| Self::new(curve, reading));
        let mut all = all.collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|p| Reverse((p.is_certain(), p.is_clean(), p.points.len())));
        let is_named = input.format().is_some_and(|format| TOOLS.contains(&format));
        Ok(all.into_iter().partition(|p| is_named || !p.reading.span.encoding.needs_name(curve)))
    }

    fn has_real_point(&self) -> bool {
        self.points.identities() < self.points.len()
    }

    /// An x and a y that meet the curve's equation are no accident.
    fn is_certain(&self) -> bool {
        !self.reading.span.encoding.compressed && self.has_real_point()
    }

    fn is_clean(&self) -> bool {
        self.reading.complaint.is_none() && self.flaws == 0 && !self.points.is_empty()
    }

    fn is_sound(&self) -> bool {
        self.is_clean() && self.points.check().is_ok()
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.points != other.points || self.reading.span.len != other.reading.span.len
    }
}

/// The points of `input`, and what stands around them. `hex` is its digits, if it is text.
pub(crate) fn choose(curve: AnyCurve, input: &Input, hex: Option<&Hex>) -> Result<(Span, Frame)> {
    let (all, others) = Probed::all(curve, input, hex)?;
    let best = best(curve, input, all, &others)?;
    // Zeros are the identity in some encodings, but a binary file of nothing else is more likely damaged.
    let trusted = best.is_clean() && (hex.is_some() || input.format().is_some());
    let head = best.reading.span.bytes.head()?;
    if !trusted && !best.has_real_point() && !head.is_empty() && head.iter().all(|&byte| byte == 0) {
        return Err(input.refuse("this starts with zeros, where points should be"));
    }
    let Probed { reading: Reading { span, frame, complaint }, points, flaws, first_flaw } = best;
    let owners = formats_of(curve, others.iter().filter(|p| p.is_sound() && p.has_real_point()));
    match complaint.or(first_flaw) {
        Some(error) if !owners.is_empty() => {
            Err(error.and(format_args!("if another library wrote these points, they may need {}", owners[0])))
        }
        Some(error) if points.len() <= flaws => Err(unrecognised(curve, input, hex, error, flaws)),
        Some(error) => Err(error),
        None if span.len == 0 => Err(input.refuse("the file holds no points")),
        None if span.len > limits::POINTS => Err(input.refuse(limits::too_many_points())),
        None => Ok((span, frame)),
    }
}

/// The first of `all`, unless another reading is as good and gives other points.
fn best(curve: AnyCurve, input: &Input, mut all: Vec<Probed>, others: &[Probed]) -> Result<Probed> {
    let is_open = all[0].is_clean() && !all[0].is_certain();
    let Some(best) = all.iter().position(|p| is_open && p.is_sound()) else { return Ok(all.swap_remove(0)) };
    let sound = || all.iter().chain(others).filter(|p| p.is_sound());
    // Signs that agree by luck would let a trial pass whose real file is then refused.
    let may_differ = others.iter().any(|p| p.points.len() > 1 && p.is_sound());
    if !may_differ && !sound().any(|p| p.differs_from(&all[best])) {
        return Ok(all.swap_remove(best));
    }
    Err(match &formats_of(curve, sound())[..] {
        [_] => input
            .refuse("these bytes read both as uncompressed identities and as twice as many compressed points")
            .and("write the identities compressed"),
        formats => input
            .refuse("these bytes are valid in several libraries' encodings, whose points differ")
            .and(format_args!("say whose they are with {}", formats.join(" or "))),
    })
}

/// The flag for each tool whose encoding one of `readings` has.
fn formats_of<'a>(curve: AnyCurve, readings: impl Iterator<Item = &'a Probed> + Clone) -> Vec<String> {
    let has =
        |&tool: &_| readings.clone().any(|p| Encoding::of(tool, curve).contains(&p.reading.span.encoding));
    TOOLS.into_iter().filter(has).map(|tool| format!("--format {tool}")).collect()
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
        let Some(best) = Probed::all(curve, input, hex).ok().map(|(mut all, _)| all.swap_remove(0)) else {
            continue;
        };
        if best.is_sound() && best.has_real_point() {
            if best.is_certain() || curve.has_cofactor() || best.points.len() >= CONVINCING {
                return Some(curve);
            }
            possible = possible.or((part_bytes(curve) != part_bytes(asked)).then_some(curve));
        }
    }
    possible
}
