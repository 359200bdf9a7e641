//! The container of snarkjs and circom: a magic word, a version, and numbered sections in any order.

use std::collections::BTreeMap;
use std::ops::Range;

use fixbase_bases::Result;

use crate::format::Format;
use crate::input::Input;
use crate::limits;

/// The magic word is the format's name. The zeros of the version tell it from a title.
pub(crate) fn starts_as(input: &Input, format: Format) -> bool {
    input.array_at::<8>(0).is_ok_and(|head| head.starts_with(format.name().as_bytes()) && head[5..] == [0; 3])
}

/// The bytes of each section, by its number.
pub(crate) fn sections(input: &Input, format: Format, newest: u32) -> Result<BTreeMap<u32, Range<u64>>> {
    let (version, count) = (u32::from_le_bytes(input.array_at(4)?), u32::from_le_bytes(input.array_at(8)?));
    if !(1..=newest).contains(&version) {
        let cause = format!("this is version {version} of .{format}, and the newest known is {newest}");
        return Err(input.refuse(cause));
    }
    if count as usize > limits::SECTIONS {
        let limit = limits::SECTIONS;
        return Err(
            input.refuse(format_args!("the header claims {count} sections, and the limit is {limit}"))
        );
    }
    let (mut sections, mut offset) = (BTreeMap::new(), 12);
    for _ in 0..count {
        let (id, len) =
            (u32::from_le_bytes(input.array_at(offset)?), u64::from_le_bytes(input.array_at(offset + 4)?));
        let (start, left) = (offset + 12, input.len().saturating_sub(offset + 12));
        if len > left {
            return Err(
                input.refuse(format_args!("section {id} claims {len} bytes, but the file has {left} left"))
            );
        }
        offset = start + len;
        if sections.insert(id, start..offset).is_some() {
            return Err(input.refuse(format_args!("section {id} appears twice")));
        }
    }
    Ok(sections)
}

/// A file that ends with its last section.
pub(crate) struct Container<'a> {
    input: &'a Input,
    format: Format,
    pub sections: BTreeMap<u32, Range<u64>>,
}

impl<'a> Container<'a> {
    pub fn open(input: &'a Input, format: Format, newest: u32) -> Result<Self> {
        if !starts_as(input, format) {
            return Err(input.refuse(format_args!("this does not start as a .{format} file does")));
        }
        let sections = sections(input, format, newest)?;
        match sections.values().map(|bytes| bytes.end).max() {
            Some(end) if end < input.len() => {
                Err(input
                    .refuse_byte(end, format_args!("{} bytes follow the last section", input.len() - end)))
            }
            _ => Ok(Self { input, format, sections }),
        }
    }

    fn section(&self, id: u32) -> Result<&Range<u64>> {
        let missing =
            || self.input.refuse(format_args!("section {id} of this .{} file is missing", self.format));
        self.sections.get(&id).ok_or_else(missing)
    }

    /// Where a section starts that must hold just `count` values of `width` bytes.
    pub fn values(&self, id: u32, count: u32, width: usize) -> Result<u64> {
        let Range { start, end } = *self.section(id)?;
        if end - start != u64::from(count) * width as u64 {
            let cause =
                format!("section {id} has {} bytes, and should have {count} values of {width}", end - start);
            return Err(self.input.refuse_byte(start, cause));
        }
        Ok(start)
    }

    pub fn header(&self, id: u32) -> Result<Header<'a>> {
        Ok(Header { input: self.input, rest: self.section(id)?.clone() })
    }
}

/// A section of numbers, which are read in turn.
pub(crate) struct Header<'a> {
    input: &'a Input,
    rest: Range<u64>,
}

impl Header<'_> {
    /// More than any field has.
    const PRIME_BYTES: u32 = 256;

    pub fn count(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.input.array_at(self.advance(4)?)?))
    }

    /// A prime, which follows its length. The result is big-endian.
    pub fn prime(&mut self) -> Result<Vec<u8>> {
        let (at, len) = (self.rest.start, self.count()?);
        if len > Self::PRIME_BYTES {
            return Err(self.input.refuse_byte(at, format_args!("the header claims a prime of {len} bytes")));
        }
        Ok(self.input.bytes_at(self.advance(len.into())?, len as usize)?.into_iter().rev().collect())
    }

    fn advance(&mut self, len: u64) -> Result<u64> {
        let start = self.rest.start;
        if len > self.rest.end - start {
            return Err(self.input.refuse_byte(start, "the header is cut short"));
        }
        self.rest.start += len;
        Ok(start)
    }
}
