//! Tells a file of binary blobs, hex, JSON and SSZ apart, and reads the first two.

use std::io::Read;

use fixbase_bases::{Error, Result};

use crate::foreign;
use crate::format::Format::{Binary, Hex, Json, WrappedHex};
use crate::input::Input;
use crate::limits;
use crate::text::decoded::Text;
use crate::text::numbers::hex_digits;
use crate::text::rows::Rows;
use crate::text::titles::is_title_of_blobs;

const BLOB_BYTES: usize = 4096 * 32;
const SCALAR_DIGITS: usize = 64;
/// No line of wrapped hex is longer.
const LONGEST_LINE: usize = 256;

/// What a file of Ethereum's blobs or sidecars holds.
#[derive(Debug)]
pub enum BlobFile {
    /// Bare blobs, each after the name of its place.
    Blobs(Vec<(String, Vec<u8>)>),
    /// JSON, with a blank line for each line above it.
    Json(String),
    /// Other bytes, which may be SSZ; and the known kind of file that they start like.
    Other(Vec<u8>, Option<String>),
}

impl BlobFile {
    /// Reads all of a file.
    pub fn read(input: &Input) -> Result<Self> {
        input.expect_format("blobs", |format| [Binary, Hex, WrappedHex, Json].contains(&format))?;
        let (name, len) = (input.name(), input.len());
        if len == 0 {
            return Err(input.refuse("the file holds no data"));
        } else if len > limits::STREAM_BYTES as u64 {
            return Err(input.refuse("a file of blobs or sidecars may have 1 GiB at most"));
        }
        let is_whole = len.is_multiple_of(BLOB_BYTES as u64);
        match input.format() {
            Some(Binary) if is_whole => {}
            Some(Binary) => {
                return Err(
                    input.refuse(format_args!("a blob is {BLOB_BYTES} bytes, and this file has {len}"))
                );
            }
            None if is_whole || !Text::open(input).is_text()? => {}
            _ => return text(input),
        }
        let mut bytes = with_room_for(input)?;
        input.reader().read_to_end(&mut bytes).map_err(|error| Error::io(name, error))?;
        match input.format() {
            // Hex digits make valid scalars, so text that has or is cut at this length must not pass as binary.
            None if is_whole && is_mostly_hex(&bytes) => text(input)
                .map_err(|error| error.and("if this text is itself a binary blob, give --format binary")),
            // A blob may carry an archive, so its first bytes do not decide. But tar pads itself to such lengths.
            None if !is_whole || infer::archive::is_tar(&bytes) => {
                Ok(Self::Other(bytes, foreign::kind(&input.head()?)))
            }
            _ => {
                let place = |index| {
                    if bytes.len() == BLOB_BYTES { name.into() } else { format!("{name}, blob {index}") }
                };
                Ok(Self::Blobs((0..).map(place).zip(bytes.chunks(BLOB_BYTES).map(Vec::from)).collect()))
            }
        }
    }
}

fn with_room_for(input: &Input) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(input.len() as usize).map_err(|error| Error::io(input.name(), error.into()))?;
    Ok(bytes)
}

/// Whether an eighth of the bytes are hex digits, and nearly all else is what stands between those in
/// any character set.
fn is_mostly_hex(bytes: &[u8]) -> bool {
    let digits = bytes.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    let between = bytes.iter().filter(|byte| b"\0\t\n\r \"',;xX".contains(byte)).count();
    digits >= bytes.len() / 8 && bytes.len() - digits - between <= digits / 8
}

fn text(input: &Input) -> Result<BlobFile> {
    let mut rows = Rows::new(Text::open(input), is_title_of_blobs);
    if rows.text.ahead()?.contains(&0) {
        let cause = "this text has zero bytes, as UTF-32 has, or UTF-16 with no byte-order mark";
        return Err(input.refuse(cause).and("save it as UTF-8"));
    }
    let (file, skipped) = match (rows.advance()?, input.format()) {
        (true, Some(Json)) => {
            return Err(input.refuse_line(rows.row().line, "this is not JSON, which --format says it is"));
        }
        (true, _) => (BlobFile::Blobs(in_hex(input, &mut rows)?), rows.skipped),
        _ if rows.text.ahead()?.is_empty() => {
            return Err(input.refuse("no blob was found; the file holds no hex and no JSON"));
        }
        (_, Some(Json) | None) => (BlobFile::Json(rest(&mut rows.text)?), rows.skipped),
        (_, Some(format)) => {
            return Err(input.refuse(format_args!("this is JSON, and --format says {format}")));
        }
    };
    skipped.doubt.map_or(Ok(file), |(line, cause)| Err(input.refuse_line(line, cause)))
}

fn rest(text: &mut Text) -> Result<String> {
    let mut bytes = with_room_for(&text.input)?;
    bytes.resize(text.line as usize - 1, b'\n');
    while let ahead @ [_, ..] = text.ahead()? {
        let len = ahead.len();
        bytes.extend_from_slice(ahead);
        text.advance(len);
    }
    Ok(String::from_utf8(bytes).expect("the decoder gives UTF-8"))
}

/// A blob is a word, or many where its hex is wrapped.
fn in_hex(input: &Input, rows: &mut Rows) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut blobs, mut digits, mut first_line, mut first_width) = (Vec::new(), String::new(), 0, 0);
    let wrong_length = |line: u64, digits: usize| {
        let cause = format!(
            "a blob is {BLOB_BYTES} bytes, and this has {} ({digits} hex digits)",
            digits as f64 / 2.0
        );
        Err(input.refuse_line(line, cause))
    };
    loop {
        let row = rows.row();
        for word in row.words() {
            let (more, before) =
                (hex_digits(word).map_err(|cause| input.refuse_line(row.line, cause))?, digits.len());
            if before == 0 {
                (first_line, first_width) = (row.line, more.len());
            } else if more != word && (more.len() != first_width || first_width > SCALAR_DIGITS) {
                // This word starts another value, and two halves do not make a blob.
                return wrong_length(first_line, before);
            }
            digits.push_str(more);
            if digits.len() > 2 * BLOB_BYTES && more.len() > LONGEST_LINE {
                return wrong_length(first_line, if before > 0 { before } else { more.len() });
            } else if digits.len() >= 2 * BLOB_BYTES {
                let next = digits.split_off(2 * BLOB_BYTES);
                blobs.push((input.line(first_line), hex::decode(digits).expect("the digits were checked")));
                (digits, first_line) = (next, row.line);
            }
        }
        if !rows.advance()? {
            return if digits.is_empty() { Ok(blobs) } else { wrong_length(first_line, digits.len()) };
        }
    }
}
