//! Sums on secrets, whose work depends on a [`Level`] and on nothing else about the scalars.
//!
//! At the full level every scalar is [masked], so that the usual executors see random ones. At a lower level:
//!
//! 1. The wide scalars are picked out, with as many bits as it takes to fill the level's room.
//! 2. Those are masked and summed.
//! 3. The other [bits] are summed at one addition for each base, whatever its scalar.
//!
//! Which bases are the identity is public, and they cost nothing.

mod bits;
mod masked;

use core::ops::Range;

pub use masked::WeightedSum;
use zeroize::Zeroizing;

use self::bits::Marks;
use self::masked::Masker;
use super::{Call, Schedules, Settings};
use crate::point::{Jacobian, Projective, Weierstrass};
use crate::scalar::{BLOCK, Job, Kinds, Level, List, Order, Place, Secrecy, Signed, blocks};
use crate::support::bits::{first, places};

/// With less scratch, every level does the work of the full one.
const LEAST_SCRATCH: usize = 256 << 10;

/// A call of one job, on secrets.
pub(crate) struct Levelled<'a> {
    pub call: Call<'a>,
    pub secrecy: Secrecy,
    pub settings: &'a Settings,
    pub schedules: &'a Schedules,
    pub weighted_sum: &'a WeightedSum,
}

impl Levelled<'_> {
    pub fn sum<C: Weierstrass>(&self) -> Jacobian<C> {
        let Self { call, schedules, settings, .. } = *self;
        call.feed.with(0, |job| {
            let present =
                blocks(0..job.list.len()).map(|block| present(job, block).count_ones() as usize).sum();
            match self.pick(job, present) {
                Some(marks) => self.sum_apart(job, &marks, present),
                None => {
                    Masker { call, schedules, settings: *settings }.sum(job, present, Some(self.weighted_sum))
                }
            }
        })
    }

    /// Picks as many scalars as the level has room for, unless all are to be masked.
    fn pick(&self, job: &Job<'_>, count: usize) -> Option<Zeroizing<Vec<Marks>>> {
        let (length, scratch) = (job.list.len(), self.settings.usable_scratch());
        let has_room = scratch >= LEAST_SCRATCH.max(length.div_ceil(BLOCK) * size_of::<Marks>() * 4);
        if matches!(self.secrecy, Secrecy::At(Level::FULL)) || self.call.layout.edwards() || !has_room {
            return None;
        }
        let (mut wide, mut picked) = (0, 0);
        let mark = |block: Range<usize>| {
            let (present, Kinds { ones, others }) = (present(job, block.clone()), job.list.kinds(block));
            wide += others.count_ones() as usize;
            picked += (others & present).count_ones() as usize;
            Marks { present, ones, picked: others & present }
        };
        let mut marks = Zeroizing::new(blocks(0..length).map(mark).collect::<Vec<_>>());
        // Past this, the pass over the bits would cost more than it saves.
        let room = Some(self.secrecy.level(length, wide).room()).filter(|&room| room < count - count / 8)?;
        fill_up(&mut marks, room - picked, count - picked);
        Some(marks)
    }

    /// The marks take up to a quarter of the scratch, and the places of the picked scalars as much.
    fn sum_apart<C: Weierstrass>(&self, job: &Job<'_>, marks: &[Marks], present: usize) -> Jacobian<C> {
        let Self { call, schedules, .. } = *self;
        let scratch = self.settings.usable_scratch();
        let settings = Settings { scratch: scratch as u64 / 2, ..*self.settings };
        let mut total = bits::sum(&call, &settings, marks, present);

        let count: usize = marks.iter().map(|marks| marks.picked.count_ones() as usize).sum();
        let share = count.div_ceil(count.div_ceil(scratch / 4 / (2 * size_of::<usize>())).max(1));
        let [mut indices, mut bases] = [(); 2].map(|()| Zeroizing::new(Vec::with_capacity(share)));
        let starts = (0..).step_by(BLOCK).zip(marks);
        let mut picked =
            starts.flat_map(|(start, marks)| places(marks.picked).map(move |place| start + place));
        loop {
            indices.clear();
            indices.extend(picked.by_ref().take(share));
            if indices.is_empty() {
                return total;
            }
            bases.clear();
            bases.extend(indices.iter().map(|&index| job.base(index)));
            let job = Job {
                list: &Picked { list: job.list, indices: &indices },
                place: Place::Listed(&bases),
                ..*job
            };
            total = total.plus(&Masker { call, schedules, settings }.sum(&job, indices.len(), None));
        }
    }
}

fn present(job: &Job<'_>, block: Range<usize>) -> u64 {
    first(block.len()) & job.present(block)
}

/// Picks `missing` more of the `free` scalars that are present and not yet picked, evenly along the list.
fn fill_up(marks: &mut [Marks], missing: usize, free: usize) {
    let mut owed = 0;
    for marks in marks {
        let bits = marks.present & !marks.picked;
        owed += u64::from(bits.count_ones()) * missing as u64;
        places(bits).take((owed / free as u64) as usize).for_each(|place| marks.picked |= 1 << place);
        owed %= free as u64;
    }
}

/// Some scalars of a list.
struct Picked<'a> {
    list: &'a dyn List,
    indices: &'a [usize],
}

impl List for Picked<'_> {
    fn len(&self) -> usize {
        self.indices.len()
    }

    fn is_converted(&self) -> bool {
        self.list.is_converted()
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        Kinds { ones: 0, others: first(block.len()) }
    }

    fn read(&self, order: &Order, start: usize, wanted: u64, out: &mut [Signed; BLOCK]) {
        let mut one = Zeroizing::new([Signed::default(); BLOCK]);
        for place in places(wanted) {
            self.list.read(order, self.indices[start + place], 1, &mut one);
            out[place] = one[0];
        }
    }
}
