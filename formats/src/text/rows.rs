//! The rows of words in a text file, past titles, comments and empty lines.

use fixbase_bases::{Quoted, Result};

use super::decoded::Text;
use super::titles::{Heading, TitleTest, is_prose, is_rule};
use crate::format::Format;
use crate::limits;
use crate::wiped::Wiped;

const EMPTY: &str = "this row is empty; give it a value, or remove it";
const ERROR_CELL: &str = "this `#` may start a spreadsheet's error cell; start a comment with `# `";
const TITLE: &str = "this may be a title or a damaged value; start a title with `# `";

/// A line with one word or more, and no comment.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub line: u64,
    text: &'a str,
}

impl<'a> Row<'a> {
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Whether it is parted as a spreadsheet's row is.
    pub fn has_fields(self) -> bool {
        self.text.contains([',', ';', '\t'])
    }
}

/// The lines that were passed over and may have been values. Only a count can show that they were not.
#[derive(Default)]
pub(crate) struct Skipped {
    /// The first that no list without a count may have, and why.
    pub doubt: Option<(u64, &'static str)>,
    /// The first title, or else the first blank line between values.
    slight_doubt: Option<(u64, &'static str)>,
}

impl Skipped {
    /// One of either kind, which scalars without a count may not have either.
    pub fn any(&self) -> Option<(u64, &'static str)> {
        self.doubt.or(self.slight_doubt)
    }
}

/// The lines since the last row.
#[derive(Default)]
struct Gap {
    blank: Option<u64>,
    /// The first of only quotes and commas, as a spreadsheet writes an empty row.
    empty: Option<u64>,
    /// The first of only `#`: a comment's frame, or else a cell too narrow for its value.
    hashes: Option<u64>,
    has_comment: bool,
    heading: Heading,
}

pub(crate) struct Rows {
    pub text: Text,
    buffer: Wiped,
    /// The line of the present row, which is 0 above the first, and where its comment starts.
    line: u64,
    end: usize,
    is_title: TitleTest,
    pub skipped: Skipped,
}

impl Rows {
    /// It stands above the first row.
    pub fn new(text: Text, is_title: TitleTest) -> Self {
        Self { text, buffer: Wiped::default(), line: 0, end: 0, is_title, skipped: Skipped::default() }
    }

    pub fn row(&self) -> Row<'_> {
        Row { line: self.line, text: as_text(&self.buffer[..self.end]) }
    }

    /// Hands `visit` the present row and all that follow.
    pub fn for_each(mut self, mut visit: impl FnMut(Row) -> Result<()>) -> Result<Skipped> {
        visit(self.row())?;
        while self.advance()? {
            visit(self.row())?;
        }
        Ok(self.skipped)
    }

    /// Moves to the next row. There is none at the end of the file, or where JSON stands in place of the first.
    pub fn advance(&mut self) -> Result<bool> {
        let (mut gap, is_first) = (Gap::default(), self.line == 0);
        let has_row = loop {
            while let Some(b' ' | b'\t') = self.text.ahead()?.first() {
                self.text.advance(1);
            }
            match self.text.ahead()?.first().copied() {
                None => break false,
                Some(b'[' | b'{') if is_first => break false,
                _ if self.take_line(&mut gap)? => break true,
                _ => {}
            }
        };
        let hashes = gap.hashes.filter(|_| !gap.has_comment).map(|line| (line, ERROR_CELL));
        let [empty, blank] =
            [gap.empty, gap.blank].map(|line| line.filter(|_| has_row).map(|line| (line, EMPTY)));
        self.skipped.doubt = self.skipped.doubt.or(hashes).or(empty);
        self.skipped.slight_doubt = self.skipped.slight_doubt.or(blank.filter(|_| !is_first));
        Ok(has_row)
    }

    /// Reads a line, and returns whether it is a row.
    fn take_line(&mut self, gap: &mut Gap) -> Result<bool> {
        let line = self.text.line;
        self.text.read_line(&mut self.buffer)?;
        let (text, remark) = split_remark(as_text(&self.buffer));
        let (input, words) = (&self.text.input, text.trim_matches(is_separator));
        let may_be_title = self.line == 0
            && gap.heading.titles < limits::TITLE_LINES
            && !input.format().is_some_and(Format::is_syntax);
        if may_be_title && (is_prose(words) || is_rule(words)) {
            let shown =
                if words.contains(char::is_numeric) { "this line".into() } else { Quoted(words).to_string() };
            input.note(input.line(line), format_args!("skipped {shown} as a title"));
            self.skipped.slight_doubt.get_or_insert((line, TITLE));
            gap.heading.has_gap = gap.blank.take().or(gap.empty.take()).is_some();
            if !(self.is_title)(&mut gap.heading, words) {
                self.skipped.doubt.get_or_insert((line, TITLE));
            }
            gap.heading.titles += 1;
            return Ok(false);
        }
        match remark.trim_end_matches(is_separator) {
            "" if words.is_empty() && text.contains([',', ';', '"', '\'', '“', '‘']) => {
                gap.empty = gap.empty.or(Some(line))
            }
            "" if words.is_empty() => gap.blank = gap.blank.or(Some(line)),
            "" => {}
            row if row.len() > 2 && row.bytes().all(|byte| byte == b'#') => {
                gap.hashes = gap.hashes.or(Some(line))
            }
            remark if is_comment(remark) => gap.has_comment = true,
            _ => self.skipped.doubt = self.skipped.doubt.or(Some((line, ERROR_CELL))),
        }
        if words.is_empty() {
            return Ok(false);
        } else if (words.contains(',') || words.contains(';'))
            && words.split([',', ';']).any(|field| field.chars().all(is_separator))
        {
            return Err(input.refuse_line(line, "a value is missing from this row"));
        }
        (self.line, self.end) = (line, text.len());
        Ok(true)
    }
}

fn as_text(line: &[u8]) -> &str {
    str::from_utf8(line).expect("the decoder gives UTF-8, and lines are cut between characters")
}

/// Spaces, commas, semicolons and quotes; and a stray byte-order mark, a zero-width space or DOS's end of file.
fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || ",;\"'`“”‘’\u{feff}\u{200b}\u{1a}".contains(c))
}

/// Cuts a line before the first word that starts with `#` or `//`.
fn split_remark(line: &str) -> (&str, &str) {
    let starts_remark = |&at: &usize| {
        (line[at..].starts_with('#') || line[at..].starts_with("//"))
            && line[..at].chars().next_back().is_none_or(is_separator)
    };
    // One character at a time is searched for much faster than two.
    let first =
        |mark: char| line.match_indices(mark).map(|(at, _)| at).find(starts_remark).unwrap_or(line.len());
    line.split_at(first('#').min(first('/')))
}

/// `# note`, `// note` and `#two words` are comments. `#REF!`, `#Fehler` and `#N/A Requesting Data` are not.
fn is_comment(remark: &str) -> bool {
    let text = remark.trim_start_matches('#');
    let first_word = text.split_once([' ', '\t']).map(|(word, _)| word);
    text.is_empty()
        || text.starts_with("//")
        || first_word.is_some_and(|word| word.chars().all(char::is_alphabetic))
}
