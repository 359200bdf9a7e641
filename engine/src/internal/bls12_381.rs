//! The arithmetic of BLS12-381 that `fixbase-kzg` builds on.
//!
//! The scalar field has no code in this crate: only a crate that runs a [`Task`] on it compiles its kernels.
#![allow(missing_docs)]

use blst::blst_p1_affine;
pub use fixbase_arith::primes::bls12_381::{Fq, Fq2, Fr, SEED};
pub use fixbase_arith::{Field, Lanes, PrimeField, Task, invert_all, words};

use crate::Kernel;
use crate::kernel::{Adder, Term};
use crate::point::Weierstrass;
use crate::scalar::Order;
use crate::table::typed::Foreign;

pub const ORDER: &Order = &crate::curves::bls12_381::G1::SPEC.order;

/// Runs a task on the lanes of the scalar field.
pub fn run<T: Task<Fr>>(kernel: Kernel, task: T) -> T::Output {
    kernel.run(task)
}

/// The sum of each line of points of the curve, which need not be in G1. A line has the index of each of
/// its points, and whether that is subtracted.
pub fn signed_sums(
    kernel: Kernel,
    points: &[blst_p1_affine],
    lines: &[Vec<(usize, bool)>],
) -> Vec<blst_p1_affine> {
    /// The additions that share an inversion.
    const WIDTH: usize = 1024;
    let points: Vec<_> = points.iter().map(Foreign::import).collect();
    let term = |&(index, negated): &(usize, bool)| Term::new(&points[index]).negated_if(negated);
    let lines: Vec<Vec<_>> = lines.iter().map(|line| line.iter().map(term).collect()).collect();
    let sums = Adder::new(kernel, WIDTH).sum(&Vec::from_iter(lines.iter().map(Vec::as_slice)));
    sums.iter().map(Foreign::export).collect()
}
