//! Many multiples of one point, as a trusted setup needs: a lookup table with every row for that
//! point, and then one line of its entries for each scalar. The sums come out affine.

use core::ops::Range;

use zeroize::Zeroizing;

use super::Settings;
use crate::kernel::{Adder, Term};
use crate::layout::{Layout, Method, Shape};
use crate::point::{Affine, Spec, Weierstrass};
use crate::precompute::{fill_rows, multiples_scratch};
use crate::recode::Grid;
use crate::scalar::{Job, List, Place};
use crate::support::threads;

/// The scalars whose additions share their inversions, at most and at least.
const WIDTHS: [usize; 4] = [1024, 256, 64, 16];
/// The table of a wider window misses the caches by more than it saves.
const WIDEST: u32 = 13;
/// Fewer scalars are quicker one at a time.
const FEWEST_SCALARS: usize = 8;

#[derive(Clone, Copy)]
pub struct Multiples {
    lookup: Layout,
    settings: Settings,
    width: usize,
    workers: usize,
}

impl Multiples {
    /// The way to take `count` multiples, if a table pays and fits the scratch.
    pub fn fit(spec: &'static Spec, settings: &Settings, count: usize) -> Option<Self> {
        let (scratch, point) = (settings.usable_scratch(), 2 * spec.coordinate_bytes);
        let lookups = (2..=WIDEST).filter_map(|window| {
            let rows = spec.digit_bits(false).div_ceil(window);
            Layout::new(spec, 1, Shape::plain(Method::Lookup, window, rows, false)).ok()
        });
        let building =
            |lookup: &Layout| multiples_scratch(lookup.entries_per_base(), spec.coordinate_bytes) + 2048;
        // An entry of the table costs about two additions of a line.
        let lookup = lookups
            .filter(|lookup| {
                lookup.table_bytes() as usize <= (scratch / 2).min(scratch.saturating_sub(building(lookup)))
            })
            .min_by_key(|lookup| 2 * lookup.entries_per_base() + count * lookup.rows() as usize)?;
        let room = scratch - lookup.table_bytes() as usize;
        let bytes = |width: usize| {
            width * (8 * lookup.rows() as usize + point + 32)
                + Adder::bytes(spec.coordinate_bytes, width, width)
                + 2048
        };
        let width = WIDTHS.into_iter().find(|&width| bytes(width) <= room)?;
        let workers = threads::available(settings.parallel).min(room / bytes(width));
        (count >= FEWEST_SCALARS).then_some(Self { lookup, settings: *settings, width, workers })
    }

    /// Gives `put` the multiples of `base` in order, some at a time.
    pub(crate) fn run<C: Weierstrass>(
        &self,
        base: Affine<C>,
        list: &dyn List,
        put: &mut dyn FnMut(&[Affine<C>]),
    ) {
        let mut entries = vec![Affine::IDENTITY; self.lookup.entries_per_base()];
        fill_rows(&self.lookup, self.settings.kernel, vec![base], &mut entries);
        let mut shares: Vec<_> =
            (0..self.workers).map(|_| (Adder::new(self.settings.kernel, self.width), Vec::new())).collect();
        for first in (0..list.len()).step_by(self.workers * self.width) {
            threads::for_each(self.workers, shares.iter_mut().enumerate(), |(index, (adder, sums))| {
                let start = list.len().min(first + index * self.width);
                *sums = self.sum(adder, &entries, list, start..list.len().min(start + self.width));
            });
            shares.iter_mut().for_each(|(_, sums)| put(&core::mem::take(sums)));
        }
    }

    fn sum<C: Weierstrass>(
        &self,
        adder: &mut Adder,
        entries: &[Affine<C>],
        list: &dyn List,
        range: Range<usize>,
    ) -> Vec<Affine<C>> {
        let (grid, rows) = (Grid::native(&self.lookup), self.lookup.rows() as usize);
        let (mut terms, mut lengths) =
            (Zeroizing::new(vec![Term::NONE; range.len() * rows]), vec![0_u16; range.len()]);
        let job = Job { list, place: Place::From(0), presence: None };
        job.for_each_block(&grid.spec.order, range.clone(), &mut |block| {
            for (line, scalar) in block.iter().map(|(index, scalar)| (index - range.start, scalar)) {
                for (row, multiples) in (0..).zip(entries.chunks_exact(self.lookup.multiples())) {
                    let digit = grid.digit(scalar, row * grid.window, grid.window);
                    if digit != 0 {
                        let term =
                            Term::new(&multiples[digit.unsigned_abs() as usize - 1]).negated_if(digit < 0);
                        terms[line * rows + usize::from(lengths[line])] = term;
                        lengths[line] += 1;
                    }
                }
            }
        });
        adder.sum(
            &terms.chunks(rows).zip(lengths).map(|(line, length)| &line[..length.into()]).collect::<Vec<_>>(),
        )
    }
}
