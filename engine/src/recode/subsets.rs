//! Subset sums: the "further research" of Grigaitis's paper on pair sums, taken to its end.
//!
//! The slots are cut into chunks of k, and the sum of every nonempty subset of a chunk is stored. The
//! ones among k scalars then cost one addition, in (2^k − 1)/k times the memory of the bases. Wider
//! scalars can go bit by bit, each bit a set of its own.

use super::Digit;
use crate::layout::Layout;
use crate::scalar::{Integer, Signed};
use crate::support::bits;

const BITS: usize = 8 * size_of::<Integer>();

/// Gathers, for each bit, the subset of the current chunk whose scalars have it.
pub struct Subsets {
    k: usize,
    first_slot: usize,
    /// The entry of the subset with the mask m is this plus m − 1.
    first_entry: usize,
    /// The slots of the chunk that have come, and their common sign.
    seen: u32,
    negative: bool,
    /// The bits that any of their scalars has, and the subset for each.
    any: Integer,
    masks: [u32; BITS],
    /// From one set's key to the next one's.
    set_key: u32,
}

impl Subsets {
    pub fn new(layout: &Layout, set_key: u32) -> Self {
        let k = layout.subset_slots();
        Self {
            k,
            first_slot: 0,
            first_entry: 0,
            seen: 0,
            negative: false,
            any: Integer::default(),
            masks: [0; BITS],
            set_key,
        }
    }

    /// The digits that are still to be written.
    pub fn len(&self) -> usize {
        self.any.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// Takes in a scalar. If that ends a chunk, it writes its digits to `out` and returns their count.
    #[inline]
    pub fn push(&mut self, slot: usize, scalar: &Signed, out: &mut [Digit]) -> usize {
        let (member, written) = self.enter(slot, scalar.negative, out);
        for (word, &set_bits) in scalar.magnitude.iter().enumerate() {
            self.any[word] |= set_bits;
            bits::places(set_bits).for_each(|bit| self.masks[64 * word + bit] |= member);
        }
        written
    }

    /// [`push`](Self::push) for the scalar 1.
    #[inline(always)]
    pub fn push_one(&mut self, slot: usize, out: &mut [Digit]) -> usize {
        let (member, written) = self.enter(slot, false, out);
        self.any[0] |= 1;
        self.masks[0] |= member;
        written
    }

    /// The bit of `slot` in a mask, and the digits that had to be written to make way for it.
    #[inline(always)]
    fn enter(&mut self, slot: usize, negative: bool, out: &mut [Digit]) -> (u32, usize) {
        let (mut place, mut written) = (slot.wrapping_sub(self.first_slot), 0);
        if place >= self.k || self.seen >> place & 1 == 1 || negative != self.negative {
            written = self.flush(out);
            let chunk = slot / self.k;
            (self.first_slot, self.first_entry) = (chunk * self.k, chunk * ((1 << self.k) - 1));
            (self.negative, place) = (negative, slot % self.k);
        }
        self.seen |= 1 << place;
        (1 << place, written)
    }

    #[inline]
    pub fn flush(&mut self, out: &mut [Digit]) -> usize {
        let mut written = 0;
        for (word, set_bits) in core::mem::take(&mut self.any).into_iter().enumerate() {
            for bit in bits::places(set_bits).map(|bit| 64 * word + bit) {
                let entry = self.first_entry + core::mem::take(&mut self.masks[bit]) as usize - 1;
                out[written] = Digit::new(bit as u32 * self.set_key, entry, self.negative);
                written += 1;
            }
        }
        self.seen = 0;
        written
    }
}
