//! Hands a file of scalars to the reader of its format, and holds it to their count.

use fixbase::AnyCurve;
use fixbase_bases::Result;
use zeroize::Zeroizing;

use super::sink::Sink;
use super::{npy, text, wtns};
use crate::format::Format::{self, *};
use crate::iden3::container;
use crate::input::Input;
use crate::text::rows::Skipped;
use crate::text::syntax::Syntax;
use crate::{foreign, limits};

const FORMATS: [Format; 7] = [Binary, Decimal, Hex, WrappedHex, Json, Wtns, Npy];

/// Reads the scalars for some bases from a file. A value at or above the group's order is an error.
///
/// ```
/// use fixbase_formats::{Input, ScalarReader};
///
/// let input = Input::from_bytes("k.csv", b"weight\n10\n0x10\n");
/// let scalars = ScalarReader::exactly(Default::default(), 2).read(&input)?;
/// assert_eq!((scalars[0], scalars[32]), (10, 16));
/// assert!(ScalarReader::exactly(Default::default(), 3).read(&input).is_err());
/// # Ok::<(), fixbase_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ScalarReader {
    curve: AnyCurve,
    bases: usize,
    is_exact: bool,
    reduces: bool,
}

impl ScalarReader {
    /// Takes one scalar for each of `bases`, and no fewer.
    pub fn exactly(curve: AnyCurve, bases: usize) -> Self {
        Self { curve, bases: bases.min(limits::POINTS), is_exact: true, reduces: false }
    }

    /// Takes fewer too. Nothing would then show that a value was lost, so no title or empty row is passed over.
    pub fn at_most(curve: AnyCurve, bases: usize) -> Self {
        Self { is_exact: false, ..Self::exactly(curve, bases) }
    }

    /// Takes a value at or above the order modulo the order.
    pub fn reduced(self) -> Self {
        Self { reduces: true, ..self }
    }

    /// The scalars end to end, for [`fixbase::AnyScalars::little_endian`]. They are wiped when they are dropped.
    pub fn read(self, input: &Input) -> Result<Zeroizing<Vec<u8>>> {
        let (Sink { count, bytes, bases, .. }, skipped) = self.read_all(input)?;
        let shortfall = format!("there are {count} scalars, fewer than the {bases} bases");
        match skipped.any() {
            Some((line, cause)) if !self.is_exact => Err(input.refuse_line(line, cause)),
            Some((line, cause)) if count < bases => Err(input.refuse_line(line, shortfall).and(cause)),
            None if count < bases && self.is_exact => {
                Err(input.refuse(shortfall).and("for a part of them, give --offset"))
            }
            _ => Ok(bytes),
        }
    }

    fn read_all(self, input: &Input) -> Result<(Sink, Skipped)> {
        input.expect_format("scalars", |format| FORMATS.contains(&format))?;
        let (mut sink, mut skipped) = (Sink::new(self.curve, self.bases, self.reduces), Skipped::default());
        if container::is(input, Wtns) {
            wtns::read(input, &mut sink)?;
        } else if input.format().map_or_else(|| npy::is_npy(input), |given| given == Npy) {
            npy::read(input, &mut sink)?;
        } else if let Syntax::Binary = Syntax::of(input)? {
            self.read_binary(input, &mut sink)?;
        } else {
            skipped = text::read(input, &mut sink)?;
        }
        sink.expect_room(sink.count as u64).map_err(|cause| input.refuse(cause))?;
        if sink.count == 0 {
            return Err(
                input.refuse("no scalars were found; in JSON, the keys are `scalars`, `data` and `result`")
            );
        }
        Ok((sink, skipped))
    }

    fn read_binary(self, input: &Input, sink: &mut Sink) -> Result<()> {
        foreign::refuse_known(input)?;
        let (len, width) = (input.len(), self.curve.scalar_bytes());
        if !len.is_multiple_of(width as u64) {
            let cause = format!(
                "this is not text, and its {len} bytes are not a whole number of {width}-byte scalars"
            );
            return Err(input.refuse(cause));
        }
        sink.expect_room(len / width as u64).map_err(|cause| input.refuse(cause))?;
        input.for_each_word(0, len / width as u64, width, |word| {
            word.reverse();
            sink.push(word)
        })?;
        // A witness starts with the constant 1, and its small values are below the order either way round.
        if input.format().is_none()
            && !self.reduces
            && input.array_at(0)? == bytemuck::cast::<_, [u8; 32]>([1u128.to_le(), 0])
        {
            return Err(input
                .refuse("this starts as a little-endian witness does, and binary scalars are big-endian")
                .and("if these are, give --format binary"));
        }
        Ok(())
    }
}

/// Reads up to `most` scalars, as [`ScalarReader`] does, into a plain `Vec`. A title is passed over only if
/// there are just so many.
pub fn read_scalars_any(curve: AnyCurve, input: &Input, most: usize) -> Result<Vec<u8>> {
    let (mut sink, skipped) = ScalarReader::at_most(curve, most).read_all(input)?;
    match skipped.any() {
        Some((line, cause)) if sink.count < most => Err(input.refuse_line(line, cause)),
        _ => Ok(std::mem::take(&mut sink.bytes)),
    }
}
