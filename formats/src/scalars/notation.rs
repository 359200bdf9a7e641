//! Whether the numbers of a file that have no `0x` are decimal, hex, or the rest of the one above.

use fixbase_bases::Quoted;

use crate::text::cells::{hex_digits, strip_0x};

/// Digits that a 64-bit number has in hex. A longer word with zeros before it was cut from a dump.
const LONG_DIGITS: usize = 16;

/// What the words without `0x` are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notation {
    Decimal,
    Hex,
    /// Pieces of scalars that have their full width.
    WrappedHex,
}

/// A scalar as it is written, or a piece of one.
pub(crate) struct Number<'a> {
    pub text: &'a str,
    pub line: u64,
    /// Whether the syntax parts it from the number before, so that it cannot be the rest of that.
    pub separate: bool,
}

/// What the words of a file look like, with the first line that shows each trait.
#[derive(Default)]
pub(crate) struct Survey {
    /// The digits of a scalar in hex.
    full: usize,
    prefixed: usize,
    bare: usize,
    first_bare: Option<u64>,
    /// The digits since the last `0x`, for as long as the file may be full-width hex that is wrapped.
    run: Option<usize>,
    /// A bare word with a letter, and why it is no decimal.
    lettered: Option<(u64, String)>,
    /// Whether a bare word starts with a zero that a decimal would not have.
    zero_led: bool,
    /// A long bare word that starts with a zero, and would differ in hex.
    padded: Option<u64>,
    /// Whether a bare word is not of full width.
    ragged: bool,
}

impl Survey {
    pub fn new(full: usize) -> Self {
        Self { full, run: Some(full), ..Self::default() }
    }

    pub fn add(&mut self, Number { text, line, separate }: Number) -> Result<(), String> {
        if let Some(digits) = strip_0x(text) {
            self.prefixed += 1;
            self.run = (self.run == Some(self.full) && digits.len() > LONG_DIGITS).then_some(digits.len());
            return Ok(());
        }
        if hex_digits(text).is_err() {
            return Err(not_a_number(text));
        }
        self.bare += 1;
        self.first_bare.get_or_insert(line);
        self.run =
            self.run.map(|digits| digits + text.len()).filter(|&digits| digits <= self.full && !separate);
        self.ragged |= text.len() != self.full;
        self.zero_led |= text.len() > 1 && text.starts_with('0');
        if text.contains(|c: char| c.is_ascii_alphabetic()) {
            let advice = "if the whole file is hex, give --format hex or --format wrapped-hex";
            self.lettered.get_or_insert_with(|| (line, format!("{}; {advice}", not_a_number(text))));
        }
        let same_either_way = text.len() == self.full && text.trim_start_matches('0').len() <= 1;
        if text.len() > LONG_DIGITS && text.starts_with('0') && !same_either_way {
            self.padded.get_or_insert(line);
        }
        Ok(())
    }

    /// The scalars so far, in the notation that makes them fewest.
    pub fn least_count(&self) -> usize {
        self.prefixed + if self.run.is_some() { 0 } else { self.bare }
    }

    /// The one notation that fits, or the line that leaves none or two.
    pub fn notation(self) -> Result<Notation, (u64, String)> {
        let Some(first_bare) = self.first_bare else { return Ok(Notation::Hex) };
        let fills_words = self.run == Some(self.full);
        match self {
            _ if fills_words && (self.lettered.is_some() || self.zero_led) => Ok(Notation::WrappedHex),
            _ if fills_words => {
                let cause = "this may be a decimal scalar, or the rest of the hex above it; \
                             give --format decimal or --format wrapped-hex";
                Err((first_bare, cause.into()))
            }
            Self { lettered: Some(_), ragged: false, .. } => Ok(Notation::Hex),
            Self { lettered: Some(fault), .. } => Err(fault),
            Self { padded: Some(line), .. } => {
                let cause = "this may be hex or decimal; give --format hex, wrapped-hex or decimal";
                Err((line, cause.into()))
            }
            _ => Ok(Notation::Decimal),
        }
    }
}

pub(crate) fn not_a_number(text: &str) -> String {
    format!("{} is not a scalar: write a whole number from 0 up, in decimal or in hex after 0x", Quoted(text))
}
