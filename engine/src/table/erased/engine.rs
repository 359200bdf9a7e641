//! The entry points to the generic code, as a trait object for each coordinate field.
//!
//! Generic code is compiled where it is used. Going through [`Engine`] has it compiled once, in this
//! crate and with this crate's optimisation, whichever library's types the caller holds. Points
//! cross it as their words, in affine form unless a method says otherwise.

use core::marker::PhantomData;
use core::ops::Range;
use core::panic::RefUnwindSafe;

use bytemuck::{cast_slice, cast_slice_mut, cast_vec};

use crate::execute::multiples::Multiples;
use crate::execute::{Call, Schedule};
use crate::field::Kernel;
use crate::kernel::check;
use crate::layout::Layout;
use crate::point::decode::decode;
use crate::point::encoding::Codec;
use crate::point::{Affine, Coordinate, Edwards, EdwardsEntry, Jacobian, Projective};
use crate::precompute::{self, BLOCK_BASES, Precompute};
use crate::scalar::{Integer, List, Signed};
use crate::support::error::BadPoint;

/// Gives the words of any range of some bases.
pub type Bases<'a> = &'a (dyn Fn(Range<usize>) -> Vec<u64> + Sync);

pub(crate) trait Engine: Sync + RefUnwindSafe {
    /// Gives `put` the Jacobian sum of each of the call's jobs in turn.
    fn execute(&self, call: &Call<'_>, schedule: &Schedule, put: &mut dyn FnMut(&[u64]));
    fn multiples(&self, how: &Multiples, base: &[u64], scalars: &dyn List, put: &mut dyn FnMut(&[u64]));

    /// See [`Precompute::run`].
    fn precompute(
        &self,
        how: &Precompute<'_>,
        slots: usize,
        bases: Bases<'_>,
        out: &mut [u64],
    ) -> Result<(), BadPoint>;
    fn fill_pairs(&self, layout: &Layout, kernel: Kernel, entries: &mut [u64]);
    /// The Jacobian points that Edwards entries stand for.
    fn leave_edwards(&self, entries: &[u64]) -> Vec<u64>;

    fn generator(&self) -> Vec<u64>;
    fn decode(&self, kernel: Kernel, codec: &Codec, bytes: &[u8]) -> Result<Vec<u64>, BadPoint>;
    fn encode(&self, codec: &Codec, points: &[u64]) -> Vec<u8>;
    fn check(&self, kernel: Kernel, points: &[u64]) -> Result<(), BadPoint>;
    fn is_on_curve(&self, point: &[u64]) -> bool;

    /// The Jacobian form of affine points, and the reverse.
    fn lift(&self, points: &[u64]) -> Vec<u64>;
    fn normalize(&self, kernel: Kernel, jacobians: &[u64]) -> Vec<u64>;
    /// The Jacobian sum of Jacobian points.
    fn sum(&self, jacobians: &[u64]) -> Vec<u64>;
    fn multiply_blocks(&self, kernel: Kernel, jacobians: &mut [u64], matrices: &[Signed], size: usize);
    fn fft(&self, kernel: Kernel, threads: usize, points: &mut [u64], root: &Integer, inverse: bool);
}

pub(crate) struct Over<F>(pub PhantomData<fn() -> F>);

/// Libraries differ in what else they take for the identity.
fn canonical<F: Coordinate>(sum: Jacobian<F>) -> [Jacobian<F>; 1] {
    [if sum.is_identity() { Projective::IDENTITY } else { sum }]
}

impl<F: Coordinate> Engine for Over<F> {
    fn execute(&self, call: &Call<'_>, schedule: &Schedule, put: &mut dyn FnMut(&[u64])) {
        schedule.run::<F>(call, &mut |sum| put(cast_slice(&canonical(sum))));
    }

    fn multiples(&self, how: &Multiples, base: &[u64], scalars: &dyn List, put: &mut dyn FnMut(&[u64])) {
        how.run::<F>(cast_slice(base)[0], scalars, &mut |points| put(cast_slice(points)));
    }

    fn precompute(
        &self,
        how: &Precompute<'_>,
        slots: usize,
        bases: Bases<'_>,
        out: &mut [u64],
    ) -> Result<(), BadPoint> {
        how.run::<F>(slots, bases, cast_slice_mut(out))
    }

    fn fill_pairs(&self, layout: &Layout, kernel: Kernel, entries: &mut [u64]) {
        precompute::fill_pairs::<F>(layout, kernel, cast_slice_mut(entries));
    }

    fn leave_edwards(&self, entries: &[u64]) -> Vec<u64> {
        let to_jacobian = |entry: &EdwardsEntry<F>| Edwards::IDENTITY.plus_entry(entry, false).to_jacobian();
        if const { F::EDWARDS.is_some() } {
            cast_vec(cast_slice(entries).iter().map(to_jacobian).collect())
        } else {
            Vec::new()
        }
    }

    fn generator(&self) -> Vec<u64> {
        cast_vec(vec![F::GENERATOR])
    }

    fn decode(&self, kernel: Kernel, codec: &Codec, bytes: &[u8]) -> Result<Vec<u64>, BadPoint> {
        decode::<F>(kernel, codec, bytes).map(cast_vec)
    }

    fn encode(&self, codec: &Codec, points: &[u64]) -> Vec<u8> {
        let points: &[Affine<F>] = cast_slice(points);
        let mut bytes = vec![0; points.len() * codec.width()];
        points.iter().zip(bytes.chunks_mut(codec.width())).for_each(|(point, out)| codec.encode(point, out));
        bytes
    }

    fn check(&self, kernel: Kernel, points: &[u64]) -> Result<(), BadPoint> {
        cast_slice(points).chunks(BLOCK_BASES).enumerate().try_for_each(|(block, points)| {
            check::<F>(kernel, points).map_err(|(index, flaw)| (block * BLOCK_BASES + index, flaw))
        })
    }

    fn is_on_curve(&self, point: &[u64]) -> bool {
        cast_slice::<_, Affine<F>>(point)[0].is_on_curve()
    }

    fn lift(&self, points: &[u64]) -> Vec<u64> {
        cast_vec(cast_slice::<_, Affine<F>>(points).iter().map(|&point| canonical(point.into())).collect())
    }

    fn normalize(&self, kernel: Kernel, jacobians: &[u64]) -> Vec<u64> {
        let jacobians: &[Jacobian<F>] = cast_slice(jacobians);
        if jacobians.iter().all(|point| point.z == F::ONE) {
            return cast_vec(jacobians.iter().map(|point| [point.x, point.y]).collect());
        }
        cast_vec(kernel.normalize(jacobians))
    }

    fn sum(&self, jacobians: &[u64]) -> Vec<u64> {
        cast_vec(vec![canonical(
            cast_slice(jacobians).iter().fold(Jacobian::<F>::IDENTITY, |sum, point| sum.plus(point)),
        )])
    }

    fn multiply_blocks(&self, kernel: Kernel, jacobians: &mut [u64], matrices: &[Signed], size: usize) {
        precompute::multiply_blocks::<F>(kernel, cast_slice_mut(jacobians), matrices, size);
    }

    fn fft(&self, kernel: Kernel, threads: usize, points: &mut [u64], root: &Integer, inverse: bool) {
        precompute::fft::<F>(kernel, threads, cast_slice_mut(points), root, inverse);
    }
}
