//! How many scalars a call has, and how wide they are.
//!
//! Zeros and ones are counted exactly. The others are sampled at random steps through their own
//! order, so that neither their place in the list nor a period in it can hide a kind of them.

use super::{Block, Feed, Integer, Job, Order, blocks};
use crate::support::bits;

/// The most bits in each class of scalars. A class has few digits on any window that suits it.
const CLASS_BITS: [u32; CLASSES] = [1, 4, 16, 64, 144, u32::MAX];
pub const CLASSES: usize = 6;

/// Steps grow from 1 to this mean. A sample costs a sixth of one addition.
const LONGEST_STEP: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub jobs: usize,
    /// All scalars, zeros too.
    pub places: usize,
    /// The most nonzero scalars in one job. It is exact, so buffers may rely on it.
    pub most: usize,
    pub converted: bool,
    /// The most bits that the scalars' types allow.
    pub widest: u32,
    /// For each class, its scalars and the most bits that were seen in one.
    pub classes: [(usize, u32); CLASSES],
}

impl Census {
    pub(crate) fn of(feed: &Feed<'_>, order: &Order) -> Self {
        let census = Self { jobs: feed.jobs, ..Self::default() };
        let mut sampler = Sampler { census, block: Block::new(), seen: 0, skip: 0, random: 0, class: 0 };
        (0..feed.jobs).for_each(|job| feed.with(job, |job| sampler.count(job, order)));
        let Sampler { mut census, skip, class, .. } = sampler;
        census.classes[class].0 -= skip;
        census
    }

    /// One job of `places` scalars, of which `count` have up to `bits` bits and the rest are zero.
    pub fn of_one_width(places: usize, count: usize, bits: u32) -> Self {
        let mut classes = [(0, 0); CLASSES];
        classes[CLASSES - 1] = (count, bits.min(8 * size_of::<Integer>() as u32));
        Self { jobs: 1, places, most: count, converted: bits > u64::BITS, widest: bits, classes }
    }
}

struct Sampler {
    census: Census,
    block: Block,
    /// The others so far.
    seen: usize,
    /// The others still to come that the latest sample stands for, and its class.
    skip: usize,
    class: usize,
    random: u64,
}

impl Sampler {
    fn count(&mut self, job: &Job<'_>, order: &Order) {
        let (length, mut nonzero) = (job.list.len(), 0);
        for block in blocks(0..length) {
            let (start, kinds) = (block.start, job.kinds(block));
            if kinds.ones != 0 {
                let ones = kinds.ones.count_ones() as usize;
                (self.census.classes[0], nonzero) = ((self.census.classes[0].0 + ones, 1), nonzero + ones);
            }
            for place in bits::places(kinds.others) {
                if self.skip == 0 {
                    job.list.read(order, start, 1 << place, &mut self.block.scalars);
                    self.sample(self.block.scalars[place].bits().max(1));
                }
                (self.skip, self.seen, nonzero) = (self.skip - 1, self.seen + 1, nonzero + 1);
            }
        }
        self.census.places += length;
        self.census.most = self.census.most.max(nonzero);
        self.census.converted |= job.list.is_converted();
        self.census.widest = self.census.widest.max(job.list.widest());
    }

    fn sample(&mut self, bits: u32) {
        // Knuth's linear congruential generator.
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mean = LONGEST_STEP.min(1 + self.seen / 16) as u64;
        self.skip = 1 + (((self.random >> 32) * (2 * mean - 1)) >> 32) as usize;
        self.class = CLASS_BITS.iter().take_while(|&&most| bits > most).count();
        let (count, most_bits) = &mut self.census.classes[self.class];
        (*count, *most_bits) = (*count + self.skip, bits.max(*most_bits));
    }
}
