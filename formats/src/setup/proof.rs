//! Holds the list that is taken from a setup to whatever else its file has.

use std::hash::{BuildHasher, RandomState};

use fixbase::{AnyCurve, AnyPoints, Budget, Kernel};
use fixbase_bases::{BLOCK, Encoded, Error, Result, SetupCheck};

use crate::points::contents::Setup;
use crate::points::curves::{g1_of, g2_of, is_g2, own_roots};
use crate::points::encoded::{Points, Span};

/// The digest of mainnet's 4096 Lagrange points in blob order.
const MAINNET_DIGEST: &str = "5955c34b1bed364aa437f52448837430248b761bb63df30bf43f79b2cc0f0a58";

fn is_mainnet(points: &Points) -> Result<bool> {
    Ok(points.len() == 4096 && hex::encode(points.list("").digest(4096)?) == MAINNET_DIGEST)
}

/// Refuses Lagrange points whose order nothing in their file proves, unless the user has stated it.
pub(super) fn require_natural_order(name: &str, points: &Points, is_stated: bool) -> Result<()> {
    if is_mainnet(points)? {
        Err(Error::input(name, "these are mainnet's Lagrange points in blob order, not in natural order"))
    } else if is_stated || points.len() <= 2 || is_mainnet(&points.clone().in_blob_order())? {
        Ok(())
    } else {
        Err(Error::input(name, "nothing proves that these Lagrange points are in natural order, and not in blob order")
            .and("use a file that has the setup's points of G2 too, or state the order with the format natural-order"))
    }
}

/// What the caller vouches for in a setup.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    Nothing,
    /// That its Lagrange points are in natural order.
    Order,
    All,
}

pub(super) struct Proof<'a> {
    pub curve: AnyCurve,
    pub name: &'a str,
    pub setup: &'a Setup,
    pub kernel: Kernel,
    pub trust: Trust,
}

impl Proof<'_> {
    /// A monomial list, of which the first `len` points are checked.
    pub fn monomial(&self, list: &Span, len: usize) -> Result<Points> {
        let points = list.points(self.curve);
        if self.trust != Trust::All {
            let check = self.check(self.curve, self.other_group()?)?;
            self.explain(&points, len, check.monomial(len, &|run| points.decode(run)))?;
        }
        Ok(points)
    }

    /// A Lagrange list in natural order on `roots`. `needs_order` is whether a wrong order would go unseen in its use.
    pub fn lagrange(&self, list: &Span, roots: u64, needs_order: bool) -> Result<Points> {
        if self.trust != Trust::All && !self.check_lagrange(list)? && needs_order {
            require_natural_order(self.name, &list.points(self.curve), self.trust == Trust::Order)?;
        }
        Ok(list.clone().with_roots(self.curve, self.setup.roots, roots)?.points(self.curve))
    }

    /// Checks a Lagrange list, and returns whether that has proved its order.
    fn check_lagrange(&self, list: &Span) -> Result<bool> {
        let points = self.on_own_roots(self.curve, list)?;
        // Most setups are copies of mainnet's, which a hash proves far sooner.
        if is_mainnet(&points.clone().in_blob_order())? {
            return Ok(true);
        }
        let (check, secret) =
            (self.check(self.curve, self.other_group()?)?, self.first_monomials(self.curve)?);
        let proves_order = check.other_group.is_some() || secret.is_some();
        let secret = secret.map(|first| first.select(1..2)).transpose()?;
        self.explain(&points, list.len, check.lagrange(list.len, &|run| points.decode(run), secret))?;
        Ok(proves_order)
    }

    /// 1 and τ in the other group of the pairing, if fixbase has that and the file holds them.
    fn other_group(&self) -> Result<Option<AnyPoints>> {
        let other = if is_g2(self.curve) { Some(g1_of(self.curve)) } else { g2_of(self.curve) };
        let Some(other) = other else { return Ok(None) };
        match (self.first_monomials(other)?, self.setup.powers(other).lagrange.last()) {
            (None, Some(list)) if list.len > 1 => {
                let points = self.on_own_roots(other, list)?;
                self.check(other, None)?.first_powers(list.len, &|run| points.decode(run)).map(Some)
            }
            (first, _) => Ok(first),
        }
    }

    /// The first two monomial points in `group`, unless they are placeholders, which would pass anything.
    fn first_monomials(&self, group: AnyCurve) -> Result<Option<AnyPoints>> {
        let list = self.setup.powers(group).monomial.as_ref().filter(|list| list.len >= 2);
        let Some(points) = list.map(|list| list.points(group)) else { return Ok(None) };
        let is_blank = points.encoded(0..2)?.iter().all(|&byte| byte == 0) || points.identities(0..2)? == 2;
        if is_blank { Ok(None) } else { points.decode_range(0..2).map(Some) }
    }

    fn on_own_roots(&self, group: AnyCurve, list: &Span) -> Result<Points> {
        Ok(list.clone().with_roots(group, self.setup.roots, own_roots(group))?.points(group))
    }

    fn check(&self, group: AnyCurve, other_group: Option<AnyPoints>) -> Result<SetupCheck<'_>> {
        let generator = match &self.setup.powers(group).monomial {
            Some(list) if self.setup.any_generator => list.points(group).decode_range(0..1)?,
            _ => group.generator(),
        };
        let builder = group.builder(Budget::table_bytes(0)).kernel(self.kernel).trust_bases();
        let seed = bytemuck::cast([0, 1, 2, 3].map(|word| RandomState::new().hash_one(word)));
        Ok(SetupCheck { name: self.name, builder, generator, other_group, seed })
    }

    /// Where a check has failed, a point outside the subgroup is the likelier cause, and has a line to name.
    fn explain(&self, points: &Points, len: usize, verdict: Result<()>) -> Result<()> {
        verdict.or_else(|error| {
            let bases = points.list("");
            bases.for_each_block(0..len, BLOCK, &mut |first, block| {
                bases.check_subgroup(self.kernel, first, block)
            })?;
            Err(error)
        })
    }
}
