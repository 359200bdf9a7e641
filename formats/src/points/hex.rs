//! Turns words of hex into bytes that can be read at any offset, and remembers their lines.
//!
//! So a text file becomes a binary one, whatever its size, and one set of readers serves both.

use std::io::{self, BufWriter, Seek, Write};
use std::ops::Range;

use fixbase_bases::{Error, Result};
use tempfile::SpooledTempFile;

use crate::input::Input;

/// An index record is two little-endian words: the count of digits so far, and the line.
const RECORD_BYTES: u64 = 16;

pub(crate) struct HexWriter {
    bytes: Spool,
    index: Spool,
    digits: u64,
    /// A digit that waits for the other half of its byte.
    odd: Vec<u8>,
    first_len: usize,
    last_len: usize,
    even: bool,
}

impl HexWriter {
    pub fn new(input: &Input) -> Self {
        let [bytes, index] = [(); 2].map(|()| Spool::new(input.name()));
        Self { bytes, index, digits: 0, odd: Vec::new(), first_len: 0, last_len: 0, even: true }
    }

    pub fn digits(&self) -> u64 {
        self.digits
    }

    /// `digits` holds hex digits alone.
    pub fn push(&mut self, digits: &str, line: u64) -> Result<()> {
        if self.digits == 0 {
            (self.first_len, self.last_len) = (digits.len(), digits.len());
        }
        self.even &= self.last_len == self.first_len && digits.len() <= self.first_len;
        self.last_len = digits.len();
        self.digits += digits.len() as u64;

        self.odd.extend_from_slice(digits.as_bytes());
        let whole = self.odd.len() & !1;
        self.bytes.write(&hex::decode(self.odd.drain(..whole)).expect("the caller checked the digits"))?;
        self.index.write([self.digits, line].map(u64::to_le_bytes).as_flattened())
    }

    pub fn finish(self) -> Result<Hex> {
        Ok(Hex {
            bytes: self.bytes.finish()?,
            index: self.index.finish()?,
            digits: self.digits,
            even: self.even,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Hex {
    pub bytes: Input,
    index: Input,
    pub digits: u64,
    /// Whether all words but the last are equally long, as in a dump whose lines ignore the points.
    even: bool,
}

/// A point with the wrong count of digits.
pub(crate) struct Misfit {
    pub line: u64,
    pub digits: u64,
}

fn record(bytes: &[u8; RECORD_BYTES as usize]) -> (u64, u64) {
    let both = u128::from_le_bytes(*bytes);
    (both as u64, (both >> 64) as u64)
}

impl Hex {
    /// The index of the word that holds `digit`, or of the last word.
    fn word_of(&self, digit: u64) -> Result<u64> {
        let (mut low, mut high) = (0, (self.index.len() / RECORD_BYTES).saturating_sub(1));
        while low < high {
            let middle = low.midpoint(high);
            let (end, _) = record(&self.index.array_at(middle * RECORD_BYTES)?);
            (low, high) = if end > digit { (low, middle) } else { (middle + 1, high) };
        }
        Ok(low)
    }

    pub fn line_of(&self, digit: u64) -> Result<u64> {
        Ok(record(&self.index.array_at(self.word_of(digit)? * RECORD_BYTES)?).1)
    }

    /// Finds the first point, of those in `digits`, that does not end where a word does.
    pub fn misfit(&self, digits: Range<u64>, point_digits: u64) -> Result<Option<Misfit>> {
        let misfit = |start, digits| Ok(Some(Misfit { line: self.line_of(start)?, digits }));
        if !self.even && digits.start < self.digits {
            let (mut point, mut word) = (digits.start, digits.start);
            let run = 4096 * RECORD_BYTES as usize;
            for offset in (self.word_of(point)? * RECORD_BYTES..self.index.len()).step_by(run) {
                for (end, _) in self.index.bytes_at(offset, run)?.as_chunks().0.iter().map(record) {
                    if point >= digits.end {
                        return Ok(None);
                    } else if end > point + point_digits {
                        return misfit(point, if word == point { end } else { word } - point);
                    } else if end == point + point_digits {
                        point = end;
                    }
                    word = end;
                }
            }
        }
        match self.digits.saturating_sub(digits.start) % point_digits {
            rest if rest > 0 && digits.end >= self.digits => misfit(self.digits - rest, rest),
            _ => Ok(None),
        }
    }
}

/// Collects bytes in memory, and moves them to a nameless temporary file when they grow.
struct Spool {
    name: String,
    file: BufWriter<SpooledTempFile>,
}

impl Spool {
    const MEMORY_BYTES: usize = 8 << 20;

    fn new(name: &str) -> Self {
        Self { name: name.into(), file: BufWriter::new(SpooledTempFile::new(Self::MEMORY_BYTES)) }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|error| Self::failed(&self.name, error))
    }

    fn finish(self) -> Result<Input> {
        let failed = |error| Self::failed(&self.name, error);
        let mut file = self.file.into_inner().map_err(|error| failed(error.into_error()))?;
        Ok(Input::new(&self.name, file.stream_position().map_err(failed)?, file))
    }

    fn failed(name: &str, error: io::Error) -> Error {
        let folder = std::env::temp_dir();
        Error::io(format_args!("{}: cannot hold a temporary copy of {name}", folder.display()), error)
            .and("set TMPDIR to another folder")
    }
}
