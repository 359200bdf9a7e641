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
    for row in 0..layout.rows() as usize {
        if row > 0 {
            let terms: Vec<_> = points.iter().map(Term::new).collect();
            let lines: Vec<Line<'_, C>> = terms.chunks(1).collect();
            points = normalize(kernel, &horner(kernel, &lines, &[0, layout.stride()]));
        }
        for (slot, point) in points.iter().enumerate() {
            out[layout.first_entry(slot) + row * layout.multiples()] = *point;
        }
    }
    match layout.method() {
        Method::Subsets => fill_subsets(layout, kernel, points.len(), out),
        _ => fill_multiples(kernel, layout.multiples(), out),
    }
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
