//! How c-kzg loads a setup: its parameter `precompute`, its fixed counts and its file.

use std::iter::{self, Peekable};

use fixbase_kzg::{Budget, Error, ErrorKind, Result, Setup};
use fixbase_kzg::{CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL};

use crate::loaded::Loaded;
use crate::loading::{Loading, Tables};
use crate::threads::Threads;

/// The points of G1 in each of a setup's two forms.
pub const G1_POINTS: usize = FIELD_ELEMENTS_PER_BLOB;

/// The points of G2 in a setup.
pub const G2_POINTS: usize = FIELD_ELEMENTS_PER_CELL + 1;

/// The greatest `precompute` that c-kzg takes.
pub const MOST_PRECOMPUTE: u64 = 15;

/// c-kzg has no table for commitments at any `precompute`, and most of our gain needs no more than this.
const LEAST_TABLE_BYTES: u64 = 24 << 20;

/// With the 12 GiB of `precompute` 15, loading takes 25 times as long, and the first call 10 times.
const MOST_TABLE_BYTES: u64 = 384 << 20;

/// The memory that blst's tables of this width take: 2^(width − 1) affine points for each base of FK20.
pub fn budget(width: u64) -> Budget {
    let bytes: u64 = (CELLS_PER_EXT_BLOB * FIELD_ELEMENTS_PER_CELL * 96 / 2) as u64;
    Budget::table_bytes((bytes << width.min(MOST_PRECOMPUTE)).clamp(LEAST_TABLE_BYTES, MOST_TABLE_BYTES))
}

impl Loading {
    /// As c-kzg: the tables are ready at once, and calls stay on their thread unless `FIXBASE_THREADS` is set.
    pub fn ckzg(precompute: u64) -> Result<Self> {
        if precompute > MOST_PRECOMPUTE {
            return Err(Error::new(
                ErrorKind::Input,
                format_args!("precompute: {precompute} is above {MOST_PRECOMPUTE}"),
            ));
        }
        let threads: Threads = Threads::from_env().unwrap_or_default();
        Ok(Self { library: "c-kzg", budget: budget(precompute), threads, tables: Tables::Prepared })
    }

    /// As [`points`](Self::points), with exactly c-kzg's counts.
    pub fn ckzg_points(&self, g1_monomial: &[u8], g1_lagrange: &[u8], g2_monomial: &[u8]) -> Result<Loaded> {
        for (name, bytes, count, width) in [
            ("g1_lagrange", g1_lagrange.len(), G1_POINTS, 48),
            ("g1_monomial", g1_monomial.len(), G1_POINTS, 48),
            ("g2_monomial", g2_monomial.len(), G2_POINTS, 96),
        ] {
            if bytes != count * width {
                return Err(fault(format!("{name}: {bytes} bytes are not {count} points of {width}")));
            }
        }
        self.points(g1_monomial, g1_lagrange, g2_monomial)
    }

    /// From c-kzg's file, as [`read_setup`] reads it.
    pub fn ckzg_text(&self, text: &mut dyn Iterator<Item = u8>) -> Result<Loaded> {
        self.setup(&read_setup(text)?)
    }
}

/// Reads c-kzg's file: two counts and then bytes in hex, with white space anywhere between them. It reads
/// no further than the last point, and leaves the setup's checks for later.
pub fn read_setup(text: &mut dyn Iterator<Item = u8>) -> Result<Setup> {
    let mut text = Text(text.peekable());
    if ![G1_POINTS, G2_POINTS].into_iter().all(|count| text.number(10, usize::MAX) == Some(count)) {
        return Err(fault(format!("the setup: it does not start with {G1_POINTS} and {G2_POINTS}")));
    }
    let g1_lagrange: Vec<[u8; 48]> = text.points("g1_lagrange", G1_POINTS)?;
    let g2_monomial: Vec<[u8; 96]> = text.points("g2_monomial", G2_POINTS)?;
    Ok(Setup::from_compressed(&g1_lagrange, &text.points("g1_monomial", G1_POINTS)?, &g2_monomial))
}

fn fault(message: String) -> Error {
    Error::new(ErrorKind::Setup, message)
}

struct Text<'a>(Peekable<&'a mut dyn Iterator<Item = u8>>);

impl Text<'_> {
    fn points<const N: usize>(&mut self, name: &str, count: usize) -> Result<Vec<[u8; N]>> {
        let unread = |at: usize| fault(format!("{name}[{}]: this is not {N} bytes in hex", at / N));
        let byte = |at| self.number(16, 2).map(|byte| byte as u8).ok_or_else(|| unread(at));
        Ok((0..count * N).map(byte).collect::<Result<Vec<u8>>>()?.as_chunks().0.to_vec())
    }

    /// Skips what C's `isspace` does, and reads at least one digit.
    fn number(&mut self, radix: u32, most_digits: usize) -> Option<usize> {
        while self.0.next_if(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).is_some() {}
        let value = |byte: u8| char::from(byte).to_digit(radix).map(|digit| digit as usize);
        let mut digits = iter::from_fn(|| value(self.0.next_if(|&byte| value(byte).is_some())?));
        let first = digits.next()?;
        let append = |number: usize, digit| number.checked_mul(radix as usize)?.checked_add(digit);
        digits.take(most_digits - 1).try_fold(first, append)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_is_the_size_of_ckzg_tables_within_limits() {
        let mebibytes = |width| budget(width).table_limit() >> 20;
        assert_eq!([0, 6, 7, 8, 10, 15, 64].map(mebibytes), [24, 24, 48, 96, 384, 384, 384]);
    }
}
