//! A run of encoded points in a file, decoded on demand.

use std::ops::Range;
use std::sync::Arc;

use fixbase::{AnyCurve, AnyPoints};
use fixbase_bases::{BLOCK, Encoded, Error, List, Result, blocks, describe, reversed, stride};
use rayon::prelude::*;

use super::encoding::Encoding;
use super::gaps::Gaps;
use super::hex::Hex;
use crate::input::Input;

/// Points that a thread decodes at a time: a few milliseconds of square roots.
const RUN: usize = 256;

/// Where some points are, whatever their group.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub bytes: Input,
    pub offset: u64,
    pub len: usize,
    pub encoding: Encoding,
    /// The text that `bytes` came from.
    pub text: Option<Box<Hex>>,
    /// What errors call the list, such as `g1_lagrange`.
    pub label: String,
    /// Point i in natural order is at i·`stride` modulo `len`. It is odd, and nearly always 1.
    pub stride: u64,
    /// Which of the `len` points are in the file, if it leaves identities out. Such a list keeps its order.
    pub gaps: Option<Arc<Gaps>>,
}

impl Span {
    pub fn binary(bytes: &Input, offset: u64, len: usize, encoding: Encoding, label: &str) -> Self {
        Self {
            bytes: bytes.clone(),
            offset,
            len,
            encoding,
            text: None,
            label: label.into(),
            stride: 1,
            gaps: None,
        }
    }

    pub fn text(hex: &Hex, first_digit: u64, len: usize, encoding: Encoding, label: &str) -> Self {
        Self {
            text: Some(Box::new(hex.clone())),
            ..Self::binary(&hex.bytes, first_digit / 2, len, encoding, label)
        }
    }

    /// Reorders a Lagrange basis on the roots of unity from one generator, for those from another.
    pub fn with_roots(self, curve: AnyCurve, from: u64, to: u64) -> Result<Self> {
        if from == to {
            return Ok(self);
        }
        let factor = stride(curve, self.len, from, to).map_err(|cause| self.bytes.refuse(cause))?;
        Ok(Self { stride: (self.stride.wrapping_mul(factor) % self.len as u64) | 1, ..self })
    }

    pub fn points(&self, curve: AnyCurve) -> Points {
        Points { span: self.clone(), blob_order: false, curve }
    }
}

/// Points of one group, still encoded in their file.
#[derive(Clone, Debug)]
pub struct Points {
    span: Span,
    blob_order: bool,
    curve: AnyCurve,
}

impl Points {
    /// How many points there are.
    pub fn len(&self) -> usize {
        self.span.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Decodes some of the points, on the calling thread. They are checked to be on the curve, but
    /// not to be in the subgroup, which building a table does faster.
    pub(crate) fn decode_range(&self, range: Range<usize>) -> Result<AnyPoints> {
        let points = self.span.encoding.decode(self.curve, &self.encoded(range.clone())?);
        points.map_err(|(index, flaw)| self.blame(range.start + index, &describe(flaw, self.curve)))
    }

    /// The points as bases, which are `what`.
    pub(crate) fn list(&self, what: &str) -> List {
        List::in_file(self.span.bytes.name(), self.clone(), self.len(), what)
    }

    /// The same points in blob order. Their count is a power of two, or one less.
    pub(crate) fn in_blob_order(self) -> Self {
        Self { blob_order: true, ..self }
    }

    pub(crate) fn starts_with_generator(&self) -> bool {
        !self.is_empty() && self.decode_range(0..1).is_ok_and(|first| first == self.curve.generator())
    }

    /// Whether they sum to the generator, and are a power of two, as a Lagrange basis in any order.
    pub(crate) fn could_be_lagrange(&self) -> Result<bool> {
        if !self.len().is_power_of_two() {
            return Ok(false);
        }
        let mut sums = AnyPoints::new(self.curve);
        for block in blocks(0..self.len(), BLOCK) {
            sums.append(&self.decode(block)?.sum())?;
        }
        Ok(sums.sum() == self.curve.generator())
    }

    pub(crate) fn encoded(&self, range: Range<usize>) -> Result<Vec<u8>> {
        let (file, len) = (&self.span.bytes, self.len());
        if range.end > len {
            return Err(file.refuse(format_args!("{} points are needed, and it has {len}", range.end)));
        }
        if let Some(gaps) = &self.span.gaps {
            return self.with_identities(gaps, range);
        }
        let mut bytes = vec![0; range.len() * self.width()];
        if !self.blob_order && self.span.stride == 1 {
            file.read_at(self.offset(range.start), &mut bytes)?;
        } else {
            for (point, index) in bytes.chunks_mut(self.width()).zip(range) {
                file.read_at(self.offset(self.position(index)), point)?;
            }
        }
        Ok(bytes)
    }

    fn with_identities(&self, gaps: &Gaps, range: Range<usize>) -> Result<Vec<u8>> {
        let (first, end) = (gaps.stored_before(range.start), gaps.stored_before(range.end));
        let mut stored = vec![0; (end - first) * self.width()];
        self.span.bytes.read_at(self.offset(first), &mut stored)?;
        let (identity, mut stored) =
            (self.span.encoding.encode(&AnyPoints::new(self.curve).sum()), stored.chunks(self.width()));
        let point =
            |index| if gaps.is_stored(index) { stored.next().expect("counted") } else { &identity[..] };
        Ok(Vec::from_iter(range.map(point)).concat())
    }

    /// Where point `index` stands in the file's own order.
    fn position(&self, index: usize) -> usize {
        if let Some(gaps) = &self.span.gaps {
            return gaps.stored_before(index);
        }
        let natural = if self.blob_order { reversed(index, self.len().next_power_of_two()) } else { index };
        match self.span.stride {
            1 => natural,
            stride => ((natural as u64).wrapping_mul(stride) % self.len() as u64) as usize,
        }
    }

    fn offset(&self, position: usize) -> u64 {
        self.span.offset + position as u64 * self.width() as u64
    }

    pub(crate) fn width(&self) -> usize {
        self.span.encoding.width(self.curve)
    }
}

impl Encoded for Points {
    fn curve(&self) -> AnyCurve {
        self.curve
    }

    fn decode(&self, range: Range<usize>) -> Result<AnyPoints> {
        let mut points = AnyPoints::new(self.curve);
        for block in blocks(range, BLOCK.max(RUN * rayon::current_num_threads())) {
            let runs: Vec<_> = Vec::from_iter(blocks(block, RUN))
                .into_par_iter()
                .map(|run| self.decode_range(run))
                .collect();
            for run in runs {
                points.append(&run?)?;
            }
        }
        Ok(points)
    }

    fn identities(&self, range: Range<usize>) -> Result<usize> {
        let count = self.span.encoding.identities(self.curve, &self.encoded(range.clone())?);
        count.map_err(|(index, flaw)| self.blame(range.start + index, &describe(flaw, self.curve)))
    }

    fn compressed(&self, range: Range<usize>) -> Result<Vec<u8>> {
        if self.span.encoding == Encoding::own(self.curve) {
            return self.encoded(range);
        }
        Ok(self.decode_range(range)?.encode(fixbase::Encoding::Compressed))
    }

    fn blame(&self, index: usize, cause: &str) -> Error {
        let (span, position) = (&self.span, self.position(index));
        let (file, label, offset) = (span.bytes.name(), &span.label, self.offset(position));
        let place = match span.text.as_ref().and_then(|text| text.line_of(2 * offset).ok()) {
            Some(line) => format!("{file}, line {line} ({label}[{position}])"),
            None => format!("{file}, byte {offset} ({label}[{position}])"),
        };
        Error::input(place, cause).at_base(index)
    }
}
