//! A text file as UTF-8 in which every line ends in `\n`.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use fixbase_bases::{Error, Result, format_size};

use crate::input::Input;
use crate::limits;
use crate::wiped::{self, Wiped};

const BUFFER_BYTES: usize = 16 << 10;

pub(crate) struct Text {
    pub input: Input,
    /// The line of the next byte.
    pub line: u64,
    decoder: Box<dyn Read>,
    buffer: Wiped,
    position: usize,
    after_return: bool,
}

impl Text {
    /// A byte-order mark tells UTF-16. Other one-byte encodings pass as UTF-8, since values are ASCII.
    pub fn open(input: &Input) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(input.reader(), Wiped::new(vec![0; BUFFER_BYTES]))
            .expect("the buffer holds a character");
        let (decoder, buffer) = (Box::new(decoder), Wiped::new(Vec::with_capacity(2 * BUFFER_BYTES)));
        Self { input: input.clone(), line: 1, decoder, buffer, position: 0, after_return: false }
    }

    /// Whether the file starts as text does. Random bytes are 39% printable.
    pub fn is_text(&mut self) -> Result<bool> {
        let head = self.ahead()?.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let is_control = |c: char| c.is_control() && !c.is_whitespace();
        let printable = head.chars().filter(|&c| c.is_ascii() && !is_control(c)).count();
        // A title in another script may outweigh the data.
        let is_clean =
            head.contains('\n') && !head.contains(|c| is_control(c) || c == char::REPLACEMENT_CHARACTER);
        Ok(!head.contains('\0') && (5 * printable >= 4 * head.chars().count() || is_clean))
    }

    /// Some of the coming text, which is empty only at the end.
    pub fn ahead(&mut self) -> Result<&[u8]> {
        self.fill().map_err(|error| Error::io(self.input.name(), error))?;
        Ok(&self.buffer[self.position..])
    }

    pub fn advance(&mut self, len: usize) {
        self.line += self.buffer[self.position..][..len].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.position += len;
    }

    /// Puts the rest of this line in `line`, with its `\n`.
    pub fn read_line(&mut self, line: &mut Wiped) -> Result<()> {
        line.clear();
        while !line.ends_with(b"\n")
            && let Some(piece) = self.ahead()?.split_inclusive(|&byte| byte == b'\n').next()
        {
            let len = piece.len();
            if line.len() + len > limits::LINE_BYTES {
                return Err(self.too_long("line"));
            }
            wiped::append(line, piece).map_err(|error| Error::io(self.input.name(), error))?;
            self.advance(len);
        }
        Ok(())
    }

    pub fn too_long(&self, what: &str) -> Error {
        let limit = format_size(limits::LINE_BYTES as u64);
        self.input.refuse_line(self.line, format_args!("a {what} may be {limit} long at most"))
    }

    fn fill(&mut self) -> io::Result<()> {
        while self.position == self.buffer.len() {
            self.buffer.clear();
            self.position = 0;
            let len = self.decoder.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut self.buffer)?;
            if len == 0 || !self.after_return && !self.buffer.contains(&b'\r') {
                break;
            }
            self.buffer.retain_mut(|byte| {
                let ends_pair = std::mem::replace(&mut self.after_return, *byte == b'\r') && *byte == b'\n';
                *byte = if self.after_return { b'\n' } else { *byte };
                !ends_pair
            });
        }
        Ok(())
    }
}
