//! Many proofs checked as one, and the search for those that are false.
//!
//! A proof π claims that the polynomial behind a commitment C has the remainder I modulo Xᵐ − s. An
//! opening has m = 1, s = z and I = y. Cell k has m = 64, s = wₖ, and the polynomial through it as I.
//! The claim holds when C − \[I(τ)\] + s·π = τᵐ·π.
//!
//! A run of claims is checked as one sum, whose weights are the powers of the specification's
//! challenge. That is a hash of all n claims, so it serves every run: a run with a false claim passes
//! only if the challenge is a root of one polynomial of a degree below n.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::Result;
use crate::math::domain::root;
use crate::math::field::{Plain, Scalar};
use crate::math::group::{self, Affine};
use crate::math::remainders;
use crate::math::runner::Runner;
use crate::types::Cell;
use crate::verify::verifier::Verifier;

/// Proofs with all that they claim. Every point is in the subgroup, and every scalar below r.
pub(crate) struct Claims<'a> {
    pub runner: Runner,
    pub verifier: &'a Verifier,
    pub commitments: Vec<Affine>,
    /// Which of the commitments each proof is about.
    pub owners: Vec<usize>,
    pub proofs: Vec<Affine>,
    pub weights: Vec<Scalar>,
    pub values: Values<'a>,
}

pub(crate) enum Values<'a> {
    /// Pairs (z, y).
    Openings(Vec<(Scalar, Plain)>),
    Cells {
        indices: &'a [u64],
        cells: &'a [&'a Cell],
    },
}

impl Claims<'_> {
    /// Whether all hold, at the cost of one pairing check.
    pub fn hold(&self) -> Result<bool> {
        self.run_holds(0..self.proofs.len())
    }

    /// The first that is false. Finding it takes the work of the whole check again, and a pairing
    /// check for each halving.
    pub fn first_false(&self) -> Result<Option<usize>> {
        Ok(self.false_runs(&Vec::from_iter(0..=self.proofs.len()), 1)?.pop())
    }

    /// The first `most` runs that have a false claim, where run i is `bounds[i]..bounds[i + 1]`.
    pub fn false_runs(&self, bounds: &[usize], most: usize) -> Result<Vec<usize>> {
        // Each range of runs comes with whether it is known to be false.
        let (mut found, mut pending) = (Vec::new(), vec![(0..bounds.len() - 1, false)]);
        let holds = |runs: &Range<usize>| self.run_holds(bounds[runs.start]..bounds[runs.end]);
        while found.len() < most
            && let Some((runs, is_false)) = pending.pop()
        {
            if !is_false && holds(&runs)? {
                continue;
            }
            let middle = runs.start.midpoint(runs.end);
            let (low, high) = (runs.start..middle, middle..runs.end);
            if runs.len() == 1 {
                found.push(runs.start);
            } else if holds(&low)? {
                pending.push((high, true));
            } else {
                pending.extend([(high, false), (low, true)]);
            }
        }
        Ok(found)
    }

    fn run_holds(&self, run: Range<usize>) -> Result<bool> {
        if run.is_empty() {
            return Ok(true);
        }
        let (proofs, weights) = (&self.proofs[run.clone()], &self.weights[run.clone()]);
        let proof = self.runner.msm(proofs, weights)?;

        let mut shares = BTreeMap::new();
        for (&owner, &weight) in self.owners[run.clone()].iter().zip(weights) {
            *shares.entry(owner).or_insert(Scalar::ZERO) += weight;
        }
        let (mut points, mut scalars): (Vec<_>, Vec<_>) =
            shares.into_iter().map(|(owner, share)| (self.commitments[owner], share)).unzip();
        let shifts: Vec<_> = run.clone().map(|claim| self.shift(claim)).collect();
        // The proofs of a column all have one s, which can multiply their sum.
        if shifts.iter().all(|&shift| shift == shifts[0]) {
            points.extend(group::to_affine(&[proof]));
            scalars.push(shifts[0]);
        } else {
            points.extend(proofs);
            scalars.extend(shifts.iter().zip(weights).map(|(&shift, &weight)| shift * weight));
        }
        let remainder = group::negate(self.verifier.commit(self.runner, &self.remainder(run))?);
        let multiple = group::add(&self.runner.msm(&points, &scalars)?, &remainder);
        Ok(self.verifier.secret.is_multiple(&multiple, &proof))
    }

    /// s.
    fn shift(&self, claim: usize) -> Scalar {
        match &self.values {
            Values::Openings(openings) => openings[claim].0,
            Values::Cells { indices, .. } => root(indices[claim] as usize),
        }
    }

    /// The coefficients of the weighted sum of the I.
    fn remainder(&self, run: Range<usize>) -> Vec<Plain> {
        let weights = &self.weights[run.clone()];
        match &self.values {
            Values::Openings(openings) => {
                vec![openings[run].iter().zip(weights).map(|(&(_, y), &weight)| y * weight).sum()]
            }
            Values::Cells { indices, cells } => {
                remainders::interpolate_sum(self.runner, &indices[run.clone()], &cells[run], weights).into()
            }
        }
    }
}
