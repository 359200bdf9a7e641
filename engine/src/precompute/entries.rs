//! Each method's entries, from the bases.

use fixbase_arith::Kernel;

use crate::kernel::{Adder, Line, Term, horner, normalize};
use crate::layout::{Layout, Method};
use crate::point::{Affine, Weierstrass};

/// The bases that a thread takes at a time: enough that a row's one inversion costs under 1%.
pub const BLOCK_BASES: usize = 256;
/// The additions that share an inversion.
const WIDTH: usize = 512;

/// Fills in every row of each base, with its multiples or its subsets.
pub fn fill_rows<C: Weierstrass>(
    layout: &Layout,
    kernel: Kernel,
    mut points: Vec<Affine<C>>,
    out: &mut [Affine<C>],
) {
    let spacing = layout.spacing();
    for row in 0..layout.rows() {
        for (slot, point) in points.iter().enumerate() {
            out[layout.first_entry(slot) + layout.row_entry(row)] = *point;
        }
        if spacing.extra_bits(row) > 0 {
            points = fill_cosets(layout, kernel, row, &points, out);
        } else if row + 1 < layout.rows() {
            points = doubled(kernel, &points, spacing.bits(row));
        }
    }
    match layout.method() {
        Method::Subsets => fill_subsets(layout, kernel, points.len(), out),
        _ => fill_multiples(kernel, layout.multiples(), out),
    }
}

/// Each of `points` times 2^`doublings`.
fn doubled<C: Weierstrass>(kernel: Kernel, points: &[Affine<C>], doublings: u32) -> Vec<Affine<C>> {
    let terms: Vec<_> = points.iter().map(Term::new).collect();
    let lines: Vec<Line<'_, C>> = terms.chunks(1).collect();
    normalize(kernel, &horner(kernel, &lines, &[0, doublings]))
}

/// Fills in the cosets of a row whose `points` are in place, and returns those of the next row.
///
/// A coset's entry is its number j in two's complement. So each bit of j adds a *step* of 2^(window + 1 + bit)
/// times the point to all entries so far, but that the top bit subtracts it. That last step is the next row.
fn fill_cosets<C: Weierstrass>(
    layout: &Layout,
    kernel: Kernel,
    row: u32,
    points: &[Affine<C>],
    entries: &mut [Affine<C>],
) -> Vec<Affine<C>> {
    let (bits, mut adder) = (layout.spacing().extra_bits(row), Adder::new(kernel, WIDTH));
    let firsts = (0..points.len()).map(|slot| layout.first_entry(slot) + layout.row_entry(row));
    let mut steps = doubled(kernel, points, layout.window() + 1);
    for bit in 0..bits {
        if bit > 0 {
            steps = doubled(kernel, &steps, 1);
        }
        // A step waits in the place of the last sum that needs it.
        let known = 1 << bit;
        for (first, step) in firsts.clone().zip(&steps) {
            entries[first + 2 * known - 1] = step.negate_where((bit + 1 == bits).into());
        }
        let mut additions = firsts.clone().flat_map(|first| {
            (first..first + known).map(move |entry| [entry + known, entry, first + 2 * known - 1])
        });
        adder.add_pairs(entries, &mut additions);
    }
    steps
}

/// Given P at the start of each run of `multiples` entries, fills in 2P, 3P and so on. Each round
/// adds the greatest multiple so far to all of them.
pub fn fill_multiples<C: Weierstrass>(kernel: Kernel, multiples: usize, entries: &mut [Affine<C>]) {
    let (mut known, mut adder) = (1, Adder::new(kernel, WIDTH));
    while known < multiples {
        let new = known.min(multiples - known);
        let mut additions = (0..entries.len() / multiples * new).map(|addition| {
            let (run, multiple) = (addition / new * multiples, addition % new);
            [run + known + multiple, run + multiple, run + known - 1]
        });
        adder.add_pairs(entries, &mut additions);
        known += new;
    }
}

/// The most bytes that [`fill_rows`] holds while it fills in `entries` multiples.
pub fn multiples_scratch(entries: usize, coordinate_bytes: usize) -> usize {
    let width = (entries / 2 + 8).min(WIDTH);
    width * (2 * coordinate_bytes + 96) + Adder::bytes(coordinate_bytes, width, width)
}

/// Round j adds each chunk's base j to every subset of the bases before it.
fn fill_subsets<C: Weierstrass>(layout: &Layout, kernel: Kernel, slots: usize, entries: &mut [Affine<C>]) {
    let (k, mut adder) = (layout.subset_slots(), Adder::new(kernel, WIDTH));
    for member in 1..k {
        let mut additions = (member..slots).step_by(k).flat_map(|slot| {
            let (first, base) = (layout.first_entry(slot - member), layout.first_entry(slot));
            (first..base).map(move |subset| [base + 1 + subset - first, subset, base])
        });
        adder.add_pairs(entries, &mut additions);
    }
}

/// Completes the entries of a table of pair sums.
pub fn fill_pairs<C: Weierstrass>(layout: &Layout, kernel: Kernel, entries: &mut [Affine<C>]) {
    let chunks = layout.first_entry(layout.slots()).div_ceil(layout.chunk_entries().max(1));
    let mut additions = (0..chunks).map(|index| layout.chunk(index)).flat_map(|(chunk, first_pair)| {
        let pairs = chunk.clone().flat_map(move |j| (chunk.start..j).map(move |i| (i, j)));
        (first_pair..).zip(pairs).map(|(target, (i, j))| [target, i, j])
    });
    Adder::new(kernel, WIDTH).add_pairs(entries, &mut additions);
}
