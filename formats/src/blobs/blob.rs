//! Blobs, in binary, in hex, or in the JSON of the Beacon and Engine APIs.

use std::fmt;

use fixbase_bases::{Error, Result};

use super::commitments::{Commitments, Position};
use crate::containers;
use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::text::cells::{hex_digits, strip_0x};
use crate::text::json::{Json, Leaf, Step, Value};
use crate::text::syntax::Syntax;
use crate::text::words::{Gap, Words};

const FORMATS: &[Format] = &[Format::Binary, Format::Hex, Format::WrappedHex, Format::Json];
const KEYS: &str = "in JSON, the keys are `blob`, `blobs`, `data` and `result`";

pub(crate) const BLOB_BYTES: usize = 131_072;
pub(crate) const BLOB_DIGITS: usize = 2 * BLOB_BYTES;
/// A `BlobSidecar` in SSZ: an index, a blob, a commitment, a proof, a signed header and 17 hashes.
pub(crate) const SIDECAR_BYTES: u64 = 8 + BLOB_BYTES as u64 + 48 + 48 + 208 + 17 * 32;
/// The order r of BLS12-381, big-endian.
const ORDER: [u8; 32] = *b"\x73\xed\xa7\x53\x29\x9d\x7d\x48\x33\x39\xd8\x08\x09\xa1\xd8\x05\
                           \x53\xbd\xa4\x02\xff\xfe\x5b\xfe\xff\xff\xff\xff\x00\x00\x00\x01";

/// An EIP-4844 blob: 4096 big-endian scalars, each below r.
#[derive(Clone)]
pub struct Blob {
    bytes: Box<[u8; BLOB_BYTES]>,
    place: String,
    commitment: Option<[u8; 48]>,
}

impl Blob {
    /// The blob itself.
    pub fn bytes(&self) -> &[u8; BLOB_BYTES] {
        &self.bytes
    }

    /// Where it was found, such as `sidecars.json, line 5 (data[0].blob)`.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The commitment that its JSON records for it, beside it or in a bundle's list. Nothing has checked it.
    pub fn recorded_commitment(&self) -> Option<&[u8; 48]> {
        self.commitment.as_ref()
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blob").field("place", &self.place).finish_non_exhaustive()
    }
}

/// Reads every blob in a file, in order. There is at least one.
///
/// ```
/// use fixbase_formats::{Input, read_blobs};
///
/// let reply = format!(r#"{{"result": {{"blobs": ["0x{}"]}}}}"#, "01".repeat(131_072));
/// let blobs = read_blobs(&Input::from_bytes("reply.json", reply.into_bytes()))?;
/// assert_eq!(blobs[0].bytes(), &[1; 131_072]);
/// # Ok::<(), fixbase_formats::Error>(())
/// ```
pub fn read_blobs(input: &Input) -> Result<Vec<Blob>> {
    input.expect_format("blobs", FORMATS)?;
    let mut blobs = Blobs(Vec::new());
    let as_text = Syntax::of(input).and_then(|syntax| match syntax {
        Syntax::Binary => Ok(false),
        Syntax::Json(json) => blobs.read_json(input, &json).map(|()| true),
        Syntax::Words(words) => blobs.read_hex(input, words).map(|()| true),
    });
    let could_be_binary =
        input.format().is_none() && input.len() > 0 && input.len().is_multiple_of(BLOB_BYTES as u64);
    match as_text {
        Ok(true) => {}
        Err(error) if !could_be_binary => return Err(error),
        // Hex digits make valid scalars, so hex that is cut at this length must not pass as binary.
        Err(error) if starts_with_hex(input)? => {
            return Err(error.and("if this text is itself a binary blob, give --format binary"));
        }
        _ => {
            input.clear_notes();
            // A blob may carry an archive, so what a file starts with does not decide.
            let read = blobs.read_binary(input);
            if read.is_err() || containers::is_tar(input)? {
                containers::refuse_known(input)?;
            }
            read?;
        }
    }
    if blobs.0.is_empty() {
        return Err(input.refuse(format_args!("no blob was found; {KEYS}")));
    }
    Ok(blobs.0)
}

/// Whether a scalar's worth of hex digits comes early in the file, in any character set.
fn starts_with_hex(input: &Input) -> Result<bool> {
    let mut head = input.bytes_at(0, BLOB_BYTES)?;
    head.retain(|byte| *byte != 0 && !byte.is_ascii_whitespace());
    Ok(head.split(|byte| !byte.is_ascii_hexdigit()).any(|run| run.len() >= 64))
}

struct Blobs(Vec<Blob>);

impl Blobs {
    fn push(&mut self, place: String, bytes: Vec<u8>) -> Result<()> {
        if self.0.len() == limits::BLOBS {
            return Err(too_many(&place));
        }
        if let Some(index) = bytes.as_chunks().0.iter().position(|scalar| *scalar >= ORDER) {
            let cause = format!("scalar {index} of the blob is not below r, the order of BLS12-381");
            return Err(Error::input(place, cause));
        }
        let bytes = bytes.try_into().expect("the caller checked the length");
        self.0.push(Blob { bytes, place, commitment: None });
        Ok(())
    }

    fn push_hex(&mut self, place: String, digits: &str) -> Result<()> {
        if digits.len() != BLOB_DIGITS {
            let (found, bytes) = (digits.len(), digits.len() as f64 / 2.0);
            let cause = format!("a blob is {BLOB_BYTES} bytes, and this has {bytes} ({found} hex digits)");
            return Err(Error::input(place, cause));
        }
        self.push(place, hex::decode(digits).expect("the caller checked the digits"))
    }

    fn read_binary(&mut self, input: &Input) -> Result<()> {
        let (len, count) = (input.len(), input.len() / BLOB_BYTES as u64);
        if !len.is_multiple_of(BLOB_BYTES as u64) && len.is_multiple_of(SIDECAR_BYTES) {
            return Err(input.refuse(
                "this has the length of Beacon sidecars in SSZ, which only `fixbase check` reads; \
                 ask the node for JSON, with `Accept: application/json`",
            ));
        }
        if !len.is_multiple_of(BLOB_BYTES as u64) {
            return Err(input.refuse(format_args!("a blob is {BLOB_BYTES} bytes, and this file has {len}")));
        }
        if count > limits::BLOBS as u64 {
            return Err(too_many(input.name()));
        }
        self.0.clear();
        (0..count).try_for_each(|index| {
            let place =
                if count == 1 { input.name().into() } else { format!("{}, blob {index}", input.name()) };
            self.push(place, input.bytes_at(index * BLOB_BYTES as u64, BLOB_BYTES)?)
        })
    }

    /// A blob is one word, or many where its hex is wrapped or it has a line for each scalar.
    fn read_hex(&mut self, input: &Input, mut words: Words) -> Result<()> {
        let place = |line| input.line(line);
        let (mut digits, mut first_line, mut first_len) = (String::new(), 0, 0);
        while let Some(word) = words.next()? {
            let more = hex_digits(word.text).map_err(|cause| input.refuse_line(word.line, cause))?;
            let separate = strip_0x(word.text).is_some() || word.listed && word.gap >= Gap::Comma;
            if digits.is_empty() {
                (first_line, first_len) = (word.line, more.len());
            } else if separate && (more.len() != first_len || first_len > 64) {
                // This word starts another value, so two halves must not be joined into one blob.
                return self.push_hex(place(first_line), &digits);
            }
            digits.push_str(more);
            if digits.len() >= BLOB_DIGITS {
                self.push_hex(place(first_line), &std::mem::take(&mut digits))?;
            }
        }
        if digits.is_empty() { Ok(()) } else { self.push_hex(place(first_line), &digits) }
    }

    fn read_json(&mut self, input: &Input, json: &Json) -> Result<()> {
        let (mut positions, mut commitments) = (Vec::new(), Commitments::default());
        json.walk("blob", &mut |leaf| {
            if is_empty_list_of_blobs(leaf) {
                return Ok(true);
            } else if !holds_blob(leaf) {
                return pass_over(leaf).and_then(|()| commitments.add(input, leaf)).map(|()| false);
            }
            let position = Position::of(leaf);
            if positions.last() == Some(&position) {
                return Err(leaf.refuse("this key appears twice"));
            }
            positions.push(position);
            let text = leaf.text("a blob")?;
            self.push_hex(leaf.place(), hex_digits(&text).map_err(|cause| leaf.refuse(cause))?)?;
            Ok(true)
        })?;
        for (blob, commitment) in self.0.iter_mut().zip(commitments.of(&positions)?) {
            blob.commitment = commitment;
        }
        Ok(())
    }
}

fn is_envelope(step: &Step) -> bool {
    step.is(&["data", "result"])
}

/// A block with no blobs is answered with one, so nothing is missing.
fn is_empty_list_of_blobs(leaf: &Leaf) -> bool {
    let in_envelopes = || leaf.path.iter().all(|step| is_envelope(step) || matches!(step, Step::Index(_)));
    matches!(leaf.value, Value::EmptyList)
        && leaf.path.last().is_none_or(|key| key.is(&["blobs"]) || is_envelope(key) && in_envelopes())
}

fn holds_blob(leaf: &Leaf) -> bool {
    // `data` and `result` hold other things too, such as a transaction's input. In an envelope's
    // outer levels, in an entry of `blobs`, or at half a blob's length, they can only be meant as blobs.
    let long = matches!(leaf.value, Value::Text(text) if text.len() > BLOB_BYTES);
    let vague = |key: &Step, outer: &[Step]| {
        let in_entry = matches!(outer, [.., list, _] if list.is(&["blobs"]));
        is_envelope(key) && (long || in_entry || outer.iter().all(|step| matches!(step, Step::Index(_))))
    };
    match leaf.path {
        [Step::Index(_)] => true,
        [outer @ .., key, Step::Index(_)] => key.is(&["blobs"]) || vague(key, outer),
        [outer @ .., key] => key.is(&["blob"]) || vague(key, outer),
        [] => false,
    }
}

/// Refuses to drop a blob because its key is unknown.
fn pass_over(leaf: &Leaf) -> Result<()> {
    match leaf.value {
        Value::Text(text) if hex_digits(text).is_ok_and(|digits| digits.len() == BLOB_DIGITS) => {
            Err(leaf.refuse(format_args!("this has the length of a blob, but not its key; {KEYS}")))
        }
        _ => Ok(()),
    }
}

fn too_many(place: &str) -> Error {
    Error::input(place, format_args!("a file may hold {} blobs at most", limits::BLOBS))
}
