//! Items in numbered piles, end to end in one vector.

use core::ops::Range;

use zeroize::{DefaultIsZeroes, Zeroize};

pub struct Piles<T> {
    pub items: Vec<T>,
    /// Pile p is `items[bounds[p]..bounds[p + 1]]`.
    pub bounds: Vec<u32>,
}

/// The first half of a counting sort.
pub struct Counts(Vec<u32>);

impl Counts {
    pub fn new(piles: usize) -> Self {
        Self(vec![0; piles + 1])
    }

    #[inline(always)]
    pub fn count(&mut self, piles: impl Iterator<Item = usize>) {
        let counts = &mut self.0[1..];
        piles.for_each(|pile| counts[pile] += 1);
    }

    /// Makes room for what was counted. The piles are whole once [`Piles::place`] has been given all
    /// of it. `filler` is any item.
    pub fn into_room<T: Copy>(mut self, filler: T) -> Piles<T> {
        // Each pile's end begins at its start, and moves up as it is filled.
        let mut total = 0;
        for end in &mut self.0[1..] {
            (*end, total) = (total, total + *end);
        }
        Piles { items: vec![filler; total as usize], bounds: self.0 }
    }
}

impl<T: Copy> Piles<T> {
    /// A stable counting sort of `(pile, item)` pairs into `count` piles. `filler` is any item.
    #[inline]
    pub fn sort(count: usize, keyed: impl Iterator<Item = (usize, T)> + Clone, filler: T) -> Self {
        let mut counts = Counts::new(count);
        counts.count(keyed.clone().map(|(pile, _)| pile));
        let mut piles = counts.into_room(filler);
        piles.place(keyed);
        piles
    }

    /// The second half of a counting sort.
    #[inline(always)]
    pub fn place(&mut self, keyed: impl Iterator<Item = (usize, T)>) {
        let (ends, items) = (&mut self.bounds[1..], &mut self.items[..]);
        keyed.for_each(|(pile, item)| {
            let end = ends[pile];
            items[end as usize] = item;
            ends[pile] = end + 1;
        });
    }
}

impl<T: DefaultIsZeroes> Piles<T> {
    /// Overwrites piles that tell of scalars, before their memory is freed.
    pub fn wipe(&mut self) {
        self.items[..].zeroize();
        self.bounds[..].zeroize();
    }
}

impl<T> Piles<T> {
    /// The items of a range of piles.
    #[inline]
    pub fn span(&self, piles: Range<usize>) -> &[T] {
        &self.items[self.bounds[piles.start] as usize..self.bounds[piles.end] as usize]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0] as usize..bounds[1] as usize])
    }

    /// Leaves the last pile out of `iter`. Its items stay where they are.
    pub fn drop_last_pile(&mut self) {
        self.bounds.pop();
    }

    /// The items in all piles.
    pub fn total(&self) -> usize {
        self.bounds[self.bounds.len() - 1] as usize
    }
}
