//! Picks, among the ways to read a file that does not name its format, the one that gives points.

use super::points::Section;
use crate::Readable;
use crate::error::{Error, Result};
use crate::limits;

/// A wrong reading gives a point at most half the time, so it passes with probability 2^−64.
const PROBES: usize = 64;

/// One way to read a file.
pub(crate) struct Reading<T> {
    pub section: Section,
    /// What is wrong with the file's length or lines, if this is its format.
    pub complaint: Option<Error>,
    pub format: T,
}

struct Probed<C: Readable, T> {
    reading: Reading<T>,
    points: Vec<C::Affine>,
    flaw: Option<Error>,
}

impl<C: Readable, T> Probed<C, T> {
    fn new(reading: Reading<T>) -> Self {
        let (list, mut points, mut flaw) = (reading.section.points::<C>(), Vec::new(), None);
        for index in 0..list.len().min(PROBES) {
            match list.decode_range(index..index + 1) {
                Ok(point) => points.extend(point),
                Err(error) => flaw = flaw.or(Some(error)),
            }
        }
        Self { reading, points, flaw }
    }

    /// An x and a y that meet the curve's equation are no accident.
    fn is_certain(&self) -> bool {
        !self.reading.section.encoding.compressed && self.points.iter().any(|p| *p != C::identity_base())
    }

    /// Zeros decode in some encodings, but a file of them is far more likely damaged.
    fn is_zeros(&self) -> bool {
        let Section { bytes, offset, .. } = &self.reading.section;
        bytes.bytes_at(*offset, 4096).is_ok_and(|head| head.iter().all(|&byte| byte == 0))
    }

    fn is_clean(&self) -> bool {
        self.reading.complaint.is_none() && self.flaw.is_none() && !self.points.is_empty()
    }
}

/// `readings` is not empty, and the likeliest comes first.
pub(crate) fn choose<C: Readable, T>(readings: Vec<Reading<T>>) -> Result<(Section, T)> {
    let file = readings[0].section.bytes.clone();
    let mut probed: Vec<_> = readings.into_iter().map(Probed::<C, T>::new).collect();
    if probed[0].is_zeros() && !probed[0].is_clean() && file.len() > 0 {
        return Err(file.refuse("this starts with zeros, where points should be"));
    }
    probed.sort_by_key(|p| std::cmp::Reverse((p.is_certain(), p.is_clean(), p.points.len())));
    let best = probed.remove(0);
    if best.is_clean() && !best.is_certain() && probed.iter().any(|p| p.is_clean() && p.points != best.points)
    {
        let cause =
            "these few points read both as arkworks' encoding and as gnark's; write them uncompressed";
        return Err(file.refuse(cause));
    }
    let Reading { section, complaint, format } = best.reading;
    let unrecognised = 2 * best.points.len() <= section.len.min(PROBES);
    match complaint.or(best.flaw) {
        Some(error) if unrecognised => {
            Err(error
                .and(format_args!("if the file holds points, are they on another curve than {}?", C::ID)))
        }
        Some(error) => Err(error),
        None if section.len == 0 => Err(file.refuse("the file holds no points")),
        None if section.len > limits::POINTS => Err(file.refuse(too_many())),
        None => Ok((section, format)),
    }
}

pub(crate) fn too_many() -> String {
    format!("a list may hold 2^{} points at most", limits::POINTS.ilog2())
}
