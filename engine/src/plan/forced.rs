//! What the user has fixed, and the layouts that this leaves to choose from.

use crate::layout::{Layout, MAX_WINDOW, Method, Shape};
use crate::point::Spec;
use crate::support::error::{Cause, Error};

/// Beyond these windows the entries of one base, or the bucket set, outgrow every cache.
const WIDEST_LOOKUP: u32 = 16;
const WIDEST_PAIRS: u32 = 8;
const WIDEST_SUBSETS: u32 = 16;
/// Pair sums are built in memory, and no larger table of them has been seen to win.
const MOST_PAIRS_BASES: usize = 256;
/// On fewer bases, or on scalars of fewer bits, cosets were timed no faster than a lookup table.
const FEWEST_COSETS: (usize, u32) = (48, 65);
/// A table leaves its identities out if it has this many, and they are one base in this many.
const FEWEST_IDENTITIES: (usize, usize) = (16, 64);

/// What the user has fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forced {
    pub method: Option<Method>,
    pub window: Option<u32>,
    pub rows: Option<u32>,
    pub chunks: Option<u32>,
    pub glv: Option<bool>,
    pub edwards: Option<bool>,
    /// Whether identities are left out.
    pub packed: Option<bool>,
}

impl Forced {
    /// Whether `identities` among `points` bases are worth the bit that each base then needs.
    pub fn are_many(identities: usize, points: usize) -> bool {
        identities >= FEWEST_IDENTITIES.0.max(points / FEWEST_IDENTITIES.1)
    }

    /// How many of `identities` a table of `points` bases leaves out.
    pub fn left_out(&self, identities: usize, points: usize) -> usize {
        if self.packed.unwrap_or(Self::are_many(identities, points)) { identities } else { 0 }
    }

    /// Whether the user has asked for a table of some size, which the machine's memory does not limit.
    pub fn sets_size(&self) -> bool {
        self.window.or(self.rows).or(self.chunks).is_some()
    }

    /// The layouts worth pricing that have all that is forced, or why there are none. `bits` is the
    /// width of the scalars, if it is known.
    pub fn layouts(
        &self,
        spec: &'static Spec,
        points: usize,
        identities: usize,
        bits: Option<u32>,
    ) -> Result<Vec<Layout>, Error> {
        let slots = points.saturating_sub(identities);
        let (mut layouts, mut objection) = (Vec::new(), None);
        let either =
            |forced: Option<bool>, possible: bool| forced.unwrap_or(false)..=forced.unwrap_or(possible);
        let switches = |range: core::ops::RangeInclusive<bool>| {
            [false, true].into_iter().filter(move |on| range.contains(on))
        };
        for method in self.methods(slots, bits) {
            let (bgmw, splits) =
                (method == Method::Bgmw, !matches!(method, Method::Pairs | Method::Subsets | Method::Cosets));
            for edwards in switches(either(self.edwards, spec.has_edwards_form && bgmw)) {
                for glv in switches(either(self.glv, spec.glv.is_some() && splits && !edwards)) {
                    for window in self.windows(method, slots) {
                        let digits = spec.digit_bits(glv).div_ceil(window.max(1));
                        for (rows, chunks) in self.sizes(method, digits) {
                            match Layout::new(
                                spec,
                                points,
                                Shape { method, window, rows, chunks, glv, edwards, identities },
                            ) {
                                Ok(layout) if self.method.is_none() && is_another_method(&layout) => {}
                                Ok(layout) => layouts.push(layout),
                                Err(reason) => objection = objection.filter(|_| !bgmw).or(Some(reason)),
                            }
                        }
                    }
                }
            }
        }
        match objection {
            Some(reason) if layouts.is_empty() => Err(Cause::Options(reason).into()),
            _ => Ok(layouts),
        }
    }

    fn methods(&self, points: usize, bits: Option<u32>) -> impl Iterator<Item = Method> {
        let method = self.method.or(self.chunks.map(|_| Method::Pairs));
        let worth_pricing = move |&other: &Method| match other {
            Method::Pairs => points <= MOST_PAIRS_BASES,
            // A chunk must have more bases than a scalar has bits.
            Method::Subsets => bits.is_some_and(|bits| bits < WIDEST_SUBSETS),
            Method::Cosets => points >= FEWEST_COSETS.0 && bits.is_none_or(|bits| bits >= FEWEST_COSETS.1),
            _ => true,
        };
        Method::ALL
            .iter()
            .copied()
            .filter(move |other| method.map_or(worth_pricing(other), |method| method == *other))
    }

    fn windows(&self, method: Method, points: usize) -> core::ops::RangeInclusive<u32> {
        // A window much wider than this leaves most buckets empty even with every row stored.
        let useful = (points.max(1).ilog2() + 7).min(MAX_WINDOW);
        let (narrowest, widest) = match method {
            Method::Bare | Method::Bgmw => (2, useful),
            Method::Lfg | Method::Cosets => (4, useful),
            Method::Pairs => (2, WIDEST_PAIRS),
            Method::Lookup => (2, WIDEST_LOOKUP),
            Method::Subsets => (2, WIDEST_SUBSETS),
        };
        // Many rows need many digits.
        let narrowest = if self.rows.is_some() { 1 + u32::from(method == Method::Cosets) } else { narrowest };
        self.window.unwrap_or(narrowest)..=self.window.unwrap_or(widest)
    }

    /// Rows and chunks. But for cosets, both divide the digits, so only the least for each quotient is of use.
    fn sizes(&self, method: Method, digits: u32) -> impl Iterator<Item = (u32, u32)> {
        let (pairs, Self { rows, chunks, .. }) = (method == Method::Pairs, *self);
        let forced = if pairs {
            chunks
        } else {
            rows.or(matches!(method, Method::Bare | Method::Subsets).then_some(1))
        };
        let (first, last) = if method == Method::Cosets { (3, digits + 1) } else { (1, digits) };
        let step = move |size: u32| {
            if method == Method::Cosets { size + 1 } else { digits.div_ceil(digits.div_ceil(size) - 1) }
        };
        let next = move |&size: &u32| (forced.is_none() && size < last).then(|| step(size));
        core::iter::successors(forced.or(Some(first)), next)
            .map(move |size| if pairs { (rows.unwrap_or(digits), size) } else { (size, chunks.unwrap_or(0)) })
    }
}

/// Whether a layout is the bases alone, or BGMW, under another name.
fn is_another_method(layout: &Layout) -> bool {
    match layout.method() {
        Method::Bgmw => layout.rows() == 1 && !layout.edwards(),
        Method::Cosets => layout.entries_per_base() == layout.rows() as usize,
        _ => false,
    }
}
