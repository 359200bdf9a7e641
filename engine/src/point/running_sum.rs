//! The gap-aware bucket reduction of Luo, Fu and Gong ("Speeding up multi-scalar multiplication
//! over fixed points towards efficient zkSNARKs", 2023).
//!
//! For m buckets whose weights are at most d apart, the weighted sum takes 2m + d − 3 additions.
//! The gap from the lowest weight to zero counts, and a gap of any size is summed right.

use super::Projective;

/// The widest gap with an accumulator of its own, which is the widest in an LFG bucket set.
const WIDEST_GAP: usize = 6;

/// Σ weight · point, over points that arrive by falling weight.
pub struct RunningSum<P> {
    /// The plain sum so far.
    running: P,
    weight: u32,
    /// `by_gap[g − 1]` sums the running sums that count g times.
    by_gap: [P; WIDEST_GAP],
    additions: u64,
}

impl<P: Projective> RunningSum<P> {
    pub fn new() -> Self {
        Self { running: P::IDENTITY, weight: u32::MAX, by_gap: [P::IDENTITY; WIDEST_GAP], additions: 0 }
    }

    pub fn push(&mut self, weight: u32, point: &P) {
        if !point.is_identity() {
            self.descend(weight);
            self.running = self.add(self.running, point);
        }
    }

    /// The sum, and the additions that it took.
    pub fn finish(mut self) -> (P, u64) {
        self.descend(0);
        let (mut running, mut total) = (P::IDENTITY, P::IDENTITY);
        for gap in (0..WIDEST_GAP).rev() {
            let sum = self.by_gap[gap];
            running = self.add(running, &sum);
            total = self.add(total, &running);
        }
        (total, self.additions)
    }

    fn descend(&mut self, weight: u32) {
        let (mut gap, mut running) = ((self.weight - weight) as usize, self.running);
        self.weight = weight;
        if running.is_identity() || gap == 0 {
            return;
        }
        while gap > WIDEST_GAP {
            if gap % 2 == 1 {
                self.by_gap[0] = self.add(self.by_gap[0], &running);
            }
            (gap, running) = (gap / 2, running.double());
            self.additions += 1;
        }
        self.by_gap[gap - 1] = self.add(self.by_gap[gap - 1], &running);
    }

    fn add(&mut self, a: P, b: &P) -> P {
        if a.is_identity() || b.is_identity() {
            return if a.is_identity() { *b } else { a };
        }
        self.additions += 1;
        a.plus(b)
    }
}
