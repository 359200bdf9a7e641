//! Turns a range of a job's scalars into the digits that the sorted executor sums.

use core::ops::Range;
use std::sync::OnceLock;

use fixbase_arith::Kernel;

use super::columns::{Columns, Rule};
use super::cosets::odd_part;
use super::digit::{Digit, Place};
use super::lfg::{self, BucketSet};
use super::pairs::Pairing;
use super::subsets::Subsets;
use super::{Grid, Recoding};
use crate::layout::{Layout, Method};
use crate::scalar::{BLOCK, Block, Job, Signed};
use crate::support::bits;

pub struct Recoder<'a> {
    layout: &'a Layout,
    pub grid: Grid,
    kernel: Kernel,
    lfg: Option<&'a BucketSet>,
    /// The places of the longest part, lowest first.
    places: Vec<Place>,
}

impl<'a> Recoder<'a> {
    /// `bucket_set` is where the table keeps its LFG set from one call to the next.
    pub fn new(layout: &'a Layout, grid: Grid, kernel: Kernel, bucket_set: &'a OnceLock<BucketSet>) -> Self {
        let lfg = (grid.recoding == Recoding::Lfg)
            .then(|| bucket_set.get_or_init(|| BucketSet::new(grid.window, lfg::top_digit(&grid))));
        let mut recoder = Self { layout, grid, kernel, lfg, places: Vec::new() };
        let places = (0..).flat_map(|row| (0..grid.sets).map(move |set| (row, set))).map(|(row, set)| {
            let (position, width) = grid.place(row, set);
            Place {
                position,
                width,
                offset: Digit::new(set * recoder.set_keys(), layout.row_entry(row), false),
            }
        });
        let mut all = Vec::with_capacity(grid.most_places() as usize);
        all.extend(places.filter(|place| place.width > 0).take(grid.most_places() as usize));
        recoder.places = all;
        recoder
    }

    /// The bytes that a recoder holds, and those that a call to `recode` needs besides its digits.
    pub fn bytes(grid: &Grid) -> (usize, usize) {
        let places = grid.most_places() as usize * size_of::<Place>();
        match grid.recoding {
            Recoding::Lfg => (places + BucketSet::bytes(grid.window), 0),
            Recoding::Pairs => (places, size_of::<u32>() << grid.window),
            _ => (places, 0),
        }
    }

    /// The weight of each bucket of a set, unless they rise evenly from 1.
    pub fn weights(&self) -> Option<&[u32]> {
        self.lfg.map(|set| &set.weights[1..])
    }

    /// The bits that number the buckets of a set.
    pub fn bucket_bits(&self) -> u32 {
        self.weights().map_or(self.grid.bucket_bits(), |weights| weights.len().next_power_of_two().ilog2())
    }

    fn set_keys(&self) -> u32 {
        1 << (self.bucket_bits() + u32::from(self.grid.glv))
    }

    /// Writes digits to `out` for as much of `range` as fits, which is at least one scalar if `out`
    /// holds [`Grid::most_digits`]. It returns where it stopped, and how many digits there are. A zero
    /// may be among them, with the first key past all sets.
    pub(crate) fn recode(&self, job: &Job<'_>, range: Range<usize>, out: &mut [Digit]) -> (usize, usize) {
        let (mut writer, mut block) = (Writer::new(self, out), Block::new());
        let (most, mut start) = (self.grid.most_digits(), range.start);
        while start < range.end {
            let mut length = BLOCK.min(range.end - start);
            let mut kinds = job.kinds(start..start + length);
            if kinds.ones | kinds.others != 0 {
                if writer.room() < length * most {
                    length = length.min(writer.make_room(kinds.ones, kinds.others));
                    (kinds.ones, kinds.others) =
                        (kinds.ones & bits::first(length), kinds.others & bits::first(length));
                }
                job.read(&self.grid.spec.order, start, kinds, &mut block);
                writer.take(&block);
            }
            if length == 0 {
                break;
            }
            start += length;
        }
        writer.flush();
        (start, writer.count)
    }
}

/// The digits so far, and the scalars that wait for theirs.
struct Writer<'a> {
    recoder: &'a Recoder<'a>,
    rule: Rule<'a>,
    out: &'a mut [Digit],
    count: usize,
    /// Parts of one word, and longer ones. Apart, a few long ones do not make all others long.
    columns: [Columns; 2],
    pairing: Option<Pairing<'a>>,
    subsets: Option<Subsets>,
}

impl<'a> Writer<'a> {
    fn new(recoder: &'a Recoder<'a>, out: &'a mut [Digit]) -> Self {
        let Recoder { layout, grid, lfg, ref places, .. } = *recoder;
        let shift =
            if grid.recoding == Recoding::Lookup { 1 } else { Digit::KEY_SHIFT + u32::from(grid.glv) };
        Self {
            recoder,
            rule: Rule {
                grid,
                places,
                lfg,
                shift,
                zero: Digit::new(grid.sets * recoder.set_keys(), 0, false),
            },
            out,
            count: 0,
            columns: [Columns::new(), Columns::new()],
            pairing: (grid.recoding == Recoding::Pairs).then(|| Pairing::new(layout)),
            subsets: (layout.method() == Method::Subsets).then(|| Subsets::new(layout, recoder.set_keys())),
        }
    }

    /// The digits that surely fit after those of the scalars that wait.
    fn room(&self) -> usize {
        let parts = self.columns[0].len() + self.columns[1].len();
        self.out.len()
            - self.count
            - parts * self.rule.places.len()
            - self.subsets.as_ref().map_or(0, Subsets::len)
    }

    /// How many places of a block with these ones and others fit.
    fn make_room(&mut self, ones: u64, others: u64) -> usize {
        let most = self.recoder.grid.most_digits();
        let needed = ones.count_ones() as usize + others.count_ones() as usize * most;
        if self.room() < needed {
            self.flush();
        }
        if self.room() < needed { self.room() / most } else { BLOCK }
    }

    fn take(&mut self, block: &Block) {
        let Recoder { layout, grid, .. } = self.recoder;
        if let Some(pairing) = &mut self.pairing {
            for (slot, scalar) in block.iter() {
                self.count = pairing.push(grid, self.rule.places, slot, scalar, self.out, self.count);
            }
            return;
        }
        match &mut self.subsets {
            Some(subsets) if grid.recoding == Recoding::Subsets && block.kinds.others != 0 => {
                for (slot, scalar) in block.iter() {
                    self.count += subsets.push(slot, scalar, &mut self.out[self.count..]);
                }
                return;
            }
            Some(subsets) => bits::places(block.kinds.ones).for_each(|place| {
                self.count += subsets.push_one(block.slots[place], &mut self.out[self.count..])
            }),
            // On every grid, 1 is the first entry of its slot in the first bucket.
            None => bits::places(block.kinds.ones).for_each(|place| {
                self.out[self.count] = Digit::new(0, layout.first_entry(block.slots[place]), false);
                self.count += 1;
            }),
        }
        for place in bits::places(block.kinds.others) {
            let first_entry = layout.first_entry(block.slots[place]);
            if grid.recoding == Recoding::Cosets {
                let (part, is_one_over) = odd_part(grid, &block.scalars[place]);
                if is_one_over {
                    self.out[self.count] = Digit::new(0, first_entry, !part.negative);
                    self.count += 1;
                }
                self.push(&part, first_entry, false);
            } else {
                grid.for_each_part(&block.scalars[place], |part, image| self.push(part, first_entry, image));
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, part: &Signed, first_entry: usize, image: bool) {
        let class = usize::from(part.magnitude[1..].iter().fold(0, |any, word| any | word) != 0);
        self.columns[class].push(part, first_entry, image);
        if self.columns[class].is_full() {
            self.flush_columns(class);
        }
    }

    fn flush_columns(&mut self, class: usize) {
        let (columns, rule, out) = (&mut self.columns[class], &self.rule, &mut self.out[self.count..]);
        if columns.len() > 0 {
            self.count += self.recoder.kernel.vectorized(
                #[inline(always)]
                || columns.flush(rule, out),
            );
        }
    }

    fn flush(&mut self) {
        (0..self.columns.len()).for_each(|class| self.flush_columns(class));
        if let Some(subsets) = &mut self.subsets {
            self.count += subsets.flush(&mut self.out[self.count..]);
        }
    }
}
