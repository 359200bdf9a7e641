//! How work runs: the kernel, the threads and the scratch. All use of rayon is here, with every call
//! to the engine that needs no table.

use std::ops::Range;

use fixbase::bls12_381::G1;
use fixbase::{AnyPoints, Budget, Builder, Kernel, Table};
use fixbase_bases::group_fft;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::math::field::Scalar;
use crate::math::group::{Affine, Fault, Point};

/// A thread's share of points is a multiple of this, so that no SIMD lane is left idle.
const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Runner {
    pub kernel: Kernel,
    /// Whether work goes to the caller's current rayon pool, or stays on the calling thread.
    pub parallel: bool,
    pub scratch_bytes: u64,
}

impl Runner {
    pub fn new(budget: Budget) -> Self {
        Self { kernel: Kernel::detect(), parallel: true, scratch_bytes: budget.scratch_limit() }
    }

    pub fn check_kernel(self) -> Result<()> {
        let message = || Error::table(format_args!("this CPU cannot run the {} kernel", self.kernel));
        self.kernel.is_available().then_some(()).ok_or_else(message)
    }

    /// The same runner, kept off the pool.
    pub fn serial(self) -> Self {
        Self { parallel: false, ..self }
    }

    /// Serial on a thread of a pool, for work that may run under the caller's lock. While such a thread
    /// waits for its own jobs it takes others, which may need that lock.
    pub fn unless_in_pool(self) -> Self {
        if rayon::current_thread_index().is_some() { self.serial() } else { self }
    }

    fn threads(self) -> usize {
        if self.parallel { rayon::current_num_threads() } else { 1 }
    }

    /// How many of `count` items a thread takes.
    fn share(self, count: usize) -> usize {
        let threads = if count > LANES { self.threads() } else { 1 };
        count.div_ceil(threads).max(1).next_multiple_of(LANES)
    }

    /// `job(0)`, ..., `job(count − 1)`.
    pub fn map<T: Send>(self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        if count > 1 && self.threads() > 1 {
            (0..count).into_par_iter().map(&job).collect()
        } else {
            (0..count).map(job).collect()
        }
    }

    /// Gives `job` each thread's share of `items`, with its range.
    pub fn for_each_share<T: Send>(self, items: &mut [T], job: impl Fn(Range<usize>, &mut [T]) + Sync) {
        let share = self.share(items.len());
        if share >= items.len() {
            return job(0..items.len(), items);
        }
        let shares = items.par_chunks_mut(share).enumerate();
        shares.for_each(|(index, items)| job(index * share..index * share + items.len(), items));
    }

    /// As [`map`](Self::map). Of several errors it returns the first, on any number of threads.
    pub fn try_map<T: Send>(self, count: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.map(count, job).into_iter().collect()
    }

    /// Cuts `0..count` into one range for each thread, and gives the ranges' results in order.
    pub fn map_ranges<T: Send>(self, count: usize, job: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        let share = self.share(count);
        self.map(count.div_ceil(share), |index| job(index * share..count.min((index + 1) * share)))
    }

    /// A builder for bases that are known to be in the subgroup.
    pub fn builder(self, table_bytes: u64) -> Builder<G1> {
        let budget = Budget::table_bytes(table_bytes).with_scratch_bytes(self.scratch_bytes);
        let builder = Table::builder(budget).kernel(self.kernel).trust_bases();
        if self.parallel { builder } else { builder.single_threaded() }
    }

    /// The same entries, with calls that run in this way.
    pub fn adopt(self, table: &Table<G1>) -> Result<Table<G1>> {
        Ok(table.to_typed()?.with_settings_of(&self.builder(0))?)
    }

    /// The MSM of points of the subgroup that have no table.
    pub fn msm(self, points: &[Affine], scalars: &[Scalar]) -> Result<Point> {
        Ok(self.builder(0).msm(points, &Vec::from_iter(scalars.iter().map(|scalar| scalar.to_blst())))?)
    }

    /// The [`group_fft`] of points of the subgroup.
    pub fn fft(self, points: &[Affine], inverse: bool) -> Result<Vec<Affine>> {
        let points = AnyPoints::from_bases::<G1>(points);
        Ok(group_fft(self.kernel, points, inverse, self.parallel)?.to_bases::<G1>()?)
    }

    /// Joins the points that `job` makes of each thread's share of `items`, or gives the first fault.
    pub fn map_points<T: Sync>(
        self,
        items: &[T],
        job: impl Fn(&[T]) -> Result<Vec<Affine>, Fault> + Sync,
    ) -> Result<Vec<Affine>, Fault> {
        let shares = self.map_ranges(items.len(), |range| {
            job(&items[range.clone()]).map_err(|(index, cause)| (range.start + index, cause))
        });
        Ok(shares.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }
}
