//! The scalars of an MSM: decimal or hex text, JSON, or big-endian words.

use super::Input;
use super::blobs::BLOB_DIGITS;
use super::json::{Json, Step, Value};
use super::text::{Syntax, Words, hex_digits, strip_0x};
use crate::error::{Error, Quoted, Result};
use crate::{Readable, limits};

/// Reads up to `most` scalars, for [`fixbase::Table::msm_bytes`]. More are an error.
///
/// ```
/// use fixbase::bls12_381::G1;
/// use fixbase_tablegen::{Input, read_scalars};
///
/// let scalars = read_scalars::<G1>(&Input::from_bytes("k.txt", b"10\n0x10\n"), 4096)?;
/// assert_eq!((scalars[0][0], scalars[1][0]), (10, 16));
/// # Ok::<(), fixbase_tablegen::Error>(())
/// ```
pub fn read_scalars<C: Readable>(input: &Input, most: usize) -> Result<Vec<C::ScalarBytes>> {
    let (width, most) = (size_of::<C::ScalarBytes>(), most.min(limits::POINTS));
    let mut scalars = Vec::new();
    let mut keep = |little_endian: &[u8]| scalars.push(bytemuck::pod_read_unaligned(little_endian));
    match Syntax::of(input)? {
        Syntax::Binary => read_binary(input, width, most, &mut keep)?,
        _ => read_text(input, width, most, &mut keep)?,
    }
    if scalars.is_empty() {
        return Err(
            input.refuse("no scalars were found; in JSON, the keys are `scalars`, `data` and `result`")
        );
    }
    Ok(scalars)
}

fn too_many(most: usize) -> String {
    format!("there are more scalars than the {most} bases")
}

fn read_binary(input: &Input, width: usize, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result<()> {
    let len = input.len();
    if !len.is_multiple_of(width as u64) {
        let cause =
            format!("this is not text, and its {len} bytes are not a whole number of {width}-byte scalars");
        return Err(input.refuse(cause));
    }
    if len / width as u64 > most as u64 {
        return Err(input.refuse(too_many(most)));
    }
    let run = 4096 * width;
    for offset in (0..len).step_by(run) {
        for word in input.bytes_at(offset, run)?.chunks_exact_mut(width) {
            word.reverse();
            keep(word);
        }
    }
    Ok(())
}

fn read_text(input: &Input, width: usize, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result<()> {
    // One line cannot tell decimal from hex without `0x`, so the whole file is surveyed first.
    let mut survey = Survey::new(2 * width);
    each_number(input, &mut |text, line| {
        survey.add(text, line)?;
        if survey.least_count() > most { Err(too_many(most)) } else { Ok(()) }
    })?;
    let (notation, mut number, mut count) = (survey.notation(input)?, String::new(), 0);
    each_number(input, &mut |text, _| {
        number.push_str(text);
        if notation == Notation::WrappedHex && number.len() < "0x".len() + 2 * width {
            return Ok(());
        }
        count += 1;
        if count > most {
            return Err(too_many(most));
        }
        keep(&parse(&number, if notation == Notation::Decimal { 10 } else { 16 }, width)?);
        number.clear();
        Ok(())
    })
}

/// Takes a number's text and line, and returns why it is refused.
type Visit<'a> = &'a mut dyn FnMut(&str, u64) -> Result<(), String>;

fn each_number(input: &Input, visit: Visit) -> Result<()> {
    match Syntax::of(input)? {
        Syntax::Words(words) => each_word(input, words, visit),
        Syntax::Json(json) => each_leaf(&json, visit),
        Syntax::Binary => Err(input.refuse("the file changed while it was read")),
    }
}

fn each_word(input: &Input, mut words: Words, visit: Visit) -> Result<()> {
    let mut previous = (0, false);
    while let Some(word) = words.next()? {
        let distinct = word.listed || strip_0x(word.text).is_some();
        // `1,000` may be one number or two, and `0 17` an index and a value.
        if word.line == previous.0 && !(distinct && previous.1) {
            let cause = "several values share this line; write one scalar a line, with no separators in it";
            return Err(input.refuse_line(word.line, cause));
        }
        previous = (word.line, distinct);
        let visited = match hex_digits(word.text) {
            Ok(blob) if blob.len() == BLOB_DIGITS => (0..blob.len())
                .step_by(64)
                .try_for_each(|start| visit(&format!("0x{}", &blob[start..start + 64]), word.line)),
            _ => visit(word.text, word.line),
        };
        visited.map_err(|cause| input.refuse_line(word.line, cause))?;
    }
    Ok(())
}

fn each_leaf(json: &Json, visit: Visit) -> Result<()> {
    let (mut list, mut count) = (None, 0);
    json.walk(&mut |leaf| {
        let is_list = |key: &Step| key.is(&["scalars", "data", "result"]);
        let (path, index) = match leaf.path {
            [path @ .., Step::Index(index)] if path.last().is_some_and(is_list) => (path, *index),
            // Nothing else in the list may be passed over.
            _ if list.as_ref().is_some_and(|list: &Vec<_>| leaf.path.starts_with(list)) => (&[][..], 0),
            _ => return Ok(()),
        };
        if list.get_or_insert_with(|| path.to_vec()) != path || index != count {
            return Err(leaf.refuse("the scalars must be one flat list"));
        }
        count += 1;
        let visited = match leaf.value {
            Value::Text(text) => visit(text.trim(), leaf.line),
            Value::Whole(number) => visit(&format!("{number:#x}"), leaf.line),
            _ => Err("a scalar is a whole number from 0 up, and needs quotes from 2^64 up".into()),
        };
        visited.map_err(|cause| leaf.refuse(cause))
    })
}

/// What the words without `0x` are.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Decimal,
    Hex,
    /// The rest of the `0x` word above them.
    WrappedHex,
}

/// Digits that a 64-bit number has in hex. A longer word with zeros before it was cut from a dump.
const LONG_DIGITS: usize = 16;

/// What the words of a file look like, with the first line that shows each trait.
#[derive(Default)]
struct Survey {
    /// The digits of a scalar in hex.
    full: usize,
    prefixed: usize,
    bare: usize,
    /// The digits since the last `0x`, for as long as the file may be full-width hex that is wrapped.
    run: Option<usize>,
    /// A bare word with a letter, and why it is no decimal.
    lettered: Option<(u64, String)>,
    /// A long bare word that starts with a zero, and would differ in hex.
    padded: Option<u64>,
    /// Whether a bare word is not of full width.
    ragged: bool,
}

impl Survey {
    fn new(full: usize) -> Self {
        Self { full, run: Some(full), ..Self::default() }
    }

    fn add(&mut self, text: &str, line: u64) -> Result<(), String> {
        if let Some(digits) = strip_0x(text) {
            self.prefixed += 1;
            self.run = (self.run == Some(self.full) && digits.len() > LONG_DIGITS).then_some(digits.len());
            return Ok(());
        }
        if hex_digits(text).is_err() {
            return Err(not_a_number(text));
        }
        self.bare += 1;
        self.run = self.run.map(|digits| digits + text.len()).filter(|&digits| digits <= self.full);
        self.ragged |= text.len() != self.full;
        if text.contains(|c: char| c.is_ascii_alphabetic()) {
            self.lettered.get_or_insert_with(|| (line, not_a_number(text)));
        }
        let same_either_way = text.len() == self.full && text.trim_start_matches('0').len() <= 1;
        if text.len() > LONG_DIGITS && text.starts_with('0') && !same_either_way {
            self.padded.get_or_insert(line);
        }
        Ok(())
    }

    /// The scalars so far, in the notation that makes them fewest.
    fn least_count(&self) -> usize {
        self.prefixed + if self.run.is_some() { 0 } else { self.bare }
    }

    fn notation(self, input: &Input) -> Result<Notation, Error> {
        match self {
            _ if self.run == Some(self.full) => Ok(Notation::WrappedHex),
            Self { lettered: Some(_), ragged: false, .. } => Ok(Notation::Hex),
            Self { lettered: Some((line, cause)), .. } => Err(input.refuse_line(line, cause)),
            Self { padded: Some(line), .. } => {
                let cause = "this may be hex or decimal; put 0x before hex, and no zeros before decimal";
                Err(input.refuse_line(line, cause))
            }
            _ => Ok(Notation::Decimal),
        }
    }
}

fn not_a_number(text: &str) -> String {
    format!("{} is not a scalar: write a whole number from 0 up, in decimal or in hex after 0x", Quoted(text))
}

/// The number as `width` little-endian bytes. `radix` holds where there is no `0x`.
fn parse(text: &str, radix: u32, width: usize) -> Result<Vec<u8>, String> {
    let radix = if strip_0x(text).is_some() { 16 } else { radix };
    let mut words = vec![0u64; width / 8];
    // Fifteen digits fit in a word, in either radix.
    for run in hex_digits(text)?.trim_start_matches('0').as_bytes().chunks(15) {
        let value = str::from_utf8(run).ok().and_then(|run| u64::from_str_radix(run, radix).ok());
        let mut carry = u128::from(value.ok_or_else(|| not_a_number(text))?);
        for word in &mut words {
            carry += u128::from(*word) * u128::from(radix).pow(run.len() as u32);
            (*word, carry) = (carry as u64, carry >> 64);
        }
        if carry != 0 {
            return Err(format!("{} does not fit in {} bits", Quoted(text), 8 * width));
        }
    }
    Ok(words.into_iter().flat_map(u64::to_le_bytes).collect())
}
