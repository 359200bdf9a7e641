//! A point a line, as `x,y` in decimal. `0,0` is the identity.

use fixbase::AnyCurve;
use fixbase::internal::{Flaw, Style};
use fixbase_bases::{Quoted, Result, describe};
use num_bigint::BigUint;

use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Srs};
use crate::points::curves::{is_g2, part_bytes};
use crate::points::encoded::{Section, too_many};
use crate::points::encoding::Encoding;
use crate::points::hex::HexWriter;
use crate::text::syntax::Syntax;
use crate::text::words::{Gap, Word, Words};

const ENCODING: Encoding = Encoding { style: Style::Coordinates, compressed: false };

/// A longer number is neither a count nor an index.
const SHORT_DIGITS: usize = 20;
/// More than a coordinate of any curve has. Parsing takes quadratic time.
const MOST_DIGITS: usize = 256;

/// Whether the file starts with decimal numbers, of which two share a line. The curve's equation then proves it.
///
/// The first of all may be damaged, which reading then reports.
pub(crate) fn starts_as_pairs(input: &Input) -> Result<bool> {
    let Syntax::Words(mut words) = Syntax::of(input)? else { return Ok(false) };
    let (mut seen, mut has_pair, mut is_damaged) = (0, false, false);
    while seen < 4
        && let Some(word) = words.next()?
    {
        if word.listed || !is_decimal(word.text) && seen > 0 {
            break;
        }
        is_damaged |= !is_decimal(word.text);
        seen += usize::from(word.text != "0");
        let is_long = word.text.len() > SHORT_DIGITS && !(is_damaged && word.text.starts_with('0'));
        has_pair |= word.gap != Gap::Row && (is_long || word.gap >= Gap::Comma && !is_damaged);
    }
    Ok(has_pair)
}

pub(crate) fn read(curve: AnyCurve, input: &Input) -> Result<Contents> {
    let Syntax::Words(words) = Syntax::of(input)? else {
        return Err(input.refuse("this is JSON, and not lines of x,y"));
    };
    if is_g2(curve) {
        return Err(
            input.refuse(format_args!("lines of x,y are not read on {curve}; write its points in hex"))
        );
    }
    let (mut hex, mut len) = (HexWriter::new(input), 0);
    for_each_row(input, words, |row, line| {
        let point = encode(curve, row).map_err(|cause| {
            let error = input.refuse_line(line, cause);
            match AnyCurve::all().iter().find(|&&other| !is_g2(other) && encode(other, row).is_ok()) {
                Some(other) => error.and(format_args!("it is on {other}, which needs --curve {other}")),
                None => error,
            }
        })?;
        len += 1;
        if len > limits::POINTS {
            return Err(input.refuse_line(line, too_many()));
        }
        hex.push(&hex::encode(point), line)
    })?;
    if len == 0 {
        return Err(input.refuse("the file holds no points"));
    }
    let list = Section::text(&hex.finish()?, 0, len, ENCODING, "points");
    Ok(Contents::Srs(Srs { list, g2: None, roots: None }))
}

/// Hands `visit` the two numbers of each row, and its line.
fn for_each_row(
    input: &Input,
    mut words: Words,
    mut visit: impl FnMut(&[BigUint; 2], u64) -> Result<()>,
) -> Result<()> {
    let misshapen = |line| input.refuse_line(line, "a line has two numbers, x and y, and this one does not");
    let mut x = None;
    while let Some(word) = words.next()? {
        if let Some(line) = word.empty_first_cell {
            return Err(input.refuse_line(line, "a cell is empty; give it a value, or remove its line"));
        }
        let number = parse(&word).map_err(|cause| input.refuse_line(word.line, cause))?;
        match (x.take(), word.gap == Gap::Row) {
            (None, true) => x = Some((number, word.line)),
            (Some((x, line)), false) => visit(&[x, number], line)?,
            (None, false) => return Err(misshapen(word.line)),
            (Some((_, line)), true) => return Err(misshapen(line)),
        }
    }
    x.map_or(Ok(()), |(_, line)| Err(misshapen(line)))
}

fn is_decimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse(word: &Word) -> Result<BigUint, String> {
    let digits = Some(word.text).filter(|text| text.len() <= MOST_DIGITS && is_decimal(text));
    let number = digits.and_then(|digits| digits.parse().ok());
    number.ok_or_else(|| format!("{} is not a coordinate in decimal", Quoted(word.text)))
}

/// The bytes of a point that is on the curve, or why it is not.
fn encode(curve: AnyCurve, coordinates: &[BigUint; 2]) -> Result<Vec<u8>, String> {
    let width = part_bytes(curve);
    let mut point = vec![0; 2 * width];
    for (field, coordinate) in point.chunks_mut(width).zip(coordinates) {
        let bytes = coordinate.to_bytes_be();
        let too_wide = || describe(Flaw::Range, curve);
        field[width.checked_sub(bytes.len()).ok_or_else(too_wide)?..].copy_from_slice(&bytes);
    }
    ENCODING.decode(curve, &point).map_err(|(_, flaw)| describe(flaw, curve))?;
    Ok(point)
}
