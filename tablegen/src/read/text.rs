//! Splits a text file into words, past its title, comments, quotes and commas.

use super::Input;
use super::chars::Chars;
use super::json::Json;
use crate::error::{Quoted, Result};
use crate::{format_size, limits};

/// The three families of file.
pub(crate) enum Syntax {
    Binary,
    Json(Json),
    /// Also a JSON array of strings or numbers, which needs no more than its words.
    Words(Words),
}

impl Syntax {
    pub fn of(input: &Input) -> Result<Self> {
        let Some(mut chars) = Chars::open(input)? else { return Ok(Self::Binary) };
        skip_titles(&mut chars)?;
        let ahead = chars.ahead()?;
        if ahead.is_empty() {
            return Err(input.refuse("the file holds no data"));
        }
        if ahead.strip_prefix('[').unwrap_or(ahead).trim_start().starts_with('{') {
            return Ok(Self::Json(Json::new(chars)));
        }
        Ok(Self::Words(Words { chars, word: String::new(), bracket: None, quote: None, awaited: true }))
    }
}

fn is_comment(text: &str) -> bool {
    // `#N/A` and its kin are a spreadsheet's missing values.
    let missing = ["#N/A", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NAME?"];
    text.starts_with("//") || text.starts_with('#') && !missing.iter().any(|word| text.starts_with(word))
}

fn skip_titles(chars: &mut Chars) -> Result<()> {
    let mut titles = 0;
    loop {
        while matches!(chars.peek()?, Some(' ' | '\n')) {
            chars.next()?;
        }
        let line = chars.ahead()?.split(['\n', '\r']).next().unwrap_or_default();
        if !is_comment(line) {
            if titles == limits::TITLE_LINES || !is_title(line) {
                return Ok(());
            }
            titles += 1;
        }
        chars.skip_line()?;
    }
}

/// Whether a line above the data is prose. To drop a damaged first value would shift all the
/// others, so a line that could be one is no title.
fn is_title(line: &str) -> bool {
    let text = line.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';'));
    if text.len() >= 3 && text.chars().all(|c| "-=*_~".contains(c)) {
        return true;
    }
    let missing = ["nan", "null", "none", "nil", "na", "n/a", "#n/a", "undefined", "inf", "infinity"];
    let could_be_data = text.len() > 512
        || text.starts_with(|c: char| c.is_ascii_digit() || "[{#".contains(c))
        || text.split_once(['[', '{']).is_some_and(|(_, rest)| rest.contains(|c: char| c.is_ascii_digit()))
        || text.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 16)
        || missing.iter().chain(&["identity", "true", "false"]).any(|word| text.eq_ignore_ascii_case(word));
    let shortest = if text.contains(|c: char| c.is_ascii_digit()) { 3 } else { 1 };
    let is_prose = |word: &str| word.len() >= shortest && word.contains(|c: char| !c.is_ascii_hexdigit());
    !could_be_data && text.split(|c: char| !c.is_alphabetic() && c.is_ascii()).any(is_prose)
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// One run of characters between separators.
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub line: u64,
    /// Whether it stands between `[` and `]`.
    pub listed: bool,
}

pub(crate) struct Words {
    chars: Chars,
    word: String,
    /// The line of the open `[`.
    bracket: Option<u64>,
    /// Whether the open quote holds a word yet.
    quote: Option<bool>,
    /// Whether no word has come since the last comma.
    awaited: bool,
}

impl Words {
    pub fn next(&mut self) -> Result<Option<Word<'_>>> {
        self.word.clear();
        while let Some(c) = self.chars.peek()? {
            let separates = matches!(c, ' ' | '\n' | ',' | ';' | '[' | ']') || is_quote(c);
            if separates && !self.word.is_empty() {
                break;
            } else if separates {
                self.punctuate(c)?;
                self.chars.next()?;
            } else if self.word.is_empty() && is_comment(self.chars.ahead()?) {
                self.chars.skip_line()?;
            } else {
                self.chars.next()?;
                self.word.push(c);
                self.word.push_str(self.chars.alphanumerics());
                if self.word.len() > limits::WORD_BYTES {
                    let limit = format_size(limits::WORD_BYTES as u64);
                    return Err(self.chars.refuse(format_args!("a word may be {limit} long at most")));
                }
            }
        }
        if self.word.is_empty() {
            return match self.bracket {
                Some(line) => {
                    Err(self.chars.input().refuse_line(line, "the file ends before this `[` is closed"))
                }
                None => Ok(None),
            };
        }
        self.awaited = false;
        self.quote = self.quote.map(|_| true);
        Ok(Some(Word { text: &self.word, line: self.chars.line(), listed: self.bracket.is_some() }))
    }

    /// Refuses the shapes in which skipping punctuation would lose a value or flatten a matrix.
    fn punctuate(&mut self, c: char) -> Result<()> {
        let listed = self.bracket.is_some();
        let gap = "a value is missing from this list";
        match c {
            '[' if listed => return Err(self.chars.refuse("a list inside a list; give one flat list")),
            ']' if !listed => return Err(self.chars.refuse("this `]` closes no list")),
            '[' => self.bracket = Some(self.chars.line()),
            ']' => self.bracket = None,
            ',' if listed && self.awaited => return Err(self.chars.refuse(gap)),
            ',' => self.awaited = true,
            _ if is_quote(c) && listed && self.quote == Some(false) => return Err(self.chars.refuse(gap)),
            _ if is_quote(c) => self.quote = self.quote.xor(Some(false)),
            _ => {}
        }
        Ok(())
    }
}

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
