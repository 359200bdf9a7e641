//! Shamir's trick with signed sliding windows, for so few bases that neither buckets nor lanes pay.
//!
//! All parts share one chain of doublings. A window starts at a nonzero Booth digit and sheds its
//! trailing zeros, so b bits take b/(w + 1) additions of 2^(w − 2) odd multiples.

use crate::curve::{Coordinate, Integer};
use crate::layout::Layout;
use crate::plan::{Count, DOUBLING, FULL_ADDITION, MIXED_ADDITION, Work, Workload};
use crate::point::{Affine, Jacobian, Projective};
use crate::recode::{Grid, Part};

pub const MOST_BASES: usize = 8;

/// The multiples 3P, 5P, … that a base needs.
fn multiples_per_base(window: u32) -> usize {
    (1 << (window - 2)) - 1
}

pub fn scratch_bytes(layout: &Layout, window: u32, bases: usize) -> usize {
    bases * multiples_per_base(window) * 3 * layout.spec().coordinate_bytes
}

/// A part of a scalar, read from the top.
struct Reader {
    part: Part,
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
        if position < self.unread && self.part.signed_digit(position, 1) != 0 {
            self.unread = (position + 1).saturating_sub(window);
            let digit = self.part.signed_digit(self.unread, position + 1 - self.unread);
            self.pending = Some((digit >> digit.trailing_zeros(), self.unread + digit.trailing_zeros()));
        }
        self.pending.filter(|&(_, due)| due == position).map(|(digit, _)| digit)
    }
}

/// The sum for up to [`MOST_BASES`] bases, and the additions and doublings that it took.
pub fn sum<F: Coordinate>(
    grid: &Grid,
    bases: &[Affine<F>],
    scalar: impl Fn(usize) -> Integer,
) -> (Jacobian<F>, u64) {
    let per_base = multiples_per_base(grid.window);
    let mut multiples = Vec::with_capacity(bases.len() * per_base);
    let (mut readers, mut count, mut top) = ([const { None }; 2 * MOST_BASES], 0, 0);
    for (base, &point) in bases.iter().enumerate() {
        if per_base > 0 {
            let twice = Jacobian::from(point).double();
            let mut multiple = Jacobian::from(point);
            multiples.extend((0..per_base).map(|_| {
                multiple = multiple.plus(&twice);
                multiple
            }));
        }
        grid.for_each_part(&scalar(base), |part, image| {
            readers[count] = Some(Reader { part: *part, base, image, unread: u32::MAX, pending: None });
            (count, top) = (count + 1, top.max(part.bits));
        });
    }

    let (mut total, mut additions) = (Jacobian::IDENTITY, multiples.len() as u64 + u64::from(top));
    for position in (0..=top).rev() {
        total = total.shifted(1);
        for reader in readers[..count].iter_mut().flatten() {
            let Some(digit) = reader.digit_at(position, grid.window) else { continue };
            let mut term = match digit.unsigned_abs() as usize / 2 {
                0 => bases[reader.base].into(),
                odd => multiples[reader.base * per_base + odd - 1],
            };
            term = if reader.image { term.image() } else { term };
            term.y = term.y.negate_where(((digit < 0) != reader.part.negative).into());
            total = if digit.abs() == 1 {
                total.plus_affine(&Affine { x: term.x, y: term.y }, term.is_identity().into())
            } else {
                total.plus(&term)
            };
            additions += 1;
        }
    }
    (total, additions)
}

/// The work of [`sum`] on each job of `workload`.
pub fn estimate(layout: &Layout, window: u32, workload: &Workload) -> Work {
    let (bits, jobs) = (Grid::signed(layout, 1), workload.jobs as f64);
    let doublings = jobs * workload.set_classes(&bits).map(|class| class.sets).sum::<f64>();
    // Half of all bits are nonzero digits.
    let digits = 2.0 * workload.digits(&bits) / f64::from(window + 1);
    let (ones, multiples) = (digits / f64::from(1 << (window - 2)), multiples_per_base(window) as f64);
    let full = digits - ones + jobs * workload.scalars as f64 * (multiples + multiples.min(1.0));
    let mut work = Work { additions: doublings + ones + full, ..Work::default() };
    work[Count::ScalarProducts] = doublings * DOUBLING + ones * MIXED_ADDITION + full * FULL_ADDITION;
    work[Count::Scalars] = jobs * workload.scalars as f64 * workload.conversions(&bits);
    work
}
