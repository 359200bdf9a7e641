//! Sums many lines of points at once.
//!
//! A lane owns a line, and round j adds every line's j-th term, so sums stay in limbs until they
//! are complete.

use core::ops::Range;

use fixbase_arith::{Lanes, Task};

use super::round::Packs;
use super::term::{Gathered, longest_first, prefetch, term_at};
use super::{Line, Term};
use crate::point::{Affine, Weierstrass};

/// How far ahead of their use terms are prefetched. On Zen 3, a whole round ahead is 10% slower.
const LOOKAHEAD: usize = 16;
const RING: usize = 2 * LOOKAHEAD;

pub struct Sum<'a, C: Weierstrass> {
    pub lines: &'a [Line<'a, C>],
    /// The most lines that are in progress at once.
    pub width: usize,
    pub arena: &'a mut Vec<u64>,
}

impl<C: Weierstrass> Task<C::Base> for Sum<'_, C> {
    type Output = Vec<Affine<C>>;

    #[inline(always)]
    fn run<L: Lanes<Element = C::Base>>(self) -> Vec<Affine<C>> {
        let (mut sums, order) = (single_terms(self.lines), longest_first(self.lines, 2));
        if order.is_empty() {
            return sums;
        }
        let width = order.len().div_ceil(order.len().div_ceil(self.width)).next_multiple_of(L::COUNT);
        let mut packs = Packs::<C, L>::new(self.arena, width / L::COUNT, width / L::COUNT);
        let mut rounds = Rounds { lines: Vec::with_capacity(width), terms: [Term::NONE; RING] };
        for block in order.chunks(width) {
            for round in 0..rounds.start(self.lines, block) {
                for pack in 0..rounds.begin(round).div_ceil(L::COUNT) {
                    rounds.fetch(round, LOOKAHEAD + pack * L::COUNT..LOOKAHEAD + (pack + 1) * L::COUNT);
                    let term = Gathered::new(&rounds.terms[pack * L::COUNT % RING..]);
                    if round == 0 { packs.set(pack, &term) } else { packs.add(pack, &term) }
                }
                packs.finish();
            }
            for (pack, places) in block.chunks(L::COUNT).enumerate() {
                packs.scatter(pack, |lane, sum| sums[places[lane] as usize] = sum);
            }
        }
        sums
    }
}

/// The term of each line that has just one, and the identity for the rest.
#[inline(never)]
fn single_terms<C: Weierstrass>(lines: &[Line<'_, C>]) -> Vec<Affine<C>> {
    lines.iter().map(|line| if let [only] = line { only.value() } else { Affine::IDENTITY }).collect()
}

/// The lines in progress, longest first, and their next few terms.
struct Rounds<'a, C: Weierstrass> {
    lines: Vec<Line<'a, C>>,
    /// The term of line i is at i modulo the length.
    terms: [Term<'a, C>; RING],
}

impl<'a, C: Weierstrass> Rounds<'a, C> {
    /// Takes up a `block` of `lines`, and returns how many rounds it has.
    #[inline(never)]
    fn start(&mut self, lines: &[Line<'a, C>], block: &[u32]) -> usize {
        self.lines.clear();
        self.lines.extend(block.iter().map(|&line| lines[line as usize]));
        self.lines[0].len()
    }

    /// Starts to fetch the first terms of a round, and returns how many lines have one.
    #[inline(never)]
    fn begin(&mut self, round: usize) -> usize {
        self.lines.truncate(self.lines.partition_point(|line| line.len() > round));
        self.fetch(round, 0..LOOKAHEAD);
        self.lines.len()
    }

    /// Reads the terms of some lines and starts to fetch their points, and the terms of later lines.
    #[inline(always)]
    fn fetch(&mut self, round: usize, lines: Range<usize>) {
        for index in lines {
            self.terms[index % RING] = self.lines.get(index).map_or(Term::NONE, |line| term_at(line, round));
            self.terms[index % RING].prefetch();
            if let Some(later) = self.lines.get(index + LOOKAHEAD) {
                prefetch(later.as_ptr().wrapping_add(round));
            }
        }
    }
}
