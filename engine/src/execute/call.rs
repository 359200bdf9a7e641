//! A call: one or more MSMs on tables of one layout, and the way to its executor.

use std::sync::{Mutex, OnceLock};

use super::{Meter, Phase, Profile, sliding, sorted, streaming};
use crate::curve::sealed::Scalar;
use crate::curve::{Coordinate, Curve, Integer};
use crate::kernel::Kernel;
use crate::layout::Layout;
use crate::plan::{Executor, Schedule, Workload};
use crate::point::{Affine, Jacobian, Projective};
use crate::precompute::fill_rows;
use crate::recode::Grid;
use crate::recode::lfg::BucketSet;
use crate::threads;

/// Scalars in either of the forms that callers hold them in.
#[derive(Clone, Copy)]
pub enum Scalars<'a, C: Curve> {
    Field(&'a [C::Scalar]),
    Bytes(&'a [C::ScalarBytes]),
}

impl<C: Curve> Scalars<'_, C> {
    pub fn len(&self) -> usize {
        match self {
            Self::Field(scalars) => scalars.len(),
            Self::Bytes(scalars) => scalars.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Integer {
        match self {
            Self::Field(scalars) => scalars[index].integer(),
            Self::Bytes(scalars) => C::Coordinate::SPEC.integer(scalars[index].as_ref()),
        }
    }
}

/// One MSM.
#[derive(Clone, Copy)]
pub struct Job<'a, C: Curve> {
    /// The coordinates of all the table's entries.
    pub entries: &'a [C::Coordinate],
    pub first_base: usize,
    pub scalars: Scalars<'a, C>,
}

impl<C: Curve> Job<'_, C> {
    /// The bases of its scalars, on a table that holds nothing else.
    fn bare_bases(&self) -> &[Affine<C::Coordinate>] {
        &bytemuck::cast_slice(self.entries)[self.first_base..][..self.scalars.len()]
    }
}

/// Jobs are made on demand and sums are handed over one by one, so that neither takes scratch.
#[derive(Clone, Copy)]
pub struct Call<'a, C: Curve> {
    pub layout: &'a Layout,
    pub kernel: Kernel,
    pub bucket_set: &'a OnceLock<Box<BucketSet>>,
    pub jobs: usize,
    pub job: &'a (dyn Fn(usize) -> Job<'a, C> + Sync),
    pub profile: Option<&'a Mutex<Profile>>,
}

impl<C: Curve> Call<'_, C> {
    /// The size of the call, and the widths of a sample of its scalars.
    pub fn workload(&self) -> Workload {
        let (mut scalars, mut converted) = (0, false);
        for job in (0..self.jobs).map(self.job) {
            scalars = scalars.max(job.scalars.len());
            converted |= matches!(job.scalars, Scalars::Field(_));
        }
        Workload::sampled(self.layout.spec(), self.jobs, scalars, converted, |job, index| {
            let scalars = (self.job)(job).scalars;
            if index < scalars.len() { scalars.get(index) } else { [0; 5] }
        })
    }

    /// Gives `put` the sum of each job in turn.
    pub fn run(&self, schedule: &Schedule, put: &mut dyn FnMut(Jacobian<C::Coordinate>)) {
        let grid = schedule.grid;
        match &schedule.executor {
            Executor::Sorted(tiling) => sorted::run(self, grid, tiling, put),
            &Executor::Streaming { buckets, workers } => {
                (0..self.jobs).for_each(|job| put(self.stream(&(self.job)(job), &grid, buckets, workers)));
            }
            Executor::Sliding => {
                for job in (0..self.jobs).map(self.job) {
                    let mut meter = Meter::start(self.profile);
                    let (sum, additions) =
                        sliding::sum(&grid, job.bare_bases(), |index| job.scalars.get(index));
                    meter.lap(Phase::Accumulate, additions);
                    put(sum);
                }
            }
            Executor::Straus(layout, tiling) => {
                for job in (0..self.jobs).map(self.job) {
                    let entries = self.multiples(&job, layout);
                    let job = Job { entries: bytemuck::cast_slice(&entries), first_base: 0, ..job };
                    sorted::run(&Call { layout, jobs: 1, job: &|_| job, ..*self }, grid, tiling, put);
                }
            }
        }
    }

    /// Streams a share of the scalars on each worker, with buckets of its own.
    fn stream(
        &self,
        job: &Job<'_, C>,
        grid: &Grid,
        buckets: usize,
        workers: usize,
    ) -> Jacobian<C::Coordinate> {
        let (total, count) = (Mutex::new(Jacobian::IDENTITY), job.scalars.len());
        let share = count.div_ceil(workers).max(1);
        threads::for_each(workers, (0..count).step_by(share), |start| {
            let mut meter = Meter::start(self.profile);
            let stream = streaming::Stream {
                layout: self.layout,
                grid,
                entries: job.entries,
                first_base: job.first_base + start,
                scalars: share.min(count - start),
                scalar: |index| job.scalars.get(start + index),
            };
            let (sum, additions) = stream.sum(&mut vec![bytemuck::Zeroable::zeroed(); buckets]);
            meter.lap(Phase::Accumulate, additions.accumulate);
            meter.lap(Phase::Reduce, additions.reduce);
            meter.finish_task();
            let mut total = threads::lock(&total);
            *total = total.plus(&sum);
        });
        *threads::lock(&total)
    }

    /// A lookup table of one row for the bases of `job`: the table of Straus's method.
    fn multiples(&self, job: &Job<'_, C>, lookup: &Layout) -> Vec<Affine<C::Coordinate>> {
        let mut meter = Meter::start(self.profile);
        let bases = job.bare_bases();
        let mut entries = vec![Affine::IDENTITY; bases.len() * lookup.entries_per_base()];
        fill_rows(lookup, self.kernel, bases.to_vec(), &mut entries);
        meter.lap(Phase::Recode, (entries.len() - bases.len()) as u64);
        entries
    }
}
