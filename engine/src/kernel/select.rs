//! Sums some of a list of points, in a way that does not show which.
//!
//! Each lane has two sums, one that is kept and one that is thrown away. It adds every point, after a blend has
//! put the right sum in front. So neither a branch nor an address depends on the choice. Both sums start from
//! the lane's first point, since adding to the identity would be quicker.

use fixbase_arith::{Lanes, MOST_LANES, Task};
use zeroize::Zeroizing;

use super::Term;
use super::round::Packs;
use super::term::{Gathered, term_at};
use crate::point::{Affine, Weierstrass};

/// How far ahead of their use points are prefetched.
const LOOKAHEAD: usize = 16;

pub struct Select<'a, 't, C: Weierstrass> {
    /// A sign here means that the point is left out.
    pub terms: &'a mut dyn Iterator<Item = Term<'t, C>>,
    /// A multiple of [`MOST_LANES`].
    pub width: usize,
    pub arena: &'a mut Vec<u64>,
}

impl<C: Weierstrass> Task<C::Base> for Select<'_, '_, C> {
    /// Points whose sum is the one wanted, and the additions so far.
    type Output = (Vec<Affine<C>>, u64);

    #[inline(always)]
    fn run<L: Lanes<Element = C::Base>>(self) -> Self::Output {
        let Self { terms, width, arena } = self;
        let count = width / L::COUNT;
        let mut packs = Packs::<C, L>::new(arena, 2 * count, count);
        // The lanes whose front sum is the one that is thrown away.
        let mut swapped = Zeroizing::new(vec![0; count]);
        let (mut round, mut points) =
            (Zeroizing::new(Vec::with_capacity(width)), Vec::with_capacity(2 * width));
        while next_round(&mut round, terms, width) {
            let is_first = points.is_empty();
            if is_first {
                points.extend(round.iter().map(|term| term.point().negate_where(1)));
            }
            for (pack, lanes) in round.chunks(L::COUNT).enumerate() {
                (0..L::COUNT).for_each(|lane| term_at(&round, pack * L::COUNT + lane + LOOKAHEAD).prefetch());
                let mut term = Gathered::new(lanes);
                let left_out = core::mem::take(&mut term.negated);
                if is_first {
                    packs.set(pack, &term);
                    packs.set(count + pack, &term);
                }
                packs.swap(pack, count + pack, left_out ^ core::mem::replace(&mut swapped[pack], left_out));
                packs.add(pack, &term);
            }
            packs.finish();
        }
        for pack in 0..points.len() / L::COUNT {
            packs.swap(pack, count + pack, swapped[pack]);
            packs.scatter(pack, |_, sum| points.push(sum));
        }
        (points, packs.additions)
    }
}

/// Takes up to `width` more terms, in whole packs, and tells whether there were any.
#[inline(never)]
fn next_round<'t, C: Weierstrass>(
    round: &mut Vec<Term<'t, C>>,
    terms: &mut dyn Iterator<Item = Term<'t, C>>,
    width: usize,
) -> bool {
    round.clear();
    round.extend(terms.take(width));
    round.resize(round.len().next_multiple_of(MOST_LANES), Term::NONE);
    round.iter().take(LOOKAHEAD).for_each(|term| term.prefetch());
    !round.is_empty()
}
