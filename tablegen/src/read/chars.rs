//! Tells text from binary, and decodes it as a stream of characters.

use std::fmt::Display;

use super::Input;
use crate::error::{Error, Result};
use crate::limits;
use crate::units::format_size;

/// How much of a file decides whether it is text.
const HEAD_BYTES: usize = 4096;
const BUFFER_BYTES: usize = 64 << 10;

/// UTF-8, UTF-16 or UTF-32. Other one-byte encodings pass as UTF-8, since the data is ASCII.
#[derive(Clone, Copy)]
struct Charset {
    unit_bytes: usize,
    big_endian: bool,
}

impl Charset {
    /// A byte-order mark alone proves nothing: the count 65279 starts an arkworks file with one.
    fn of(head: &[u8]) -> Option<Self> {
        let all = [(1, false), (2, false), (2, true), (4, false), (4, true)];
        all.map(|(unit_bytes, big_endian)| Self { unit_bytes, big_endian }).into_iter().find(|c| c.fits(head))
    }

    fn fits(self, head: &[u8]) -> bool {
        let (mut units, mut printable) = (0, 0);
        for unit in self.units(head).filter(|&unit| unit != 0xfeff) {
            if unit == 0 {
                return false;
            }
            units += 1;
            printable += usize::from(matches!(unit, 0x20..0x7f | 0x09..=0x0d));
        }
        if self.unit_bytes > 1 {
            return head.len().is_multiple_of(self.unit_bytes) && 2 * printable > units;
        }
        // Random bytes are 39% printable. The head may end inside a character.
        let utf8 = str::from_utf8(head).err().is_none_or(|error| error.error_len().is_none());
        5 * printable >= 4 * units || utf8 && head.iter().all(|b| *b >= 0x20 || b.is_ascii_whitespace())
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let append = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
        bytes.chunks_exact(self.unit_bytes).map(move |unit| match self.big_endian {
            true => unit.iter().fold(0, append),
            false => unit.iter().rfold(0, append),
        })
    }

    /// Returns the text, and how many bytes it took: a character that is cut in two waits.
    fn decode(self, bytes: &[u8], last: bool) -> (String, usize) {
        if self.unit_bytes > 1 {
            // No surrogate pair is data, so nothing is lost with one.
            let decode = |unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER);
            let mut text: String = self.units(bytes).map(decode).collect();
            if !bytes.len().is_multiple_of(self.unit_bytes) {
                text.push(char::REPLACEMENT_CHARACTER);
            }
            return (text, bytes.len());
        }
        let cut = bytes.iter().rev().take(3).position(|&byte| byte >= 0xc0).filter(|_| !last);
        let taken = bytes.len() - cut.map_or(0, |back| back + 1);
        (String::from_utf8_lossy(&bytes[..taken]).into_owned(), taken)
    }
}

/// The characters of a text file. Every line ends in `\n`, and every other space is ` `.
pub(crate) struct Chars {
    input: Input,
    charset: Charset,
    offset: u64,
    buffer: String,
    position: usize,
    line: u64,
}

impl Chars {
    /// Returns `None` for a binary file.
    pub fn open(input: &Input) -> Result<Option<Self>> {
        let head = input.bytes_at(0, HEAD_BYTES)?;
        let Some(charset) = Charset::of(&head) else {
            return refuse_other_kinds(input, &head).map(|()| None);
        };
        if input.len() > limits::TEXT_BYTES {
            let limit = format_size(limits::TEXT_BYTES);
            return Err(input.refuse(format_args!("a text file may hold {limit} at most")));
        }
        Ok(Some(Self {
            input: input.clone(),
            charset,
            offset: 0,
            buffer: String::new(),
            position: 0,
            line: 1,
        }))
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The line of the next character.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn refuse(&self, cause: impl Display) -> Error {
        self.input.refuse_line(self.line, cause)
    }

    /// The coming text, as it is in the file: a kilobyte or more, unless the file ends first.
    pub fn ahead(&mut self) -> Result<&str> {
        if self.buffer.len() - self.position < 1024 && self.offset < self.input.len() {
            self.refill()?;
        }
        Ok(&self.buffer[self.position..])
    }

    /// The rest of this line, as far as [`Self::ahead`] sees.
    pub fn line_ahead(&mut self) -> Result<&str> {
        Ok(self.ahead()?.split(|c| plain(c) == '\n').next().unwrap_or_default())
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let bytes = self.input.bytes_at(self.offset, BUFFER_BYTES)?;
        let (text, taken) = self.charset.decode(&bytes, bytes.len() < BUFFER_BYTES);
        self.offset += taken as u64;
        self.buffer.replace_range(..self.position, "");
        self.buffer.push_str(&text);
        self.position = 0;
        Ok(())
    }

    pub fn peek(&mut self) -> Result<Option<char>> {
        Ok(self.ahead()?.chars().next().map(plain))
    }

    pub fn next(&mut self) -> Result<Option<char>> {
        let ahead = self.ahead()?;
        let Some(c) = ahead.chars().next() else { return Ok(None) };
        self.position += if ahead.starts_with("\r\n") { 2 } else { c.len_utf8() };
        let c = plain(c);
        self.line += u64::from(c == '\n');
        Ok(Some(c))
    }

    /// Takes the ASCII letters and digits that come next, up to the end of the buffer.
    pub fn alphanumerics(&mut self) -> &str {
        let ahead = &self.buffer[self.position..];
        let len = ahead.bytes().take_while(u8::is_ascii_alphanumeric).count();
        self.position += len;
        &ahead[..len]
    }

    pub fn skip_line(&mut self) -> Result<()> {
        while self.next()?.is_some_and(|c| c != '\n') {}
        Ok(())
    }
}

fn plain(c: char) -> char {
    match c {
        '!'..='~' => c,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // A byte-order mark, zero-width spaces, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Any binary file of the right length would pass for scalars, so the likely slips are named.
fn refuse_other_kinds(input: &Input, head: &[u8]) -> Result<()> {
    if head.starts_with(b"\x89FIXBASE") {
        return Err(input.refuse("this is a fixbase table, where bases, blobs or scalars should be"));
    }
    let archives: [(&[u8], &str); 5] = [
        (b"\x1f\x8b\x08\x00", "gzip"),
        (b"\x1f\x8b\x08\x08", "gzip"),
        (b"PK\x03\x04", "zip"),
        (b"\xfd7zXZ\0", "xz"),
        (b"\x28\xb5\x2f\xfd", "zstd"),
    ];
    match archives.iter().find(|(magic, _)| head.starts_with(magic)) {
        Some((_, kind)) => Err(input.refuse(format_args!("this is a {kind} archive; unpack it first"))),
        None => Ok(()),
    }
}
