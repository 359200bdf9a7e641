//! What the specification's recovery gives for cells that belong to no one blob.
//!
//! In the terms of [`super::recovery`], Z then does not divide E. The specification divides their values
//! on a coset all the same, and gets some Aᵢ of a degree below 128. c-kzg returns the cells of that, and
//! the proofs of its lower half. Neither is of any use, but nodes that differ on them could disagree.

use crate::math::fft::{self, Blocks, DOMAIN, Row};
use crate::math::field::{Plain, Scalar};
use crate::math::remainders;
use crate::math::runner::Runner;
use crate::types::{CELLS_PER_EXT_BLOB as CELLS, Cell, FIELD_ELEMENTS_PER_CELL as LENGTH};

pub(crate) const ZEROS: Row = [Plain::ZERO; LENGTH];

/// The specification's coset is the roots of unity in X, times this.
const COSET_SHIFT: usize = 7;

/// The coefficients of the polynomial that equals E / Z on the coset.
pub(crate) fn quotient(runner: Runner, indices: &[u64], cells: &[&Cell]) -> Vec<Row> {
    let (known, missing): (Vec<_>, Vec<_>) = (0..CELLS).partition(|&k| indices.contains(&(k as u64)));
    let vanishing = |y: Scalar| missing.iter().map(|&m| y - DOMAIN.root(m)).product::<Scalar>();
    let mut rows = vec![ZEROS; CELLS];
    for (&k, row) in known.iter().zip(remainders::interpolate(runner, &known, cells)) {
        let factor = vanishing(DOMAIN.root(k));
        rows[k] = row.map(|value| value * factor);
    }

    let shift = [Scalar::from(COSET_SHIFT); LENGTH].into_iter().product::<Scalar>();
    let scale = Scalar::from(CELLS).inverse();
    let shifts = |by: Scalar| Vec::from_iter(by.powers().take(CELLS).map(|power| power * scale));
    let divisors = Scalar::inverses((0..CELLS).map(|k| vanishing(shift * DOMAIN.root(k))));
    fft::merge(runner.kernel, &mut rows, Blocks::Together(0), Some(&shifts(shift)));
    fft::split(runner.kernel, &mut rows, Blocks::Together(0), Some(&divisors));
    fft::merge(runner.kernel, &mut rows, Blocks::Together(0), Some(&shifts(shift.inverse())));
    rows
}
