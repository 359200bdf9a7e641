//! Sums groups of terms into buckets.
//!
//! A long group is cut into segments, or it would keep one lane busy while the rest idle. The sums
//! of the segments are the terms of the next level, until each group is down to one point.

use super::tiling::Tiling;
use super::{Meter, Phase};
use crate::curve::Coordinate;
use crate::groups::Groups;
use crate::kernel::{Kernel, Line, Term};
use crate::point::{Affine, Jacobian};

pub enum Buckets<F> {
    /// The sum of every bucket.
    Dense(Vec<Affine<F>>),
    /// A few sums, each with its bucket, in rising order. A bucket may have several.
    Few(Vec<(usize, Jacobian<F>)>),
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
pub fn is_few(kernel: Kernel, terms: usize, groups: usize, runs: usize) -> bool {
    terms <= groups + 24 * kernel.lanes() && groups <= 2 * runs + 16
}

pub struct Summer<'a> {
    pub kernel: Kernel,
    pub tiling: &'a Tiling,
    pub meter: Meter<'a>,
    /// Where the work is booked.
    pub phase: Phase,
}

impl Summer<'_> {
    /// The buckets of `runs` runs. Under `glv` a bucket has two groups, the second of terms whose
    /// image is meant: taking the image of their sum spares a product for each.
    pub fn fill_buckets<F: Coordinate>(
        &mut self,
        terms: Groups<Term<'_, F>>,
        glv: bool,
        runs: usize,
    ) -> Buckets<F> {
        if let Some(few) = self.few(&terms, glv, runs) {
            return few;
        }
        let mut sums = self.level(terms);
        if glv {
            for images in sums.bounds[1..].chunks_exact(2) {
                for sum in &mut sums.items[images[0] as usize..images[1] as usize] {
                    *sum = sum.image();
                }
            }
            sums.bounds = sums.bounds.into_iter().step_by(2).collect();
        }
        loop {
            let terms = as_terms(&sums);
            if let Some(few) = self.few(&terms, false, runs) {
                return few;
            }
            if sums.iter().all(|group| group.len() <= 1) {
                return Buckets::Dense(spread(&sums));
            }
            sums = self.level(terms);
        }
    }

    /// The sum of each group.
    pub fn sum_groups<F: Coordinate>(&mut self, terms: Groups<Term<'_, F>>) -> Vec<Affine<F>> {
        let mut sums = self.level(terms);
        while sums.iter().any(|group| group.len() > 1) {
            sums = self.level(as_terms(&sums));
        }
        spread(&sums)
    }

    /// The sums of the segments of each group.
    fn level<F: Coordinate>(&mut self, terms: Groups<Term<'_, F>>) -> Groups<Affine<F>> {
        let longest = segment_length(terms.items.len(), self.tiling);
        let (lines, bounds) =
            cut(&terms, |length| if length <= longest { 1 } else { length.div_ceil(longest) });
        let items = self.kernel.sum(&lines, self.tiling.width());
        self.meter.lap(self.phase, (terms.items.len() - lines.len()) as u64);
        Groups { items, bounds }
    }

    /// Sums the groups in projective form, if they are few.
    fn few<F: Coordinate>(
        &mut self,
        terms: &Groups<Term<'_, F>>,
        glv: bool,
        runs: usize,
    ) -> Option<Buckets<F>> {
        let occupied = terms.iter().filter(|group| !group.is_empty()).count();
        if !is_few(self.kernel, terms.items.len(), occupied, runs) {
            return None;
        }
        // Each segment costs a projective addition later, so only long groups spread over the lanes.
        let lanes_each = self.kernel.lanes() / occupied.max(1);
        let (lines, bounds) = cut(terms, |length| lanes_each.min(length.isqrt()).max(1));
        let sums = Groups { items: self.kernel.horner(&lines, &[]), bounds };
        self.meter.lap(self.phase, (terms.items.len() - lines.len()) as u64);
        let mut few = Vec::with_capacity(lines.len());
        for (group, sums) in sums.iter().enumerate() {
            let (bucket, image) = if glv { (group / 2, group % 2 == 1) } else { (group, false) };
            few.extend(sums.iter().map(|sum| (bucket, if image { sum.image() } else { *sum })));
        }
        Some(Buckets::Few(few))
    }
}

/// Cuts each group that has terms into `segments(length)` lines of about equal length. It returns
/// the lines, and where each group's lines begin.
fn cut<'a, F>(
    terms: &'a Groups<Term<'a, F>>,
    segments: impl Fn(usize) -> usize,
) -> (Vec<Line<'a, F>>, Vec<u32>) {
    let occupied = || terms.iter().filter(|group| !group.is_empty());
    let mut lines = Vec::with_capacity(occupied().map(|group| segments(group.len())).sum());
    let mut bounds = Vec::with_capacity(terms.bounds.len());
    bounds.push(0);
    for group in terms.iter() {
        match segments(group.len()) {
            _ if group.is_empty() => {}
            1 => lines.push(group),
            segments => lines.extend(group.chunks(group.len().div_ceil(segments))),
        }
        bounds.push(lines.len() as u32);
    }
    (lines, bounds)
}

fn as_terms<F: Coordinate>(sums: &Groups<Affine<F>>) -> Groups<Term<'_, F>> {
    Groups { items: sums.items.iter().map(Term::new).collect(), bounds: sums.bounds.clone() }
}

/// The one point of each group, or the identity.
fn spread<F: Coordinate>(sums: &Groups<Affine<F>>) -> Vec<Affine<F>> {
    sums.iter().map(|group| group.first().copied().unwrap_or(Affine::IDENTITY)).collect()
}
