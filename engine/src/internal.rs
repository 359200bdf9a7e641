//! What the sibling crates and the benchmarks need. It is no part of the public API, and changes
//! without notice.

use core::ops::Range;
use std::sync::Mutex;

pub use crate::baseline::{Baseline, Refinements};
use crate::curve::bls12_381::Fq;
use crate::curve::sealed::Base;
pub use crate::draft::Draft;
use crate::execute::Scalars;
pub use crate::execute::{Phase, Profile};
use crate::field::Lanes;
pub use crate::format::HEADER_BYTES;
pub use crate::generator::Generator;
use crate::kernel::Task;
pub use crate::plan::Count;
use crate::plan::{Executor, Pin, Schedule};
pub use crate::table::hash_bases;
use crate::{Budget, Builder, Curve, Error, Kernel, Layout, Shard, Table, TableInfo};

/// Sets `points[i] *= scalars[i]`, on the calling thread. The points are in the subgroup.
pub fn multiply_each<C: Curve>(kernel: Kernel, points: &mut [C::Point], scalars: &[C::Scalar]) {
    multiply_blocks::<C>(kernel, points, scalars, 1);
}

/// As [`multiply_each`], but each run of `size` points is multiplied by a square matrix of its own.
/// `matrices` holds them row by row.
pub fn multiply_blocks<C: Curve>(
    kernel: Kernel,
    points: &mut [C::Point],
    matrices: &[C::Scalar],
    size: usize,
) {
    assert!(
        points.len().is_multiple_of(size) && matrices.len() == points.len() * size,
        "each run has a matrix"
    );
    C::engine().multiply_blocks(kernel, points, matrices, size);
}

/// Checks that bases are on the curve and in the subgroup, on the calling thread.
pub fn check_bases<C: Curve>(kernel: Kernel, bases: &[C::Affine]) -> Result<(), Error> {
    C::engine().check(kernel, bases)
}

/// The compressed form of a base.
pub fn compress_base<C: Curve>(base: &C::Affine) -> C::Compressed {
    C::engine().compress(base)
}

/// A base in projective form.
pub fn to_point<C: Curve>(base: &C::Affine) -> C::Point {
    crate::curve::sealed::Point::export(&base.import().into())
}

/// The bytes of a table's entries.
pub fn entry_bytes<C: Curve>(table: &Table<C>) -> &[u8] {
    table.storage.entries()
}

/// The bytes of one entry, and the entries that each base has before any pair sums.
pub fn entry_geometry(layout: &Layout) -> (usize, usize) {
    (layout.entry_bytes(), layout.entries_per_base())
}

/// Some of a table's bases, as its entries have them.
pub fn bases<C: Curve>(table: &Table<C>, range: Range<usize>) -> Vec<C::Affine> {
    table.bases(range)
}

/// A shard's place, from its fields in order.
pub fn shard(index: u32, count: u32, first_base: u64, total_bases: u64, whole_digest: [u8; 32]) -> Shard {
    Shard { index, count, first_base, total_bases, whole_digest }
}

/// A header from its parts.
pub fn table_info(
    layout: Layout,
    bases_digest: [u8; 32],
    entries_digest: [u8; 32],
    shard: Option<Shard>,
) -> TableInfo {
    TableInfo { layout, bases_digest, entries_digest, shard }
}

/// The first [`HEADER_BYTES`] bytes of a file.
pub fn header_bytes(info: &TableInfo) -> Vec<u8> {
    info.to_header()
}

/// Reads the header at the start of a file of `file_bytes` bytes.
pub fn parse_header(start: &[u8], file_bytes: u64) -> Result<TableInfo, Error> {
    TableInfo::from_header(start, file_bytes)
}

/// A builder's budget, its kernel, and whether it may use the caller's pool.
pub fn builder_settings<C: Curve>(builder: &Builder<C>) -> (Budget, Kernel, bool) {
    (builder.budget, builder.settings.kernel, builder.settings.parallel)
}

/// A builder's hint of the bits in a scalar.
pub fn scalar_bits<C: Curve>(builder: &Builder<C>) -> Option<u32> {
    builder.scalar_bits
}

/// Gives a table that was opened the kernel, scratch and threads of one that `builder` builds.
pub fn configure<C: Curve>(mut table: Table<C>, builder: &Builder<C>) -> Result<Table<C>, Error> {
    table.settings = builder.settings;
    table.with_kernel(builder.settings.kernel)?.with_scratch_bytes(builder.settings.scratch)
}

/// Keeps a table to its own window on the streaming executor: AdaptiveSetBucket, or Pippenger's
/// method if the scratch holds a bucket for every digit.
pub fn streaming<C: Curve>(mut table: Table<C>, signed: bool) -> Table<C> {
    table.settings.pin = Pin::Streaming { signed };
    table
}

/// [`Table::msm`], with the time and the additions of each phase.
pub fn profile<C: Curve>(table: &Table<C>, scalars: &[C::Scalar]) -> Result<(C::Point, Profile), Error> {
    let profile = Mutex::default();
    let sum = table.one(Scalars::Field(scalars), Some(&profile))?;
    Ok((sum, crate::threads::lock(&profile).clone()))
}

/// The cost model's counts for one call on a table of `layout` that `builder` has built, whether
/// that call has no use for the kernel, and its predicted seconds on one thread.
pub fn predict<C: Curve>(builder: &Builder<C>, layout: &Layout) -> (Vec<f64>, bool, f64) {
    let schedule = Schedule::choose(layout, &builder.settings, &builder.workload(layout.points()), 1);
    let streams = matches!(schedule.executor, Executor::Streaming { .. } | Executor::Sliding);
    (schedule.work.counts.to_vec(), streams, schedule.seconds)
}

/// The weights of the LFG bucket set, from zero, for scalars whose leading digit is at most `top`.
pub fn lfg_weights(window: u32, top: u32) -> Vec<u32> {
    crate::recode::lfg::BucketSet::new(window, top).weights
}

/// `b` times the first `steps` powers of `a`, at two field products a step in every lane of `kernel`;
/// and the number of lanes.
pub fn products(kernel: Kernel, [a, b]: [blst::blst_fp; 2], steps: usize) -> (blst::blst_fp, usize) {
    struct Products(Fq, Fq, usize);

    impl Task<Fq> for Products {
        type Output = Fq;

        #[inline(always)]
        fn run<L: Lanes<Element = Fq>>(self) -> Fq {
            let (mut a, mut b, mut last) = (L::splat(&self.0), L::splat(&self.1), self.1);
            let factor = a;
            for _ in 0..self.2 {
                a.chain(&factor, &mut b);
            }
            b.scatter(|_, element| last = element);
            last
        }
    }
    let last = kernel.run(Products(Fq::from_montgomery(a.l), Fq::from_montgomery(b.l), steps));
    (blst::blst_fp { l: last.0 }, kernel.lanes())
}
