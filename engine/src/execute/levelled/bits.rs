//! The sum on secret bits: every base is read in order, and added once.

use std::sync::Mutex;

use fixbase_arith::MOST_LANES;

use crate::execute::{Call, Meter, Phase, Settings};
use crate::kernel::{Adder, Term};
use crate::point::{Affine, Jacobian, Projective, Weierstrass};
use crate::scalar::BLOCK;
use crate::support::bits::places;
use crate::support::threads;

/// A thread gets at least this many bases, which is several times the cost of waking it.
const BASES_PER_THREAD: usize = 4096;
/// The coordinates of the additions that share an inversion, at most. Their sums then stay in the second-level cache.
const ROUND_BYTES: usize = 1024 * 32;
/// The lanes' sums are added up in lines of this length.
const LINE: usize = 8;

/// The places of a block whose base is present, whose scalar is one, and whose scalar is summed elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub present: u64,
    pub ones: u64,
    pub picked: u64,
}

impl zeroize::DefaultIsZeroes for Marks {}

/// The sum of the bases whose scalar is one and not picked. `count` bases are present.
pub(crate) fn sum<C: Weierstrass>(
    call: &Call<'_>,
    settings: &Settings,
    marks: &[Marks],
    count: usize,
) -> Jacobian<C> {
    let (coordinate, scratch) = (call.layout.spec().coordinate_bytes, settings.usable_scratch());
    // A lane has two sums in limbs and an addition in progress, and then leaves two points and their terms.
    let bytes =
        |width: usize| Adder::bytes(coordinate, 2 * width, width) + width * (5 * coordinate + 64) + 4096;
    let workers =
        threads::available(settings.parallel).min(count / BASES_PER_THREAD).min(scratch / bytes(256)).max(1);
    // A lane costs two more additions, and a round an inversion, which is about 32.
    let mut width = (16 * (count / workers)).isqrt().min(ROUND_BYTES / coordinate).max(1);
    while width > 1 && workers * bytes(width.next_multiple_of(MOST_LANES)) > scratch {
        width /= 2;
    }
    let (width, entries) = (width.next_multiple_of(MOST_LANES), call.points::<C>(0));

    let total = Mutex::new(Jacobian::IDENTITY);
    threads::for_each(workers, 0..workers, |worker| {
        let (mut meter, mut adder) = (Meter::start_task(call.profile), Adder::new(call.kernel, width));
        let (points, additions) = call.feed.with(0, |job| {
            let blocks = marks.iter().enumerate().skip(worker).step_by(workers);
            adder.select(&mut blocks.flat_map(|(block, &Marks { present, ones, picked })| {
                places(present).map(move |place| {
                    let base = &entries[call.layout.first_entry(job.slot(block * BLOCK + place))];
                    Term::new(base).negated_if((ones & !picked) >> place & 1 == 0)
                })
            }))
        });
        meter.lap(Phase::Accumulate, additions);
        let additions = points.len() as u64;
        let sum = add_up(&mut adder, points);
        meter.lap(Phase::Reduce, additions);
        let mut total = threads::lock(&total);
        *total = total.plus(&sum);
    });
    *threads::lock(&total)
}

fn add_up<C: Weierstrass>(adder: &mut Adder, mut points: Vec<Affine<C>>) -> Jacobian<C> {
    while points.len() > LINE * LINE {
        let terms: Vec<_> = points.iter().map(Term::new).collect();
        points = adder.sum(&terms.chunks(LINE).collect::<Vec<_>>());
    }
    points.iter().fold(Jacobian::IDENTITY, |sum, point| sum.plus_affine(point, point.is_identity().into()))
}
