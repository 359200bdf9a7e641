//! A KZG setup on BLS12-381, with all its lists.

use fixbase::AnyCurve;
use fixbase::bls12_381::G2;
use fixbase_bases::{List, Result};

use super::pick::from_setup;
use super::proof::{Trust, require_natural_order};
use super::recognise::recognise;
use crate::format::Format;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup};
use crate::points::curves::{bls12_381, expect_curve, own_roots};
use crate::points::encoded::{Points, Span};
use crate::points::encoding::Encoding;
use crate::selection::Selection;

/// The points of G2 that any verifier of Ethereum's needs.
const G2_POINTS: usize = 65;

/// The lists that a setup's file holds. [`read_bases`](crate::read_bases) is the way to one list of any curve.
#[derive(Clone, Debug)]
pub struct SetupFile {
    /// The Lagrange points of G1, in natural order. Nothing has checked that they sum to the generator.
    pub lagrange: Option<Points>,
    /// The monomial points of G1.
    pub monomial: Option<Points>,
    /// The monomial points of G2.
    pub g2: Option<Points>,
}

impl SetupFile {
    /// Recognises the file and finds its lists, which stay encoded. Where it serves several sizes,
    /// `g1_points` picks one; any other file gives its own size, whatever that is.
    ///
    /// Lagrange points alone are refused, unless they are mainnet's or the format is [`Format::NaturalOrder`].
    pub fn read(input: &Input, g1_points: usize) -> Result<Self> {
        let curve = bls12_381();
        let Setup { g1, g2, roots, universal, .. } = match recognise(curve, input)? {
            Contents::List { span, .. } => Setup::of_list(curve, span),
            Contents::Key(_) => return Err(input.refuse("this is a Groth16 key, and not a KZG setup")),
            Contents::Setups(setups) => Setup::pick(setups, curve, g1_points),
        };
        let [g1_most, g2_most] = if universal { [g1_points, G2_POINTS] } else { [usize::MAX; 2] };
        let cut = |list: Span, most: usize| Span { len: list.len.min(most), ..list };
        let lagrange = g1.lagrange.into_iter().rfind(|list| list.len <= g1_most);
        let lagrange = lagrange.map(|list| list.with_roots(curve, roots, own_roots(curve))).transpose()?;
        let file = Self {
            lagrange: lagrange.map(|list| list.points(curve)),
            monomial: g1.monomial.map(|list| cut(list, g1_most).points(curve)),
            g2: g2.monomial.map(|list| cut(list, g2_most).points(AnyCurve::of::<G2>())),
        };
        if let Some(lagrange) = &file.lagrange
            && file.monomial.iter().chain(&file.g2).all(|powers| powers.len() < 2)
            && lagrange.could_be_lagrange()?
        {
            require_natural_order(input.name(), lagrange, input.format() == Some(Format::NaturalOrder))?;
        }
        Ok(file)
    }
}

/// The bases from a setup of Ethereum's that is known to be right, which errors call `name`. Its `lists` are
/// compressed: the Lagrange points in natural order, and the monomial points of G1 and of G2.
pub fn trusted_bases(
    curve: AnyCurve,
    name: &str,
    lists: [&'static [u8]; 3],
    selection: Selection,
) -> Result<List> {
    expect_curve(curve, name, bls12_381().name())?;
    let encoding = Encoding::own(bls12_381());
    let span = |bytes: &'static [u8], width: usize| {
        Span::binary(&Input::from_bytes(name, bytes), 0, bytes.len() / width, encoding, "points")
    };
    let [lagrange, monomial, g2] = lists;
    let g1 = Powers { monomial: Some(span(monomial, 48)), lagrange: vec![span(lagrange, 48)] };
    let setup = Setup::of_ethereum(g1, Powers::monomial(span(g2, 96)));
    from_setup(curve, name, &setup, selection, Trust::All)?.prefix(selection.points)
}
