//! A trusted setup, kept encoded until something needs its points.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use blst::{blst_p1_affine, blst_p2_affine};
use fixbase::Budget;
use fixbase::bls12_381::{G1, G2};
use fixbase_arith::ntt::bit_reverse;

use super::list::{List, ListG1, ListG2, Lists};
use super::{check, mainnet};
use crate::error::Result;
use crate::math::group::{self, Affine, AffineG2};
use crate::math::runner::Runner;
use crate::types::FIELD_ELEMENTS_PER_BLOB;

/// The powers of a secret τ, in G1 and G2, that commitments are made and checked with.
///
/// It holds the points of G1 in monomial form, in Lagrange form or in both, and derives what it
/// lacks. Clones share the points.
#[derive(Clone)]
pub struct Setup(Arc<Lists>);

impl Setup {
    /// The setup of Ethereum's mainnet, which is part of this crate. It decompresses nothing.
    pub fn mainnet() -> Self {
        let setup = Self::new(
            "the mainnet setup",
            List::new("g1_lagrange", mainnet::G1_LAGRANGE.as_chunks().0),
            List::new("g1_monomial", mainnet::G1_MONOMIAL.as_chunks().0),
            List::new("g2_monomial", mainnet::G2_MONOMIAL.as_chunks().0),
        );
        // A test makes the checks, so that no user waits for them.
        setup.0.is_checked.store(true, Ordering::Relaxed);
        setup
    }

    /// Makes and checks a setup from the powers 1, τ, τ², ... of each group's generator.
    ///
    /// `g2` may be empty if nothing will be verified. Blob proofs take 2 powers, and cell proofs 65.
    pub fn from_monomial(g1: &[blst_p1_affine], g2: &[blst_p2_affine]) -> Result<Self> {
        let g1 = List::new("g1", check::in_memory::<G1>("g1", g1)?);
        let g2 = List::new("g2", check::in_memory::<G2>("g2", g2)?);
        Self::new("the setup", List::new("", Vec::new()), g1, g2).checked()
    }

    /// From compressed points, with the Lagrange points in natural order. Either list of G1 may be empty.
    /// The checks are left until the points are needed.
    pub fn from_compressed(lagrange: &[[u8; 48]], monomial: &[[u8; 48]], g2: &[[u8; 96]]) -> Self {
        Self::of_lists(
            "the setup",
            List::new("g1_lagrange", lagrange.to_vec()),
            List::new("g1_monomial", monomial.to_vec()),
            List::new("g2_monomial", g2.to_vec()),
        )
    }

    /// Mainnet's setup if it has those points, and otherwise one whose checks are left.
    pub(super) fn of_lists(name: &str, lagrange: ListG1, monomial: ListG1, g2: ListG2) -> Self {
        let setup = Self::new(name, lagrange, monomial, g2);
        if setup.is_mainnet() { Self::mainnet() } else { setup }
    }

    /// The length of the longest polynomial that this setup commits to.
    pub fn points(&self) -> usize {
        self.0.lagrange.len().max(self.0.monomial.len())
    }

    fn new(name: &str, lagrange: ListG1, monomial: ListG1, g2: ListG2) -> Self {
        let (is_checked, digest) = (AtomicBool::new(false), OnceLock::new());
        Self(Arc::new(Lists { name: name.to_owned(), lagrange, monomial, g2, is_checked, digest }))
    }

    /// Whether it has mainnet's points in G2, and in G1 one of mainnet's lists or both.
    fn is_mainnet(&self) -> bool {
        let agrees = |list: &ListG1, known: &[u8]| list.len() == 0 || list.points.as_flattened() == known;
        self.points() > 0
            && self.0.g2.points.as_flattened() == mainnet::G2_MONOMIAL
            && agrees(&self.0.lagrange, mainnet::G1_LAGRANGE)
            && agrees(&self.0.monomial, mainnet::G1_MONOMIAL)
    }

    /// Makes now the checks that are left.
    pub fn checked(self) -> Result<Self> {
        self.check(Runner::new(Budget::table_bytes(0)).unless_in_pool())?;
        Ok(self)
    }

    /// Threads that race here each make the checks: a lock would be held while the pool works.
    pub(crate) fn check(&self, runner: Runner) -> Result<()> {
        if !self.0.is_checked.load(Ordering::Relaxed) {
            check::all(&self.0, runner, &self.digest())?;
            self.0.is_checked.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Refuses a setup with fewer than `points` points, which `user` needs.
    pub(crate) fn require(&self, points: usize, user: &str) -> Result<()> {
        match self.points() {
            held if held >= points => Ok(()),
            held => Err(self
                .0
                .fault(format_args!("this setup has {held} points in G1, but {user} needs {points}"))),
        }
    }

    /// A digest of every list, so a table found by it is of a setup that has passed the checks.
    pub fn digest(&self) -> [u8; 32] {
        let Lists { lagrange, monomial, g2, digest, .. } = &*self.0;
        *digest.get_or_init(|| {
            let lists =
                [lagrange.points.as_flattened(), monomial.points.as_flattened(), g2.points.as_flattened()];
            blake3::hash(lists.map(|bytes| blake3::hash(bytes).into()).as_flattened()).into()
        })
    }

    /// The first `count` powers of τ in G1.
    pub(crate) fn monomial(&self, runner: Runner, count: usize) -> Result<Vec<Affine>> {
        self.check(runner)?;
        self.require(count, "this call")?;
        if count <= self.0.monomial.len() {
            return self.0.monomial.decompress(runner, count);
        }
        let mut monomial = runner.fft(&self.lagrange(runner, self.points())?, false)?;
        monomial.truncate(count);
        Ok(monomial)
    }

    /// The Lagrange points of the `size` roots of unity, in natural order.
    pub(crate) fn lagrange(&self, runner: Runner, size: usize) -> Result<Vec<Affine>> {
        self.check(runner)?;
        if size == self.0.lagrange.len() {
            return self.0.lagrange.decompress(runner, size);
        }
        runner.fft(&self.monomial(runner, size)?, true)
    }

    /// The same points in bit-reversed order, which is a blob's.
    pub(crate) fn bit_reversed_lagrange(&self, runner: Runner, size: usize) -> Result<Vec<Affine>> {
        let mut points = self.lagrange(runner, size)?;
        bit_reverse(&mut points);
        Ok(points)
    }

    /// The digest of the bases that a table for blobs must have.
    pub(crate) fn blob_bases_digest(&self, runner: Runner) -> Result<[u8; 32]> {
        self.check(runner)?;
        let mut points = match self.0.lagrange.len() {
            FIELD_ELEMENTS_PER_BLOB => self.0.lagrange.points.to_vec(),
            _ => group::compress::<G1>(&self.lagrange(runner, FIELD_ELEMENTS_PER_BLOB)?),
        };
        bit_reverse(&mut points);
        Ok(blake3::hash(points.as_flattened()).into())
    }

    /// τ^`exponent` in G2.
    pub(crate) fn g2(&self, runner: Runner, exponent: usize) -> Result<AffineG2> {
        self.check(runner)?;
        let (held, needed) = (self.0.g2.len(), exponent + 1);
        if held < needed {
            return Err(self.0.fault(format_args!(
                "this setup has {held} points in G2, but this verifier needs {needed}"
            )));
        }
        Ok(self.0.g2.decompress(runner, exponent..needed)?[0])
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Setup")
            .field("name", &self.name())
            .field("points", &self.points())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_setup_passes_the_checks_that_it_is_spared() {
        let setup = Setup::mainnet();
        setup.0.is_checked.store(false, Ordering::Relaxed);
        assert_eq!(setup.checked().unwrap().points(), FIELD_ELEMENTS_PER_BLOB);
    }
}
