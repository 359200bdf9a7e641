//! The sum on secrets of any width, as a sum on random scalars:
//!
//! Σ kᵢ·Pᵢ = Σ (kᵢ + wᵢ·m)·Pᵢ − m·Σ wᵢ·Pᵢ.
//!
//! The mask m is drawn for each call, so each masked scalar is uniform, and no choice of scalars can undo it. The
//! weights wᵢ are public, and count up from 1 again and again. Their sum costs about one more digit for each
//! scalar. Zeros then have digits too, and equal scalars do not crowd into one bucket or leave the others empty.

use core::ops::Range;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, OnceLock};

use fixbase_arith::words;

use crate::cost::Workload;
use crate::execute::{Call, Meter, Phase, Schedule, Schedules, Settings};
use crate::point::{Jacobian, Projective, Weierstrass};
use crate::recode::Grid;
use crate::scalar::{BLOCK, Census, Feed, Integer, Job, Kinds, List, Order, Place, Signed};
use crate::support::bits::{first, places};
use crate::support::threads::lock;

/// Equal scalars, once masked, send at least this many distinct digits to an average pile. They then reach nearly all
/// piles, as random ones do. With a third of that, zeros took 4% longer than random scalars.
const DIGITS_PER_PILE: usize = 3;
const FEWEST_WEIGHTS: usize = 256;

/// What a table knows of Σ wᵢ·Pᵢ, as the words of Jacobian points.
#[derive(Default)]
pub struct WeightedSum {
    /// The latest, with its first base and its weights.
    latest: Mutex<Option<(Question, [u64; 36])>>,
    /// The number of all bases, and their sums for weights of one bit, of two, and so on.
    pub given: OnceLock<(usize, Vec<u64>)>,
}

type Question = (usize, Weights);

impl WeightedSum {
    fn get_or<C: Weierstrass>(&self, question: Question, find: impl FnOnce() -> Jacobian<C>) -> Jacobian<C> {
        let given = self.given.get().filter(|(bases, _)| *bases == question.1.length);
        if let Some(sum) =
            given.and_then(|(_, sums)| bytemuck::cast_slice(sums).get(question.1.greatest.ilog2() as usize))
        {
            return *sum;
        }
        if let Some((_, words)) = lock(&self.latest).as_ref().filter(|(known, _)| *known == question) {
            return bytemuck::cast_slice(&words[..size_of::<Jacobian<C>>() / 8])[0];
        }
        let sum = find();
        *lock(&self.latest) = Some((question, words::resize(bytemuck::cast_slice(&[sum]))));
        sum
    }
}

pub(crate) struct Masker<'a> {
    pub call: Call<'a>,
    pub schedules: &'a Schedules,
    pub settings: Settings,
}

impl Masker<'_> {
    /// The sum of a job, of whose bases `present` are not the identity.
    pub fn sum<C: Weierstrass>(
        &self,
        job: &Job<'_>,
        present: usize,
        kept: Option<&WeightedSum>,
    ) -> Jacobian<C> {
        let (length, seed) = (job.list.len(), RandomState::new());
        let mask = C::SPEC.order.reduce(&core::array::from_fn(|word| seed.hash_one(word)));
        let schedule = self.schedule(length, present, u32::MAX);
        let weights = Weights::new(length, &schedule.grid);

        let weigh =
            || self.run(&self.schedule(length, present, weights.widest()), &Job { list: &weights, ..*job });
        let weighted = match (kept, job.place) {
            (Some(kept), Place::From(start)) => kept.get_or((start, weights), weigh),
            _ => weigh(),
        };
        let masked = self.run(&schedule, &Job { list: &Masked { list: job.list, weights, mask }, ..*job });
        masked.plus(&self.times(&weighted, &mask).negated())
    }

    /// The schedule for `length` scalars, of which `present` count and have up to `bits` bits. No scalar is read.
    fn schedule(&self, length: usize, present: usize, bits: u32) -> Schedule {
        let layout = self.call.layout;
        let workload = Workload::of(layout.spec(), &Census::of_one_width(length, present, bits));
        self.schedules.choose(layout, &self.settings, &workload)
    }

    fn run<C: Weierstrass>(&self, schedule: &Schedule, job: &Job<'_>) -> Jacobian<C> {
        let (feed, mut sum) = (Feed { jobs: 1, visit: &|_, visitor| visitor(job) }, Jacobian::IDENTITY);
        schedule.run(&Call { feed, ..self.call }, &mut |found| sum = found);
        sum
    }

    /// Doubles and adds, and throws away the additions that the mask has no bit for.
    fn times<C: Weierstrass>(&self, point: &Jacobian<C>, mask: &Integer) -> Jacobian<C> {
        let (mut meter, bits) = (Meter::start(self.call.profile), words::bit_length(&C::SPEC.order.value));
        let product = (0..bits).rfold(Jacobian::IDENTITY, |product, bit| {
            let twice = product.double();
            [twice, twice.plus(point)][words::bits_at(mask, bit) as usize & 1]
        });
        meter.lap(Phase::Reduce, 2 * u64::from(bits));
        product
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Weights {
    length: usize,
    greatest: usize,
}

impl Weights {
    /// As few weights as fill the piles of `grid`, since fewer are quicker to sum.
    fn new(length: usize, grid: &Grid) -> Self {
        let piles = (grid.sets as usize) << (grid.bucket_bits() + u32::from(grid.glv));
        let wanted = (DIGITS_PER_PILE * piles / grid.most_digits()).max(FEWEST_WEIGHTS);
        Self { length, greatest: wanted.min(length).max(2).next_power_of_two() - 1 }
    }

    /// The weights from index `start` on.
    fn from(self, start: usize) -> impl Iterator<Item = u64> {
        let next = move |&weight: &u64| Some(if weight == self.greatest as u64 { 1 } else { weight + 1 });
        core::iter::successors(Some((start % self.greatest) as u64 + 1), next)
    }
}

impl List for Weights {
    fn len(&self) -> usize {
        self.length
    }

    fn is_converted(&self) -> bool {
        false
    }

    fn widest(&self) -> u32 {
        self.greatest.ilog2() + 1
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        Kinds { ones: 0, others: first(block.len()) }
    }

    fn read(&self, _: &Order, start: usize, _: u64, out: &mut [Signed; BLOCK]) {
        for (out, weight) in out.iter_mut().zip(self.from(start)) {
            *out = Signed { magnitude: words::resize(&[weight]), negative: false };
        }
    }
}

struct Masked<'a> {
    list: &'a dyn List,
    weights: Weights,
    mask: Integer,
}

impl List for Masked<'_> {
    fn len(&self) -> usize {
        self.list.len()
    }

    fn is_converted(&self) -> bool {
        true
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        Kinds { ones: 0, others: first(block.len()) }
    }

    fn read(&self, order: &Order, start: usize, wanted: u64, out: &mut [Signed; BLOCK]) {
        self.list.read(order, start, wanted, out);
        let mut multiples = [self.mask; BLOCK];
        for (place, weight) in
            self.weights.from(start).enumerate().take(BLOCK).filter(|&(_, weight)| weight > 1)
        {
            multiples[place] = match place.checked_sub(1) {
                Some(before) => add(order, &multiples[before], &self.mask),
                None => order.product(&self.mask, &words::resize(&[weight])),
            };
        }
        for place in places(wanted) {
            out[place] = order.centre(&add(order, &order.residue(&out[place]), &multiples[place]));
        }
    }
}

/// The sum of two residues, with no branch.
#[inline(always)]
fn add(order: &Order, a: &Integer, b: &Integer) -> Integer {
    let sum = words::add(a, b);
    let (reduced, is_below) = words::sub(&sum, &order.value);
    words::select(is_below, &sum, &reduced)
}
