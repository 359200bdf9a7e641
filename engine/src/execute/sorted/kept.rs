//! The buckets of one MSM between its tiles. A kept bucket is just one more term of its next sum.

use std::sync::Mutex;

use super::accumulate::Summer;
use super::slices::Slicer;
use super::tasks::Run;
use crate::kernel::Term;
use crate::point::{Affine, Weierstrass};
use crate::support::piles::Piles;
use crate::support::threads::lock;

pub struct Kept<C: Weierstrass> {
    /// The buckets of each bin. It is empty until it has had a digit, and while a task has them.
    bins: Vec<Mutex<Vec<Affine<C>>>>,
    bin_buckets: usize,
}

/// The bins that a task has taken, each with its first bucket's place in the task.
pub struct Taken<C: Weierstrass>(Vec<(usize, Vec<Affine<C>>)>);

impl<C: Weierstrass> Default for Taken<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Weierstrass> Taken<C> {
    /// Each bucket that is not empty, with its key in the task.
    pub fn terms(&self, glv: bool) -> impl Iterator<Item = (usize, Term<'_, C>)> {
        let buckets = self.0.iter().flat_map(|(first, bin)| (*first..).zip(bin));
        buckets
            .filter(|(_, sum)| !sum.is_identity())
            .map(move |(bucket, sum)| (bucket << u32::from(glv), Term::new(sum)))
    }
}

impl<C: Weierstrass> Kept<C> {
    pub(crate) fn new(slicer: &Slicer<'_>) -> Self {
        Self {
            bins: (0..slicer.bins()).map(|_| Mutex::default()).collect(),
            bin_buckets: 1 << slicer.tiling.bin_bits,
        }
    }

    pub fn has(&self, bin: usize) -> bool {
        !lock(&self.bins[bin]).is_empty()
    }

    /// Each bin of a task, and its first bucket's place there.
    fn of_task(
        &self,
        runs: &[Run],
        run_bins: usize,
    ) -> impl Iterator<Item = (&Mutex<Vec<Affine<C>>>, usize)> {
        let bins =
            runs.iter().enumerate().flat_map(move |(place, run)| run.bins.clone().zip(place * run_bins..));
        bins.map(|(bin, place)| (&self.bins[bin as usize], place * self.bin_buckets))
    }

    pub fn take(&self, runs: &[Run], run_bins: usize) -> Taken<C> {
        Taken(
            self.of_task(runs, run_bins)
                .map(|(bin, first)| (first, core::mem::take(&mut *lock(bin))))
                .collect(),
        )
    }

    /// Keeps the `buckets` of a task, in which each pile has at most one point.
    pub fn put_back(
        &self,
        summer: &mut Summer<'_>,
        runs: &[Run],
        run_bins: usize,
        buckets: &Piles<Affine<C>>,
    ) {
        for (bin, first) in self.of_task(runs, run_bins) {
            let sum = |bucket| buckets.span(bucket..bucket + 1).first().copied().unwrap_or(Affine::IDENTITY);
            let mut sums: Vec<_> = (first..first + self.bin_buckets).map(sum).collect();
            let mut bin = lock(bin);
            // Tasks share a bin that is too heavy for one, and another has been here first.
            if !bin.is_empty() {
                let pairs: Vec<_> = sums.iter().zip(bin.iter()).map(|(a, b)| [a, b].map(Term::new)).collect();
                sums = summer.adder.sum(&pairs.iter().map(|pair| &pair[..]).collect::<Vec<_>>());
            }
            *bin = sums;
        }
        summer.meter.lap(summer.phase, 0);
    }
}
