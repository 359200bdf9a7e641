//! Sums piles of terms into buckets.
//!
//! A long pile is cut into segments, or it would keep one lane busy while the rest idle. The sums
//! of the segments are the terms of the next level, until each pile is down to one point.
//!
//! Under GLV a bucket has two piles, the second of terms whose image is meant: taking the image of
//! their sum spares a product for each.

use fixbase_arith::Kernel;

use super::Tiling;
use crate::execute::{Meter, Phase};
use crate::kernel::{Adder, Line, Term, horner};
use crate::point::{Affine, Jacobian, Weierstrass};
use crate::support::piles::Piles;

pub enum Buckets<C: Weierstrass> {
    Many(Sums<C>),
    /// A few sums, each with its bucket, in rising order. A bucket may have several.
    Few(Vec<(usize, Jacobian<C>)>),
}

/// Buckets whose piles have at most one point each.
pub struct Sums<C: Weierstrass> {
    pub piles: Piles<Affine<C>>,
    pub glv: bool,
}

impl<C: Weierstrass> Sums<C> {
    /// The term of a bucket, or under GLV its two.
    #[inline]
    pub fn terms(&self, bucket: usize) -> impl Iterator<Item = Term<'_, C>> {
        let piles = bucket << u32::from(self.glv)..(bucket + 1) << u32::from(self.glv);
        piles.map(|pile| self.piles.span(pile..pile + 1).first().map_or(Term::NONE, Term::new))
    }

    /// Whether each bucket has had a term.
    pub fn occupancy(&self) -> impl Iterator<Item = bool> + Clone {
        let piles = 1 << u32::from(self.glv);
        self.piles.bounds.windows(piles + 1).step_by(piles).map(move |bounds| bounds[0] < bounds[piles])
    }
}

/// The longest segment of a level with `terms` terms.
///
/// Each further term of a segment costs a round with its inversion. Each segment costs a store, a load
/// and its part in the next level, which is about 1/24 of that. The square root balances the two.
pub fn segment_length(terms: usize, tiling: &Tiling) -> usize {
    (terms / 24).isqrt().max(terms.div_ceil(tiling.task_buckets)).max(2)
}

/// Whether so little is left that inversions do not pay: another level would share one among too
/// few additions, and there are too few buckets for the halving reduction.
pub fn is_few(kernel: Kernel, terms: usize, piles: usize, runs: usize) -> bool {
    terms <= piles + 24 * kernel.lanes() && piles <= 2 * runs + 16
}

pub struct Summer<'a> {
    pub adder: &'a mut Adder,
    pub tiling: &'a Tiling,
    pub meter: Meter<'a>,
    /// Where the work is booked.
    pub phase: Phase,
}

impl Summer<'_> {
    /// The buckets of `runs` runs.
    pub fn fill_buckets<C: Weierstrass>(
        &mut self,
        mut terms: Piles<Term<'_, C>>,
        glv: bool,
        runs: usize,
    ) -> Buckets<C> {
        if let Some(few) = self.few(&terms, glv, runs) {
            terms.wipe();
            return few;
        }
        let mut piles = self.level(terms);
        loop {
            let terms = as_terms(&piles);
            if let Some(few) = self.few(&terms, glv, runs) {
                return few;
            }
            if piles.iter().all(|pile| pile.len() <= 1) {
                return Buckets::Many(Sums { piles, glv });
            }
            piles = self.level(terms);
        }
    }

    /// [`fill_buckets`](Self::fill_buckets) in affine form, however little is left.
    pub fn sum_piles<C: Weierstrass>(&mut self, terms: Piles<Term<'_, C>>, glv: bool) -> Sums<C> {
        let mut piles = self.level(terms);
        while piles.iter().any(|pile| pile.len() > 1) {
            piles = self.level(as_terms(&piles));
        }
        Sums { piles, glv }
    }

    /// One pile for each bucket.
    pub fn merge_halves<C: Weierstrass>(&mut self, sums: Sums<C>) -> Piles<Affine<C>> {
        if !sums.glv {
            return sums.piles;
        }
        let (mut bounds, mut terms) = (Vec::with_capacity(sums.piles.bounds.len() / 2 + 1), Vec::new());
        terms.reserve_exact(2 * sums.occupancy().filter(|&is_occupied| is_occupied).count());
        bounds.push(0);
        for (bucket, is_occupied) in sums.occupancy().enumerate() {
            if is_occupied {
                terms.extend(sums.terms(bucket));
            }
            bounds.push(terms.len() as u32 / 2);
        }
        let (items, additions) = self.adder.halve(&terms, true, 1);
        self.meter.lap(self.phase, additions);
        Piles { items, bounds }
    }

    /// The sums of the segments of each pile.
    fn level<C: Weierstrass>(&mut self, mut terms: Piles<Term<'_, C>>) -> Piles<Affine<C>> {
        let longest = segment_length(terms.items.len(), self.tiling);
        let (lines, bounds) =
            cut(&terms, |length| if length <= longest { 1 } else { length.div_ceil(longest) });
        let items = self.adder.sum(&lines);
        self.meter.lap(self.phase, (terms.items.len() - lines.len()) as u64);
        terms.wipe();
        Piles { items, bounds }
    }

    /// Sums the piles in projective form, if they are few.
    fn few<C: Weierstrass>(
        &mut self,
        terms: &Piles<Term<'_, C>>,
        glv: bool,
        runs: usize,
    ) -> Option<Buckets<C>> {
        let occupied = terms.iter().filter(|pile| !pile.is_empty()).count();
        if !is_few(self.adder.kernel, terms.items.len(), occupied, runs) {
            return None;
        }
        // Each segment costs a projective addition later, so only long piles spread over the lanes.
        let lanes_each = self.adder.kernel.lanes() / occupied.max(1);
        let (lines, bounds) = cut(terms, |length| lanes_each.min(length.isqrt()).max(1));
        let sums = Piles { items: horner(self.adder.kernel, &lines, &[]), bounds };
        self.meter.lap(self.phase, (terms.items.len() - lines.len()) as u64);
        let mut few = Vec::with_capacity(lines.len());
        for (pile, sums) in sums.iter().enumerate() {
            let (bucket, image) = if glv { (pile / 2, pile % 2 == 1) } else { (pile, false) };
            few.extend(sums.iter().map(|sum| (bucket, if image { sum.image() } else { *sum })));
        }
        Some(Buckets::Few(few))
    }
}

/// Cuts each pile that has terms into `segments(length)` lines of about equal length. It returns
/// the lines, and where each pile's lines begin.
fn cut<'a, C: Weierstrass>(
    terms: &'a Piles<Term<'a, C>>,
    segments: impl Fn(usize) -> usize,
) -> (Vec<Line<'a, C>>, Vec<u32>) {
    let occupied = || terms.iter().filter(|pile| !pile.is_empty());
    let mut lines = Vec::with_capacity(occupied().map(|pile| segments(pile.len())).sum());
    let mut bounds = Vec::with_capacity(terms.bounds.len());
    bounds.push(0);
    for pile in terms.iter() {
        match segments(pile.len()) {
            _ if pile.is_empty() => {}
            1 => lines.push(pile),
            segments => lines.extend(pile.chunks(pile.len().div_ceil(segments))),
        }
        bounds.push(lines.len() as u32);
    }
    (lines, bounds)
}

fn as_terms<C: Weierstrass>(sums: &Piles<Affine<C>>) -> Piles<Term<'_, C>> {
    Piles { items: sums.items.iter().map(Term::new).collect(), bounds: sums.bounds.clone() }
}
