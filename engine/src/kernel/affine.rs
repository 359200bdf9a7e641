//! Sums many lines of points at once, by affine additions that share their inversions.
//!
//! A lane owns a line, and round j adds every line's j-th term, so sums stay in vector form until
//! they are complete. With Montgomery's trick an addition takes five products and a square, and a
//! round takes one inversion.
//!
//! An addition is exceptional if either point is the identity or both have the same x. A pack of
//! lanes with such an addition takes a slower path through the same round, at about the same cost.

use super::term::{gather, term_at};
use super::{Line, Task, Term, invert_lanes, longest_first};
use crate::curve::Coordinate;
use crate::field::{Lanes, Mask};
use crate::point::Affine;

/// How far ahead of their use terms are prefetched. On Zen 3, a whole round ahead is 10% slower.
const LOOKAHEAD: usize = 8;

pub struct Sum<'a, F> {
    pub lines: &'a [Line<'a, F>],
    /// The most lines that are in progress at once, and so share an inversion.
    pub width: usize,
}

/// The state of one line in each lane.
struct Pack<L> {
    sum: Affine<L>,
    /// The x of the term being added.
    x: L,
    /// The slope's numerator times all earlier denominators of the round; later, the slope.
    slope: L,
    /// The lanes whose sum is the identity.
    empty: Mask,
    exceptional: bool,
}

impl<F: Coordinate> Task<F> for Sum<'_, F> {
    type Output = Vec<Affine<F>>;

    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) -> Vec<Affine<F>> {
        let mut sums: Vec<_> = (self.lines.iter())
            .map(|line| if let [only] = line { only.value() } else { Affine::IDENTITY })
            .collect();
        let order = longest_first(self.lines, 2);
        let blocks = order.len().div_ceil(self.width).max(1);
        let width = order.len().div_ceil(blocks).next_multiple_of(L::COUNT).max(L::COUNT);
        let mut packs = Vec::with_capacity(width / L::COUNT);
        let (mut lines, mut terms) = (Vec::with_capacity(width), Vec::with_capacity(width));
        for block in order.chunks(width) {
            lines.clear();
            lines.extend(block.iter().map(|&line| self.lines[line as usize]));
            lines.resize(block.len().next_multiple_of(L::COUNT), &[]);
            sum_block::<F, L>(&lines, &mut terms, &mut packs);
            for (pack, places) in packs.iter().zip(block.chunks(L::COUNT)) {
                pack.sum.scatter(|lane, sum| {
                    if lane < places.len() && pack.empty >> lane & 1 == 0 {
                        sums[places[lane] as usize] = sum;
                    }
                });
            }
        }
        sums
    }
}

/// Leaves the sums of `lines`, which run from longest to shortest, in `packs`.
#[inline(always)]
fn sum_block<'a, F: Coordinate, L: Lanes<Element = F>>(
    mut lines: &[Line<'a, F>],
    terms: &mut Vec<Term<'a, F>>,
    packs: &mut Vec<Pack<L>>,
) {
    packs.clear();
    list_terms(lines, 0, terms);
    for index in 0..lines.len() / L::COUNT {
        let (sum, empty) = gather_ahead::<L>(terms, index);
        packs.push(Pack { sum, x: sum.x, slope: sum.x, empty, exceptional: false });
    }
    for round in 1..lines[0].len() {
        lines = &lines[..lines.partition_point(|line| line.len() > round).next_multiple_of(L::COUNT)];
        list_terms(lines, round, terms);
        let packs = &mut packs[..lines.len() / L::COUNT];
        let product = multiply_denominators(packs, terms);
        divide_slopes(packs, terms, invert_lanes(&product));
        // One kind of product to a loop: the three together overflow the cache of decoded instructions.
        for pack in packs.iter_mut().filter(|pack| !pack.exceptional) {
            pack.finish_x();
        }
        for pack in packs.iter_mut().filter(|pack| !pack.exceptional) {
            pack.finish_y();
        }
    }
}

/// Lists each line's term of a round, and starts to fetch the first of them.
#[inline(always)]
fn list_terms<'a, F: Coordinate>(lines: &[Line<'a, F>], round: usize, terms: &mut Vec<Term<'a, F>>) {
    terms.clear();
    terms.extend(lines.iter().map(|line| term_at(line, round)));
    terms.iter().take(LOOKAHEAD).for_each(|term| term.prefetch());
}

/// The terms of pack `index`, for a caller that will go on to the next packs.
#[inline(always)]
fn gather_ahead<L: Lanes>(terms: &[Term<'_, L::Element>], index: usize) -> (Affine<L>, Mask) {
    let first = index * L::COUNT;
    if let Some(later) = terms.get(first + LOOKAHEAD..first + LOOKAHEAD + L::COUNT) {
        later.iter().for_each(|term| term.prefetch());
    }
    gather(&terms[first..])
}

/// The first half of Montgomery's trick. It returns the product of all denominators in each lane.
#[inline(always)]
fn multiply_denominators<F: Coordinate, L: Lanes<Element = F>>(
    packs: &mut [Pack<L>],
    terms: &[Term<'_, F>],
) -> L {
    let mut product = L::splat(&F::ONE);
    for (index, pack) in packs.iter_mut().enumerate() {
        let (term, absent) = gather_ahead::<L>(terms, index);
        let mut run = term.x.sub(&pack.sum.x);
        (pack.x, pack.slope) = (term.x, term.y.sub(&pack.sum.y));
        pack.exceptional = absent | pack.empty | run.zeros() != 0;
        if pack.exceptional {
            Exception { rise: pack.slope, run, .. } = Exception::new(pack, &terms[index * L::COUNT..]);
        }
        product.chain(&run, &mut pack.slope);
    }
    product
}

/// The second half, given the inverse of what the first returned. It finishes the exceptional packs.
#[inline(always)]
fn divide_slopes<F: Coordinate, L: Lanes<Element = F>>(
    packs: &mut [Pack<L>],
    terms: &[Term<'_, F>],
    mut inverse: L,
) {
    for (pack, terms) in packs.iter_mut().zip(terms.chunks_exact(L::COUNT)).rev() {
        if pack.exceptional {
            let exception = Exception::new(pack, terms);
            inverse.chain(&exception.run, &mut pack.slope);
            exception.finish(pack);
        } else {
            inverse.chain(&pack.x.sub(&pack.sum.x), &mut pack.slope);
        }
    }
}

impl<L: Lanes> Pack<L> {
    /// x₃ = slope² − x₁ − x₂. It leaves x₁ − x₃ in `self.x`.
    #[inline(always)]
    fn finish_x(&mut self) {
        let x = self.slope.square_sub(&self.sum.x.add(&self.x));
        (self.sum.x, self.x) = (x, self.sum.x.sub(&x));
    }

    /// y₃ = slope · (x₁ − x₃) − y₁.
    #[inline(always)]
    fn finish_y(&mut self) {
        self.sum.y = self.slope.mul_sub(&self.x, &self.sum.y);
    }
}

/// The slope of an addition that is exceptional in some lanes. No lane's `run` is zero.
struct Exception<L> {
    term: Affine<L>,
    /// The lanes in which the term is the identity.
    absent: Mask,
    rise: L,
    run: L,
    /// The lanes in which the term is the negation of the sum.
    cancelled: Mask,
}

impl<F: Coordinate, L: Lanes<Element = F>> Exception<L> {
    #[inline(always)]
    fn new(pack: &Pack<L>, terms: &[Term<'_, F>]) -> Self {
        let (term, absent) = gather::<L>(terms);
        let (one, trivial) = (L::splat(&F::ONE), absent | pack.empty);
        let (mut rise, mut run) = (term.y.sub(&pack.sum.y), term.x.sub(&pack.sum.x).blend(trivial, &one));
        let (same_x, mut cancelled) = (run.zeros(), 0);
        if same_x != 0 {
            cancelled = same_x & !rise.zeros();
            rise = rise.blend(same_x, &crate::point::tangent_rise(&term.x, || one));
            run = run.blend(same_x, &term.y.twice());
        }
        Self { term, absent, rise, run, cancelled }
    }

    #[inline(always)]
    fn finish(&self, pack: &mut Pack<L>) {
        let before = pack.sum;
        pack.finish_x();
        pack.finish_y();
        pack.sum = pack.sum.blend(pack.empty, &self.term).blend(self.absent, &before);
        pack.empty = pack.empty & self.absent | self.cancelled;
    }
}
