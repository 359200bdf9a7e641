//! The lines above the data: comments, a title, a column's name.
//!
//! To drop a damaged first value would shift all the others, so a line that could be one is no title.

use super::Input;
use super::chars::Chars;
use crate::error::{Quoted, Result};
use crate::limits;

pub(super) const EMPTY_CELL: &str = "this cell is empty; give it a value, or remove its line";

/// Says which line of prose was the last to be passed over in `input`, for a command to show.
pub fn skipped_title(input: &Input) -> Option<String> {
    let (line, title) = skip_titles(&mut Chars::open(input).ok()??).ok()??;
    Some(format!("{}, line {line}: skipped {} as a title", input.name(), Quoted(&title)))
}

/// Moves to the first line of data, and returns the last title above it.
pub(super) fn skip_titles(chars: &mut Chars) -> Result<Option<(u64, String)>> {
    let (mut titles, mut last, mut empty_cell) = (0, None::<(u64, String)>, None);
    loop {
        while matches!(chars.peek()?, Some(' ' | '\n')) {
            chars.next()?;
        }
        let (number, line) = (chars.line(), chars.line_ahead()?);
        let text = line.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';'));
        if is_empty_cell(line) {
            empty_cell = empty_cell.or(Some(number));
        } else if !is_comment(line) && !is_rule(text) {
            let in_column = last.as_ref().is_some_and(|(_, title)| is_column_name(title));
            if titles == limits::TITLE_LINES || in_column || could_be_data(text) || !is_prose(text) {
                return empty_cell.map_or(Ok(last), |line| Err(chars.input().refuse_line(line, EMPTY_CELL)));
            }
            (titles, last, empty_cell) = (titles + 1, Some((number, text.into())), None);
        }
        chars.skip_line()?;
    }
}

pub(super) fn is_comment(text: &str) -> bool {
    // `#N/A` and its kin are a spreadsheet's missing values.
    let missing = ["#N/A", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NAME?", "#NULL!"];
    text.starts_with("//") || text.starts_with('#') && !missing.iter().any(|word| text.starts_with(word))
}

/// How a file of one column marks a missing value.
pub(super) fn is_empty_cell(line: &str) -> bool {
    line.trim() == r#""""#
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

fn is_rule(text: &str) -> bool {
    text.len() >= 3 && text.chars().all(|c| "-=*_~".contains(c))
}

/// Only values can follow one of these.
fn is_column_name(text: &str) -> bool {
    ["scalar", "point", "base", "blob", "value"].iter().any(|name| text.eq_ignore_ascii_case(name))
}

fn could_be_data(text: &str) -> bool {
    let missing = ["nan", "null", "none", "nil", "na", "n/a", "undefined", "inf", "infinity"];
    text.len() > 512
        || text.starts_with(|c: char| c.is_numeric() || "[{#".contains(c))
        || text.split_once(['[', '{']).is_some_and(|(_, rest)| rest.contains(char::is_numeric))
        || text.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 16)
        || missing.iter().chain(&["identity", "true", "false"]).any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether it has a word that is no hex. Beside a number, a letter or two may be a slip of the hand.
fn is_prose(text: &str) -> bool {
    let shortest = if text.contains(char::is_numeric) { 3 } else { 1 };
    // The letters of an encoding other than UTF-8 come as replacement characters.
    text.split(|c: char| !c.is_alphabetic() && c != char::REPLACEMENT_CHARACTER)
        .any(|word| word.chars().count() >= shortest && word.contains(|c: char| !c.is_ascii_hexdigit()))
}
