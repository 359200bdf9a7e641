//! The container of snarkjs and circom: a magic word, a version, and numbered sections in any order.

use std::collections::BTreeMap;
use std::ops::Range;

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::format::Format;
use crate::input::Input;
use crate::limits;

/// snarkjs takes its roots of unity from this on both curves, where Ethereum has 7 on BLS12-381.
pub const ROOTS: u64 = 5;

/// The group's order, as [`Header::prime`] gives it.
pub(crate) fn order_of(curve: AnyCurve) -> Vec<u8> {
    curve.order().iter().rev().copied().collect()
}

/// Whether the file is said to be of `format`, or else starts so.
pub(crate) fn is(input: &Input, format: Format) -> bool {
    input.format() == Some(format) || input.may_be(format) && starts_as(input, format.name())
}

/// Whether the file starts with `magic`, the four letters of its format's name. The zeros of the version tell
/// that from a title.
pub fn starts_as(input: &Input, magic: &str) -> bool {
    input.array_at::<8>(0).is_ok_and(|head| head.starts_with(magic.as_bytes()) && head[5..] == [0; 3])
}

/// A file whose sections have been found.
pub struct Container<'a> {
    /// The file.
    pub input: &'a Input,
    format: &'static str,
    /// The bytes of each, by its number.
    pub sections: BTreeMap<u32, Range<u64>>,
}

impl<'a> Container<'a> {
    /// Opens a file of the `format` with this name, in a version up to `newest`.
    pub fn open(input: &'a Input, format: &'static str, newest: u32) -> Result<Self> {
        let refuse = |cause: std::fmt::Arguments| Err(input.refuse(cause));
        if !starts_as(input, format) {
            return refuse(format_args!("this does not start as a .{format} file does"));
        }
        let [version, count] = [input.array_at(4)?, input.array_at(8)?].map(u32::from_le_bytes);
        if !(1..=newest).contains(&version) {
            return refuse(format_args!(
                "this is version {version} of .{format}, and the newest known is {newest}"
            ));
        } else if count as usize > limits::SECTIONS {
            return refuse(format_args!(
                "the header claims {count} sections, and the limit is {}",
                limits::SECTIONS
            ));
        }
        let (mut sections, mut end) = (BTreeMap::new(), 12);
        for _ in 0..count {
            let (id, len) =
                (u32::from_le_bytes(input.array_at(end)?), u64::from_le_bytes(input.array_at(end + 4)?));
            let (start, left) = (end + 12, input.len().saturating_sub(end + 12));
            if len > left {
                return refuse(format_args!("section {id} claims {len} bytes, but the file has {left} left"));
            }
            end = start + len;
            if sections.insert(id, start..end).is_some() {
                return refuse(format_args!("section {id} appears twice"));
            }
        }
        match input.len() - end {
            // Only the sections that a `.ptau` counts are its own.
            left if left == 0 || format == "ptau" => Ok(Self { input, format, sections }),
            left => Err(input.refuse_byte(
                end,
                format_args!("{left} bytes follow the last section of this .{format} file"),
            )),
        }
    }

    /// The bytes of a section.
    pub fn section(&self, id: u32) -> Result<Range<u64>> {
        let missing =
            || self.input.refuse(format_args!("section {id} of this .{} file is missing", self.format));
        self.sections.get(&id).cloned().ok_or_else(missing)
    }

    /// Where a section starts that must hold just `count` values of `width` bytes.
    pub fn values(&self, id: u32, count: u32, width: usize) -> Result<u64> {
        let Range { start, end } = self.section(id)?;
        if end - start != u64::from(count) * width as u64 {
            let cause =
                format!("section {id} has {} bytes, and should have {count} values of {width}", end - start);
            return Err(self.input.refuse_byte(start, cause));
        }
        Ok(start)
    }

    /// Starts to read a section of numbers.
    pub fn header(&self, id: u32) -> Result<Header<'a>> {
        Ok(Header { input: self.input, rest: self.section(id)? })
    }
}

/// A section of numbers, which are read in turn.
pub struct Header<'a> {
    input: &'a Input,
    rest: Range<u64>,
}

impl Header<'_> {
    /// More than any field has.
    const PRIME_BYTES: u32 = 256;

    /// A number of four bytes.
    pub fn count(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.input.array_at(self.advance(4)?)?))
    }

    /// A prime, which follows its length. The result is big-endian.
    pub(crate) fn prime(&mut self) -> Result<Vec<u8>> {
        let (at, len) = (self.rest.start, self.count()?);
        if len > Self::PRIME_BYTES {
            return Err(self.input.refuse_byte(at, format_args!("the header claims a prime of {len} bytes")));
        }
        Ok(self.bytes(len as usize)?.into_iter().rev().collect())
    }

    /// The prime of a witness or a circuit, which must be the order of `curve`. If it is not, the error says
    /// that `what` has another than `whose`.
    pub(crate) fn expect_order(&mut self, curve: AnyCurve, what: &str, whose: &str) -> Result<()> {
        let prime = self.prime()?;
        if prime == order_of(curve) {
            return Ok(());
        }
        let owner = AnyCurve::all().iter().find(|&&other| order_of(other) == prime);
        let owner = owner.map_or("another prime".into(), |owner| format!("the order of {owner}"));
        Err(self.input.refuse(format_args!(
            "this {what} is modulo {owner}, and {whose} on {curve}, so it is of another field"
        )))
    }

    /// The next `len` bytes.
    pub fn bytes(&mut self, len: usize) -> Result<Vec<u8>> {
        self.input.bytes_at(self.advance(len as u64)?, len)
    }

    /// Passes `len` bytes, and returns where they start.
    pub(crate) fn advance(&mut self, len: u64) -> Result<u64> {
        let start = self.rest.start;
        if len > self.rest.end - start {
            return Err(self.input.refuse_byte(start, "the header is cut short"));
        }
        self.rest.start += len;
        Ok(start)
    }
}
