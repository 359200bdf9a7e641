//! All 128 cell proofs at once, after Feist and Khovratovich, "Fast amortized KZG proofs" (FK20).
//!
//! The proof of cell k commits to the quotient of p by X⁶⁴ − wₖ. Write p = Σᵢ Xⁱ·Aᵢ(X⁶⁴) over the
//! 64 columns i, and Sᵢ(Y) = Σⱼ [τ^(64j + i)]·Y^(−j − 1) for the setup. Then that proof is H(wₖ),
//! where H is the part of P = Σᵢ Aᵢ·Sᵢ with no negative power of Y.
//!
//! P has 127 terms, so its values at the 128 roots wₖ fix it. Each is an MSM of the 64 fixed bases
//! Sᵢ(wₖ) with the scalars Aᵢ(wₖ), which are the coefficients of p modulo X⁶⁴ − wₖ. Then
//! [`truncation`] takes P's values to H's.

use fixbase::bls12_381::G1;
use fixbase::{AnyScalars, Table};
use fixbase_arith::ntt::bit_reverse;

use crate::error::Result;
use crate::math::field::Plain;
use crate::math::group::{self, Affine, Point};
use crate::math::remainders::Remainders;
use crate::math::runner::Runner;
use crate::math::truncation;
use crate::types::{Bytes48, CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_CELL};

/// The bases of all the MSMs together.
pub(crate) const BASES: usize = CELLS_PER_EXT_BLOB * FIELD_ELEMENTS_PER_CELL;

/// The name of [`bases`] in the cache. It must change whenever they do.
pub(crate) const RECIPE: &str = "FK20, version 1";

/// Sᵢ(wₖ) at index 64k + i, from the first 4096 powers of τ.
pub(crate) fn bases(runner: Runner, monomial: &[Affine]) -> Result<Vec<Affine>> {
    let columns = runner.try_map(FIELD_ELEMENTS_PER_CELL, |i| {
        // Modulo Y¹²⁸ − 1, the negative powers are the upper half of the coefficients, last first.
        let mut column = vec![Affine::default(); CELLS_PER_EXT_BLOB / 2];
        column.extend(monomial.rchunks(FIELD_ELEMENTS_PER_CELL).map(|row| row[i]));
        let mut column = runner.serial().fft(&column, false)?;
        bit_reverse(&mut column);
        Ok(column)
    })?;
    Ok((0..CELLS_PER_EXT_BLOB).flat_map(|k| columns.iter().map(move |column| column[k])).collect())
}

/// P(wₖ) / 2 at index k of each blob's list, from a table of the [`bases`].
///
/// All blobs' MSMs for one k are neighbours in the batch, so they find its bases in the cache.
pub(crate) fn sums(table: &Table<G1>, blobs: Vec<Remainders>) -> Result<Vec<Vec<Point>>> {
    let halved = |blob: Remainders| {
        Plain::little_endian(&Vec::from_iter(blob.0.as_flattened().iter().map(|&value| Plain(value).half())))
    };
    let (count, scalars) = (blobs.len(), Vec::from_iter(blobs.into_iter().map(halved)));
    let batch = (0..BASES).step_by(FIELD_ELEMENTS_PER_CELL).flat_map(|first| {
        let run = first..first + FIELD_ELEMENTS_PER_CELL;
        scalars.iter().map(move |blob| AnyScalars::little_endian(blob[run.clone()].as_flattened()).at(first))
    });
    let sums = table.msm_batch_any(&Vec::from_iter(batch))?.to_points::<G1>()?;
    Ok((0..count).map(|blob| sums.iter().skip(blob).step_by(count).copied().collect()).collect())
}

/// The proofs, from the [`sums`].
pub(crate) fn proofs(runner: Runner, sums: &[Point]) -> Vec<Bytes48> {
    let mut values = sums.to_vec();
    bit_reverse(&mut values);
    let mut proofs = group::compress_sums(&truncation::twice_lower_half(runner, &values));
    bit_reverse(&mut proofs);
    proofs
}
