//! Chunked pair sums, from Grigaitis, "Optimizing Multi-Scalar Multiplication Over Fixed Bases".
//!
//! The N = nh entries of a BGMW table are cut into chunks of t = chunks·n, and the sum of every
//! pair within a chunk is stored after them. Two entries of a chunk with the same digit then cost
//! one addition. Digits are unsigned, as signed ones would need differences too.

use super::Digit;
use crate::layout::Layout;

/// Joins the digits of a chunk that share a bucket. Entries must arrive in rising order.
pub struct Pairing<'a> {
    layout: &'a Layout,
    /// The first entry of the current chunk, and the first past it.
    chunk: core::ops::Range<u32>,
    /// The entry of the chunk's first pair.
    first_pair: u32,
    /// For each bucket, the place of its latest digit.
    latest: Vec<u32>,
}

impl<'a> Pairing<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, chunk: 0..0, first_pair: 0, latest: vec![u32::MAX; 1 << layout.window()] }
    }

    /// Adds a digit to the `count` in `digits`, and returns their new count.
    #[inline]
    pub fn push(&mut self, digits: &mut [Digit], count: usize, bucket: u32, entry: u32) -> usize {
        if entry >= self.chunk.end {
            let (chunk, first_pair) = self.layout.chunk(entry as usize / self.layout.chunk_entries());
            (self.chunk, self.first_pair) = (chunk.start as u32..chunk.end as u32, first_pair as u32);
        }
        let latest = &mut self.latest[bucket as usize];
        match digits.get_mut(*latest as usize) {
            // A digit that already stands for a pair lies past every chunk.
            Some(partner) if self.chunk.contains(&partner.entry()) => {
                let (i, j) = (partner.entry() - self.chunk.start, entry - self.chunk.start);
                *partner = Digit::new(bucket, self.first_pair + j * (j - 1) / 2 + i, false);
                count
            }
            _ => {
                (*latest, digits[count]) = (count as u32, Digit::new(bucket, entry, false));
                count + 1
            }
        }
    }
}
