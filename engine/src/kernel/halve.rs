//! *Halving*: the sums Sⱼ of the points whose index has bit j, at two additions a point.
//!
//! Add the upper half of the points onto the lower half, and go on with both halves: the upper one
//! is what sums to the top bit's S. That takes log m rounds, and leaves the sum of all at index 0
//! and Sⱼ at index 2^j. A lane owns a stretch of points, so they stay in limbs from first to last.

use fixbase_arith::{Lanes, MOST_LANES, Task};

use super::Term;
use super::round::Packs;
use super::term::{Gathered, term_at};
use crate::point::{Affine, Weierstrass};

pub struct Halve<'a, C: Weierstrass> {
    pub terms: &'a [Term<'a, C>],
    pub glv: bool,
    pub length: usize,
    pub width: usize,
    pub arena: &'a mut Vec<u64>,
}

impl<C: Weierstrass> Task<C::Base> for Halve<'_, C> {
    type Output = (Vec<Affine<C>>, u64);

    #[inline(always)]
    fn run<L: Lanes<Element = C::Base>>(self) -> Self::Output {
        let Self { terms, glv, length, width, arena } = self;
        let (stretches, bits) = ((terms.len() >> u32::from(glv)) / length, length.ilog2() as usize);
        let count = stretches.div_ceil(L::COUNT) * length;
        let mut packs = Packs::<C, L>::new(arena, count, count.min(width / L::COUNT).max(1));

        let beta = L::splat(&C::BETA);
        for pack in 0..count {
            let first = pack / length * L::COUNT * length + pack % length;
            for half in 0..=usize::from(glv) {
                let lane_term =
                    |lane: usize| term_at(terms, ((first + lane * length) << u32::from(glv)) + half);
                let mut term = Gathered::<C, L>::new(&core::array::from_fn::<_, MOST_LANES, _>(lane_term));
                if half == 0 {
                    packs.set(pack, &term);
                } else if term.absent != L::ALL {
                    term.point.x = term.point.x.mul(&beta);
                    packs.add(pack, &term);
                }
            }
        }
        packs.finish();

        for bit in (0..bits).rev() {
            for stretch in (0..count).step_by(length) {
                // The upper halves that earlier rounds have left, and the lowest part.
                for start in (bit + 1..=bits).map(|above| stretch + (1 << above) % length) {
                    for low in start..start + (1 << bit) {
                        let (high, absent) = (low + (1 << bit), packs.empty[low + (1 << bit)]);
                        if absent != L::ALL {
                            packs.add(low, &Gathered { point: packs.points[high], negated: 0, absent });
                        }
                    }
                }
            }
            packs.finish();
        }

        let mut sums = vec![Affine::IDENTITY; stretches * (bits + 1)];
        for group in 0..count / length {
            for place in 0..=bits {
                packs.scatter(group * length + (1 << place >> 1), |lane, sum| {
                    sums[(group * L::COUNT + lane) * (bits + 1) + place] = sum;
                });
            }
        }
        (sums, packs.additions)
    }
}
