//! The first phase of a pass: scalars become digits, slice by slice, until the scratch is full.
//!
//! A thread claims as many scalars as should fill a slice, and hands back those that did not fit. So
//! slices keep to their size however the zeros and the wide scalars lie.

use core::ops::Range;
use std::sync::Mutex;

use zeroize::Zeroize;

use super::Tiling;
use crate::execute::{Call, Meter, Phase};
use crate::recode::{Digit, Grid, Recoder};
use crate::support::piles::Piles;
use crate::support::threads;

/// The digits of some scalars of one MSM, by bin.
pub struct Slice {
    pub job: usize,
    pub digits: Piles<Digit>,
}

impl Drop for Slice {
    fn drop(&mut self) {
        self.digits.wipe();
    }
}

/// The scalars that no pass has read yet.
pub struct Unread {
    jobs: Range<usize>,
    /// Where the first of those jobs goes on.
    place: usize,
    /// What slices had no room for, each with its job.
    returned: Vec<(usize, Range<usize>)>,
}

impl Unread {
    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty() && self.returned.is_empty()
    }
}

pub(crate) struct Slicer<'a> {
    pub call: &'a Call<'a>,
    pub recoder: Recoder<'a>,
    pub tiling: Tiling,
    pub bins_per_set: u32,
    /// A digit's key without this many low bits is its bin.
    pub key_bits: u32,
}

/// What the threads share while they fill a pass.
struct Filling<'a> {
    unread: &'a mut Unread,
    slices: Vec<Slice>,
    /// The bytes that no slice has taken or been promised.
    room: usize,
}

impl<'a> Slicer<'a> {
    pub fn new(call: &'a Call<'a>, grid: Grid, tiling: &Tiling) -> Self {
        let mut meter = Meter::start(call.profile);
        let recoder = Recoder::new(call.layout, grid, call.kernel, call.bucket_set);
        meter.lap(Phase::Recode, 0);
        let tiling = Tiling { bin_bits: tiling.bin_bits.min(recoder.bucket_bits()), ..*tiling };
        let bins_per_set = 1 << (recoder.bucket_bits() - tiling.bin_bits);
        Self { call, recoder, tiling, bins_per_set, key_bits: tiling.bin_bits + u32::from(grid.glv) }
    }

    pub fn bins(&self) -> usize {
        (self.recoder.grid.sets * self.bins_per_set) as usize
    }

    pub fn unread(&self, jobs: Range<usize>) -> Unread {
        Unread { jobs, place: 0, returned: Vec::new() }
    }

    /// The slices of the next pass, by job. There is at least one.
    pub fn next_pass(&self, unread: &mut Unread) -> Vec<Slice> {
        let filling = Mutex::new(Filling { unread, slices: Vec::new(), room: self.tiling.pass_bytes });
        threads::on_workers(self.tiling.workers, &|| self.fill(&filling));
        let mut slices = core::mem::take(&mut threads::lock(&filling).slices);
        slices.sort_unstable_by_key(|slice| slice.job);
        slices
    }

    fn fill(&self, filling: &Mutex<Filling<'_>>) {
        let (mut unsorted, mut used) = (vec![Digit::default(); self.tiling.slice_digits], 0);
        let claim = || self.claim(&mut threads::lock(filling));
        while let Some((job, range)) = claim() {
            let mut meter = Meter::start(self.call.profile);
            let (stop, count) =
                self.call.feed.with(job, |job| self.recoder.recode(job, range.clone(), &mut unsorted));
            meter.lap(Phase::Recode, 0);
            let (key_bits, digits) = (self.key_bits, unsorted[..count].iter());
            let keyed = digits.map(move |&digit| (digit.key() >> key_bits, digit));
            let mut digits = Piles::sort(self.bins() + 1, keyed, Digit::default());
            // The zeros.
            digits.drop_last_pile();
            meter.lap(Phase::Sort, 0);

            let mut filling = threads::lock(filling);
            filling.room += (unsorted.len() - count) * size_of::<Digit>();
            filling.slices.push(Slice { job, digits });
            if stop < range.end {
                filling.unread.returned.push((job, stop..range.end));
            }
            used = used.max(count);
        }
        unsorted[..used].zeroize();
    }

    /// The next scalars of a job, if there are any and the pass has room for a full slice.
    fn claim(&self, Filling { unread, room, .. }: &mut Filling<'_>) -> Option<(usize, Range<usize>)> {
        *room = room.checked_sub(self.tiling.slice_bytes(self.bins())).filter(|_| !unread.is_empty())?;
        unread.returned.pop().or_else(|| {
            let (job, start) = (unread.jobs.start, unread.place);
            let length = self.call.feed.len(job);
            let end = length.min(start + self.tiling.slice_places);
            (unread.jobs.start, unread.place) = if end == length { (job + 1, 0) } else { (job, end) };
            Some((job, start..end))
        })
    }
}
