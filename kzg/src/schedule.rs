//! How work runs: the kernel, the threads and the scratch. All use of rayon is here, with every call
//! to the engine that needs no table.

use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Kernel, Table, internal};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::field::Scalar;
use crate::group::{self, Affine, Point};

/// A thread's share of points is a multiple of this, so that no SIMD lane is left idle.
const LANES: usize = 8;

/// With fewer points than this, blst's one-point routines are as fast as the engine's lanes.
const FEW_POINTS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub kernel: Kernel,
    /// Whether work goes to the caller's current rayon pool, or stays on the calling thread.
    pub parallel: bool,
    pub scratch_bytes: u64,
}

impl Schedule {
    pub fn new(budget: Budget) -> Self {
        Self { kernel: Kernel::detect(), parallel: true, scratch_bytes: budget.scratch_limit() }
    }

    pub fn check_kernel(self) -> Result<()> {
        let message = || Error::table(format_args!("this CPU cannot run the {} kernel", self.kernel));
        self.kernel.is_available().then_some(()).ok_or_else(message)
    }

    /// The same schedule, kept off the pool.
    pub fn serial(self) -> Self {
        Self { parallel: false, ..self }
    }

    fn threads(self) -> usize {
        if self.parallel { rayon::current_num_threads() } else { 1 }
    }

    /// `job(0)`, ..., `job(count − 1)`.
    pub fn map<T: Send>(self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        if count > 1 && self.threads() > 1 {
            (0..count).into_par_iter().map(&job).collect()
        } else {
            (0..count).map(job).collect()
        }
    }

    /// Gives `job` each run of `length` items, with its number.
    pub fn for_each_chunk<T: Send>(
        self,
        items: &mut [T],
        length: usize,
        job: impl Fn(usize, &mut [T]) + Sync,
    ) {
        if self.threads() > 1 {
            items.par_chunks_mut(length).enumerate().for_each(|(index, chunk)| job(index, chunk));
        } else {
            items.chunks_mut(length).enumerate().for_each(|(index, chunk)| job(index, chunk));
        }
    }

    /// As [`map`](Self::map). Of several errors it returns the first, on any number of threads.
    pub fn try_map<T: Send>(self, count: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.map(count, job).into_iter().collect()
    }

    /// Cuts `0..count` into one range for each thread, and gives the ranges' results in order.
    pub fn map_ranges<T: Send>(
        self,
        count: usize,
        job: impl Fn(std::ops::Range<usize>) -> T + Sync,
    ) -> Vec<T> {
        let threads = if count > LANES { self.threads() } else { 1 };
        let share = count.div_ceil(threads).max(1).next_multiple_of(LANES);
        self.map(count.div_ceil(share), |index| job(index * share..count.min((index + 1) * share)))
    }

    /// A builder for bases that are known to be in the subgroup.
    pub fn builder(self, table_bytes: u64) -> Builder<G1> {
        let budget = Budget::table_bytes(table_bytes).with_scratch_bytes(self.scratch_bytes);
        let builder = Table::builder(budget).kernel(self.kernel).trust_bases();
        if self.parallel { builder } else { builder.single_threaded() }
    }

    /// Makes a table run on this schedule.
    pub fn adopt(self, table: Table<G1>) -> Result<Table<G1>> {
        let table = table.with_kernel(self.kernel)?.with_scratch_bytes(self.scratch_bytes)?;
        Ok(if self.parallel { table } else { table.single_threaded() })
    }

    /// The MSM of points of the subgroup that have no table.
    pub fn msm(self, points: &[Affine], scalars: &[Scalar]) -> Result<Point> {
        if points.len() < FEW_POINTS {
            let products = points.iter().zip(scalars).map(|(point, &scalar)| group::multiply(point, scalar));
            return Ok(products.fold(Point::default(), |sum, product| group::add(&sum, &product)));
        }
        Ok(self.builder(0).msm(points, Scalar::as_blst(scalars))?)
    }

    /// The index of the first point of the curve that lies outside the subgroup.
    pub fn first_outside_subgroup(self, points: &[Affine]) -> Option<usize> {
        let shares = self.map_ranges(points.len(), |mut range| {
            let share = &points[range.clone()];
            if share.len() >= FEW_POINTS && internal::check_bases::<G1>(self.kernel, share).is_ok() {
                return None;
            }
            range.find(|&index| !group::is_in_subgroup(&points[index]))
        });
        shares.into_iter().flatten().next()
    }
}
