//! Blobs in hex, and the titles and comments that people put around them.

use std::fmt::Display;

use anyhow::{Result, anyhow, bail};
use fixbase_formats::hex_digits;
use fixbase_kzg::BYTES_PER_BLOB;

use super::sidecar::Sidecar;

const BLOB_DIGITS: usize = 2 * BYTES_PER_BLOB;
const SCALAR_DIGITS: usize = 64;
const MOST_TITLES: usize = 16;
/// No title is longer, and no line of wrapped hex.
const LONGEST_LINE: usize = 256;
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// What underlines or frames a title.
const RULES: [char; 4] = ['-', '=', '*', ' '];
/// Only blobs stand below one of these.
const COLUMN_NAMES: [&str; 4] = ["blob", "data", "hex", "value"];
/// What a failed fetch leaves in place of a blob. No count would show that one was lost.
const FAILURES: &str =
    "null none nil undefined nan na error not bad many missing timeout unavailable forbidden unauthorized";

/// The bytes of one value, with or without `0x`.
pub fn decode(text: &str, place: impl Display) -> Result<Vec<u8>> {
    let word: String = text.split_whitespace().collect();
    let digits = hex_digits(&word).map_err(|cause| anyhow!("{place}: {cause}"))?;
    hex::decode(digits)
        .map_err(|_| anyhow!("{place}: this has an odd number of hex digits, {}", digits.len()))
}

pub fn without_0x(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}

/// Each line with its number. One ends in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// A comment starts at `#` or `//`. But `#N/A` and `#Fehler` are what a spreadsheet leaves of a value.
fn without_comment(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(before, _)| before).trim();
    match line.split_once('#') {
        Some((_, word)) if word.starts_with(char::is_uppercase) && !word.contains(' ') => line,
        Some((before, _)) => before.trim_end(),
        None => line,
    }
}

/// The fields of a line, less their quotes.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';']).map(|field| field.trim().trim_matches(QUOTES).trim())
}

/// A title is a short line that starts with a letter, is no hex, and does not tell of a failure.
fn is_title(line: &str) -> bool {
    let words = || fields(line).flat_map(str::split_whitespace);
    let lower = line.to_lowercase();
    line.len() <= LONGEST_LINE
        && line.trim_start_matches(QUOTES).trim_start_matches(RULES).starts_with(char::is_alphabetic)
        && words().any(|word| hex_digits(word).is_err())
        && lower.split(|letter: char| !letter.is_ascii_hexdigit()).all(|run| run.len() < 16)
        && lower
            .split(|letter: char| !letter.is_alphabetic())
            .all(|word| !FAILURES.split(' ').any(|failure| failure == word))
}

/// The text from its first line of data on, and the titles above that with their lines.
pub fn split_titles(text: &str, mut may_have_title: bool) -> (&str, Vec<(usize, &str)>) {
    // An empty field is data, unless a title follows it.
    let (mut titles, mut empty_field) = (Vec::new(), None);
    for (number, whole) in lines(text) {
        let line = without_comment(whole).trim_matches([',', ';', ' ', '\t']);
        if line.is_empty() || !titles.is_empty() && line.trim_matches(RULES).is_empty() {
            continue;
        } else if fields(line).all(str::is_empty) {
            empty_field = empty_field.or(Some(whole));
        } else if may_have_title && is_title(line) {
            titles.push((number, line));
            let is_column_name = fields(&line.to_lowercase()).any(|name| COLUMN_NAMES.contains(&name));
            (may_have_title, empty_field) = (titles.len() < MOST_TITLES && !is_column_name, None);
        } else {
            let start = empty_field.unwrap_or(whole).as_ptr().addr() - text.as_ptr().addr();
            return (text[start..].trim_start(), titles);
        }
    }
    (&text[text.len()..], titles)
}

/// The blobs in `body`, the end of `text`. One is a word, or many where its hex is wrapped.
pub fn blobs(name: &str, text: &str, body: &str) -> Result<Vec<Sidecar>> {
    let (mut blobs, mut digits, mut first_line, mut first_width) = (Vec::new(), String::new(), 0, 0);
    let wrong_length = |line: usize, digits: usize| {
        let bytes = digits as f64 / 2.0;
        anyhow!(
            "{name}, line {line}: a blob is {BYTES_PER_BLOB} bytes, and this has {bytes} ({digits} hex digits)"
        )
    };
    let mut empty_field = None;
    for (number, line) in
        lines(text).skip_while(|(_, line)| line.as_bytes().as_ptr_range().end <= body.as_ptr())
    {
        let line = without_comment(line).trim_matches([',', ';']);
        for field in fields(line).filter(|_| !line.is_empty()) {
            if field.is_empty() {
                empty_field = empty_field.or(Some(number));
            } else if let Some(line) = empty_field {
                bail!("{name}, line {line}: an empty field stands where a value should be");
            }
            for word in field.split_whitespace().map(|word| word.trim_matches(QUOTES)) {
                let more = hex_digits(word).map_err(|cause| anyhow!("{name}, line {number}: {cause}"))?;
                if digits.is_empty() {
                    (first_line, first_width) = (number, more.len());
                } else if more != word && (more.len() != first_width || first_width > SCALAR_DIGITS) {
                    // This word starts another value, and two halves do not make a blob.
                    return Err(wrong_length(first_line, digits.len()));
                }
                digits.push_str(more);
                if digits.len() > BLOB_DIGITS && more.len() > LONGEST_LINE {
                    let before = digits.len() - more.len();
                    return Err(wrong_length(first_line, if before > 0 { before } else { more.len() }));
                }
                if digits.len() >= BLOB_DIGITS {
                    let next = digits.split_off(BLOB_DIGITS);
                    blobs.push(Sidecar::of_blob(format!("{name}, line {first_line}"), hex::decode(digits)?)?);
                    (digits, first_line) = (next, number);
                }
            }
        }
    }
    if digits.is_empty() { Ok(blobs) } else { Err(wrong_length(first_line, digits.len())) }
}
