//! The entry points to the generic code, as a trait object for each curve.
//!
//! Generic code is compiled where it is used. Going through [`Engine`] has it compiled once, in
//! this crate and with this crate's optimisation, and keeps users' build times short.

use core::ops::Range;

use crate::curve::Curve;
use crate::curve::sealed::{Base, Point, Scalar};
use crate::error::Error;
use crate::execute::Call;
use crate::kernel::Kernel;
use crate::layout::Layout;
use crate::plan::{Schedule, Settings};
use crate::point::{Affine, Edwards, Projective};
use crate::precompute::{self, BLOCK_BASES, Precompute};
use crate::{multiply, threads};

/// Bases in either of the forms that callers hold them in.
#[derive(Clone, Copy)]
pub enum Bases<'a, C: Curve> {
    Affine(&'a [C::Affine]),
    Projective(&'a [C::Point]),
}

impl<C: Curve> Bases<'_, C> {
    pub fn len(&self) -> usize {
        match self {
            Self::Affine(bases) => bases.len(),
            Self::Projective(bases) => bases.len(),
        }
    }

    fn import(&self, kernel: Kernel, range: Range<usize>) -> Vec<Affine<C::Coordinate>> {
        match self {
            Self::Affine(bases) => bases[range].iter().map(Base::import).collect(),
            Self::Projective(bases) => {
                kernel.normalize(&bases[range].iter().map(Point::import).collect::<Vec<_>>())
            }
        }
    }
}

pub trait Engine<C: Curve> {
    /// Gives `put` the sum of each of the call's jobs in turn.
    fn execute(&self, call: &Call<'_, C>, settings: &Settings, put: &mut dyn FnMut(C::Point));
    /// Fills `out` with the entries of `bases`, which errors number from `first_index`.
    fn precompute(
        &self,
        how: &Precompute<'_>,
        first_index: usize,
        bases: Bases<'_, C>,
        out: &mut [u8],
    ) -> Result<(), Error>;
    fn check(&self, kernel: Kernel, bases: &[C::Affine]) -> Result<(), Error>;
    /// Reads bases back from a table's entries.
    fn bases(&self, kernel: Kernel, layout: &Layout, entries: &[u8], range: Range<usize>) -> Vec<C::Affine>;
    fn compress(&self, base: &C::Affine) -> C::Compressed;
    fn multiply_blocks(&self, kernel: Kernel, points: &mut [C::Point], matrices: &[C::Scalar], size: usize);
}

pub struct Compiled;

impl<C: Curve> Engine<C> for Compiled {
    fn execute(&self, call: &Call<'_, C>, settings: &Settings, put: &mut dyn FnMut(C::Point)) {
        let schedule =
            Schedule::choose(call.layout, settings, &call.workload(), threads::available(settings.parallel));
        call.run(&schedule, &mut |sum| {
            put(Point::export(&if sum.is_identity() { Projective::IDENTITY } else { sum }))
        });
    }

    fn precompute(
        &self,
        how: &Precompute<'_>,
        first_index: usize,
        bases: Bases<'_, C>,
        out: &mut [u8],
    ) -> Result<(), Error> {
        how.run(
            first_index,
            bases.len(),
            &|range| bases.import(how.kernel, range),
            bytemuck::cast_slice_mut(out),
        )
    }

    fn check(&self, kernel: Kernel, bases: &[C::Affine]) -> Result<(), Error> {
        bases.chunks(BLOCK_BASES).enumerate().try_for_each(|(index, block)| {
            precompute::check(
                kernel,
                index * BLOCK_BASES,
                &Bases::<C>::Affine(block).import(kernel, 0..block.len()),
            )
        })
    }

    fn bases(&self, kernel: Kernel, layout: &Layout, entries: &[u8], range: Range<usize>) -> Vec<C::Affine> {
        let firsts = range.map(|base| base * layout.entries_per_base());
        if !layout.edwards() {
            return firsts.map(|entry| Base::export(&bytemuck::cast_slice(entries)[entry])).collect();
        }
        let to_jacobian =
            |entry| Edwards::IDENTITY.plus_entry(&bytemuck::cast_slice(entries)[entry], false).to_jacobian();
        kernel.normalize(&firsts.map(to_jacobian).collect::<Vec<_>>()).iter().map(Base::export).collect()
    }

    fn compress(&self, base: &C::Affine) -> C::Compressed {
        C::encode(&base.import())
    }

    fn multiply_blocks(&self, kernel: Kernel, points: &mut [C::Point], matrices: &[C::Scalar], size: usize) {
        let batch = BLOCK_BASES.next_multiple_of(size);
        for (points, matrices) in points.chunks_mut(batch).zip(matrices.chunks(batch * size)) {
            let imported: Vec<_> = points.iter().map(Point::import).collect();
            let integers: Vec<_> = matrices.iter().map(Scalar::integer).collect();
            let products = multiply::multiply_blocks(kernel, &imported, &integers, size);
            points.iter_mut().zip(&products).for_each(|(point, product)| *point = Point::export(product));
        }
    }
}
