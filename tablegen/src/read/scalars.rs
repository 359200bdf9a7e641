//! The scalars of an MSM: decimal or hex text, JSON, or big-endian words.

use super::Input;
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
        _ => {
            // One line cannot tell decimal from hex without `0x`, so the whole file is surveyed first.
            let mut survey = Survey::default();
            each_number(input, most, &mut |text, line| survey.add(text, line, width))?;
            let radix = survey.radix(input)?;
            each_number(input, most, &mut |text, _| parse(text, radix, width).map(|bytes| keep(&bytes)))?;
        }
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

/// Takes a number's text and line, and returns why it is refused.
type Visit<'a> = &'a mut dyn FnMut(&str, u64) -> Result<(), String>;

fn each_number(input: &Input, most: usize, visit: Visit) -> Result<()> {
    let mut count = 0;
    let mut counted = |text: &str, line| {
        count += 1;
        if count > most { Err(too_many(most)) } else { visit(text, line) }
    };
    match Syntax::of(input)? {
        Syntax::Words(words) => each_word(input, words, &mut counted),
        Syntax::Json(json) => each_leaf(&json, &mut counted),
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
        visit(word.text, word.line).map_err(|cause| input.refuse_line(word.line, cause))?;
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

/// What the numbers without `0x` look like, each with the first line that shows it.
#[derive(Default)]
struct Survey {
    lettered: Option<(u64, String)>,
    /// Has the full width of a scalar in hex, starts with a zero, and is above 9.
    padded: Option<u64>,
    /// Has some other width than a scalar in hex.
    ragged: bool,
}

impl Survey {
    fn add(&mut self, text: &str, line: u64, width: usize) -> Result<(), String> {
        if strip_0x(text).is_some() {
            return Ok(());
        }
        if hex_digits(text).is_err() {
            return Err(not_a_number(text));
        }
        if text.contains(|c: char| c.is_ascii_alphabetic()) {
            self.lettered.get_or_insert_with(|| (line, not_a_number(text)));
        }
        if text.len() != 2 * width {
            self.ragged = true;
        } else if text.starts_with('0') && text.trim_start_matches('0').len() > 1 {
            self.padded.get_or_insert(line);
        }
        Ok(())
    }

    fn radix(self, input: &Input) -> Result<u32, Error> {
        match self {
            Self { lettered: Some(_), ragged: false, .. } => Ok(16),
            Self { lettered: Some((line, cause)), .. } => Err(input.refuse_line(line, cause)),
            Self { padded: Some(line), .. } => {
                let cause = "this may be hex or decimal; put 0x before hex, and no zeros before decimal";
                Err(input.refuse_line(line, cause))
            }
            _ => Ok(10),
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
