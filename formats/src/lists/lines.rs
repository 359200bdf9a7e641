//! Text files of points: a list in hex, or c-kzg's setup, which starts with two counts.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Powers, Setup, expect_curve};
use crate::points::curves::{bls12_381, g1_of};
use crate::points::encoded::{Section, too_many};
use crate::points::encoding::Encoding;
use crate::points::hex::{Hex, HexWriter, Misfit};
use crate::points::probe::choose;
use crate::text::cells::hex_digits;
use crate::text::words::{Gap, Word, Words};

/// A longer word is no count.
const COUNT_DIGITS: usize = 20;
/// Two counts, and three words after them to show how the hex is grouped.
const HEAD_WORDS: usize = 5;

/// A word and its line.
type Placed = (String, u64);

pub(crate) fn read(curve: AnyCurve, input: &Input, mut words: Words) -> Result<Contents> {
    let (mut head, mut rows) = (Vec::<Placed>::new(), Rows::default());
    while head.len() < HEAD_WORDS
        && let Some(word) = words.next()?
    {
        hex_digits(word.text).map_err(|cause| input.refuse_line(word.line, cause))?;
        rows.add(&word);
        head.push((word.text.into(), word.line));
    }
    let (counts, first) = head.split_at(counts_in(input, &head)?);
    let mut hex = HexWriter::new(input);
    let mut push =
        |text: &str, line| hex.push(hex_digits(text).map_err(|cause| input.refuse_line(line, cause))?, line);
    first.iter().try_for_each(|(text, line)| push(text, *line))?;
    while let Some(word) = words.next()? {
        rows.add(&word);
        push(word.text, word.line)?;
    }
    rows.count -= counts.len().min(rows.count);
    contents(curve, input, counts, &hex.finish()?, &rows)
}

/// How many of the first words are counts, and not the first groups of a point's digits.
fn counts_in(input: &Input, head: &[Placed]) -> Result<usize> {
    let is_count =
        |(text, _): &&Placed| text.len() <= COUNT_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    let most = head.iter().take(2).take_while(is_count).count();
    // Groups are equally long and fill their lines, so counts stand out by their length or their line.
    let stand_out = |&counts: &usize| {
        let ((last, line), rest) = (&head[counts - 1], &head[counts..]);
        let starts_wide_line = rest.get(2).is_some_and(|third| rest[0].1 > *line && third.1 == rest[0].1);
        rest.first().is_none_or(|(next, _)| next.len() > last.len()) || starts_wide_line
    };
    match (input.format(), (1..=most).rfind(stand_out).unwrap_or(0)) {
        (Some(Format::CKzg), _) if most == 2 => Ok(2),
        (Some(Format::CKzg), _) => {
            Err(input.refuse("c-kzg's text starts with two counts, and this does not"))
        }
        (Some(format), 2) => Err(input.refuse_line(
            head[0].1,
            format_args!("two counts start c-kzg's text, but --format says {format}"),
        )),
        (_, counts) => Ok(counts),
    }
}

fn contents(curve: AnyCurve, input: &Input, counts: &[Placed], hex: &Hex, rows: &Rows) -> Result<Contents> {
    let count = |(text, line): &Placed| match text.parse() {
        Ok(count) if count <= limits::POINTS => Ok(count),
        _ => Err(input.refuse_line(*line, too_many())),
    };
    if hex.digits == 0 {
        return Err(input.refuse("the file holds no points"));
    } else if let [g1, g2] = counts {
        return setup(g1_of(curve), input, hex, count(g1)?, count(g2)?);
    }
    let (list, _) = choose(curve, input, Some(hex))?;
    match (counts, rows.wide) {
        ([promised], _) if count(promised)? != list.len => {
            let cause = format!("this count is {}, but {} points follow", promised.0, list.len);
            Err(input.refuse_line(promised.1, cause))
        }
        (_, Some((line, digits)))
            if rows.count > 1
                && digits == 2 * list.encoding.width(curve)
                && input.format() != Some(Format::WrappedHex) =>
        {
            let cause = "this is a row of a table, which may be read across or down; \
                         write one point a line, or give --format wrapped-hex to read across";
            Err(input.refuse_line(line, cause))
        }
        _ => Ok(Contents::List(list)),
    }
}

/// How the words of a file stand in rows.
#[derive(Default)]
struct Rows {
    count: usize,
    /// The first line with a second long word in its row, and that word's digits.
    wide: Option<(u64, usize)>,
    last_is_long: bool,
}

impl Rows {
    fn add(&mut self, word: &Word) {
        let digits = word.text.trim_start_matches("0x").trim_start_matches("0X").len();
        if word.gap == Gap::Row {
            self.count += 1;
        } else if self.last_is_long && digits > COUNT_DIGITS {
            self.wide.get_or_insert((word.line, digits));
        }
        self.last_is_long = digits > COUNT_DIGITS;
    }
}

/// G1 points, G2 points, and since 2024 the monomial G1 points. The first list is Lagrange in all
/// but the oldest files.
fn setup(curve: AnyCurve, input: &Input, hex: &Hex, g1: usize, g2: usize) -> Result<Contents> {
    let promise = format!("the header promises {g1} points of G1 and {g2} of G2");
    if g1 == 0 {
        return Err(input.refuse(promise));
    }
    let mut start = 0;
    let mut take = |len: usize, width: u64, label: &str| {
        let end = start + len as u64 * width;
        if let Some(Misfit { line, digits }) = hex.misfit(start..end, width)? {
            let cause = format!("{digits} hex digits stand where a {label} point has {width}; {promise}");
            return Err(input.refuse_line(line, cause));
        }
        if end > hex.digits {
            let found = (hex.digits - start) / width;
            return Err(input.refuse(format_args!("the file ends after {found} {label} points; {promise}")));
        }
        let section = Section::text(hex, start, len, Encoding::own(bls12_381()), label);
        start = end;
        Ok((section, end < hex.digits))
    };
    let (first, _) = take(g1, 96, "G1")?;
    let (g2, more) = take(g2, 192, "G2")?;
    // Only a file that is laid out as a setup says anything about its curve.
    expect_curve(curve, input.name(), bls12_381().name())?;
    let g1 = if more {
        let (monomial, more) = take(g1, 96, "G1 monomial")?;
        if more {
            return Err(
                input.refuse_line(hex.line_of(start)?, format_args!("this line is one too many; {promise}"))
            );
        }
        Powers { monomial: Some(monomial), lagrange: vec![first] }
    } else {
        Powers::by_content(curve, first)
    };
    g1.check_labels(curve)?;
    let g2 = Powers { monomial: Some(g2).filter(|g2| g2.len > 0), lagrange: Vec::new() };
    Ok(Contents::Setups(vec![Setup { g1, g2, universal: false }]))
}
