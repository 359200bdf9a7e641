//! Splits a text file into rows of words, past comments, quotes and commas.

use fixbase_bases::{Result, format_size};

use super::cells::{EMPTY_CELL, Remarks, is_empty_cell, is_quote, starts_remark};
use super::chars::Chars;
use crate::limits;

const MISSING: &str = "a value is missing from this list";

/// One run of characters between separators.
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub line: u64,
    /// Whether it stands between `[` and `]`.
    pub listed: bool,
    /// Whether the word before it is inside the same quotes.
    pub shares_quotes: bool,
    pub gap: Gap,
    /// The first line so far that starts with a comma or a semicolon, outside any list.
    pub empty_first_cell: Option<u64>,
}

/// The strongest thing between a word and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// A quote alone, as in `1'000`.
    Quote,
    Space,
    /// A line break inside a list.
    Break,
    Comma,
    Semicolon,
    /// The word starts a row: a list in brackets, or a line outside any.
    Row,
}

pub(crate) struct Words {
    chars: Chars,
    word: String,
    remarks: Remarks,
    /// The line of the open `[`.
    bracket: Option<u64>,
    /// Whether the open quote holds a word yet.
    quote: Option<bool>,
    gap: Gap,
    /// Commas and semicolons since the last word.
    separators: usize,
    /// The line of the last word.
    last_line: u64,
    /// A line that is `""` alone, which is harmless only below the last word.
    empty_cell: Option<u64>,
    empty_first_cell: Option<u64>,
}

impl Words {
    pub fn new(chars: Chars) -> Self {
        Self {
            chars,
            word: String::new(),
            remarks: Remarks::default(),
            bracket: None,
            quote: None,
            gap: Gap::Row,
            separators: 0,
            last_line: 0,
            empty_cell: None,
            empty_first_cell: None,
        }
    }

    pub fn next(&mut self) -> Result<Option<Word<'_>>> {
        self.scan()?;
        let input = self.chars.input();
        if self.word.is_empty() {
            let unclosed = |line| input.refuse_line(line, "the file ends before this `[` is closed");
            return self.bracket.map_or(Ok(None), |line| Err(unclosed(line)));
        } else if let Some(line) = self.empty_cell {
            return Err(input.refuse_line(line, EMPTY_CELL));
        } else if self.gap != Gap::Row && self.separators > 1 {
            return Err(self.chars.refuse(MISSING));
        }
        let (line, gap, shares_quotes) = (self.chars.line(), self.gap, self.quote == Some(true));
        (self.gap, self.separators, self.last_line) = (Gap::Quote, 0, line);
        self.quote = self.quote.map(|_| true);
        Ok(Some(Word {
            text: &self.word,
            line,
            listed: self.bracket.is_some(),
            shares_quotes,
            gap,
            empty_first_cell: self.empty_first_cell,
        }))
    }

    /// Fills `word`, which stays empty at the end of the file.
    fn scan(&mut self) -> Result<()> {
        self.word.clear();
        while let Some(c) = self.chars.peek()? {
            let separates = matches!(c, ' ' | '\n' | ',' | ';' | '[' | ']') || is_quote(c);
            if separates && !self.word.is_empty() {
                break;
            } else if separates {
                self.punctuate(c)?;
                self.chars.next()?;
            } else if self.word.is_empty() && self.at_remark()? {
                let alone = self.chars.line() > self.last_line;
                self.remarks.check(&mut self.chars, alone)?;
                self.punctuate('\n')?;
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
        Ok(())
    }

    /// A string in a list is a value, whatever it starts with.
    fn at_remark(&mut self) -> Result<bool> {
        Ok(starts_remark(self.chars.ahead()?) && (self.bracket.is_none() || self.quote.is_none()))
    }

    /// Refuses the shapes in which skipping punctuation would lose a value or flatten a matrix.
    fn punctuate(&mut self, c: char) -> Result<()> {
        let listed = self.bracket.is_some();
        if c == '"' && self.chars.line() > self.last_line && is_empty_cell(self.chars.line_ahead()?) {
            self.empty_cell.get_or_insert(self.chars.line());
        }
        let gap = match c {
            '[' if listed => return Err(self.chars.refuse("a list inside a list; give one flat list")),
            ']' if !listed => return Err(self.chars.refuse("this `]` closes no list")),
            '[' | ']' => {
                (self.bracket, self.quote, self.separators) =
                    ((c == '[').then(|| self.chars.line()), None, 0);
                Gap::Row
            }
            ',' if listed && (self.gap == Gap::Row || self.separators > 0) => {
                return Err(self.chars.refuse(MISSING));
            }
            ',' | ';' => {
                if !listed && self.chars.line() > self.last_line {
                    self.empty_first_cell.get_or_insert(self.chars.line());
                }
                self.separators += 1;
                if c == ',' { Gap::Comma } else { Gap::Semicolon }
            }
            ' ' => Gap::Space,
            '\n' if listed => Gap::Break,
            '\n' => {
                self.quote = None;
                Gap::Row
            }
            _ if listed && self.quote == Some(false) => return Err(self.chars.refuse(MISSING)),
            _ => {
                self.quote = self.quote.xor(Some(false));
                Gap::Quote
            }
        };
        self.gap = self.gap.max(gap);
        Ok(())
    }
}
