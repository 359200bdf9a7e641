//! The one check that a list of points is part of a KZG setup.
//!
//! Points that are valid one by one can still be in the wrong order or basis, or from two ceremonies,
//! and would give plausible, wrong commitments. So a list commits to a random polynomial p and to X·p,
//! and a pairing shows that the second is τ times the first. Where that cannot be done, a Lagrange list
//! must still commit to X as the monomial list does.

use std::ops::Range;

use fixbase::scalars::{Integer, Order};
use fixbase::{AnyCurve, AnyPoints, AnyScalars, Builder};
use fixbase_arith::words;

use crate::error::{Error, Result};
use crate::list::{BLOCK, blocks};
use crate::pairing::have_one_ratio;
use crate::transform::root_of_unity;

const ZERO: Integer = words::from_u128(0);
const ONE: Integer = words::from_u128(1);

/// Gives a run of a list's points, so that no list need fit in memory.
pub type Runs<'a> = &'a dyn Fn(Range<usize>) -> Result<AnyPoints>;

/// What the lists of one setup are held to. Their subgroup is the caller's to check.
pub struct SetupCheck<'a> {
    /// What errors call the setup.
    pub name: &'a str,
    /// Runs the MSMs.
    pub builder: Builder<AnyCurve>,
    /// What stands for 1 in the lists, which is nearly always [`AnyCurve::generator`].
    pub generator: AnyPoints,
    /// 1 and τ in the other group of the pairing, on BLS12-381 or BN254.
    pub other_group: Option<AnyPoints>,
    /// Picks the polynomial, so whoever made the points must not have known it.
    pub seed: [u8; 32],
}

impl SetupCheck<'_> {
    /// Checks `len` ≥ 1 powers of τ.
    pub fn monomial(&self, len: usize, list: Runs) -> Result<()> {
        self.require(list(0..1)? == self.generator, "its monomial points do not start with the generator")?;
        let Some(other_group) = self.other_group.as_ref().filter(|_| len > 1) else { return Ok(()) };
        // Point i has the weight ρ^(i+1) in p, and ρ^i in X·p. The ends belong to one sum only.
        let (challenge, mut power) = (self.challenge(), ONE);
        let sums = self.commit(len, list, |index| {
            let shifted = if index == 0 { ZERO } else { power };
            power = self.order().product(&power, &challenge);
            [if index + 1 == len { ZERO } else { power }, shifted]
        })?;
        let cause = format!("its monomial points are not the powers of {}", self.witness());
        self.require(have_one_ratio(&sums, other_group)?, &cause)
    }

    /// Checks a Lagrange basis in natural order. `secret` is τ in the same group, if the setup has it.
    pub fn lagrange(&self, len: usize, list: Runs, secret: Option<AnyPoints>) -> Result<()> {
        let cause = format!("it has {len} Lagrange points, which is not a power of two");
        self.require(len.is_power_of_two(), &cause)?;
        let (sum, in_order) = if let Some(other_group) = &self.other_group {
            // (τ/ωⁱ − 1)·Lᵢ is the same for every i. So Σ rᵢ·Lᵢ = τ·Σ (rᵢ/ωⁱ)·Lᵢ whenever Σ rᵢ = 0,
            // as it is for rᵢ = ρⁱ − ρ^((i+1) mod n).
            let order = self.order();
            let (mut powers, mut roots) =
                (self.powers(self.challenge()).peekable(), self.powers(order.inverse(&self.root(len)?)));
            let sums = self.commit(len, list, |index| {
                let power = powers.next().expect("endless");
                let next = if index + 1 == len { &ONE } else { powers.peek().expect("endless") };
                let weight = order.difference(&power, next);
                [ONE, order.product(&weight, &roots.next().expect("endless")), weight]
            })?;
            (sums.select(0..1)?, len == 1 || have_one_ratio(&sums.select(1..3)?, other_group)?)
        } else if let Some(secret) = secret.filter(|_| len > 1) {
            let powers = self.first_powers(len, list)?;
            (powers.select(0..1)?, powers.select(1..2)? == secret)
        } else {
            (self.commit(len, list, |_| [ONE])?, true)
        };
        let cause = "its Lagrange points do not sum to the generator, so one of them is wrong";
        self.require(sum == self.generator, cause)?;
        let cause = format!(
            "its Lagrange points do not match {}: they are in blob order or another that is not \
             the natural order, or one of the lists is wrong",
            self.witness()
        );
        self.require(in_order, &cause)
    }

    /// The commitments of a Lagrange basis to 1 and to X, which are 1 and τ if it has two points or more.
    pub fn first_powers(&self, len: usize, list: Runs) -> Result<AnyPoints> {
        let mut roots = self.powers(self.root(len)?);
        self.commit(len, list, |_| [ONE, roots.next().expect("endless")])
    }

    /// `N` sums over the list, in one pass. `weights` is called with each index in turn.
    fn commit<const N: usize>(
        &self,
        len: usize,
        list: Runs,
        mut weights: impl FnMut(usize) -> [Integer; N],
    ) -> Result<AnyPoints> {
        let curve = self.builder.curve();
        let mut partial_sums = [(); N].map(|()| AnyPoints::new(curve));
        for block in blocks(0..len, BLOCK) {
            let table = self.builder.build_any(&list(block.clone())?)?;
            let weights = Vec::from_iter(block.map(&mut weights));
            for (which, sums) in partial_sums.iter_mut().enumerate() {
                let scalars = weights
                    .iter()
                    .map(|weights| &bytemuck::bytes_of(&weights[which])[..curve.scalar_bytes()]);
                sums.append(&table.msm_any(AnyScalars::little_endian(&Vec::from_iter(scalars).concat()))?)?;
            }
        }
        let mut sums = AnyPoints::new(curve);
        partial_sums.iter().try_for_each(|partial| sums.append(&partial.sum()))?;
        Ok(sums)
    }

    /// What a list is held to.
    fn witness(&self) -> &'static str {
        match &self.other_group {
            Some(points) if points.curve().degree() == 1 => "its secret in G1",
            Some(_) => "its secret in G2",
            None => "its monomial points",
        }
    }

    fn root(&self, len: usize) -> Result<Integer> {
        root_of_unity(self.builder.curve(), len).map_err(|cause| Error::input(self.name, cause))
    }

    fn order(&self) -> &'static Order {
        self.builder.curve().scalar_field()
    }

    fn challenge(&self) -> Integer {
        let mut integer = ZERO;
        bytemuck::bytes_of_mut(&mut integer)[..self.seed.len()].copy_from_slice(&self.seed);
        self.order().reduce(&integer)
    }

    fn powers(&self, base: Integer) -> impl Iterator<Item = Integer> {
        std::iter::successors(Some(ONE), move |power| Some(self.order().product(power, &base)))
    }

    fn require(&self, holds: bool, cause: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(Error::input(self.name, cause)) }
    }
}
