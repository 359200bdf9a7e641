//! Lines of points in hex, below one count, two or none.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::points::contents::Contents;
use crate::points::hex::{Hex, HexWriter};
use crate::points::probe::choose;
use crate::text::numbers::{hex_digits, is_decimal};
use crate::text::rows::{Rows, Skipped};
use crate::text::syntax::Syntax;

/// A longer word is no count.
const COUNT_DIGITS: usize = 20;
/// Two counts, and three words after them to show how the hex is grouped.
const HEAD_WORDS: usize = 5;

pub(crate) struct Lines {
    /// Each with its line.
    pub counts: Vec<(usize, u64)>,
    pub hex: Hex,
    /// If there are several rows, the first line with several long words, and the digits of its second.
    table: Option<(u64, usize)>,
    skipped: Skipped,
}

impl Lines {
    pub fn read(input: &Input, rows: Rows) -> Result<Self> {
        let counts = counts(input)?;
        let (mut hex, mut to_skip, mut filled_rows, mut wide) =
            (HexWriter::new(input), counts.len(), 0, None);
        let skipped = rows.for_each(|row| {
            let (before, mut long_words) = (hex.digits(), 0);
            for word in row.words().skip(to_skip) {
                let digits = hex_digits(word).map_err(|cause| input.refuse_line(row.line, cause))?;
                long_words += usize::from(digits.len() > COUNT_DIGITS);
                wide = wide.or((long_words == 2).then_some((row.line, digits.len())));
                hex.push(digits, row.line)?;
            }
            to_skip -= row.words().take(to_skip).count();
            filled_rows += usize::from(hex.digits() > before);
            Ok(())
        })?;
        if filled_rows == 0 {
            return Err(input.refuse("the file holds no points"));
        }
        Ok(Self { counts, hex: hex.finish()?, table: wide.filter(|_| filled_rows > 1), skipped })
    }

    /// The points, as one list.
    pub fn list(&self, curve: AnyCurve, input: &Input) -> Result<Contents> {
        let (list, _) = choose(curve, input, Some(&self.hex))?;
        let is_table = |&(_, digits): &(u64, usize)| {
            digits == 2 * list.encoding.width(curve) && input.format() != Some(Format::WrappedHex)
        };
        match (&self.counts[..], self.skipped.doubt, self.table.filter(is_table)) {
            (&[(count, line)], ..) if count != list.len => Err(input
                .refuse_line(line, format_args!("this count is {count}, but {} points follow", list.len))),
            ([], Some((line, cause)), _) => Err(input.refuse_line(line, cause)),
            (.., Some((line, _))) => Err(input
                .refuse_line(line, "this is a row of a table, which may be read across or down")
                .and("write one point a line, or give --format wrapped-hex to read across")),
            _ => Ok(Contents::list(list)),
        }
    }
}

/// The first words, as far as they are counts, and not the first groups of a point's digits.
fn counts(input: &Input) -> Result<Vec<(usize, u64)>> {
    let mut head: Vec<(String, u64)> = Vec::new();
    if let Syntax::Rows(mut rows) = Syntax::of(input)? {
        loop {
            head.extend(rows.row().words().take(HEAD_WORDS).map(|word| (word.into(), rows.row().line)));
            if head.len() >= HEAD_WORDS || !rows.advance()? {
                break;
            }
        }
    }
    let most =
        head.iter().take(2).take_while(|(word, _)| word.len() <= COUNT_DIGITS && is_decimal(word)).count();
    // Groups are equally long and fill their lines, so counts stand out by their length or their line.
    let stand_out = |&counts: &usize| {
        let ((last, line), rest) = (&head[counts - 1], &head[counts..]);
        let starts_wide_line = rest.get(2).is_some_and(|third| rest[0].1 > *line && third.1 == rest[0].1);
        rest.first().is_none_or(|(next, _)| next.len() > last.len()) || starts_wide_line
    };
    let counts = match (input.format(), (1..=most).rfind(stand_out).unwrap_or(0)) {
        (Some(Format::CKzg), _) if most == 2 => 2,
        (Some(Format::CKzg), _) => {
            return Err(input.refuse("c-kzg's text starts with two counts, and this does not"));
        }
        (_, 2) if !input.may_be(Format::CKzg) => {
            return Err(input
                .refuse_line(head[0].1, "two counts start c-kzg's text, which --format says this is not"));
        }
        (_, counts) => counts,
    };
    let parse = |(word, line): &(String, u64)| match word.parse() {
        Ok(count) if count <= limits::POINTS => Ok((count, *line)),
        _ => Err(input.refuse_line(*line, limits::too_many_points())),
    };
    head[..counts].iter().map(parse).collect()
}
