//! Steps through a file of points and counted lists, holding each count to the bytes that are left.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::input::Input;
use crate::limits;
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;

/// The parts of a coordinate, which make a point so many times as wide.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    G1 = 1,
    G2 = 2,
}

pub(crate) struct Walk<'a> {
    pub input: &'a Input,
    /// What errors call the file, such as `gnark key`.
    pub kind: &'static str,
    /// G1 of the file's pairing.
    pub curve: AnyCurve,
    pub encoding: Encoding,
    pub offset: u64,
}

impl Walk<'_> {
    /// Passes `len` bytes, and returns where they start.
    pub fn skip(&mut self, len: u64, what: &str) -> Result<u64> {
        let (start, left) = (self.offset, self.left());
        if len > left {
            let cause = format!("this {} needs {len} bytes for {what}, and has {left} left", self.kind);
            return Err(self.input.refuse_byte(start, cause));
        }
        self.offset += len;
        Ok(start)
    }

    pub fn count<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.input.array_at(self.skip(N as u64, "a count")?)
    }

    pub fn points(&mut self, len: u64, group: Group, label: &str) -> Result<Span> {
        if len > limits::POINTS as u64 {
            let cause =
                format!("this {} claims {len} points for {label}; {}", self.kind, limits::too_many_points());
            return Err(self.input.refuse_byte(self.offset, cause));
        }
        let width = group as u64 * self.encoding.width(self.curve) as u64;
        let start = self.skip(len * width, &format!("the {len} points of {label}"))?;
        Ok(Span::binary(self.input, start, len as usize, self.encoding, label))
    }

    /// Points after a little-endian u64 count, as arkworks and Go's memory have them.
    pub fn vec(&mut self, group: Group, label: &str) -> Result<Span> {
        let len = u64::from_le_bytes(self.count()?);
        self.points(len, group, label)
    }

    /// Points after a big-endian u32 count, as gnark encodes them.
    pub fn list(&mut self, group: Group, label: &str) -> Result<Span> {
        let len = u32::from_be_bytes(self.count()?);
        self.points(len.into(), group, label)
    }

    pub fn finish(&self) -> Result<()> {
        match self.left() {
            0 => Ok(()),
            left => Err(self
                .input
                .refuse_byte(self.offset, format_args!("{left} bytes follow this {}", self.kind))),
        }
    }

    fn left(&self) -> u64 {
        self.input.len().saturating_sub(self.offset)
    }
}

/// Whether a list starts with a point of the subgroup.
pub(crate) fn starts_in(curve: AnyCurve, list: &Span) -> bool {
    list.points(curve).decode_range(0..1).is_ok_and(|first| first.check().is_ok())
}
