//! The places of the identities that a file leaves out of a list.

/// Which places of a list have their point in the file: a quarter of a byte for each.
#[derive(Debug, Default)]
pub(crate) struct Gaps {
    /// For each 64 places, how many points come before them, and a bit for each that has one.
    words: Vec<(usize, u64)>,
    pub places: usize,
    pub stored: usize,
}

impl Gaps {
    pub fn push(&mut self, is_stored: bool) {
        let (word, bit) = (self.places / 64, self.places % 64);
        if bit == 0 {
            self.words.push((self.stored, 0));
        }
        self.words[word].1 |= u64::from(is_stored) << bit;
        self.places += 1;
        self.stored += usize::from(is_stored);
    }

    pub fn is_stored(&self, place: usize) -> bool {
        self.words[place / 64].1 >> (place % 64) & 1 == 1
    }

    /// How many points the file has before `place`.
    pub fn stored_before(&self, place: usize) -> usize {
        let count =
            |&(before, bits): &(usize, u64)| before + (bits & !(!0 << (place % 64))).count_ones() as usize;
        self.words.get(place / 64).map_or(self.stored, count)
    }
}
