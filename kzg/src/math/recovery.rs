//! A blob's cells from any half of them, by Reed–Solomon erasure decoding.
//!
//! Coefficient i of the polynomial through cell k is Aᵢ(wₖ), where Aᵢ has a degree below 64. Let Z be
//! the product of Y − wₖ over the missing cells k. Then E = Aᵢ·Z is known at all 128 roots, since it is
//! zero at the missing ones, and an inverse FFT finds it. At a missing root E′ = Aᵢ·Z′, so one more
//! FFT, of Y·E′, gives Aᵢ there. Z is the same for all i, and for all blobs that miss the same cells.

use fixbase_arith::primes::bls12_381::Fr;
use fixbase_arith::{Field, Lanes};

use crate::math::domain::{DOMAIN, Row, root};
use crate::math::field::Scalar;
use crate::math::remainders::{self, Remainders};
use crate::math::runner::Runner;
use crate::types::{CELLS_PER_EXT_BLOB as CELLS, Cell, FIELD_ELEMENTS_PER_CELL as LENGTH};

const ZEROS: Row = [Fr::ZERO; LENGTH];

/// Which cells are known, and all that follows from that alone.
pub(crate) struct Erasure {
    known: Vec<usize>,
    pub missing: Vec<usize>,
    /// Z(wₖ) for each known k.
    vanishing: Vec<Scalar>,
    /// For each cell, what takes the last FFT's result to Aᵢ(wₖ), if it is missing.
    scales: Vec<Fr>,
}

impl Erasure {
    /// `cell_indices` are at least 64, and ascend.
    pub fn new(cell_indices: &[u64]) -> Self {
        let (known, missing): (Vec<_>, Vec<_>) =
            (0..CELLS).partition(|&k| cell_indices.contains(&(k as u64)));
        let roots = Vec::from_iter((0..CELLS).map(root));
        // Without the factor that is zero, Z(wₖ) becomes Z′(wₖ).
        let product = |k: usize| missing.iter().filter(|&&m| m != k).map(|&m| roots[k] - roots[m]).product();
        let products: Vec<Scalar> = (0..CELLS).map(product).collect();
        let scales = Scalar::inverses((0..CELLS).map(|k| products[k] * roots[k] * CELLS.into()));
        let scales = scales.iter().map(|scale| scale.0).collect();
        Self { vanishing: known.iter().map(|&k| products[k]).collect(), scales, known, missing }
    }

    /// The polynomials through all cells, or `None` if no blob has all these checked ones.
    pub fn recover(&self, runner: Runner, cells: &[&Cell]) -> Option<Remainders> {
        let (kernel, known) = (runner.kernel, remainders::interpolate(runner, &self.known, cells));
        let mut rows = vec![ZEROS; CELLS];
        for ((&k, row), &factor) in self.known.iter().zip(&known).zip(&self.vanishing) {
            rows[k] = row.map(|value| value.mul(&factor.0));
        }
        let degrees = Vec::from_iter((0..CELLS).map(|degree| Scalar::from(degree).0));
        DOMAIN.merge(kernel, rows.as_flattened_mut(), &[0], CELLS, &degrees);
        if rows[CELLS / 2 + self.missing.len()..].iter().any(|row| *row != ZEROS) {
            return None;
        }
        DOMAIN.split(kernel, rows.as_flattened_mut(), &[0], CELLS, &self.scales);
        self.known.iter().zip(&known).for_each(|(&k, row)| rows[k] = *row);
        Some(Remainders(rows))
    }
}
