//! Checks bases and computes their entries, and does the other work on points that has no table.

mod entries;
mod fft;
mod multiply;

use core::ops::Range;
use std::sync::Mutex;

pub use entries::{BLOCK_BASES, fill_pairs, fill_rows, multiples_scratch};
pub use fft::fft;
pub use multiply::multiply_blocks;

use fixbase_arith::Kernel;

use crate::kernel::{CHECK_POINTS, check};
use crate::layout::Layout;
use crate::point::{Affine, Edwards, Weierstrass};
use crate::support::error::BadPoint;
use crate::support::threads;

/// Gives the words of any range of some bases.
pub type Bases<'a> = &'a (dyn Fn(Range<usize>) -> Vec<u64> + Sync);

/// How to precompute.
#[derive(Clone, Copy)]
pub struct Precompute<'a> {
    pub layout: &'a Layout,
    pub kernel: Kernel,
    pub check_bases: bool,
    pub threads: usize,
}

impl Precompute<'_> {
    /// Fills the start of `out` with the entries of `count` slots, but for pair sums. The first starts
    /// a chunk of subsets.
    pub fn run<C: Weierstrass>(
        &self,
        count: usize,
        bases: Bases<'_>,
        out: &mut [C::Base],
    ) -> Result<(), BadPoint> {
        if self.check_bases {
            self.check::<C>(count, bases)?;
        }
        let length =
            |slots| self.layout.first_entry(slots) * self.layout.entry_bytes() / size_of::<C::Base>();
        let block =
            count.div_ceil(self.threads).clamp(1, BLOCK_BASES).next_multiple_of(self.layout.subset_slots());
        threads::for_each(
            self.threads,
            out[..length(count)].chunks_mut(length(block)).enumerate(),
            |(index, out)| {
                self.fill::<C>(bytemuck::cast_vec(bases(index * block..count.min((index + 1) * block))), out);
            },
        );
        Ok(())
    }

    fn check<C: Weierstrass>(&self, count: usize, bases: Bases<'_>) -> Result<(), BadPoint> {
        let (share, first_bad) =
            (count.div_ceil(self.threads).clamp(1, CHECK_POINTS), Mutex::new(None::<BadPoint>));
        threads::for_each(self.threads, (0..count).step_by(share), |start| {
            let is_earlier = |&(slot, _): &BadPoint| slot < start;
            if threads::lock(&first_bad).as_ref().is_some_and(is_earlier) {
                return;
            }
            let bases = bases(start..count.min(start + share));
            if let Err((index, flaw)) = check::<C>(self.kernel, bytemuck::cast_slice(&bases)) {
                let mut first_bad = threads::lock(&first_bad);
                *first_bad = first_bad.filter(is_earlier).or(Some((start + index, flaw)));
            }
        });
        threads::lock(&first_bad).map_or(Ok(()), Err)
    }

    fn fill<C: Weierstrass>(&self, bases: Vec<Affine<C>>, out: &mut [C::Base]) {
        if const { C::EDWARDS.is_some() } && self.layout.edwards() {
            let mut points = vec![Affine::IDENTITY; out.len() / 3];
            fill_rows(self.layout, self.kernel, bases, &mut points);
            out.as_chunks_mut()
                .0
                .iter_mut()
                .zip(Edwards::<C>::entries(&points))
                .for_each(|(out, entry)| *out = entry);
        } else {
            fill_rows(self.layout, self.kernel, bases, bytemuck::cast_slice_mut(out));
        }
    }
}
