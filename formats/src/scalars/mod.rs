//! The scalars of an MSM: decimal or hex text, JSON, big-endian words, a witness or an array.

use fixbase_bases::{Quoted, Result};
mod notation;
mod npy;

use fixbase::AnyCurve;
use num_bigint::BigUint;

use self::notation::{Notation, Number, Survey, not_a_number};
use crate::blobs::BLOB_DIGITS;
use crate::containers;
use crate::format::Format;
use crate::iden3::{container as iden3, wtns};
use crate::input::Input;
use crate::limits;
use crate::text::cells::{hex_digits, strip_0x};
use crate::text::chars::HEAD_BYTES;
use crate::text::json::{Json, Step, Value};
use crate::text::syntax::Syntax;
use crate::text::words::{Gap, Word, Words};

const FORMATS: &[Format] = &[
    Format::Binary,
    Format::Decimal,
    Format::Hex,
    Format::WrappedHex,
    Format::Json,
    Format::Wtns,
    Format::Npy,
];

/// Reads up to `most` scalars, end to end, for [`fixbase::AnyScalars::little_endian`]. More are an error.
///
/// ```
/// use fixbase_formats::{Input, read_scalars_any};
///
/// let scalars = read_scalars_any(Default::default(), &Input::from_bytes("k.txt", b"10\n0x10\n"), 4096)?;
/// assert_eq!((scalars[0], scalars[32]), (10, 16));
/// # Ok::<(), fixbase_formats::Error>(())
/// ```
pub fn read_scalars_any(curve: AnyCurve, input: &Input, most: usize) -> Result<Vec<u8>> {
    let mut scalars = Vec::new();
    read_each(curve, input, most, &mut |scalar| scalars.extend_from_slice(scalar))?;
    Ok(scalars)
}

fn read_each(curve: AnyCurve, input: &Input, most: usize, take: &mut dyn FnMut(&[u8])) -> Result<()> {
    input.expect_format("scalars", FORMATS)?;
    let (width, most) = (curve.scalar_bytes(), most.min(limits::POINTS));
    let mut is_empty = true;
    let mut keep = |little_endian: &[u8]| {
        is_empty = false;
        take(little_endian);
    };
    let is = |format, has_magic| input.format().map_or(has_magic, |given| given == format);
    if is(Format::Wtns, iden3::starts_as(input, Format::Wtns)) {
        wtns::read(curve, input, most, &mut keep)?;
    } else if is(Format::Npy, npy::is_npy(input)) {
        npy::read(curve, input, most, &mut keep)?;
    } else if let Syntax::Binary = Syntax::of(input)? {
        read_binary(input, width, most, &mut keep)?;
    } else {
        read_text(input, width, most, &mut keep)?;
    }
    if is_empty {
        return Err(
            input.refuse("no scalars were found; in JSON, the keys are `scalars`, `data` and `result`")
        );
    }
    Ok(())
}

fn too_many(most: usize) -> String {
    format!("there are more scalars than the {most} bases")
}

fn read_binary(input: &Input, width: usize, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result<()> {
    containers::refuse_known(input)?;
    if input.format().is_none() && has_lines_of_digits(&input.bytes_at(0, HEAD_BYTES)?) {
        return Err(input.refuse(
            "this may be binary scalars, or lines of numbers that are damaged or not in Unicode; \
             give --format binary, or save it as UTF-8",
        ));
    }
    let len = input.len();
    if !len.is_multiple_of(width as u64) {
        let cause =
            format!("this is not text, and its {len} bytes are not a whole number of {width}-byte scalars");
        return Err(input.refuse(cause));
    }
    if len / width as u64 > most as u64 {
        return Err(input.refuse(too_many(most)));
    }
    input.for_each_word(0, len / width as u64, width, |_, word| {
        word.reverse();
        keep(word);
        Ok(())
    })
}

/// Any bytes make scalars, so text with some stray bytes in it must not pass for binary.
fn has_lines_of_digits(head: &[u8]) -> bool {
    let lines: Vec<_> = head.split(|byte| b"\n\r".contains(byte)).filter(|line| !line.is_empty()).collect();
    let is_number = |line: &[u8]| {
        str::from_utf8(line)
            .is_ok_and(|line| line.starts_with(|c: char| c.is_ascii_digit()) && hex_digits(line).is_ok())
    };
    let numbers = lines.iter().filter(|line| is_number(line)).count();
    let has_controls = head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    // About one file of random scalars in 100,000 passes.
    numbers >= if has_controls { 2 } else { 1 } && 3 * numbers >= lines.len()
}

fn read_text(input: &Input, width: usize, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result<()> {
    let notation = match input.format() {
        Some(Format::Decimal) => Notation::Decimal,
        Some(Format::Hex) => Notation::Hex,
        Some(Format::WrappedHex) => Notation::WrappedHex,
        _ => survey(input, width, most)?,
    };
    let mut count = 0;
    let mut take = |text: &str, radix| {
        count += 1;
        if count > most { Err(too_many(most)) } else { parse(text, radix, width).map(|scalar| keep(&scalar)) }
    };
    // The digits of a wrapped scalar that is not yet whole, and their last line.
    let (mut digits, mut last_line, full) = (String::new(), 0, 2 * width);
    let cut_short =
        |digits: &str| format!("a scalar ends after {} hex digits, and should have {full}", digits.len());
    each_number(input, &mut |Number { text, line, separate }| match notation {
        Notation::Decimal => take(text, 10),
        Notation::Hex => take(text, 16),
        Notation::WrappedHex if !digits.is_empty() && (separate || strip_0x(text).is_some()) => {
            Err(cut_short(&digits))
        }
        Notation::WrappedHex => {
            digits.push_str(hex_digits(text)?);
            last_line = line;
            let whole = digits.len() / full * full;
            (0..whole).step_by(full).try_for_each(|start| take(&digits[start..start + full], 16))?;
            digits.drain(..whole);
            Ok(())
        }
    })?;
    if digits.is_empty() { Ok(()) } else { Err(input.refuse_line(last_line, cut_short(&digits))) }
}

/// One line cannot tell decimal from hex without `0x`, so the whole file is looked at first.
fn survey(input: &Input, width: usize, most: usize) -> Result<Notation> {
    let mut survey = Survey::new(2 * width);
    each_number(input, &mut |number| {
        survey.add(number)?;
        if survey.least_count() > most { Err(too_many(most)) } else { Ok(()) }
    })?;
    survey.notation().map_err(|(line, cause)| input.refuse_line(line, cause))
}

/// Takes a number, and returns why it is refused.
type Visit<'a> = &'a mut dyn FnMut(Number) -> Result<(), String>;

fn each_number(input: &Input, visit: Visit) -> Result<()> {
    match Syntax::of(input)? {
        Syntax::Words(words) => each_word(input, words, visit),
        Syntax::Json(json) => each_leaf(&json, visit),
        Syntax::Binary => Err(input.refuse("the file changed while it was read")),
    }
}

fn each_word(input: &Input, mut words: Words, visit: Visit) -> Result<()> {
    let mut shape = Shape::default();
    while let Some(word) = words.next()? {
        // Where values have a fixed width, spaces and rows say nothing.
        if input.format() != Some(Format::WrappedHex) {
            shape.add(&word).map_err(|(line, cause)| input.refuse_line(line, cause))?;
        }
        let Word { text, line, .. } = word;
        let separate =
            word.listed && !(word.gap == Gap::Break || word.gap == Gap::Space && word.shares_quotes);
        let visited = match hex_digits(text) {
            Ok(blob) if blob.len() == BLOB_DIGITS => (0..blob.len()).step_by(64).try_for_each(|start| {
                visit(Number { text: &format!("0x{}", &blob[start..start + 64]), line, separate: true })
            }),
            _ => visit(Number { text, line, separate }),
        };
        visited.map_err(|cause| input.refuse_line(line, cause))?;
    }
    Ok(())
}

/// Holds the words of a file to one row or one column, since a table has no one order, and may have
/// a column of indices.
#[derive(Default)]
struct Shape {
    rows: usize,
    /// The first line on which a row has a second value.
    wide: Option<u64>,
    /// What parts the values of the row.
    separator: Option<Gap>,
    last_line: u64,
    /// Whether the last value has `0x`.
    prefixed: bool,
}

impl Shape {
    fn add(&mut self, word: &Word) -> Result<(), (u64, &'static str)> {
        let (prefixed, same_line) = (strip_0x(word.text).is_some(), word.line == self.last_line);
        self.last_line = word.line;
        if word.gap == Gap::Break && self.prefixed && !prefixed {
            // It may be the rest of wrapped hex.
            return Ok(());
        }
        // `1,000` may be one number or two, and `0 17` an index and a value.
        let distinct = if word.gap == Gap::Row {
            self.rows += 1;
            !same_line
        } else {
            self.wide.get_or_insert(word.line);
            let gap = if word.gap == Gap::Break { Gap::Space } else { word.gap };
            let in_list = word.listed && !word.shares_quotes;
            gap != Gap::Quote
                && *self.separator.get_or_insert(gap) == gap
                && (in_list || prefixed && self.prefixed)
        };
        self.prefixed = prefixed;
        match self.wide {
            _ if !distinct => Err((
                word.line,
                "several values share this line, or one has separators in it; write one scalar a line, in digits alone",
            )),
            Some(line) if self.rows > 1 => Err((
                line,
                "this is a row of a table, whose columns may be indices or other lists; \
                 write one scalar a line or one flat list in brackets, or give --format wrapped-hex to read hex of full width across",
            )),
            _ => Ok(()),
        }
    }
}

fn each_leaf(json: &Json, visit: Visit) -> Result<()> {
    let (mut list, mut count) = (None, 0);
    json.walk("scalars", &mut |leaf| {
        let is_list = |key: &Step| key.is(&["scalars", "data", "result"]);
        let (path, index) = match leaf.path {
            [path @ .., Step::Index(index)] if path.last().is_some_and(is_list) => (path, *index),
            // Nothing else in the list may be passed over.
            _ if list.as_ref().is_some_and(|list: &Vec<_>| leaf.path.starts_with(list)) => (&[][..], 0),
            _ => return Ok(false),
        };
        if list.get_or_insert_with(|| path.to_vec()) != path || index != count {
            return Err(leaf.refuse("the scalars must be one flat list"));
        }
        count += 1;
        let mut visit = |text: &str| visit(Number { text, line: leaf.line, separate: true });
        let visited = match leaf.value {
            Value::Text(text) => visit(text.trim()),
            Value::Whole(number) => visit(&format!("{number:#x}")),
            _ => Err("a scalar is a whole number from 0 up, and needs quotes from 2^64 up".into()),
        };
        visited.map(|()| true).map_err(|cause| leaf.refuse(cause))
    })
}

/// The number as `width` little-endian bytes. `radix` holds where there is no `0x`.
fn parse(text: &str, radix: u32, width: usize) -> Result<Vec<u8>, String> {
    let radix = if strip_0x(text).is_some() { 16 } else { radix };
    let too_wide = || format!("{} does not fit in {} bits", Quoted(text), 8 * width);
    let digits = hex_digits(text).map_err(|cause| if radix == 16 { cause } else { not_a_number(text) })?;
    // Parsing takes quadratic time, and a byte is worth under three digits.
    if digits.trim_start_matches('0').len() > 3 * width {
        return Err(too_wide());
    }
    let mut bytes =
        BigUint::parse_bytes(digits.as_bytes(), radix).ok_or_else(|| not_a_number(text))?.to_bytes_le();
    if bytes.len() > width {
        return Err(too_wide());
    }
    bytes.resize(width, 0);
    Ok(bytes)
}
