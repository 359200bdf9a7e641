//! The entry points to the generic code, as a trait object for each curve.
//!
//! Generic code is compiled where it is used. Going through [`Engine`] has it compiled once, in this
//! crate and with this crate's optimisation, whichever library's types the caller holds. Points
//! cross it as their words, in affine form unless a method says otherwise.

use core::marker::PhantomData;
use core::panic::RefUnwindSafe;

use bytemuck::{cast_slice, cast_slice_mut, cast_vec};
use fixbase_arith::{Field, Kernel};

use crate::execute::levelled::Levelled;
use crate::execute::multiples::Multiples;
use crate::execute::{Call, Schedule};
use crate::kernel::{check, normalize};
use crate::layout::Layout;
use crate::point::decode::decode;
use crate::point::encoding::Codec;
use crate::point::{Affine, Edwards, EdwardsEntry, Jacobian, Projective, Weierstrass};
use crate::precompute::{self, Bases, Precompute};
use crate::scalar::{Integer, List, Signed};
use crate::support::error::BadPoint;

pub(crate) trait Engine: Sync + RefUnwindSafe {
    /// Gives `put` the Jacobian sum of each of the call's jobs in turn.
    fn execute(&self, call: &Call<'_>, schedule: &Schedule, put: &mut dyn FnMut(&[u64]));
    fn execute_levelled(&self, call: &Levelled<'_>, put: &mut dyn FnMut(&[u64]));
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
    fn fft(
        &self,
        kernel: Kernel,
        threads: usize,
        points: &mut [u64],
        root: &Integer,
        inverse: bool,
        go_on: &mut dyn FnMut() -> bool,
    );
}

pub(crate) struct Over<C: Weierstrass>(pub PhantomData<fn() -> C>);

/// Libraries differ in what else they take for the identity.
fn canonical<C: Weierstrass>(sum: Jacobian<C>) -> [Jacobian<C>; 1] {
    [if sum.is_identity() { Projective::IDENTITY } else { sum }]
}

impl<C: Weierstrass> Engine for Over<C> {
    fn execute(&self, call: &Call<'_>, schedule: &Schedule, put: &mut dyn FnMut(&[u64])) {
        schedule.run::<C>(call, &mut |sum| put(cast_slice(&canonical(sum))));
    }

    fn execute_levelled(&self, call: &Levelled<'_>, put: &mut dyn FnMut(&[u64])) {
        put(cast_slice(&canonical(call.sum::<C>())));
    }

    fn multiples(&self, how: &Multiples, base: &[u64], scalars: &dyn List, put: &mut dyn FnMut(&[u64])) {
        how.run::<C>(cast_slice(base)[0], scalars, &mut |points| put(cast_slice(points)));
    }

    fn precompute(
        &self,
        how: &Precompute<'_>,
        slots: usize,
        bases: Bases<'_>,
        out: &mut [u64],
    ) -> Result<(), BadPoint> {
        how.run::<C>(slots, bases, cast_slice_mut(out))
    }

    fn fill_pairs(&self, layout: &Layout, kernel: Kernel, entries: &mut [u64]) {
        precompute::fill_pairs::<C>(layout, kernel, cast_slice_mut(entries));
    }

    fn leave_edwards(&self, entries: &[u64]) -> Vec<u64> {
        let to_jacobian =
            |entry: &EdwardsEntry<C::Base>| Edwards::<C>::IDENTITY.plus_entry(entry, false).to_jacobian();
        if const { C::EDWARDS.is_some() } {
            cast_vec(cast_slice(entries).iter().map(to_jacobian).collect())
        } else {
            Vec::new()
        }
    }

    fn generator(&self) -> Vec<u64> {
        cast_vec(vec![Affine::<C>::GENERATOR])
    }

    fn decode(&self, kernel: Kernel, codec: &Codec, bytes: &[u8]) -> Result<Vec<u64>, BadPoint> {
        decode::<C>(kernel, codec, bytes).map(cast_vec)
    }

    fn encode(&self, codec: &Codec, points: &[u64]) -> Vec<u8> {
        let points: &[Affine<C>] = cast_slice(points);
        let mut bytes = vec![0; points.len() * codec.width()];
        points.iter().zip(bytes.chunks_mut(codec.width())).for_each(|(point, out)| codec.encode(point, out));
        bytes
    }

    fn check(&self, kernel: Kernel, points: &[u64]) -> Result<(), BadPoint> {
        check::<C>(kernel, cast_slice(points))
    }

    fn is_on_curve(&self, point: &[u64]) -> bool {
        cast_slice::<_, Affine<C>>(point)[0].is_on_curve()
    }

    fn lift(&self, points: &[u64]) -> Vec<u64> {
        cast_vec(cast_slice::<_, Affine<C>>(points).iter().map(|&point| canonical(point.into())).collect())
    }

    fn normalize(&self, kernel: Kernel, jacobians: &[u64]) -> Vec<u64> {
        let jacobians: &[Jacobian<C>] = cast_slice(jacobians);
        if jacobians.iter().all(|point| point.z == C::Base::ONE) {
            return cast_vec(jacobians.iter().map(|point| [point.x, point.y]).collect());
        }
        cast_vec(normalize(kernel, jacobians))
    }

    fn sum(&self, jacobians: &[u64]) -> Vec<u64> {
        cast_vec(vec![canonical(
            cast_slice(jacobians).iter().fold(Jacobian::<C>::IDENTITY, |sum, point| sum.plus(point)),
        )])
    }

    fn multiply_blocks(&self, kernel: Kernel, jacobians: &mut [u64], matrices: &[Signed], size: usize) {
        precompute::multiply_blocks::<C>(kernel, cast_slice_mut(jacobians), matrices, size);
    }

    fn fft(
        &self,
        kernel: Kernel,
        threads: usize,
        points: &mut [u64],
        root: &Integer,
        inverse: bool,
        go_on: &mut dyn FnMut() -> bool,
    ) {
        precompute::fft::<C>(kernel, threads, cast_slice_mut(points), root, inverse, go_on);
    }
}
