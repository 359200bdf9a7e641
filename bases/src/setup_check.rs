//! The one check that a list of points is part of a KZG setup.
//!
//! Points that are valid one by one can still be in the wrong order or basis, or from two ceremonies,
//! and would give plausible, wrong commitments. So a list commits to a random polynomial p and to X·p,
//! and a pairing shows that the second is τ times the first. Where that cannot be done, a Lagrange list
//! must still commit to X as the monomial list does.

use std::ops::Range;

use blst::{blst_fp12, blst_p2_affine};
use fixbase::bls12_381::G1;
use fixbase::internal::{self, Integer, Order};
use fixbase::{AnyCurve, AnyPoints, AnyScalars, Builder, Encoding};

use crate::error::{Error, Result};
use crate::list::{BLOCK, blocks};
use crate::transform::root_of_unity;

const ZERO: Integer = [0; 5];
const ONE: Integer = [1, 0, 0, 0, 0];

/// The digest of mainnet's Lagrange points in blob order.
const MAINNET_DIGEST: &str = "5955c34b1bed364aa437f52448837430248b761bb63df30bf43f79b2cc0f0a58";
/// How many those are.
pub const MAINNET_POINTS: usize = 4096;

/// Gives a run of a list's points, so that no list need fit in memory.
pub type Runs<'a> = &'a dyn Fn(Range<usize>) -> Result<AnyPoints>;

/// What the lists of one setup are held to. Their subgroup is the caller's to check.
pub struct SetupCheck<'a> {
    /// What errors call the setup.
    pub name: &'a str,
    /// Runs the MSMs.
    pub builder: Builder<AnyCurve>,
    /// 1 and τ in G2, for lists in G1 of BLS12-381.
    pub g2: Option<[blst_p2_affine; 2]>,
    /// Picks the polynomial, so whoever made the points must not have known it.
    pub seed: [u8; 32],
}

impl SetupCheck<'_> {
    /// Checks `len` ≥ 1 powers of τ.
    pub fn monomial(&self, len: usize, list: Runs) -> Result<()> {
        self.require(
            list(0..1)? == self.builder.curve().generator(),
            "its monomial points do not start with the generator",
        )?;
        let Some(g2) = &self.g2 else { return Ok(()) };
        // Point i has the weight ρ^(i+1) in p, and ρ^i in X·p. The ends belong to one sum only.
        let (challenge, mut power) = (self.challenge(), ONE);
        let [plain, shifted] = self.commit(len, list, |index| {
            let shifted = if index == 0 { ZERO } else { power };
            power = self.order().product(&power, &challenge);
            [if index + 1 == len { ZERO } else { power }, shifted]
        })?;
        let cause = "its monomial points are not the powers of its secret in G2";
        self.require(is_secret_multiple(&shifted, &plain, g2)?, cause)
    }

    /// Checks a Lagrange basis in natural order. `secret` is τ in the same group, if the setup has it.
    pub fn lagrange(&self, len: usize, list: Runs, secret: Option<AnyPoints>) -> Result<()> {
        let cause = format!("it has {len} Lagrange points, which is not a power of two");
        self.require(len.is_power_of_two(), &cause)?;
        let (curve, order) = (self.builder.curve(), self.order());
        let root = root_of_unity(curve, len).map_err(|cause| Error::input(self.name, cause))?;
        let (sum, in_order) = if let Some(g2) = &self.g2 {
            // (τ/ωⁱ − 1)·Lᵢ is the same for every i. So Σ rᵢ·Lᵢ = τ·Σ (rᵢ/ωⁱ)·Lᵢ whenever Σ rᵢ = 0,
            // as it is for rᵢ = ρⁱ − ρ^((i+1) mod n).
            let (mut powers, mut roots) =
                (self.powers(self.challenge()).peekable(), self.powers(order.inverse(&root)));
            let [sum, plain, shifted] = self.commit(len, list, |index| {
                let power = powers.next().expect("endless");
                let next = if index + 1 == len { &ONE } else { powers.peek().expect("endless") };
                let weight = order.difference(&power, next);
                [ONE, order.product(&weight, &roots.next().expect("endless")), weight]
            })?;
            (sum, is_secret_multiple(&shifted, &plain, g2)?)
        } else if let Some(secret) = secret.filter(|_| len > 1) {
            let mut roots = self.powers(root);
            let [sum, x] = self.commit(len, list, |_| [ONE, roots.next().expect("endless")])?;
            (sum, x == secret)
        } else {
            // Nothing proves an order here, but this is the one that users get wrong.
            let is_reversed =
                len == MAINNET_POINTS && is_mainnet(&list(0..len)?.encode(Encoding::Compressed));
            self.require(
                !is_reversed,
                "these are mainnet's Lagrange points in blob order, not in natural order",
            )?;
            let [sum] = self.commit(len, list, |_| [ONE])?;
            (sum, true)
        };
        let cause = "its Lagrange points do not sum to the generator, so one of them is wrong";
        self.require(sum == curve.generator(), cause)?;
        let witness = if self.g2.is_some() { "its secret in G2" } else { "its monomial points" };
        let cause = format!(
            "its Lagrange points do not match {witness}: they are in blob order or another that is not \
             the natural order, or one of the lists is wrong"
        );
        self.require(in_order, &cause)
    }

    /// `N` sums over the list, in one pass. `weights` is called with each index in turn.
    fn commit<const N: usize>(
        &self,
        len: usize,
        list: Runs,
        mut weights: impl FnMut(usize) -> [Integer; N],
    ) -> Result<[AnyPoints; N]> {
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
        Ok(partial_sums.map(|sums| sums.sum()))
    }

    fn order(&self) -> &'static Order {
        internal::order(self.builder.curve())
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

/// Whether these compressed points are mainnet's Lagrange points in blob order.
pub fn is_mainnet(compressed: &[u8]) -> bool {
    blake3::hash(compressed).to_hex().as_str() == MAINNET_DIGEST
}

fn is_secret_multiple(
    multiple: &AnyPoints,
    point: &AnyPoints,
    [one, secret]: &[blst_p2_affine; 2],
) -> Result<bool> {
    if multiple.identities() + point.identities() > 0 {
        return Ok(multiple == point);
    }
    let (a, b) = (multiple.to_bases::<G1>()?[0], point.to_bases::<G1>()?[0]);
    Ok(blst_fp12::finalverify(&blst_fp12::miller_loop(one, &a), &blst_fp12::miller_loop(secret, &b)))
}
