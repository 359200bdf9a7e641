//! A text file as a stream of characters.

use std::fmt::Display;
use std::io::Read;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fixbase_bases::{Error, Result, format_size};

use super::legacy::{Charset, Utf32, plain};
use crate::format::Format;
use crate::input::Input;
use crate::limits;

/// How much of a file decides whether it is text.
pub(crate) const HEAD_BYTES: usize = 4096;
const BUFFER_BYTES: u64 = 64 << 10;

/// The characters of a text file. Every line ends in `\n`, and every other space is ` `.
pub(crate) struct Chars {
    input: Input,
    /// The text in UTF-8, until it ends.
    decoder: Option<Box<dyn Read>>,
    /// The start of a character that the last read cut in two.
    pending: Vec<u8>,
    buffer: String,
    position: usize,
    line: u64,
}

impl Chars {
    /// Returns `None` for a binary file.
    pub fn open(input: &Input) -> Result<Option<Self>> {
        let found = Charset::of(&input.bytes_at(0, HEAD_BYTES)?);
        let charset = match input.format() {
            Some(Format::Binary | Format::Ptau | Format::Zkey | Format::Wtns | Format::Npy) => None,
            None | Some(Format::Arkworks | Format::Gnark | Format::Halo2) => found,
            Some(Format::Decimal | Format::Hex | Format::WrappedHex | Format::Json | Format::CKzg) => {
                found.or(Some(Charset::UTF_8))
            }
        };
        let Some(charset) = charset else { return Ok(None) };
        if input.len() > limits::TEXT_BYTES {
            let limit = format_size(limits::TEXT_BYTES);
            return Err(input.refuse(format_args!("a text file may hold {limit} at most")));
        }
        let decode =
            |encoding| DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input.reader());
        let decoder: Box<dyn Read> = match (charset.unit_bytes, charset.big_endian) {
            (1, _) => Box::new(decode(UTF_8)),
            (2, false) => Box::new(decode(UTF_16LE)),
            (2, true) => Box::new(decode(UTF_16BE)),
            _ => Box::new(Utf32::new(input.reader(), charset)),
        };
        let (input, decoder) = (input.clone(), Some(decoder));
        Ok(Some(Self { input, decoder, pending: Vec::new(), buffer: String::new(), position: 0, line: 1 }))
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
        if self.buffer.len() - self.position < 1024 && self.decoder.is_some() {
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
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        let read = decoder.take(BUFFER_BYTES).read_to_end(&mut self.pending);
        if (read.map_err(|error| Error::io(self.input.name(), error))? as u64) < BUFFER_BYTES {
            self.decoder = None;
        }
        let text = self.pending.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        self.buffer.replace_range(..self.position, "");
        self.buffer.push_str(text);
        self.pending.drain(..text.len());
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
