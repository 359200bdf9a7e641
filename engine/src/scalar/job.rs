//! The seam between callers and executors: blocks of (slot, integer).
//!
//! A *slot* is a base's place among those that a table stores. Zeros and the scalars of identities
//! never cross the seam, and ones cross it as a bit each.

use core::ops::Range;

use super::{BLOCK, Kinds, List, Order, Presence, Signed, blocks};
use crate::support::bits;
use crate::support::error::{Cause, Error};

pub struct Block {
    pub kinds: Kinds,
    /// Set for the ones and the others.
    pub slots: [usize; BLOCK],
    /// Set for the others.
    pub scalars: [Signed; BLOCK],
}

impl Block {
    pub fn new() -> Self {
        Self { kinds: Kinds::default(), slots: [0; BLOCK], scalars: [Signed::default(); BLOCK] }
    }

    #[inline]
    pub fn scalar(&self, place: usize) -> &Signed {
        if self.kinds.ones >> place & 1 == 1 { &Signed::ONE } else { &self.scalars[place] }
    }

    #[inline]
    pub fn places(&self) -> impl Iterator<Item = usize> + use<> {
        bits::places(self.kinds.ones | self.kinds.others)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Signed)> {
        self.places().map(|place| (self.slots[place], self.scalar(place)))
    }
}

/// The bases that a list of scalars belongs to.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    From(usize),
    Listed(&'a [usize]),
}

/// One MSM.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub list: &'a dyn List,
    pub place: Place<'a>,
    pub presence: Option<Presence<'a>>,
}

impl Job<'_> {
    /// Checks that each scalar has one of `bases` bases. All else relies on that.
    pub fn check(&self, bases: usize) -> Result<(), Error> {
        let scalars = self.list.len();
        let cause = match self.place {
            Place::From(first) if first <= bases && scalars <= bases - first => return Ok(()),
            Place::From(0) => Cause::TooManyScalars { scalars, bases },
            Place::From(first) => Cause::RangePastEnd { first, scalars, bases },
            Place::Listed(indices) if indices.len() != scalars => {
                Cause::UnequalLists { scalars, count: indices.len(), what: "indices" }
            }
            Place::Listed(indices) => match indices.iter().position(|&index| index >= bases) {
                Some(place) => Cause::IndexPastEnd { place, index: indices[place], bases },
                None => return Ok(()),
            },
        };
        Err(cause.into())
    }

    /// Which of up to [`BLOCK`] scalars belong to a base that is not the identity.
    #[inline]
    pub fn present(&self, block: Range<usize>) -> u64 {
        match (self.presence, self.place) {
            (None, _) => u64::MAX,
            (Some(presence), Place::From(first)) => presence.mask(first + block.start),
            (Some(presence), Place::Listed(bases)) => {
                bits::passing(&bases[block], |&base| presence.has(base))
            }
        }
    }

    #[inline]
    pub fn base(&self, index: usize) -> usize {
        match self.place {
            Place::From(first) => first + index,
            Place::Listed(bases) => bases[index],
        }
    }

    /// The slot of a scalar whose base is present.
    #[inline]
    pub fn slot(&self, index: usize) -> usize {
        let base = self.base(index);
        self.presence.map_or(base, |presence| presence.slot(base))
    }

    /// The kinds of up to [`BLOCK`] scalars, where that of an identity counts as zero.
    #[inline]
    pub fn kinds(&self, block: Range<usize>) -> Kinds {
        let (present, Kinds { ones, others }) = (self.present(block.clone()), self.list.kinds(block));
        Kinds { ones: ones & present, others: others & present }
    }

    /// Fills `block` with the scalars from `start` on that `kinds` names.
    pub fn read(&self, order: &Order, start: usize, kinds: Kinds, block: &mut Block) {
        block.kinds = kinds;
        if kinds.others != 0 {
            self.list.read(order, start, kinds.others, &mut block.scalars);
        }
        for place in block.places() {
            block.slots[place] = self.slot(start + place);
        }
    }

    /// Gives `take` each block of a range of the scalars.
    pub fn for_each_block(&self, order: &Order, range: Range<usize>, take: &mut dyn FnMut(&Block)) {
        let mut block = Block::new();
        for indices in blocks(range) {
            self.read(order, indices.start, self.kinds(indices), &mut block);
            take(&block);
        }
    }
}

/// The MSMs of a call. Each is made when it is asked for, so that a batch takes no scratch.
#[derive(Clone, Copy)]
pub(crate) struct Feed<'a> {
    pub jobs: usize,
    /// Shows a job, by its number, to a visitor.
    #[allow(clippy::type_complexity, reason = "an alias would only hide it")]
    pub visit: &'a (dyn Fn(usize, &mut dyn FnMut(&Job<'_>)) + Sync),
}

impl Feed<'_> {
    pub fn with<T>(&self, job: usize, visitor: impl FnOnce(&Job<'_>) -> T) -> T {
        let (mut visitor, mut result) = (Some(visitor), None);
        (self.visit)(job, &mut |job| result = visitor.take().map(|visitor| visitor(job)));
        result.expect("a feed shows each job once")
    }

    pub fn len(&self, job: usize) -> usize {
        self.with(job, |job| job.list.len())
    }
}
