//! Straus's method, for up to a hundred scalars or so whose table has nothing better: make a lookup
//! table of one row for their bases, and give that to the sorted executor.

use zeroize::Zeroizing;

use super::sorted::{self, Tiling};
use super::{Call, Meter, Phase};
use crate::cost::{Count, Work, Workload};
use crate::layout::{Layout, Method, Shape};
use crate::point::{Affine, Jacobian, Weierstrass};
use crate::precompute::{fill_rows, multiples_scratch};
use crate::recode::Grid;
use crate::scalar::{Feed, Job, Place, Signed};

/// It is tried on up to this many scalars.
pub const MOST_SCALARS: usize = 256;

/// The layout of the table for `workload`, and what that leaves of `scratch`, if it fits.
pub fn lookup(bare: &Grid, workload: &Workload, scratch: usize) -> Option<(Layout, usize)> {
    let (spec, bases) = (bare.spec, workload.most);
    let lookup = Layout::new(spec, bases, Shape::plain(Method::Lookup, bare.window, 1, bare.glv)).ok()?;
    let left = scratch.checked_sub(lookup.table_bytes() as usize + bases * size_of::<Signed>())?;
    let building =
        bases * lookup.entry_bytes() + multiples_scratch(bases * lookup.multiples(), spec.coordinate_bytes);
    (building <= left).then_some((lookup, left))
}

/// The work of making the table for one job.
pub fn estimate(lookup: &Layout, workload: &Workload) -> Work {
    let mut work =
        Work { additions: workload.nonzero() * (lookup.multiples() - 1) as f64, ..Work::default() };
    work[Count::Inversions] = f64::from(lookup.window() - 1);
    work[Count::AffineAdditions] = 1.5 * work.additions + 8.0 * work[Count::Inversions];
    work[Count::Lines] = 2.0 * work.additions;
    work[Count::Scalars] = workload.nonzero();
    work
}

pub(crate) fn run<C: Weierstrass>(
    call: &Call<'_>,
    lookup: &Layout,
    tiling: &Tiling,
    put: &mut dyn FnMut(Jacobian<C>),
) {
    for job in 0..call.feed.jobs {
        let mut meter = Meter::start(call.profile);
        let (mut bases, mut scalars) =
            (Vec::with_capacity(lookup.points()), Zeroizing::new(Vec::with_capacity(lookup.points())));
        call.for_each_term::<C>(job, &mut |base, scalar| {
            bases.push(*base);
            scalars.push(*scalar);
        });
        let mut entries = vec![Affine::IDENTITY; bases.len() * lookup.entries_per_base()];
        fill_rows(lookup, call.kernel, bases, &mut entries);
        meter.lap(Phase::Recode, (entries.len() - scalars.len()) as u64);

        let job = Job { list: &&scalars[..], place: Place::From(0), presence: None };
        let feed = Feed { jobs: 1, visit: &|_, visitor| visitor(&job) };
        let entries: &[u64] = bytemuck::cast_slice(&entries);
        sorted::run(
            &Call { layout: lookup, feed, entries: &entries, ..*call },
            Grid::native(lookup),
            tiling,
            put,
        );
    }
}
