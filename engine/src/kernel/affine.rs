//! Sums many lines of points at once, by affine additions that share their inversions.
//!
//! A lane owns a line, and round j adds every line's j-th term, so sums stay in vector form until
//! they are complete. With Montgomery's trick an addition takes five products and a square, and a
//! round takes one inversion.
//!
//! An addition is exceptional if either point is the identity or both have the same x. A pack of
//! lanes with such an addition takes a slower path through the same round, at about the same cost.

use super::term::{gather, term_at};
use super::{Line, Task, invert_lanes, longest_first};
use crate::curve::Coordinate;
use crate::field::{Lanes, Mask};
use crate::point::Affine;

/// How many packs ahead of their use a block's first terms are prefetched.
const LOOKAHEAD: usize = 4;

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
        let mut lines = Vec::with_capacity(width);
        for block in order.chunks(width) {
            lines.clear();
            lines.extend(block.iter().map(|&line| self.lines[line as usize]));
            lines.resize(block.len().next_multiple_of(L::COUNT), &[]);
            sum_block::<F, L>(&lines, &mut packs);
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
fn sum_block<F: Coordinate, L: Lanes<Element = F>>(lines: &[Line<'_, F>], packs: &mut Vec<Pack<L>>) {
    packs.clear();
    for (index, pack_lines) in lines.chunks_exact(L::COUNT).enumerate() {
        for line in lines.iter().skip((index + LOOKAHEAD) * L::COUNT).take(L::COUNT) {
            term_at(line, 0).prefetch();
            term_at(line, 1).prefetch();
        }
        let (sum, empty) = gather::<L>(pack_lines, 0);
        packs.push(Pack { sum, x: sum.x, slope: sum.x, empty, exceptional: false });
    }
    let mut live = packs.len();
    for round in 1..lines[0].len() {
        while lines[(live - 1) * L::COUNT].len() <= round {
            live -= 1;
        }
        let (packs, lines) = (&mut packs[..live], &lines[..live * L::COUNT]);
        let product = multiply_denominators(packs, lines, round);
        add_terms(packs, lines, round, invert_lanes(&product));
    }
}

/// The first half of a round. It returns the product of all denominators in each lane.
#[inline(always)]
fn multiply_denominators<F: Coordinate, L: Lanes<Element = F>>(
    packs: &mut [Pack<L>],
    lines: &[Line<'_, F>],
    round: usize,
) -> L {
    let mut product = L::splat(&F::ONE);
    for (pack, lines) in packs.iter_mut().zip(lines.chunks_exact(L::COUNT)) {
        let (term, absent) = gather::<L>(lines, round);
        let (mut rise, mut run) = (term.y.sub(&pack.sum.y), term.x.sub(&pack.sum.x));
        pack.x = term.x;
        pack.exceptional = absent | pack.empty | run.zeros() != 0;
        if pack.exceptional {
            Exception { rise, run, .. } = Exception::new(pack, &term, absent);
        }
        let earlier = product;
        product = earlier.mul(&run);
        pack.slope = earlier.mul(&rise);
    }
    product
}

/// The second half of a round, given the inverse of what the first returned.
///
/// A pack's y is finished one turn late, so that no product waits for the one just before it.
#[inline(always)]
fn add_terms<F: Coordinate, L: Lanes<Element = F>>(
    packs: &mut [Pack<L>],
    lines: &[Line<'_, F>],
    round: usize,
    mut inverse: L,
) {
    let mut unfinished: Option<&mut Pack<L>> = None;
    for (pack, lines) in packs.iter_mut().zip(lines.chunks_exact(L::COUNT)).rev() {
        for line in lines {
            term_at(line, round + 1).prefetch();
        }
        let later = inverse;
        if pack.exceptional {
            let (term, absent) = gather::<L>(lines, round);
            let exception = Exception::new(pack, &term, absent);
            inverse = later.mul(&exception.run);
            pack.slope = later.mul(&pack.slope);
            exception.finish(pack, &term, absent);
            continue;
        }
        inverse = later.mul(&pack.x.sub(&pack.sum.x));
        pack.slope = later.mul(&pack.slope);
        if let Some(previous) = unfinished {
            previous.finish_y();
        }
        pack.finish_x();
        unfinished = Some(pack);
    }
    if let Some(last) = unfinished {
        last.finish_y();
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
    rise: L,
    run: L,
    /// The lanes in which the term is the negation of the sum.
    cancelled: Mask,
}

impl<F: Coordinate, L: Lanes<Element = F>> Exception<L> {
    #[inline(always)]
    fn new(pack: &Pack<L>, term: &Affine<L>, absent: Mask) -> Self {
        let (one, trivial) = (L::splat(&F::ONE), absent | pack.empty);
        let (mut rise, mut run) = (term.y.sub(&pack.sum.y), term.x.sub(&pack.sum.x).blend(trivial, &one));
        let (same_x, mut cancelled) = (run.zeros(), 0);
        if same_x != 0 {
            cancelled = same_x & !rise.zeros();
            rise = rise.blend(same_x, &crate::point::tangent_rise(&term.x, || one));
            run = run.blend(same_x, &term.y.twice());
        }
        Self { rise, run, cancelled }
    }

    #[inline(always)]
    fn finish(&self, pack: &mut Pack<L>, term: &Affine<L>, absent: Mask) {
        let before = pack.sum;
        pack.finish_x();
        pack.finish_y();
        pack.sum = pack.sum.blend(pack.empty, term).blend(absent, &before);
        pack.empty = pack.empty & absent | self.cancelled;
    }
}
