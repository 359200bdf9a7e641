//! The arithmetic of BLS12-381 that `fixbase-kzg` builds on.
//!
//! The scalar field has no code in this crate: only a crate that runs a [`Task`] on it compiles its kernels.
#![allow(missing_docs)]

use blst::blst_p1_affine;

pub use crate::curves::bls12_381::{Fq, Fq2, SEED};
pub use crate::field::{Field, Lanes, PrimeField, Task, invert_all, words};
use crate::field::{Fp, Kernel, Prime};
use crate::kernel::{Adder, Term};
use crate::point::Coordinate;
use crate::scalar::Order;
use crate::table::typed::Foreign;

pub const ORDER: &Order = &Fq::SPEC.order;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum R {}

/// The integers modulo the order of G1.
pub type Fr = Fp<R, 4, 6>;

impl Prime<4, 6> for R {
    const MODULUS: [u64; 4] = words::resize(&ORDER.value);

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    fn mul(a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        Fr::MONTGOMERY.divide_by_rest_of_radix(&crate::field::blst::scalar_mul(a, b))
    }

    #[inline(always)]
    fn square(a: &[u64; 4]) -> [u64; 4] {
        Self::mul(a, a)
    }
}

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
