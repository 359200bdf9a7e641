//! MSMs with neither the standard library nor an allocator.

use crate::curve::{Coordinate, Group};
use crate::error::{Cause, Error};
use crate::execute::streaming::{self, Slot, Stream};
use crate::format::{HEADER_BYTES, TableInfo};
use crate::layout::Method;
use crate::plan::{SCALAR, Workload};
use crate::recode::Grid;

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
    entries: &'a [G::Coordinate],
}

impl<'a, G: Group> TableView<'a, G> {
    /// Checks the bytes of a table file, digests included. They must start at a multiple of 8.
    pub fn new(file: &'a [u8]) -> Result<Self, Error> {
        let info = TableInfo::from_header(file, file.len() as u64)?;
        info.check_curve(G::Coordinate::SPEC)?;
        let entries = &file[HEADER_BYTES..];
        info.check_entries(entries)?;
        Ok(Self { info, entries: bytemuck::try_cast_slice(entries).map_err(|_| Cause::Misaligned)? })
    }

    /// The table's header.
    pub fn info(&self) -> &TableInfo {
        &self.info
    }

    /// The compressed sum of `scalars[i] · bases[i]`, for little-endian scalars.
    ///
    /// Buckets live in `scratch`, at 192 bytes each on BLS12-381 G1, after up to 7 bytes of
    /// alignment. One is enough, and more are faster.
    pub fn msm(&self, scalars: &[G::ScalarBytes], scratch: &mut [u8]) -> Result<G::Compressed, Error> {
        let (layout, spec) = (&self.info.layout, G::Coordinate::SPEC);
        if scalars.len() > layout.points() {
            return Err(Cause::TooManyScalars { scalars: scalars.len(), bases: layout.points() }.into());
        }
        let limit = scratch.len() as u64;
        let (skipped, slots, _) = bytemuck::pod_align_to_mut::<u8, Slot<G::Coordinate>>(scratch);
        if slots.is_empty() {
            let needed = (skipped.len() % 8 + streaming::bucket_bytes(layout)) as u64;
            return Err(Cause::ScratchBudget { limit, needed }.into());
        }
        let scalar = |index: usize| spec.integer(scalars[index].as_ref());
        let workload = Workload::sampled(spec, 1, scalars.len(), false, |_, index| scalar(index));
        let seconds = |grid: &Grid| {
            streaming::estimate(layout, grid, &workload, slots.len(), 1).seconds(spec, &SCALAR, false)
        };
        let fastest = (1..=layout.window())
            .map(|window| Grid::signed(layout, window))
            .min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        let grid = fastest.filter(|_| layout.method() != Method::Lookup).unwrap_or(Grid::native(layout));
        let stream = Stream {
            layout,
            grid: &grid,
            entries: self.entries,
            first_base: 0,
            scalars: scalars.len(),
            scalar,
        };
        Ok(G::encode(&stream.sum(slots).0.to_affine()))
    }
}

impl<G: Group> core::fmt::Debug for TableView<'_, G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("TableView").field("info", &self.info).finish_non_exhaustive()
    }
}
