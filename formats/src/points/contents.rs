//! The lists that a file of bases holds.

use fixbase::AnyCurve;
use fixbase_bases::{Encoded, Result};

use super::curves::{bls12_381, is_g2, own_roots};
use super::encoded::Span;
use crate::selection::{Basis, Order};

pub(crate) enum Contents {
    /// Points that may be anything. `roots` gives the roots of unity of their tool, if the file tells that.
    List {
        span: Span,
        roots: Option<u64>,
    },
    /// One setup, or the several of a ceremony's transcript.
    Setups(Vec<Setup>),
    Key(Box<Key>),
}

impl Contents {
    pub fn list(span: Span) -> Self {
        Self::List { span, roots: None }
    }
}

impl From<Setup> for Contents {
    fn from(setup: Setup) -> Self {
        Self::Setups(vec![setup])
    }
}

/// A Groth16 proving key.
pub(crate) struct Key {
    /// What errors call it, such as `gnark key`.
    pub kind: &'static str,
    /// G1 of its pairing.
    pub curve: AnyCurve,
    /// In the order of [`KeySection::ALL`](crate::KeySection::ALL).
    pub lists: [Span; 5],
    /// The variable that section c starts with, if the file tells.
    pub first_private: Option<usize>,
    pub h_order: Order,
}

/// Lists that commit to polynomials, and the habits of the tool that wrote them.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub g1: Powers,
    pub g2: Powers,
    /// The basis of G1, and the order of Lagrange points, that it gives unasked.
    pub basis: Basis,
    pub order: Order,
    /// The generator of the roots of unity that its Lagrange points are on.
    pub roots: u64,
    /// Whether its first monomial point may be another than the group's generator.
    pub any_generator: bool,
    /// Whether the file is made to be cut to the size in use, as a `.ptau` is.
    pub universal: bool,
}

/// A setup's lists in one group.
#[derive(Clone, Debug, Default)]
pub(crate) struct Powers {
    pub monomial: Option<Span>,
    /// A list for each size that the file has, in natural order, the largest last.
    pub lagrange: Vec<Span>,
}

impl Setup {
    /// One that gives its monomial points if it has any, and is on the curve's own roots.
    pub fn as_stored(curve: AnyCurve, g1: Powers, g2: Powers) -> Self {
        let basis = if g1.monomial.is_some() { Basis::Monomial } else { Basis::Lagrange };
        Self {
            g1,
            g2,
            basis,
            order: Order::Natural,
            roots: own_roots(curve),
            any_generator: false,
            universal: false,
        }
    }

    pub fn of_ethereum(g1: Powers, g2: Powers) -> Self {
        Self { basis: Basis::Lagrange, order: Order::BitReversed, ..Self::as_stored(bls12_381(), g1, g2) }
    }

    /// A bare list, which is taken for one basis or the other.
    pub fn of_list(curve: AnyCurve, list: Span) -> Self {
        let (powers, none) = (Powers::by_content(curve, list), Powers::default());
        if is_g2(curve) { Self::as_stored(curve, none, powers) } else { Self::as_stored(curve, powers, none) }
    }

    /// The smallest of `setups` with `wanted` points or more on `curve`, or else the largest.
    pub fn pick(mut setups: Vec<Self>, curve: AnyCurve, wanted: usize) -> Self {
        setups.sort_by_key(|setup| setup.powers(curve).len());
        let large_enough = setups.iter().position(|setup| setup.powers(curve).len() >= wanted.max(1));
        setups.swap_remove(large_enough.unwrap_or(setups.len() - 1))
    }

    pub fn powers(&self, curve: AnyCurve) -> &Powers {
        if is_g2(curve) { &self.g2 } else { &self.g1 }
    }
}

impl Powers {
    pub fn monomial(list: Span) -> Self {
        Self { monomial: Some(list).filter(|list| list.len > 0), lagrange: Vec::new() }
    }

    /// Sorts a list of unknown basis: Lagrange points are a power of two, and do not start with the generator.
    pub fn by_content(curve: AnyCurve, list: Span) -> Self {
        match list.len.is_power_of_two() && !list.points(curve).starts_with_generator() {
            true => Self { monomial: None, lagrange: vec![list] },
            false => Self::monomial(list),
        }
    }

    pub fn len(&self) -> usize {
        self.monomial.iter().chain(&self.lagrange).map(|list| list.len).max().unwrap_or(0)
    }

    /// Refuses lists that are not in the basis that their place in the file claims.
    pub fn check_labels(&self, curve: AnyCurve) -> Result<()> {
        if let Some(points) = self.monomial.as_ref().map(|list| list.points(curve))
            && points.decode_range(0..1)? != curve.generator()
        {
            let cause = "monomial points start with the generator, and these do not";
            let or_lagrange =
                if points.len().is_power_of_two() { "" } else { "; Lagrange points are a power of two" };
            return Err(points.blame(0, &format!("{cause}{or_lagrange}")));
        }
        match self.lagrange.last().map(|list| list.points(curve)) {
            Some(points) if points.len() > 1 && points.starts_with_generator() => {
                // With the secret 1, the Lagrange points are the generator and then identities.
                let cause = match points.decode_range(1..2)?.identities() == 1 {
                    true => "nobody has contributed to this setup: its secret is 1, so it proves nothing",
                    false => "this is the generator, so the points are monomial and not Lagrange",
                };
                Err(points.blame(0, cause))
            }
            _ => Ok(()),
        }
    }
}
