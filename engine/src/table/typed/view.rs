//! MSMs with neither the standard library nor an allocator.

use core::marker::PhantomData;

use fixbase_arith::in_default_state;

use super::curve::{Group, compress};
use crate::cost::{Prices, Workload};
use crate::execute::streaming::{self, BucketRoom, Stream};
use crate::layout::Method;
use crate::point::Weierstrass;
use crate::recode::Grid;
use crate::scalar::{Bytes, Census, Feed, Job, Place};
use crate::support::error::{Cause, Error};
use crate::table::erased::AnyScalars;
use crate::table::file::format::{self, HEADER_BYTES, TableInfo};

/// A table over the borrowed bytes of its file, such as a region of flash memory.
///
/// Its MSM allocates nothing, runs on the calling thread, and fits a stack of 32 KiB. Make the
/// file with the scratch that the device has, as `fixbase generate --scratch 4KiB` does.
///
/// ```no_run
/// use fixbase::{TableView, bls12_381::G1};
///
/// fn commit(file: &[u8], scalars: &[[u8; 32]]) -> Result<[u8; 48], fixbase::Error> {
///     TableView::<G1>::new(file)?.msm(scalars, &mut [0; 4096])
/// }
/// ```
#[derive(Clone, Copy)]
pub struct TableView<'a, G: Group> {
    info: TableInfo,
    body: &'a [u64],
    group: PhantomData<G>,
}

impl<'a, G: Group> TableView<'a, G> {
    /// Checks the bytes of a table file, digests included. They must start at a multiple of 8.
    pub fn new(file: &'a [u8]) -> Result<Self, Error> {
        let info = TableInfo::parse(file, file.len() as u64, &format::expect(G::Weierstrass::SPEC))?;
        info.check_entries(&file[HEADER_BYTES..])?;
        let body = bytemuck::try_cast_slice(&file[HEADER_BYTES..]).map_err(|_| Cause::Misaligned)?;
        format::check_body(&info.layout, body)?;
        Ok(Self { info, body, group: PhantomData })
    }

    /// The table's header.
    pub fn info(&self) -> &TableInfo {
        &self.info
    }

    /// The compressed sum of `scalars[i] · bases[i]`, for little-endian scalars. One that is not below the
    /// group's order is an error.
    ///
    /// Buckets live in `scratch`, at 192 bytes each on BLS12-381 G1, after up to 7 bytes of
    /// alignment. One is enough, and more are faster.
    pub fn msm(&self, scalars: &[G::ScalarBytes], scratch: &mut [u8]) -> Result<G::Compressed, Error> {
        AnyScalars::little_endian(bytemuck::cast_slice(scalars)).check(G::Weierstrass::SPEC)?;
        self.msm_reduced(scalars, scratch)
    }

    /// [`msm`](Self::msm) on any little-endian integers, modulo the group's order.
    pub fn msm_reduced(
        &self,
        scalars: &[G::ScalarBytes],
        scratch: &mut [u8],
    ) -> Result<G::Compressed, Error> {
        let (layout, spec) = (&self.info.layout, G::Weierstrass::SPEC);
        let (entries, presence) = format::split_body(layout, self.body);
        let list =
            Bytes { bytes: bytemuck::cast_slice(scalars), width: spec.order.bytes(), big_endian: false };
        let job = Job { list: &list, place: Place::From(0), presence };
        job.check(layout.points())?;
        let limit = scratch.len() as u64;
        let (skipped, slots, _) =
            bytemuck::pod_align_to_mut::<u8, BucketRoom<<G::Weierstrass as Weierstrass>::Base>>(scratch);
        if slots.is_empty() {
            let needed = (skipped.len() % 8 + streaming::bucket_bytes(layout)) as u64;
            return Err(Cause::ScratchBudget { limit, needed }.into());
        }
        let grid = in_default_state(|| self.fastest_grid(&job, slots.len()));
        let stream = Stream::<G::Weierstrass> {
            layout,
            grid: &grid,
            entries: bytemuck::cast_slice(entries),
            job: &job,
            range: 0..scalars.len(),
        };
        Ok(compress::<G>(&stream.sum(slots).0))
    }

    fn fastest_grid(&self, job: &Job<'_>, buckets: usize) -> Grid {
        let (layout, spec) = (&self.info.layout, G::Weierstrass::SPEC);
        let census = Census::of(&Feed { jobs: 1, visit: &|_, visitor| visitor(job) }, &spec.order);
        let workload = Workload::of(spec, &census);
        let seconds = |grid: &Grid| {
            streaming::estimate(layout, grid, &workload, buckets, 1).seconds(spec, &Prices::PORTABLE)
        };
        let widest = if layout.method() == Method::Subsets { 16 } else { layout.window() };
        let grids = (1..=widest).map(|window| Grid::signed(layout, window));
        let fastest = grids.min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        fastest.filter(|_| layout.method() != Method::Lookup).unwrap_or(Grid::native(layout))
    }
}

impl<G: Group> core::fmt::Debug for TableView<'_, G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("TableView").field("info", &self.info).finish_non_exhaustive()
    }
}
