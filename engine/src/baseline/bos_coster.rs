//! The method of Bos and Coster: with a ≥ b the two largest scalars, a·P + b·Q becomes
//! (a − b)·P + b·(P + Q). On random scalars it takes about nb / log₂ n additions.
//!
//! Subtraction alone takes a/b steps, which is for ever if a is long and b is short. So an a that
//! is two bits longer than b is halved instead, as in double-and-add.

use std::collections::BinaryHeap;

use fixbase_arith::words;

use super::{Tally, Term};
use crate::point::{Jacobian, Projective, Weierstrass};
use crate::scalar::Integer;

/// Turns the order of words round. With the highest first, arrays compare as the integers do.
fn reversed(mut words: Integer) -> Integer {
    words.reverse();
    words
}

pub fn sum<C: Weierstrass>(tally: &mut Tally, terms: &[Term<C>]) -> Jacobian<C> {
    let mut points: Vec<_> = terms.iter().map(|term| Jacobian::from(term.base)).collect();
    let mut heap: BinaryHeap<_> = terms.iter().map(|term| reversed(term.scalar)).zip(0..).collect();
    let mut total = Jacobian::IDENTITY;
    while let Some((a, p)) = heap.pop().map(|(a, p)| (reversed(a), p))
        && a != Integer::default()
    {
        let rest = match heap.peek().map(|&(b, q)| (reversed(b), q)) {
            Some((b, q)) if b != Integer::default() && words::bit_length(&a) < words::bit_length(&b) + 2 => {
                points[q] = tally.add(&points[q], &points[p]);
                words::sub(&a, &b).0
            }
            _ => {
                if a[0] % 2 == 1 {
                    total = tally.add(&total, &points[p]);
                }
                points[p] = tally.shift(&points[p], 1);
                words::halve(&a)
            }
        };
        heap.push((reversed(rest), p));
    }
    total
}
