//! Checks bases, and computes their entries.

use std::sync::Mutex;

use crate::curve::Coordinate;
use crate::error::{Cause, Error};
use crate::kernel::{Kernel, Line, Term};
use crate::layout::{Layout, Method};
use crate::point::{Affine, Edwards, Jacobian};
use crate::threads;

/// The bases that a thread takes at a time: enough that a row's one inversion costs under 1%.
pub const BLOCK_BASES: usize = 256;
/// The additions that share an inversion.
const WIDTH: usize = 512;

/// How to precompute.
#[derive(Clone, Copy)]
pub struct Precompute<'a> {
    pub layout: &'a Layout,
    pub kernel: Kernel,
    pub check_bases: bool,
    pub threads: usize,
}

impl Precompute<'_> {
    /// Fills `out` with the entries of `count` bases, which errors number from `first_index`.
    /// `bases` gives any range of them. Pair sums need all of a table's bases at once.
    pub fn run<F: Coordinate>(
        &self,
        first_index: usize,
        count: usize,
        bases: &(dyn Fn(core::ops::Range<usize>) -> Vec<Affine<F>> + Sync),
        out: &mut [F],
    ) -> Result<(), Error> {
        let per_base = self.layout.entries_per_base() * self.layout.entry_bytes() / size_of::<F>();
        let block = count.div_ceil(self.threads).clamp(1, BLOCK_BASES);
        let first_error = Mutex::new(None::<Error>);
        let blocks = out[..count * per_base].chunks_mut(block * per_base).enumerate();
        threads::for_each(self.threads, blocks, |(index, out)| {
            let start = index * block;
            let failed_before = |error: &Error| error.base_index() < Some(first_index + start);
            if threads::lock(&first_error).as_ref().is_some_and(failed_before) {
                return;
            }
            let bases = bases(start..count.min(start + block));
            if self.check_bases
                && let Err(error) = check(self.kernel, first_index + start, &bases)
            {
                let mut first_error = threads::lock(&first_error);
                *first_error = first_error.take().filter(failed_before).or(Some(error));
            } else if self.layout.edwards() {
                let mut points = vec![Affine::IDENTITY; out.len() / 3];
                fill_rows(self.layout, self.kernel, bases, &mut points);
                for (out, entry) in out.as_chunks_mut().0.iter_mut().zip(Edwards::entries(&points)) {
                    *out = entry;
                }
            } else {
                fill_rows(self.layout, self.kernel, bases, bytemuck::cast_slice_mut(out));
            }
        });
        if let Some(error) = threads::lock(&first_error).take() {
            return Err(error);
        }
        if self.layout.method() == Method::Pairs && count > 0 {
            fill_pairs::<F>(self.layout, self.kernel, bytemuck::cast_slice_mut(out));
        }
        Ok(())
    }
}

/// Checks that each base is on the curve and in its prime-order subgroup.
///
/// If φ(P) = λ·P, then φ² + φ + 1 = 0 gives (λ² + λ + 1)·P = O, and that factor is the order.
pub fn check<F: Coordinate>(kernel: Kernel, first_index: usize, bases: &[Affine<F>]) -> Result<(), Error> {
    let curve = F::SPEC.name;
    let on_curve = bases.iter().take_while(|base| base.is_on_curve()).count();
    if let Some(lambda) = F::SPEC.subgroup_test {
        let (doublings, signs) = non_adjacent_form(lambda);
        let terms: Vec<_> = (bases[..on_curve].iter())
            .flat_map(|base| signs.iter().map(move |&negative| Term::new(base).negated_if(negative)))
            .collect();
        let products = kernel.horner(&terms.chunks(signs.len()).collect::<Vec<_>>(), &doublings);
        // A point of order 2 has y = 0, and would pass for the identity.
        let has_order_two = |base: &Affine<F>| base.is_identity() && *base != Affine::IDENTITY;
        let is_outside =
            |(product, base): (&Jacobian<F>, _)| has_order_two(base) || !product.equals(&base.image());
        if let Some(index) = products.iter().zip(bases).position(is_outside) {
            return Err(Cause::OutsideSubgroup { index: first_index + index, curve }.into());
        }
    }
    if on_curve < bases.len() {
        Err(Cause::OffCurve { index: first_index + on_curve, curve }.into())
    } else {
        Ok(())
    }
}

/// The steps of Horner's rule for a constant: the doublings before each digit ±1 and after the
/// last, and which digits are negative.
fn non_adjacent_form(mut constant: u128) -> (Vec<u32>, Vec<bool>) {
    let (mut doublings, mut signs) = (Vec::new(), Vec::new());
    while constant != 0 {
        doublings.push(constant.trailing_zeros());
        constant >>= constant.trailing_zeros();
        signs.push(constant % 4 == 3);
        constant = if constant % 4 == 3 { constant + 1 } else { constant - 1 };
    }
    doublings.push(0);
    doublings.reverse();
    signs.reverse();
    (doublings, signs)
}

/// Fills in every row of each base, with its multiples.
pub fn fill_rows<F: Coordinate>(
    layout: &Layout,
    kernel: Kernel,
    mut points: Vec<Affine<F>>,
    out: &mut [Affine<F>],
) {
    for row in 0..layout.rows() as usize {
        if row > 0 {
            let terms: Vec<_> = points.iter().map(Term::new).collect();
            let lines: Vec<Line<'_, F>> = terms.chunks(1).collect();
            points = kernel.normalize(&kernel.horner(&lines, &[0, layout.stride()]));
        }
        for (entries, point) in out.chunks_mut(layout.entries_per_base()).zip(&points) {
            entries[row * layout.multiples()] = *point;
        }
    }
    fill_multiples(kernel, layout.multiples(), out);
}

/// Given P at the start of each run of `multiples` entries, fills in 2P, 3P and so on. Each round
/// adds the greatest multiple so far to all of them.
pub fn fill_multiples<F: Coordinate>(kernel: Kernel, multiples: usize, entries: &mut [Affine<F>]) {
    let mut known = 1;
    while known < multiples {
        let new = known.min(multiples - known);
        let additions = (0..entries.len() / multiples * new).map(|addition| {
            let entry = addition / new * multiples + addition % new;
            [entry + known, entry, addition / new * multiples + known - 1]
        });
        kernel.add_pairs(entries, additions, WIDTH);
        known += new;
    }
}

/// The most bytes that [`fill_multiples`] holds while it fills in `entries` entries.
pub fn multiples_scratch(entries: usize, coordinate_bytes: usize) -> usize {
    (entries / 2 + 8).min(WIDTH) * (2 * coordinate_bytes + 96 + crate::kernel::slot_bytes(coordinate_bytes))
}

fn fill_pairs<F: Coordinate>(layout: &Layout, kernel: Kernel, entries: &mut [Affine<F>]) {
    let chunks = (layout.points() * layout.entries_per_base()).div_ceil(layout.chunk_entries());
    let additions = (0..chunks).map(|index| layout.chunk(index)).flat_map(|(chunk, first_pair)| {
        let pairs = chunk.clone().flat_map(move |j| (chunk.start..j).map(move |i| (i, j)));
        (first_pair..).zip(pairs).map(|(target, (i, j))| [target, i, j])
    });
    kernel.add_pairs(entries, additions, WIDTH);
}
