//! How the sorted executor fits a call into its scratch.
//!
//! All threads share the digits of a *pass*: some whole MSMs, or a tile of the scalars of one.
//! Each thread also holds one task, which sums a range of buckets. `tests/scratch.rs` checks these
//! formulas against a counting allocator.

use crate::kernel::slot_bytes;
use crate::layout::Layout;
use crate::plan::Workload;
use crate::recode::{Digit, Grid, Recoder, Recoding};

/// The buckets of the largest task. Its sums and lines then just fit a second-level cache of 1 MiB.
const MOST_BUCKETS: usize = 2048;
/// Tasks shrink to this many buckets before a thread is left idle for want of scratch.
const FEW_BUCKETS: usize = 128;
const FEWEST_BUCKETS: usize = 16;
/// The additions that share an inversion, at most.
const WIDTH: usize = 1024;
const DIGITS_PER_BUCKET: usize = 48;
/// A thread gets at least this many digits, which is several times the cost of waking it.
const DIGITS_PER_THREAD: usize = 2048;
/// The digits that a thread recodes and sorts at a time, at most.
const SLICE_DIGITS: usize = 1 << 14;
/// Where a pass holds several MSMs, it stops at this many digits for each thread, to stay in cache.
const PASS_DIGITS: usize = 1 << 18;
/// A pass reads at most this much of a table. Any more, and the page tables that map it fall out of
/// the caches: in a virtual machine, a pass over 1.4 GiB spent a fifth of its time on walking them.
const PASS_TABLE_BYTES: usize = 384 << 20;
/// That limit never cuts a pass below this many scalars, where the reductions would cost more.
const FEWEST_PASS_SCALARS: usize = 1 << 17;

/// The most threads that a call has work for.
pub fn most_workers(grid: &Grid, workload: &Workload) -> usize {
    (workload.digits(grid) as usize / DIGITS_PER_THREAD).max(1)
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub workers: usize,
    /// The MSMs in a pass.
    pub jobs: usize,
    /// The scalars of each that are in a pass.
    pub scalars: usize,
    /// The scalars that a thread recodes at a time.
    pub slice: usize,
    /// Digits are first sorted into bins of 2^`bin_bits` buckets, which tasks then take whole.
    pub bin_bits: u32,
    /// The most buckets in a task, a power of two.
    pub task_buckets: usize,
}

impl Tiling {
    pub fn task_digits(&self) -> usize {
        DIGITS_PER_BUCKET * self.task_buckets
    }

    /// The most ranges of buckets in a task.
    pub fn task_runs(&self) -> usize {
        self.task_buckets / 4
    }

    pub fn width(&self) -> usize {
        self.task_buckets.min(WIDTH)
    }

    /// The tiling for `workload` on up to `threads` threads, if `scratch` allows any.
    pub fn fit(
        layout: &Layout,
        grid: &Grid,
        workload: &Workload,
        scratch: usize,
        threads: usize,
    ) -> Option<Self> {
        let scratch = scratch.checked_sub(Recoder::bytes(grid).0)?;
        let (jobs, scalars) = (workload.jobs.max(1), workload.scalars.max(1));
        let job_digits = scalars.saturating_mul(grid.most_digits());
        let digits = job_digits.saturating_mul(jobs);
        let wanted = threads.min(most_workers(grid, workload));
        // Tasks get half the scratch, or more if the digits leave it.
        let task_room =
            (scratch / 2).max(scratch.saturating_sub(digits.saturating_mul(2 * size_of::<Digit>())) / 4 * 3);

        let mut tiling =
            Self { workers: wanted, jobs, scalars, slice: 0, bin_bits: 0, task_buckets: MOST_BUCKETS };
        let task_bytes = loop {
            let task_bytes = tiling.task_bytes(layout, grid, digits);
            tiling.workers = wanted.min(task_room / task_bytes);
            match tiling.task_buckets {
                _ if tiling.workers == wanted => break task_bytes,
                ..=FEW_BUCKETS if tiling.workers > 0 => break task_bytes,
                FEWEST_BUCKETS => return None,
                _ => tiling.task_buckets /= 2,
            }
        };
        let room = scratch - tiling.workers * task_bytes;

        // A bin should be well below a task's limits, and fine enough to share out evenly.
        let (sets, workers) = (grid.sets as usize, tiling.workers);
        let for_load = (2 * job_digits.min(room / size_of::<Digit>())).div_ceil(tiling.task_digits() * sets);
        let for_threads = if workers > 1 { (64 * workers).min(1024).div_ceil(jobs * sets) } else { 1 };
        let split_bits = for_load.max(for_threads).next_power_of_two().ilog2();
        tiling.bin_bits = grid.bucket_bits().saturating_sub(split_bits).min(tiling.task_buckets.ilog2());
        let bins = sets << (grid.bucket_bits() - tiling.bin_bits);

        let slice_digits = SLICE_DIGITS.min(tiling.task_digits()).min(digits.div_ceil(workers));
        tiling.slice = (slice_digits / grid.most_digits())
            .min(Digit::ENTRY_LIMIT / layout.entries_per_base())
            .clamp(1, scalars);

        // An MSM has a sum for each set, and up to a run and a task for each bin and each slice.
        let slice_bytes = 4 * bins + 320;
        let job_bytes = sets * 3 * layout.spec().coordinate_bytes + bins * 112 + slice_bytes;
        let scalar_bytes = grid.most_digits() * size_of::<Digit>() + slice_bytes.div_ceil(tiling.slice);
        let in_reach = PASS_TABLE_BYTES / (layout.entries_per_base() * layout.entry_bytes());
        let most_scalars =
            (room.checked_sub(job_bytes)? / scalar_bytes).min(in_reach.max(FEWEST_PASS_SCALARS));
        if most_scalars == 0 {
            return None;
        }
        tiling.scalars = scalars.div_ceil(scalars.div_ceil(most_scalars));
        let most_jobs = (room / (job_bytes + tiling.scalars * scalar_bytes))
            .min(workers * PASS_DIGITS / job_digits)
            .max(1);
        tiling.jobs = if tiling.scalars < scalars { 1 } else { jobs.div_ceil(jobs.div_ceil(most_jobs)) };
        Some(tiling)
    }

    /// The most that one thread holds, in a call with `digits` digits in all.
    fn task_bytes(&self, layout: &Layout, grid: &Grid, digits: usize) -> usize {
        let coordinate = layout.spec().coordinate_bytes;
        let sets = self.jobs.saturating_mul(grid.sets as usize);
        let (digits, runs) = (digits.min(self.task_digits()), sets.min(self.task_runs()));
        let buckets = sets.saturating_mul(1 << grid.bucket_bits()).min(self.task_buckets);
        // A bucket has a group for each GLV half, and cutting long groups adds `task_buckets` at most.
        let lines = (buckets << u32::from(grid.glv)) + (digits / 2 + 8).min(self.task_buckets);
        let two_levels_of_sums = lines * (4 * coordinate + 48);
        let rows_and_columns =
            if grid.recoding == Recoding::Lfg { buckets * (10 * coordinate + 64) } else { 0 };
        let kernel = (lines.min(self.width()) + 8) * slot_bytes(coordinate);
        let horner = runs * (16 * grid.window as usize + 3 * coordinate + 64);
        let pool = if self.workers > 1 { 2048 } else { 512 };
        8 * digits + Recoder::bytes(grid).1 + two_levels_of_sums + rows_and_columns + kernel + horner + pool
    }
}
