//! Drops the upper 64 coefficients of a polynomial over points, given and returned as its values at
//! the 128 roots of unity.
//!
//! Two FFTs would do it in 642 multiplications of a point, each with its own chain of doublings.
//! This takes 128 chains, and half the field products in all.
//!
//! For n values v at the powers of ω, let Hₙ(v)ₖ = Σ vⱼ / (1 − ω^(k − j)) over the j for which k − j
//! is odd: a discrete Hilbert transform. The result is v/2 + H₁₂₈(v)/64. Three symmetries cut Hₙ into
//! small blocks, at the cost of additions alone:
//!
//! 1. Let m = n/2. The sums vⱼ + vⱼ₊ₘ go through Hₘ, and the differences dⱼ = vⱼ − vⱼ₊ₘ through the
//!    matrix κ(k − j), where κ(t) = ω^t / (1 − ω^2t).
//! 2. κ is odd and κ(t + m) = −κ(t). So the matrix takes the sums dⱼ + dₘ₋ⱼ to the differences of the
//!    same pairs of results, and the differences to their sums.
//! 3. Even places go to odd ones only, and odd to even.
//!
//! That leaves four blocks of each size from 16 down to 1, and H₄. The rows of a block share the
//! multiples of its points, so a row of 16 costs less than four single multiplications.

use std::sync::LazyLock;

use blst::blst_fr;
use fixbase::Curve;
use fixbase::bls12_381::G1;

use crate::math::field::Scalar;
use crate::math::group::{self, Point};
use crate::math::runner::Runner;
use crate::types::CELLS_PER_EXT_BLOB as VALUES;

/// The values of m. A level's differences lie at m..2m.
const LEVELS: [usize; 5] = [64, 32, 16, 8, 4];

/// The most points in a [`Batch`]: the size of the largest block, whose multiples fit the cache.
const BATCH: usize = 16;

/// All blocks of H₁₂₈ / 32, the costliest first.
static BATCHES: LazyLock<Vec<Batch>> = LazyLock::new(|| {
    let scale = Scalar::from(VALUES / 4).inverse();
    LEVELS.into_iter().flat_map(|m| level(m, scale)).chain([last_level(scale)]).collect()
});

/// Blocks of one size that are multiplied together, on one thread.
struct Batch {
    size: usize,
    /// The places that the blocks read, block by block.
    columns: Vec<usize>,
    /// The places that they write.
    rows: Vec<usize>,
    matrices: Vec<blst_fr>,
}

impl Batch {
    /// `blocks` has the rows and the columns of each, and `entry` the scalar at a row and a column.
    fn new(blocks: &[[&[usize]; 2]], entry: impl Fn(usize, usize) -> Scalar) -> Self {
        let [rows, columns] =
            [0, 1].map(|side| blocks.iter().flat_map(|block| block[side]).copied().collect());
        let mut matrices = Vec::new();
        for [rows, columns] in blocks {
            rows.iter()
                .for_each(|&row| matrices.extend(columns.iter().map(|&column| entry(row, column).to_blst())));
        }
        Self { size: blocks[0][0].len(), columns, rows, matrices }
    }
}

/// The four blocks that the differences of level `m` go through, once they are reflected.
fn level(m: usize, scale: Scalar) -> Vec<Batch> {
    let roots: Vec<_> = Scalar::root_of_unity(2 * m).powers().take(2 * m).collect();
    // κ is needed only at odd t, where it has no pole.
    let odd_kappa = Scalar::inverses((1..2 * m).step_by(2).map(|t| roots[2 * m - t] - roots[t]));
    let kappa = |t: usize| odd_kappa[t % (2 * m) / 2];

    // The pair j has its sum at m + j and its difference at 2m − j. The pairs 0 and m/2 are single
    // values, of which the first counts as a difference and the second as a sum.
    let sums: Vec<_> = (1..=m / 2).map(|j| m + j).collect();
    let differences: Vec<_> = (0..m / 2).map(|j| m + (m - j) % m).collect();
    let pair = |place: usize| (place - m).min(2 * m - place);
    let entry = |row: usize, column: usize| {
        let (k, j) = (pair(row), pair(column));
        let (near, far) = (kappa(2 * m + k - j), kappa(k + j));
        scale.half() * if sums.contains(&column) { near - far } else { near + far }
    };

    let by_parity =
        |places: &[usize]| -> (Vec<_>, Vec<_>) { places.iter().partition(|&place| place % 2 == 0) };
    let ((even_sums, odd_sums), (even_differences, odd_differences)) =
        (by_parity(&sums), by_parity(&differences));
    let blocks: [[&[usize]; 2]; 4] = [
        [&even_sums, &odd_differences],
        [&odd_sums, &even_differences],
        [&even_differences, &odd_sums],
        [&odd_differences, &even_sums],
    ];
    blocks.chunks(BATCH / (m / 4)).map(|blocks| Batch::new(blocks, entry)).collect()
}

/// The two blocks of H₄.
fn last_level(scale: Scalar) -> Batch {
    let roots: Vec<_> = Scalar::root_of_unity(4).powers().take(4).collect();
    let entry = |k: usize, j: usize| scale * (Scalar::ONE - roots[(4 + k - j) % 4]).inverse();
    Batch::new(&[[&[0, 2], &[1, 3]], [&[1, 3], &[0, 2]]], entry)
}

/// The values of twice the lower half of the polynomial. Both lists are in natural order.
///
/// The factor of two spares a multiplication of each point: the caller halves its scalars.
pub(crate) fn twice_lower_half(runner: Runner, values: &[Point]) -> Vec<Point> {
    let mut points = values.to_vec();
    let halves = |m: usize| (0..m).map(move |j| [j, m + j]);
    let reflections = |m: usize| (1..m / 2).map(move |j| [m + j, 2 * m - j]);
    for m in LEVELS {
        halves(m).chain(reflections(m)).for_each(|pair| add_and_subtract(&mut points, pair));
    }

    let batches = &*BATCHES;
    let products = runner.map(batches.len(), |index| {
        let Batch { size, columns, matrices, .. } = &batches[index];
        let mut products: Vec<_> = columns.iter().map(|&place| points[place]).collect();
        G1::multiply_blocks(runner.kernel, &mut products, matrices, *size);
        products
    });
    for (batch, products) in batches.iter().zip(products) {
        batch.rows.iter().zip(products).for_each(|(&place, product)| points[place] = product);
    }

    for m in LEVELS.into_iter().rev() {
        reflections(m).chain(halves(m)).for_each(|pair| add_and_subtract(&mut points, pair));
    }
    points.iter().zip(values).map(|(point, value)| group::add(point, value)).collect()
}

fn add_and_subtract(points: &mut [Point], [a, b]: [usize; 2]) {
    (points[a], points[b]) =
        (group::add(&points[a], &points[b]), group::add(&points[a], &group::negate(points[b])));
}

#[cfg(test)]
mod tests {
    use fixbase::Budget;

    use super::*;

    #[test]
    fn the_lower_coefficients_are_doubled_and_the_upper_dropped() {
        let runner = Runner::new(Budget::table_bytes(0));
        let roots: Vec<_> = Scalar::root_of_unity(VALUES).powers().take(VALUES).collect();
        let values = |coefficients: &[Scalar], factor: usize| -> Vec<Point> {
            let value = |root: &Scalar| {
                root.powers().zip(coefficients).fold(Scalar::ZERO, |sum, (power, &c)| sum + power * c)
            };
            roots
                .iter()
                .map(|root| runner.msm(&[group::generator::<G1>()], &[value(root) * factor.into()]).unwrap())
                .collect()
        };
        // Single terms make equal points, opposite points and identities on the way.
        let term = |degree| (0..VALUES).map(|index| Scalar::from(usize::from(index == degree))).collect();
        let dense = Scalar::from(12345).powers().take(VALUES).collect();
        for coefficients in [0, 1, 32, 63, 64, 127].map(term).into_iter().chain::<[Vec<_>; 1]>([dense]) {
            let result = twice_lower_half(runner, &values(&coefficients, 1));
            assert_eq!(
                group::compress_sums(&result),
                group::compress_sums(&values(&coefficients[..VALUES / 2], 2))
            );
        }
    }
}
