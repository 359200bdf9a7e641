//! The Fourier transform of a list of points, which turns a setup's monomial points into its
//! Lagrange points and back.
//!
//! It is Pease's form of radix 2: every stage combines neighbours and writes to the two halves of
//! a second list, so every stage splits evenly over threads and lanes. n points cost about
//! (n/2)·log₂ n scalar multiplications.

use fixbase_arith::ntt::bit_reverse;
use fixbase_arith::{Field, Kernel, Lanes, PrimeField, words};

use super::multiply_blocks;
use crate::kernel::normalize;
use crate::point::{Affine, Jacobian, Projective, Weierstrass};
use crate::scalar::{Integer, Signed};
use crate::support::threads;

/// Multiplications in one call to the kernel: enough to share its inversions widely.
const BATCH: usize = 256;

/// Transforms a power of two of `points` in the subgroup, in natural order on both sides. `root` is a
/// root of unity of that order. The inverse includes the factor 1/n. `go_on` is asked after each stage, and if it
/// says no, the points stay as they were.
pub fn fft<C: Weierstrass>(
    kernel: Kernel,
    threads: usize,
    points: &mut [Affine<C>],
    root: &Integer,
    inverse: bool,
    go_on: &mut dyn FnMut() -> bool,
) {
    let (root, n) = (C::Scalar::reduce(root), points.len());
    let root = if inverse { root.inverse() } else { root };
    let centred = |scalar: C::Scalar| C::SPEC.order.centre(&words::resize(&scalar.to_wide()));
    let powers = core::iter::successors(Some(C::Scalar::ONE), |power| Some(power.mul(&root)));
    let powers: Vec<_> = powers.take(n / 2).map(centred).collect();

    let mut values: Vec<Jacobian<C>> = points.iter().map(|&point| point.into()).collect();
    bit_reverse(&mut values);
    let mut next = values.clone();
    for shared_bits in (0..n.ilog2()).rev() {
        let (sums, differences) = next.split_at_mut(n / 2);
        let outputs = sums.chunks_mut(BATCH).zip(differences.chunks_mut(BATCH));
        threads::for_each(
            threads,
            outputs.zip(values.chunks(2 * BATCH)).enumerate(),
            |(batch, (outputs, pairs))| {
                let exponents = (batch * BATCH..).map(|pair| pair >> shared_bits << shared_bits);
                let twiddles: Vec<_> =
                    exponents.take(pairs.len() / 2).filter(|&e| e != 0).map(|e| powers[e]).collect();
                butterflies(kernel, pairs, &twiddles, outputs);
            },
        );
        core::mem::swap(&mut values, &mut next);
        if !go_on() {
            return;
        }
    }
    let scale = vec![centred(C::Scalar::reduce(&[n as u64]).inverse()); BATCH];
    threads::for_each(threads, points.chunks_mut(BATCH).zip(values.chunks_mut(BATCH)), |(points, values)| {
        if inverse {
            multiply_blocks(kernel, values, &scale[..values.len()], 1);
        }
        points.copy_from_slice(&normalize(kernel, values));
    });
}

/// Writes a ± w·b for each pair (a, b). `twiddles` holds w for the last pairs; it is 1 for the others.
fn butterflies<C: Weierstrass>(
    kernel: Kernel,
    pairs: &[Jacobian<C>],
    twiddles: &[Signed],
    (sums, differences): (&mut [Jacobian<C>], &mut [Jacobian<C>]),
) {
    let mut scaled: Vec<_> = pairs.iter().skip(1).step_by(2).copied().collect();
    multiply_blocks(kernel, &mut scaled[sums.len() - twiddles.len()..], twiddles, 1);
    for (i, b) in scaled.iter().enumerate() {
        (sums[i], differences[i]) = (pairs[2 * i].plus(b), pairs[2 * i].plus(&b.negated()));
    }
}
