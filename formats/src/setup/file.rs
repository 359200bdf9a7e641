//! A KZG setup on BLS12-381, with all its lists.

use fixbase::AnyCurve;
use fixbase::bls12_381::G2;
use fixbase_bases::Result;

use super::recognise::recognise;
use crate::input::Input;
use crate::points::contents::{Contents, Powers, Setup, Srs};
use crate::points::curves::bls12_381;
use crate::points::encoded::{Points, Section};

/// The lists that a setup's file holds. [`read_bases`](crate::read_bases) is the way to one list of any curve.
#[derive(Clone, Debug)]
pub struct SetupFile {
    lagrange: Option<Points>,
    monomial: Option<Points>,
    g2: Option<Points>,
}

impl SetupFile {
    /// Recognises the file and finds its lists, which stay encoded. Where it serves several sizes,
    /// `g1_points` picks one; any other file gives its own size, whatever that is.
    pub fn read(input: &Input, g1_points: usize) -> Result<Self> {
        let Setup { g1, g2, universal } = match recognise(bls12_381(), input)? {
            Contents::List(list) => Setup::of_list(bls12_381(), list, None),
            Contents::Srs(Srs { list, g2, .. }) => Setup::of_list(bls12_381(), list, g2),
            Contents::Halo2(setup) => setup,
            Contents::Key(_) => return Err(input.refuse("this is a Groth16 key, and not a KZG setup")),
            Contents::Setups(setups) => Setup::pick(setups, |setup| setup.g1.len(), g1_points),
        };
        let most = if universal { g1_points } else { usize::MAX };
        let cut = |section: Section| Section { len: section.len.min(most), ..section };
        Ok(Self {
            lagrange: g1.lagrange.iter().rfind(|list| list.len <= most).map(|list| list.points(bls12_381())),
            monomial: g1.monomial.map(|list| cut(list).points(bls12_381())),
            g2: g2.monomial.map(|list| cut(list).points(AnyCurve::of::<G2>())),
        })
    }

    /// Joins lists that the caller holds. The Lagrange points are in natural order.
    pub fn from_points(lagrange: Points, monomial: Points, g2: Points) -> Self {
        Self { lagrange: Some(lagrange), monomial: Some(monomial), g2: Some(g2) }
    }

    /// The Lagrange points of G1, in natural order. Nothing has checked that they sum to the generator.
    pub fn lagrange(&self) -> Option<&Points> {
        self.lagrange.as_ref()
    }

    /// The monomial points of G1.
    pub fn monomial(&self) -> Option<&Points> {
        self.monomial.as_ref()
    }

    /// The monomial points of G2.
    pub fn g2(&self) -> Option<&Points> {
        self.g2.as_ref()
    }

    pub(crate) fn to_setup(&self) -> Setup {
        let section = |points: &Points| points.section().clone();
        let g1 = Powers {
            monomial: self.monomial().map(section),
            lagrange: self.lagrange().map(section).into_iter().collect(),
        };
        let g2 = Powers { monomial: self.g2().map(|points| points.section().clone()), lagrange: Vec::new() };
        Setup { g1, g2, universal: false }
    }
}
