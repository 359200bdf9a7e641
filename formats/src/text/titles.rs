//! The lines above the data: comments, a title, a column's name.
//!
//! To drop a damaged first value would shift all the others. So a line that could be one is no title,
//! and each title is noted.

use fixbase_bases::{Quoted, Result};

use super::cells::{EMPTY_CELL, Remarks, is_empty_cell, is_quote, starts_remark};
use super::chars::Chars;
use crate::limits;

/// What underlines or frames a title.
const DECORATION: [char; 6] = ['-', '=', '*', '_', '~', '%'];

/// What programs and people write for a value that they lack, in lower case and letters alone.
const MISSING: &[&str] = &[
    "blank",
    "empty",
    "err",
    "error",
    "false",
    "identity",
    "inf",
    "infinity",
    "invalid",
    "masked",
    "missing",
    "na",
    "nainteger",
    "nan",
    "nareal",
    "nat",
    "nil",
    "nodata",
    "none",
    "notanumber",
    "notavailable",
    "novalue",
    "null",
    "overflow",
    "tbd",
    "todo",
    "true",
    "undef",
    "undefined",
    "unknown",
];

/// What a server sends in place of a value, in the same form.
const FAILURES: &[&str] = &[
    "badgateway",
    "badrequest",
    "forbidden",
    "gatewaytimeout",
    "internalservererror",
    "notfound",
    "serviceunavailable",
    "toomanyrequests",
    "unauthorized",
];

/// Moves to the first line of data. In a file whose format was given, only comments stand above it.
pub(crate) fn skip_titles(chars: &mut Chars) -> Result<()> {
    let input = chars.input().clone();
    let mut allowed = if input.format().is_none() { limits::TITLE_LINES } else { 0 };
    let (mut remarks, mut empty_cell, mut has_heading) = (Remarks::default(), None, false);
    loop {
        while matches!(chars.peek()?, Some(' ' | '\n')) {
            chars.next()?;
        }
        let number = chars.line();
        if starts_remark(chars.ahead()?) {
            remarks.check(chars, true)?;
            chars.skip_line()?;
            continue;
        }
        let line = chars.line_ahead()?;
        let text = line.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';'));
        if is_empty_cell(line) {
            empty_cell = empty_cell.or(Some(number));
        } else if has_heading && is_rule(text) {
            // It underlines the title.
        } else if allowed > 0 && (is_rule(text) || is_title(text)) {
            input.note(input.line(number), format_args!("skipped {} as a title", Quoted(text)));
            allowed = if is_column_name(text) { 0 } else { allowed - 1 };
            (has_heading, empty_cell) = (true, None);
        } else {
            return empty_cell.map_or(Ok(()), |line| Err(input.refuse_line(line, EMPTY_CELL)));
        }
        chars.skip_line()?;
    }
}

fn is_rule(text: &str) -> bool {
    text.len() >= 3 && text.trim_matches(DECORATION).is_empty()
}

/// Only values can follow one of these.
fn is_column_name(text: &str) -> bool {
    ["scalar", "point", "base", "blob", "value"].iter().any(|name| text.eq_ignore_ascii_case(name))
}

fn is_title(text: &str) -> bool {
    is_prose(text) && !could_be_data(text) && !marks_missing_value(text) && !is_damaged_word(text)
}

/// Whether it has a word that is no hex. Beside a number, a letter or two may be a slip of the hand.
fn is_prose(text: &str) -> bool {
    let shortest = if text.contains(char::is_numeric) { 3 } else { 1 };
    // A lone `x` names a column, and `xff` has lost its zero.
    let is_hex = |word: &str| !word.eq_ignore_ascii_case("x") && word.chars().all(could_be_in_hex);
    text.split(|c| !is_letter(c)).any(|word| word.chars().count() >= shortest && !is_hex(word))
}

fn could_be_data(text: &str) -> bool {
    text.len() > 512
        || text.starts_with(|c: char| c.is_numeric() || "[{#".contains(c))
        || text.split_once(['[', '{']).is_some_and(|(_, rest)| rest.contains(char::is_numeric))
        || text.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 16)
}

/// Such as `<NA>`, `-inf`, `n.a.`, `Err:502`, or `error: no such block`.
fn marks_missing_value(text: &str) -> bool {
    let label = text.split(':').next().unwrap_or_default();
    let letters: String = label.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    MISSING.iter().chain(FAILURES).any(|mark| *mark == letters)
}

/// A title of one word is a name. `\N`, `Oxff`, `Fr(5)` and `=SUM(A1:A9)` are not.
fn is_damaged_word(text: &str) -> bool {
    let word = text.trim_matches(DECORATION);
    let letter_for_zero = word
        .strip_prefix(['o', 'O'])
        .is_some_and(|rest| rest.starts_with(['x', 'X']) && rest.chars().all(could_be_in_hex));
    let holds_number = word.split_once(['(', '=']).is_some_and(|(_, rest)| rest.contains(char::is_numeric));
    !word.contains(char::is_whitespace)
        && (word.starts_with(|c: char| c.is_ascii() && !is_letter(c)) || letter_for_zero || holds_number)
}

/// The letters of an encoding other than UTF-8 come as replacement characters.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

fn could_be_in_hex(c: char) -> bool {
    c.is_ascii_hexdigit() || matches!(c, 'x' | 'X')
}
