//! Scalars as text: a column, a row of hex, or a list in JSON.

use fixbase_bases::Result;

use super::sink::Sink;
use crate::format::Format;
use crate::input::Input;
use crate::text::json::Value;
use crate::text::numbers::{hex_digits, is_decimal, parse, strip_0x};
use crate::text::rows::Skipped;
use crate::text::syntax::Syntax;
use crate::wiped::Wiped;

const NOT_A_SCALAR: &str =
    "this is not a scalar: write a whole number from 0 up, in decimal or in hex after 0x";

/// The hex of an EIP-4844 blob, which is its scalars end to end.
const BLOB_DIGITS: usize = 4096 * 64;
/// The hex of a 64-bit number. A longer word with zeros before it was cut from a dump.
const LONG_DIGITS: usize = 16;

/// A scalar as it is written, or a piece of one.
struct Word<'a> {
    text: &'a str,
    line: u64,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A word of a row, which alone may be the rest of the one before.
    Plain,
    JsonString,
    JsonNumber,
}

/// Takes a word, or says why not.
type Visit<'a> = &'a mut dyn FnMut(Word) -> Result<(), String>;

pub(super) fn read(input: &Input, sink: &mut Sink) -> Result<Skipped> {
    let notation = match input.format() {
        Some(format @ (Format::Decimal | Format::Hex | Format::WrappedHex)) => format,
        _ => survey(input, sink)?,
    };
    let width = sink.curve.scalar_bytes();
    let mut take = |digits: &str, radix: u32| match parse(digits, radix, width) {
        Some(number) => sink.push(&bytemuck::bytes_of(&number)[..width]),
        None if radix == 10 && !is_decimal(digits) => Err(NOT_A_SCALAR.into()),
        None => Err(format!("this scalar does not fit in {} bits", 8 * width)),
    };
    // The digits of a wrapped scalar that is not yet whole, and their last line.
    let (mut pending, mut last_line) = (Wiped::new(Vec::with_capacity(2 * width)), 0);
    let cut_short =
        |digits: usize| format!("a scalar ends after {digits} hex digits, and should have {}", 2 * width);
    let skipped = each_word(input, &mut |Word { text, line, kind }| {
        let (digits, is_prefixed) = (hex_digits(text).map_err(|_| NOT_A_SCALAR)?, strip_0x(text).is_some());
        if !pending.is_empty() && (is_prefixed || kind != Kind::Plain) {
            return Err(cut_short(pending.len()));
        } else if kind == Kind::JsonNumber {
            return take(digits, 10);
        } else if notation != Format::WrappedHex && digits.len() != BLOB_DIGITS {
            return take(digits, if is_prefixed || notation == Format::Hex { 16 } else { 10 });
        }
        last_line = line;
        for digit in digits.bytes() {
            pending.push(digit);
            if pending.len() == 2 * width {
                take(str::from_utf8(&pending).expect("hex is ASCII"), 16)?;
                pending.clear();
            }
        }
        Ok(())
    })?;
    if pending.is_empty() { Ok(skipped) } else { Err(input.refuse_line(last_line, cut_short(pending.len()))) }
}

/// What the words without `0x` are. One line cannot tell decimal from hex, so the whole file is looked at first.
fn survey(input: &Input, sink: &Sink) -> Result<Format> {
    let full = 2 * sink.curve.scalar_bytes();
    // The digits since the last `0x`, for as long as the file may be hex of full width that is wrapped.
    let mut run = Some(full);
    // The first line with such a word; with a letter in one; with a long one that zeros pad and that differs in hex.
    let (mut bare, mut lettered, mut padded) = (None, None, None);
    let (mut is_ragged, mut is_zero_led, mut scalars) = (false, false, 0);
    each_word(input, &mut |Word { text, line, kind }| {
        let len = hex_digits(text).map_err(|_| NOT_A_SCALAR)?.len();
        if strip_0x(text).is_some() || kind == Kind::JsonNumber || len == BLOB_DIGITS {
            run = (run == Some(full) && len > LONG_DIGITS).then_some(len);
            scalars += 1;
        } else {
            run = run.map(|digits| digits + len).filter(|&digits| digits <= full && kind == Kind::Plain);
            scalars += usize::from(run.is_none());
            let differs_in_hex = len != full || text.trim_start_matches('0').len() > 1;
            bare = bare.or(Some(line));
            lettered = lettered.or((!is_decimal(text)).then_some(line));
            padded =
                padded.or((len > LONG_DIGITS && text.starts_with('0') && differs_in_hex).then_some(line));
            is_ragged |= len != full;
            is_zero_led |= len > 1 && text.starts_with('0');
        }
        sink.keep_counting(scalars)
    })?;
    let refuse =
        |line, cause: &str, formats: &str| Err(input.refuse_line(line, format_args!("{cause}; {formats}")));
    match (bare.filter(|_| run == Some(full)), lettered, padded) {
        (Some(_), ..) if lettered.is_some() || is_zero_led => Ok(Format::WrappedHex),
        (Some(line), ..) => refuse(
            line,
            "this may be a decimal scalar, or the rest of the hex above it",
            "give --format decimal or --format wrapped-hex",
        ),
        (_, Some(_), _) if !is_ragged => Ok(Format::Hex),
        (_, Some(line), _) => {
            refuse(line, NOT_A_SCALAR, "if the whole file is hex, give --format hex or --format wrapped-hex")
        }
        (.., Some(line)) => {
            refuse(line, "this may be hex or decimal", "give --format hex, wrapped-hex or decimal")
        }
        _ => Ok(Format::Decimal),
    }
}

fn each_word(input: &Input, visit: Visit) -> Result<Skipped> {
    match Syntax::of(input)? {
        Syntax::Binary => Err(input.refuse("the file changed while it was read")),
        Syntax::Json(json) => {
            let mut count = 0;
            json.walk(
                &["scalars", "data", "result"],
                &mut |Value { index, text, is_string, line, .. }| {
                    let Some(index) = index else { return Ok(()) };
                    if index != std::mem::replace(&mut count, index + 1) {
                        return Err("the scalars must be one flat list".into());
                    }
                    visit(Word {
                        text,
                        line,
                        kind: if is_string { Kind::JsonString } else { Kind::JsonNumber },
                    })
                },
            )?;
            Ok(Skipped::default())
        }
        Syntax::Rows(rows) => {
            let (first_line, mut wide) = (rows.row().line, None);
            rows.for_each(|row| {
                // Where values have a fixed width, spaces and rows say nothing.
                if row.words().nth(1).is_some() && input.format() != Some(Format::WrappedHex) {
                    // `1,000` may be one number or two, and `0 17` an index and a value.
                    if row.words().any(|word| strip_0x(word).is_none()) {
                        let cause = "several values share this line, or one has separators in it";
                        return Err(input.refuse_line(row.line, cause).and("write one scalar a line, in digits alone"));
                    }
                    wide = wide.or(Some(row.line));
                }
                if let Some(line) = wide.filter(|_| row.line > first_line) {
                    return Err(input
                        .refuse_line(line, "this is a row of a table, whose columns may be indices or other lists")
                        .and("write one scalar a line, or give --format wrapped-hex to read hex of full width across"));
                }
                let visited = row.words().try_for_each(|text| visit(Word { text, line: row.line, kind: Kind::Plain }));
                visited.map_err(|cause| input.refuse_line(row.line, cause))
            })
        }
    }
}
