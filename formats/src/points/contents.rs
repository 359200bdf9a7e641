//! The lists that a file of bases holds.

use fixbase::AnyCurve;
use fixbase_bases::{Error, Result};

use super::curves::{g1_of, is_g2};
use super::encoded::Section;
use crate::selection::Order;

pub(crate) enum Contents {
    /// Points that keep their order.
    List(Section),
    /// One KZG setup, or the several of a ceremony's transcript.
    Setups(Vec<Setup>),
    /// A prover's list, which keeps its order too.
    Srs(Srs),
    /// A setup whose tool has its own order and roots of unity.
    Halo2(Setup),
    Key(Box<Key>),
}

pub(crate) struct Srs {
    pub list: Section,
    /// The points of G2 beside a list of G1.
    pub g2: Option<Section>,
    /// The generator of its tool's roots of unity, if the file tells the tool.
    pub roots: Option<u64>,
}

/// A Groth16 proving key.
pub(crate) struct Key {
    /// What errors call it, such as `gnark key`.
    pub kind: &'static str,
    /// G1 of its pairing.
    pub curve: AnyCurve,
    /// In the order of [`KeySection::ALL`](crate::KeySection::ALL).
    pub lists: [Section; 5],
    /// The variable that section c starts with, if the file tells.
    pub first_private: Option<usize>,
    pub h_order: Order,
}

#[derive(Default)]
pub(crate) struct Setup {
    pub g1: Powers,
    pub g2: Powers,
    /// Whether the file is made to be cut to the size in use, as a `.ptau` is.
    pub universal: bool,
}

/// The powers of a secret in one group.
#[derive(Default)]
pub(crate) struct Powers {
    pub monomial: Option<Section>,
    /// A list for each size that the file has, in natural order on the curve's own roots of unity, the largest last.
    pub lagrange: Vec<Section>,
}

impl Setup {
    /// A bare list, which is taken for one basis or the other.
    pub fn of_list(curve: AnyCurve, list: Section, g2: Option<Section>) -> Self {
        let mut setup = Self { g2: Powers { monomial: g2, lagrange: Vec::new() }, ..Self::default() };
        *if !is_g2(curve) { &mut setup.g1 } else { &mut setup.g2 } = Powers::by_content(curve, list);
        setup
    }

    /// The smallest of `setups` with `wanted` points or more, or else the largest.
    pub fn pick(mut setups: Vec<Self>, len: impl Fn(&Self) -> usize, wanted: usize) -> Self {
        setups.sort_by_key(&len);
        let large_enough = setups.iter().position(|setup| len(setup) >= wanted.max(1));
        setups.swap_remove(large_enough.unwrap_or(setups.len() - 1))
    }

    pub fn powers(&self, curve: AnyCurve) -> &Powers {
        if !is_g2(curve) { &self.g1 } else { &self.g2 }
    }
}

impl Powers {
    pub fn len(&self) -> usize {
        self.monomial.iter().chain(&self.lagrange).map(|section| section.len).max().unwrap_or(0)
    }

    /// Sorts a list of unknown basis: only monomial points start with the generator.
    pub fn by_content(curve: AnyCurve, section: Section) -> Self {
        match section.points(curve).starts_with_generator() {
            true => Self { monomial: Some(section), lagrange: Vec::new() },
            false => Self { monomial: None, lagrange: vec![section] },
        }
    }

    /// Refuses lists that are not in the basis that their place in the file claims.
    pub fn check_labels(&self, curve: AnyCurve) -> Result<()> {
        if let Some(points) = self.monomial.as_ref().map(|list| list.points(curve))
            && points.decode_range(0..1)? != curve.generator()
        {
            return Err(points.blame(0, "monomial points start with the generator, and these do not"));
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

/// Refuses a file whose format says that it is on `found`, unless `curve` is too.
pub(crate) fn expect_curve(curve: AnyCurve, name: &str, found: &str) -> Result<()> {
    if g1_of(curve).name() == found {
        return Ok(());
    }
    Err(Error::input(
        name,
        format_args!("this setup is on the curve {found}, but it is being read as {curve}"),
    ))
}
