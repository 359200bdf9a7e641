//! Montgomery's ladder: one addition and one doubling for every bit, 2·nb in all.
//!
//! The order of operations does not depend on the bits. This one still runs in variable time: it
//! skips leading zeros, and its additions branch.

use super::{Tally, Term};
use crate::point::{Jacobian, Projective, Weierstrass};

pub fn multiply<C: Weierstrass>(tally: &mut Tally, term: &Term<C>) -> Jacobian<C> {
    // k·P and (k + 1)·P, where k is the bits read so far.
    let mut rungs = [Jacobian::IDENTITY, Jacobian::from(term.base)];
    for position in (0..term.bits()).rev() {
        let bit = term.digit(position, 1);
        rungs[1 - bit] = tally.add(&rungs[0], &rungs[1]);
        rungs[bit] = tally.shift(&rungs[bit], 1);
    }
    rungs[0]
}
