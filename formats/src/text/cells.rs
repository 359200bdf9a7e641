//! What a piece of text is: hex, a comment, or a spreadsheet's mark for a missing value.

use fixbase_bases::{Quoted, Result};

use super::chars::Chars;

pub(crate) const EMPTY_CELL: &str = "this cell is empty; give it a value, or remove its line";

/// `word` without its `0x`, if it has one.
pub(crate) fn strip_0x(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))
}

/// The hex digits of `word`, or why it is not hex.
pub(crate) fn hex_digits(word: &str) -> Result<&str, String> {
    let digits = strip_0x(word).unwrap_or(word);
    match digits.bytes().position(|byte| !byte.is_ascii_hexdigit()) {
        Some(at) => {
            let (c, column) =
                (digits[at..].chars().next().unwrap_or_default(), word.len() - digits.len() + at + 1);
            Err(format!("character {column} of {} is {c:?}, which is not a hex digit", Quoted(word)))
        }
        None if digits.is_empty() => Err(format!("{} holds no hex digits", Quoted(word))),
        None => Ok(digits),
    }
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// How a file of one column marks a missing value.
pub(crate) fn is_empty_cell(line: &str) -> bool {
    line.trim() == r#""""#
}

/// Whether `text` starts as comments and error cells do.
pub(crate) fn starts_remark(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// Tells comments from a spreadsheet's error cells, which start with `#` too.
#[derive(Default)]
pub(crate) struct Remarks {
    /// The line of the last comment.
    last: Option<u64>,
    noted: bool,
}

impl Remarks {
    /// Passes the remark that comes next, or says why it is no comment. `alone` is whether it has its
    /// line to itself, as a cell of a column has.
    pub fn check(&mut self, chars: &mut Chars, alone: bool) -> Result<()> {
        let (input, line) = (chars.input().clone(), chars.line());
        let mut lines = chars.ahead()?.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let first = lines.next().unwrap_or_default();
        let cell = first
            .split(|c| matches!(c, ',' | ';' | '\t') || is_quote(c))
            .next()
            .unwrap_or_default()
            .trim_end();
        // A row of `#` frames a comment. Alone, it is a cell that was too narrow for its value.
        let is_row = |text: &str| text.len() >= 3 && text.bytes().all(|byte| byte == b'#');
        let frames = self.last.is_some_and(|last| last + 1 == line)
            || lines.next().is_some_and(|next| starts_remark(next) && !is_row(next));
        if is_row(cell) && !frames || cell.strip_prefix('#').is_some_and(is_error_name) {
            let cause = "is a spreadsheet's error cell, so a value is missing; if it is a comment, start it with `# `";
            return Err(input.refuse_line(line, format_args!("{} {cause}", Quoted(cell))));
        }
        // `#Fehler` is a database's error cell, and has the shape of `#comment`.
        if alone && !self.noted && cell.strip_prefix('#').is_some_and(could_name_error) {
            input.note(
                input.line(line),
                format_args!("skipped {}, and any line like it, as a comment", Quoted(cell)),
            );
            self.noted = true;
        }
        self.last = Some(line);
        Ok(())
    }
}

/// Each language has its own names, so they are known by their shape: `REF!`, `NAME?`, `N/A`, `NV`.
fn is_error_name(name: &str) -> bool {
    let first = name.split(char::is_whitespace).next().unwrap_or_default();
    if first.is_empty() || first.starts_with(|c: char| c.is_ascii_digit() || c == '#') {
        return false;
    }
    let in_capitals = |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
    first.ends_with(['!', '?'])
        || first.contains('/') && (first.chars().count() <= 3 || in_capitals(first))
        || in_capitals(name) && (name == first && hex_digits(name).is_err() || name.ends_with(['!', '?']))
        || ["error", "deleted"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// One word, or several with no small letter.
fn could_name_error(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && !(name.contains(char::is_whitespace) && name.contains(char::is_lowercase))
}
