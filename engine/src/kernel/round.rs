//! A round of affine additions that share one inversion, by Montgomery's trick. An addition then
//! takes five products and a square.
//!
//! A *pack* is one point in each lane. Packs stay in limbs, and are changed in place.
//!
//! An addition is exceptional if either point is the identity or both have the same x. Its lane
//! takes the tangent or idles through the same round, so no input is much slower than another.

use fixbase_arith::{Field, Lanes, MOST_LANES, Mask, invert_all};

use super::term::Gathered;
use crate::point::{Affine, Weierstrass, tangent_rise};

/// Packs of points, and the additions to them that wait for the round's inversion.
pub struct Packs<'a, C: Weierstrass, L> {
    pub points: &'a mut [Affine<C, L>],
    /// The lanes of each pack that hold the identity. Their coordinates are anything tight.
    pub empty: Vec<Mask>,
    /// For each waiting addition, the term's x, and the slope's numerator times all earlier denominators.
    slopes: &'a mut [[L; 2]],
    waiting: Vec<Waiting>,
    /// All denominators of the round so far.
    product: L,
    pub additions: u64,
}

#[derive(Clone, Copy)]
struct Waiting {
    target: u32,
    /// The lanes that already hold their sum.
    idle: Mask,
    doubled: Mask,
}

impl<'a, C: Weierstrass, L: Lanes<Element = C::Base>> Packs<'a, C, L> {
    /// `count` empty packs, in rounds of up to `round` packs.
    #[inline(always)]
    pub fn new(arena: &'a mut Vec<u64>, count: usize, round: usize) -> Self {
        let words = ((count + round) * size_of::<Affine<C, L>>() + align_of::<L>()) / 8;
        if arena.len() < words {
            *arena = Vec::new();
            *arena = vec![0; words];
        }
        let (points, slopes) =
            bytemuck::pod_align_to_mut::<_, Affine<C, L>>(arena).1[..count + round].split_at_mut(count);
        Self {
            points,
            empty: vec![L::ALL; count],
            slopes: bytemuck::cast_slice_mut(slopes),
            waiting: Vec::with_capacity(round),
            product: L::splat(&C::Base::ONE),
            additions: 0,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, target: usize, term: &Gathered<C, L>) {
        (self.points[target], self.empty[target]) = (term.value(), term.absent);
    }

    /// Exchanges the lanes in `mask` between two packs, with no branch.
    #[inline(always)]
    pub fn swap(&mut self, a: usize, b: usize, mask: Mask) {
        L::apart(
            #[inline(always)]
            || {
                let (first, second) = (&self.points[a], &self.points[b]);
                (self.points[a], self.points[b]) = (first.blend(mask, second), second.blend(mask, first));
                let changed = (self.empty[a] ^ self.empty[b]) & mask;
                (self.empty[a], self.empty[b]) = (self.empty[a] ^ changed, self.empty[b] ^ changed);
            },
        );
    }

    /// Adds `term` to a pack, which nothing else may touch until [`finish`](Self::finish).
    #[inline(always)]
    pub fn add(&mut self, target: usize, term: &Gathered<C, L>) {
        L::apart(
            #[inline(always)]
            || {
                let (sum, idle) = (&self.points[target], term.absent | self.empty[target]);
                let mut run = term.point.x.sub(&sum.x);
                let [x, rise] = &mut self.slopes[self.waiting.len()];
                (*x, *rise) = (term.point.x, term.point.y.signed_sub(term.negated, &sum.y));
                let mut waiting = Waiting { target: target as u32, idle, doubled: 0 };
                if idle != 0 || run.zeros() != 0 {
                    self.take_exceptions(&mut waiting, term, &mut run);
                }
                if waiting.idle != L::ALL {
                    self.additions += u64::from((L::ALL & !idle).count_ones());
                    self.product.chain(&run, &mut self.slopes[self.waiting.len()][1]);
                    self.waiting.push(waiting);
                }
                if self.waiting.len() == self.slopes.len() {
                    self.finish();
                }
            },
        );
    }

    /// Mends the slope of the next addition, so that no lane's `run` is zero.
    #[inline(always)]
    fn take_exceptions(&mut self, waiting: &mut Waiting, term: &Gathered<C, L>, run: &mut L) {
        L::apart(
            #[inline(always)]
            || {
                let (sum, empty) =
                    (&mut self.points[waiting.target as usize], &mut self.empty[waiting.target as usize]);
                if *empty & !term.absent != 0 {
                    (*sum, *empty) = (sum.blend(*empty, &term.value()), *empty & term.absent);
                }
                let one = L::splat(&C::Base::ONE);
                let same_x = run.blend(waiting.idle, &one).zeros();
                if same_x != 0 {
                    let rise = &mut self.slopes[self.waiting.len()][1];
                    waiting.doubled = same_x & rise.zeros();
                    let cancelled = same_x & !waiting.doubled;
                    (waiting.idle, *empty) = (waiting.idle | cancelled, *empty | cancelled);
                    *rise = rise.blend(waiting.doubled, &tangent_rise::<C, L>(&sum.x, || one));
                }
                *run = waiting.mend(run, sum);
            },
        );
    }

    /// Completes the additions that are waiting.
    #[inline(always)]
    pub fn finish(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        L::apart(
            #[inline(always)]
            || {
                let mut inverse = invert_lanes(&self.product);
                let (waiting, slopes) = (&self.waiting, &mut *self.slopes);
                // One kind of product to a loop: together they overflow the cache of decoded instructions.
                for (waiting, [x, slope]) in waiting.iter().zip(slopes.iter_mut()).rev() {
                    let sum = &self.points[waiting.target as usize];
                    let mut run = x.sub(&sum.x);
                    if waiting.idle | waiting.doubled != 0 {
                        run = waiting.mend(&run, sum);
                    }
                    *x = x.add(&sum.x);
                    inverse.chain(&run, slope);
                }
                // x₃ = slope² − x₁ − x₂.
                for [x, slope] in &mut slopes[..waiting.len()] {
                    x.take_from_square(slope);
                }
                // y₃ = slope · (x₁ − x₃) − y₁.
                for (waiting, [x, slope]) in waiting.iter().zip(slopes.iter()) {
                    let sum = &mut self.points[waiting.target as usize];
                    let run = sum.x.sub(x);
                    if waiting.idle == 0 {
                        sum.x = *x;
                        sum.y.take_from_product(slope, &run);
                    } else {
                        *sum = Affine::<C, L>::new(*x, slope.mul_sub(&run, &sum.y)).blend(waiting.idle, sum);
                    }
                }
                self.waiting.clear();
                self.product = L::splat(&C::Base::ONE);
            },
        );
    }

    /// Gives `put` each lane of a pack that is not the identity.
    #[inline(always)]
    pub fn scatter(&self, pack: usize, mut put: impl FnMut(usize, Affine<C>)) {
        self.points[pack].scatter(&mut |lane, point| {
            if self.empty[pack] >> lane & 1 == 0 {
                put(lane, point);
            }
        });
    }
}

impl Waiting {
    /// The slope's denominator, given the difference of the x's.
    #[inline(always)]
    fn mend<C: Weierstrass, L: Lanes<Element = C::Base>>(&self, run: &L, sum: &Affine<C, L>) -> L {
        L::apart(
            #[inline(always)]
            || run.blend(self.doubled, &sum.y.twice()).blend(self.idle, &L::splat(&C::Base::ONE)),
        )
    }
}

/// The inverse of each lane, none of which is zero.
#[inline(always)]
pub fn invert_lanes<L: Lanes>(value: &L) -> L {
    L::apart(
        #[inline(always)]
        || {
            let [mut elements, mut prefixes] = [[L::Element::ZERO; MOST_LANES]; 2];
            value.scatter(|lane, element| elements[lane] = element);
            invert_all(&mut elements[..L::COUNT], &mut prefixes);
            L::gather(|lane| &elements[lane])
        },
    )
}
