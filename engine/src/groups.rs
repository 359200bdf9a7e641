//! Items in numbered groups, end to end in one vector.

use core::ops::Range;

pub struct Groups<T> {
    pub items: Vec<T>,
    /// Group g is `items[bounds[g]..bounds[g + 1]]`.
    pub bounds: Vec<u32>,
}

impl<T: Copy> Groups<T> {
    /// A stable counting sort of `(group, item)` pairs into `count` groups. `filler` is any item.
    #[inline]
    pub fn sort(count: usize, keyed: impl Iterator<Item = (usize, T)> + Clone, filler: T) -> Self {
        let mut bounds = vec![0u32; count + 1];
        let ends = &mut bounds[1..];
        keyed.clone().for_each(|(group, _)| ends[group] += 1);
        // Each group's cursor begins at its start, and so finishes at its end.
        let mut total = 0;
        for cursor in ends.iter_mut() {
            (*cursor, total) = (total, total + *cursor);
        }
        let mut items = vec![filler; total as usize];
        let places = &mut items[..];
        keyed.for_each(|(group, item)| {
            let place = ends[group];
            places[place as usize] = item;
            ends[group] = place + 1;
        });
        Self { items, bounds }
    }
}

impl<T> Groups<T> {
    /// The items of a range of groups.
    #[inline]
    pub fn span(&self, groups: Range<usize>) -> &[T] {
        &self.items[self.bounds[groups.start] as usize..self.bounds[groups.end] as usize]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0] as usize..bounds[1] as usize])
    }
}
