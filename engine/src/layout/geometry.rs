//! Where a layout's entries lie.

use core::ops::Range;

use super::{Layout, Method};
use crate::scalar::Stretch;

impl Layout {
    /// The bases that are stored.
    pub(crate) fn slots(&self) -> usize {
        self.points() - self.identities()
    }

    /// The entries of a slot in each row, or for each of its cosets.
    pub(crate) fn multiples(&self) -> usize {
        match self.method() {
            Method::Bare | Method::Bgmw | Method::Pairs | Method::Subsets | Method::Cosets => 1,
            Method::Lfg => 3,
            Method::Lookup => 1 << (self.window() - 1),
        }
    }

    /// The entries of a base that is stored, besides its sums with others.
    pub fn entries_per_base(&self) -> usize {
        self.row_entry(self.rows())
    }

    /// The first entry of a row, among those of its slot.
    #[inline]
    pub(crate) fn row_entry(&self, row: u32) -> usize {
        self.spacing().cosets_before(row) * self.multiples()
    }

    /// The slots whose subsets are summed together, which is 1 in any other method.
    pub(crate) fn subset_slots(&self) -> usize {
        if self.method() == Method::Subsets { self.window() as usize } else { 1 }
    }

    /// The entry that is the base in `slot` itself. All before it belong to earlier slots.
    #[inline]
    pub(crate) fn first_entry(&self, slot: usize) -> usize {
        match self.subset_slots() {
            1 => slot * self.entries_per_base(),
            k => slot / k * ((1 << k) - 1) + (1 << (slot % k)) - 1,
        }
    }

    /// The bytes of one entry.
    pub fn entry_bytes(&self) -> usize {
        self.spec().coordinate_bytes * if self.edwards() { 3 } else { 2 }
    }

    /// The bytes, after the entries, that say which bases are stored.
    pub(crate) fn presence_bytes(&self) -> usize {
        if self.identities() == 0 { 0 } else { self.points().div_ceil(64) * size_of::<Stretch>() }
    }

    /// The size of a table of the same bases alone.
    pub(crate) fn bare_bytes(&self) -> u64 {
        self.slots() as u64 * 2 * self.spec().coordinate_bytes as u64 + self.presence_bytes() as u64
    }

    /// The entries in a chunk of pair sums, but for the last chunk.
    pub(crate) fn chunk_entries(&self) -> usize {
        self.chunks().min(self.rows()) as usize * self.slots()
    }

    /// The entries of a chunk, and the entry of its first pair. Its pair i < j is j(j − 1)/2 + i on.
    pub(crate) fn chunk(&self, index: usize) -> (Range<usize>, usize) {
        let (singles, length) = (self.first_entry(self.slots()), self.chunk_entries());
        (
            index * length..singles.min((index + 1) * length),
            singles + index * pairs_among(length as u128) as usize,
        )
    }

    /// All entries, unless they are too many to be numbered.
    pub(super) fn count_entries(&self) -> Option<u128> {
        /// The most entries that one base may have, or a table of pair sums in all.
        const MOST: u128 = 1 << 31;
        let (slots, per_base) = (
            self.slots() as u128,
            self.spacing().cosets_before(self.rows()) as u128 * self.multiples() as u128,
        );
        let singles = slots * per_base;
        match self.method() {
            Method::Subsets => {
                let k = u128::from(self.window());
                Some(slots / k * ((1 << k) - 1) + (1 << (slots % k)) - 1)
            }
            Method::Pairs if singles == 0 => Some(0),
            Method::Pairs if singles >= MOST => None,
            Method::Pairs => {
                let chunk = self.chunk_entries() as u128;
                Some(singles + singles / chunk * pairs_among(chunk) + pairs_among(singles % chunk))
                    .filter(|&all| all < MOST)
            }
            _ => (per_base < MOST).then_some(singles),
        }
    }
}

fn pairs_among(entries: u128) -> u128 {
    entries * entries.saturating_sub(1) / 2
}
