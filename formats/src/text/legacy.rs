//! What version 0.1 promised of text beyond what libraries do. It is frozen: add nothing here.
//!
//! - UTF-16 with no byte-order mark, and UTF-32.
//! - Unicode's other spaces and line breaks.
//! - JSON below a title, and with line breaks inside its strings.

use std::io::{self, Cursor, Read};

/// How a text's characters are stored. Other one-byte encodings pass as UTF-8, since data is ASCII.
#[derive(Clone, Copy)]
pub(crate) struct Charset {
    pub unit_bytes: usize,
    pub big_endian: bool,
}

impl Charset {
    pub const UTF_8: Self = Self { unit_bytes: 1, big_endian: false };

    /// The charset of a file that starts with `head`, or `None` if it is binary.
    pub fn of(head: &[u8]) -> Option<Self> {
        let all = [(1, false), (2, false), (2, true), (4, false), (4, true)];
        all.map(|(unit_bytes, big_endian)| Self { unit_bytes, big_endian }).into_iter().find(|c| c.fits(head))
    }

    fn fits(self, head: &[u8]) -> bool {
        let units: Vec<_> = self.units(head).filter(|&unit| unit != 0xfeff).collect();
        if units.contains(&0) || !head.len().is_multiple_of(self.unit_bytes) {
            return false;
        }
        let printable = units.iter().filter(|unit| matches!(unit, 0x20..0x7f | 0x09..=0x0d)).count();
        let has_controls = units.iter().any(|unit| matches!(unit, ..0x09 | 0x0e..0x20));
        if self.unit_bytes == 1 {
            // Random bytes are 39% printable. The head may end inside a character.
            let utf8 = str::from_utf8(head).err().is_none_or(|error| error.error_len().is_none());
            return 5 * printable >= 4 * units.len() || utf8 && !has_controls;
        }
        // A title in another script may outweigh the data. A byte-order mark alone proves nothing,
        // since a scalar or a count may start with one.
        let has_data_line = units.windows(2).any(|pair| matches!(pair, [0x0a | 0x0d, 0x20..0x7f]));
        let marked = self.units(head).next() == Some(0xfeff)
            && units.iter().any(|u| matches!(u, 0x0a | 0x0d | 0x30..=0x39));
        2 * printable > units.len() || !has_controls && (has_data_line || marked)
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let append = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
        bytes.chunks_exact(self.unit_bytes).map(move |unit| match self.big_endian {
            true => unit.iter().fold(0, append),
            false => unit.iter().rfold(0, append),
        })
    }
}

/// Reads UTF-32 as UTF-8.
pub(crate) struct Utf32<R> {
    source: R,
    charset: Charset,
    decoded: Cursor<String>,
}

impl<R> Utf32<R> {
    pub fn new(source: R, charset: Charset) -> Self {
        Self { source, charset, decoded: Cursor::default() }
    }
}

impl<R: Read> Read for Utf32<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let mut units = Vec::new();
            self.source.by_ref().take(4096).read_to_end(&mut units)?;
            let cut_short = (!units.len().is_multiple_of(4)).then_some(None);
            let chars = self.charset.units(&units).map(char::from_u32).chain(cut_short);
            self.decoded = Cursor::new(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect());
        }
        self.decoded.read(bytes)
    }
}

/// Every line break as `\n`, and every other space as ` `.
pub(crate) fn plain(c: char) -> char {
    match c {
        '!'..='~' => c,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // A byte-order mark, zero-width spaces, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Moves line breaks out of JSON strings to just after them, so that the parser both takes wrapped
/// hex and counts the file's own lines.
pub(crate) struct JsonBreaks {
    owed: u64,
    in_string: bool,
    escaped: bool,
}

impl JsonBreaks {
    pub fn starting_at(line: u64) -> Self {
        Self { owed: line - 1, in_string: false, escaped: false }
    }

    /// Whether a line break is due before the next byte.
    pub fn take_owed(&mut self) -> bool {
        let due = self.owed > 0 && !self.in_string;
        self.owed -= u64::from(due);
        due
    }

    /// What the parser gets for `byte`.
    pub fn pass(&mut self, byte: u8) -> u8 {
        self.in_string ^= byte == b'"' && !self.escaped;
        self.escaped = byte == b'\\' && !self.escaped;
        if byte == b'\n' && self.in_string {
            self.owed += 1;
            return b' ';
        }
        byte
    }
}
