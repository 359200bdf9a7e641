//! The specification's JSON, and a ceremony's transcript, which has several setups.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use crate::input::Input;
use crate::lists::json::{Array, Role};
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{bls12_381, expect_curve};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::points::hex::Hex;

pub(crate) fn read(curve: AnyCurve, input: &Input, arrays: &[Array], hex: &Hex) -> Result<Contents> {
    expect_curve(curve, input.name(), bls12_381().name())?;
    let mut setups = Vec::new();
    for siblings in arrays.chunk_by(|a, b| a.parent() == b.parent()) {
        let (mut g1, mut g2) = (Powers::default(), Powers::default());
        for Array { path, role, first_digit, len } in siblings {
            let span = Span::text(hex, *first_digit, *len, Encoding::own(curve), path);
            match role {
                Role::G1Lagrange => g1.lagrange = vec![span],
                Role::G2Monomial => g2.monomial = Some(span),
                _ => g1.monomial = Some(span),
            }
        }
        g1.check_labels(bls12_381())?;
        if let (Some(monomial), [lagrange]) = (&g1.monomial, &g1.lagrange[..])
            && monomial.len != lagrange.len
        {
            let [a, b] = [monomial, lagrange].map(|list| format!("{} has {} points", list.label, list.len));
            return Err(input.refuse(format_args!("{a}, but {b}")));
        }
        setups.push(Setup::of_ethereum(g1, g2));
    }
    Ok(Contents::Setups(setups))
}
