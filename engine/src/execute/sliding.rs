//! Shamir's trick with signed sliding windows, for so few scalars that neither buckets nor lanes pay.
//!
//! All parts share one chain of doublings. A window starts at a nonzero Booth digit and sheds its
//! trailing zeros, so b bits take b/(w + 1) additions of 2^(w − 2) odd multiples.

use fixbase_arith::Lanes;

use super::{Call, Meter, Phase};
use crate::cost::{Count, DOUBLING, FULL_ADDITION, MIXED_ADDITION, Work, Workload};
use crate::point::{Affine, Jacobian, Projective, Spec, Weierstrass};
use crate::recode::{Grid, signed_digit};
use crate::scalar::Signed;

pub const MOST_SCALARS: usize = 8;

/// The multiples 3P, 5P, … that a base needs.
fn multiples_per_base(window: u32) -> usize {
    (1 << (window - 2)) - 1
}

pub fn scratch_bytes(spec: &Spec, window: u32, bases: usize) -> usize {
    bases * multiples_per_base(window) * 3 * spec.coordinate_bytes
}

/// A part of a scalar, read from the top.
struct Reader {
    part: Signed,
    base: usize,
    image: bool,
    /// The bits below the latest window.
    unread: u32,
    /// That window's odd digit, and its position.
    pending: Option<(i32, u32)>,
}

impl Reader {
    /// The digit at `position`, if it is not zero. Positions fall one by one.
    fn digit_at(&mut self, position: u32, window: u32) -> Option<i32> {
        if position < self.unread && signed_digit(&self.part.magnitude, position, 1) != 0 {
            self.unread = (position + 1).saturating_sub(window);
            let digit = signed_digit(&self.part.magnitude, self.unread, position + 1 - self.unread);
            self.pending = Some((digit >> digit.trailing_zeros(), self.unread + digit.trailing_zeros()));
        }
        self.pending.filter(|&(_, due)| due == position).map(|(digit, _)| digit)
    }
}

/// The sum of a job with up to [`MOST_SCALARS`] nonzero scalars.
pub(crate) fn sum<C: Weierstrass>(call: &Call<'_>, job: usize, grid: &Grid) -> Jacobian<C> {
    let (mut meter, identity) = (Meter::start(call.profile), Affine::<C>::IDENTITY);
    let (mut bases, mut readers) = ([&identity; MOST_SCALARS], [const { None }; 2 * MOST_SCALARS]);
    let (mut base, mut count, mut top) = (0, 0, 0);
    call.for_each_term(job, &mut |point, scalar| {
        grid.for_each_part(scalar, |part, image| {
            readers[count] = Some(Reader { part: *part, base, image, unread: u32::MAX, pending: None });
            (count, top) = (count + 1, top.max(part.bits()));
        });
        (bases[base], base) = (point, base + 1);
    });

    let per_base = multiples_per_base(grid.window);
    let mut multiples = Vec::with_capacity(base * per_base);
    for &&point in bases[..base].iter().filter(|_| per_base > 0) {
        let (mut multiple, twice) = (Jacobian::from(point), Jacobian::from(point).double());
        multiples.extend((0..per_base).map(|_| {
            multiple = multiple.plus(&twice);
            multiple
        }));
    }

    let (mut total, mut additions) = (Jacobian::IDENTITY, multiples.len() as u64 + u64::from(top));
    for position in (0..=top).rev() {
        total = total.shifted(1);
        for reader in readers[..count].iter_mut().flatten() {
            let Some(digit) = reader.digit_at(position, grid.window) else { continue };
            let mut term = match digit.unsigned_abs() as usize / 2 {
                0 => (*bases[reader.base]).into(),
                odd => multiples[reader.base * per_base + odd - 1],
            };
            term = if reader.image { term.image() } else { term };
            term.y = term.y.negate_where(((digit < 0) != reader.part.negative).into());
            total = if digit.abs() == 1 {
                total.plus_affine(&Affine::new(term.x, term.y), term.is_identity().into())
            } else {
                total.plus(&term)
            };
            additions += 1;
        }
    }
    meter.lap(Phase::Accumulate, additions);
    total
}

/// The work of [`sum`] on each job of `workload`.
pub fn estimate(grid: &Grid, workload: &Workload) -> Work {
    let (bits, jobs, window) = (Grid::bare(grid.spec, 1, grid.glv), workload.jobs as f64, grid.window);
    let doublings = jobs * workload.set_classes(&bits, None).map(|class| class.sets).sum::<f64>();
    // Half of all bits are nonzero digits.
    let digits = jobs * (2.0 * workload.digits(&bits, None) / f64::from(window + 1)).max(workload.nonzero());
    let (ones, multiples) = (digits / f64::from(1 << (window - 2)), multiples_per_base(window) as f64);
    let full = digits - ones + jobs * workload.nonzero() * (multiples + multiples.min(1.0));
    let mut work = Work { additions: doublings + ones + full, ..Work::default() };
    work[Count::ScalarProducts] = doublings * DOUBLING + ones * MIXED_ADDITION + full * FULL_ADDITION;
    work[Count::Scalars] = jobs * workload.conversions(grid);
    work
}
