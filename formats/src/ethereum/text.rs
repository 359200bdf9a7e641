//! c-kzg's text: two counts, G1 points, G2 points, and since 2024 the monomial G1 points. The first list is
//! Lagrange in all but the oldest files.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{bls12_381, expect_curve};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::points::hex::{Hex, Misfit};

pub(crate) fn read(curve: AnyCurve, input: &Input, hex: &Hex, g1: usize, g2: usize) -> Result<Contents> {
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
        let span = Span::text(hex, start, len, Encoding::own(bls12_381()), label);
        start = end;
        Ok((span, end < hex.digits))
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
        Powers::by_content(bls12_381(), first)
    };
    g1.check_labels(bls12_381())?;
    Ok(Setup::of_ethereum(g1, Powers::monomial(g2)).into())
}
