//! A table's entries, with all that can be done on them whatever the types of the caller.

use core::ops::Range;
use std::sync::{Mutex, OnceLock};

use fixbase_arith::{Kernel, in_default_state};

use super::any_curve::AnyCurve;
use super::any_points::{AnyPoints, Encoding, is_zero};
use super::any_scalars::AnyScalars;
use crate::cost::Workload;
use crate::execute::levelled::{Levelled, WeightedSum};
use crate::execute::multiples::Multiples;
use crate::execute::{Call, Entries, Profile, Schedules, Settings};
use crate::layout::Layout;
use crate::plan::Forced;
use crate::precompute::BLOCK_BASES;
use crate::recode::lfg::BucketSet;
use crate::scalar::{BLOCK, Census, Feed, Job, List, Place, Presence, Secrecy, Signed, Stretch};
use crate::support::error::{Cause, Error};
use crate::table::file::format::{Digest, Shard, split_body};
use crate::table::file::storage::Storage;

pub(crate) struct Stored {
    pub curve: AnyCurve,
    pub layout: Layout,
    pub storage: Storage,
    pub bases_digest: OnceLock<Digest>,
    pub shard: Option<Shard>,
    /// Which bases are present, in a table that stores many identities. Otherwise it is empty.
    scanned: Vec<Stretch>,
    /// Finding the LFG set would be the one serial phase of each call, so the first call leaves it here.
    bucket_set: OnceLock<BucketSet>,
    schedules: Schedules,
    pub weighted_sum: WeightedSum,
}

/// One call: MSMs on tables with the layout of the one that runs it.
#[derive(Clone, Copy)]
pub(crate) struct Msms<'a> {
    pub count: usize,
    pub table: &'a (dyn Fn(usize) -> &'a Stored + Sync),
    /// Shows the scalars of an MSM, by its number, to a visitor.
    #[allow(clippy::type_complexity, reason = "an alias would only hide it")]
    pub scalars: &'a (dyn Fn(usize, &mut dyn FnMut(&dyn List, Place<'_>)) + Sync),
    pub profile: Option<&'a Mutex<Profile>>,
}

impl Msms<'_> {
    /// Checks the file of each table, once for all the MSMs in a row that use it.
    fn check_unchanged(&self) -> Result<(), Error> {
        let is_new = |&job: &usize| job == 0 || !core::ptr::eq((self.table)(job), (self.table)(job - 1));
        (0..self.count).filter(is_new).try_for_each(|job| (self.table)(job).storage.check_unchanged())
    }
}

impl Entries for Msms<'_> {
    fn of(&self, job: usize) -> &[u64] {
        (self.table)(job).parts().0
    }
}

impl Stored {
    pub fn new(curve: AnyCurve, layout: Layout, storage: Storage) -> Self {
        let (bases_digest, bucket_set, scanned, schedules, weighted_sum) = Default::default();
        Self {
            curve,
            layout,
            storage,
            bases_digest,
            shard: None,
            scanned,
            bucket_set,
            schedules,
            weighted_sum,
        }
    }

    /// Gives what `read` makes of the entries, unless their file changed before it ended.
    pub fn guarded<T>(&self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.storage.check_unchanged()?;
        let result = read();
        self.storage.check_unchanged().and(result)
    }

    /// Looks for identities among the stored bases, so that calls can pass them by.
    pub fn scan(&mut self) {
        let (points, mut stretches) = (self.layout.points(), Vec::new());
        if self.layout.identities() == 0 {
            // In either form of entry, only the identity ends in a zero.
            let last = (self.layout.entry_bytes() - self.layout.spec().coordinate_bytes) / 8;
            (0..points).for_each(|base| {
                Presence::push(&mut stretches, base, !is_zero(&self.first_entry(base)[last..]))
            });
            if Forced::are_many(points - Presence::count(&stretches), points) {
                self.scanned = stretches;
            }
        }
    }

    /// The entries, and which bases calls read.
    pub fn parts(&self) -> (&[u64], Option<Presence<'_>>) {
        let (entries, presence) = split_body(&self.layout, bytemuck::cast_slice(self.storage.body()));
        let scanned =
            (!self.scanned.is_empty()).then_some(Presence { stretches: &self.scanned, packed: false });
        (entries, presence.or(scanned))
    }

    /// The slot of a base, unless it is an identity that calls pass by.
    pub fn slot(&self, base: usize) -> Option<usize> {
        match self.parts().1 {
            Some(presence) => presence.has(base).then(|| presence.slot(base)),
            None => Some(base),
        }
    }

    fn first_entry(&self, slot: usize) -> &[u64] {
        let words = self.layout.entry_bytes() / 8;
        &self.parts().0[self.layout.first_entry(slot) * words..][..words]
    }

    /// Some of the bases, as the entries have them.
    pub fn bases(&self, range: Range<usize>) -> Result<AnyPoints, Error> {
        if range.end > self.layout.points() {
            return Err(Cause::NoSuchBase { index: range.end - 1, bases: self.layout.points() }.into());
        }
        // Zeros give the identity in either form.
        let length = self.layout.entry_bytes() / 8;
        let mut words = vec![0; range.len() * length];
        for (words, slot) in words.chunks_mut(length).zip(range.map(|base| self.slot(base))) {
            slot.into_iter().for_each(|slot| words.copy_from_slice(self.first_entry(slot)));
        }
        Ok(match self.layout.edwards() {
            true => AnyPoints::from_jacobians(self.curve, &self.curve.engine.leave_edwards(&words)),
            false => AnyPoints::from_words(self.curve, words),
        })
    }

    /// Whether there is a base number `base`, and it is the affine `point`.
    pub fn has_base(&self, base: usize, point: &[u64]) -> bool {
        if base >= self.layout.points() || self.layout.edwards() {
            return self.bases(base..base + 1).is_ok_and(|own| own.words == point);
        }
        self.slot(base).map_or_else(|| is_zero(point), |slot| self.first_entry(slot) == point)
    }

    /// All bases, a block at a time.
    pub fn blocks(&self) -> impl Iterator<Item = AnyPoints> {
        let points = self.layout.points();
        (0..points)
            .step_by(BLOCK_BASES)
            .flat_map(move |start| self.bases(start..points.min(start + BLOCK_BASES)))
    }

    /// The digest of the bases that the entries hold.
    pub fn digest(&self) -> Digest {
        let mut hasher = blake3::Hasher::new();
        self.blocks().for_each(|block| _ = hasher.update(&block.encode(Encoding::Compressed)));
        hasher.finalize().into()
    }

    /// Gives `put` the Jacobian sum of each MSM in turn.
    pub fn run(&self, settings: &Settings, msms: Msms<'_>, put: &mut dyn FnMut(&[u64])) -> Result<(), Error> {
        self.with_call(settings, msms, &mut |call| {
            let spec = self.layout.spec();
            let workload = Workload::of(spec, &Census::of(&call.feed, &spec.order));
            self.curve.engine.execute(&call, &self.schedules.choose(&self.layout, settings, &workload), put);
        })
    }

    /// [`run`](Self::run) for one MSM on this table, whose scalars are secret.
    pub fn run_secret(
        &self,
        settings: &Settings,
        msm: Msms<'_>,
        secrecy: Secrecy,
        put: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Error> {
        let Self { schedules, weighted_sum, .. } = self;
        self.with_call(settings, msm, &mut |call| {
            self.curve
                .engine
                .execute_levelled(&Levelled { call, secrecy, settings, schedules, weighted_sum }, put);
        })
    }

    /// Checks the MSMs, and gives them to `execute`.
    fn with_call(
        &self,
        settings: &Settings,
        msms: Msms<'_>,
        execute: &mut dyn FnMut(Call<'_>),
    ) -> Result<(), Error> {
        let Self { layout, bucket_set, .. } = self;
        let visit = |index: usize, visitor: &mut dyn FnMut(&Job<'_>)| {
            let presence = (msms.table)(index).parts().1;
            (msms.scalars)(index, &mut |list, place| visitor(&Job { list, place, presence }));
        };
        let feed = Feed { jobs: msms.count, visit: &visit };
        (0..msms.count).try_for_each(|index| feed.with(index, |job| job.check(layout.points())))?;
        msms.check_unchanged()?;
        let (kernel, profile) = (settings.kernel, msms.profile);
        in_default_state(|| execute(Call { layout, kernel, bucket_set, feed, entries: &msms, profile }));
        msms.check_unchanged()
    }

    /// [`run`](Self::run) on this table alone, with scalars that belong to no library.
    pub fn run_any<'a>(
        &self,
        settings: &Settings,
        count: usize,
        scalars: &(dyn Fn(usize) -> AnyScalars<'a> + Sync),
        profile: Option<&Mutex<Profile>>,
        put: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Error> {
        let spec = self.layout.spec();
        (0..count).try_for_each(|index| scalars(index).check(spec))?;
        let mut start = 0;
        // A secret MSM runs alone, and public neighbours run together.
        while start < count {
            let secrecy = scalars(start).secrecy;
            let public = (start..count).take_while(|&index| scalars(index).secrecy.is_none()).count();
            let visit = move |index: usize, visitor: &mut dyn FnMut(&dyn List, Place<'_>)| {
                let scalars = scalars(start + index);
                scalars.with_list(spec, |list| visitor(list, scalars.place));
            };
            let msms = Msms { count: public.max(1), table: &|_| self, scalars: &visit, profile };
            match secrecy {
                Some(secrecy) => self.run_secret(settings, msms, secrecy, put)?,
                None => self.run(settings, msms, put)?,
            }
            start += msms.count;
        }
        Ok(())
    }

    /// Gives `put` each of `scalars` times base number `base`, in affine form and in order.
    pub fn multiples(
        &self,
        settings: &Settings,
        base: usize,
        scalars: &dyn List,
        put: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Error> {
        let (engine, spec) = (self.curve.engine, self.layout.spec());
        if base >= self.layout.points() {
            return Err(Cause::NoSuchBase { index: base, bases: self.layout.points() }.into());
        }
        if let Some(how) = Multiples::fit(spec, settings, scalars.len()) {
            engine.multiples(&how, &self.guarded(|| self.bases(base..base + 1))?.words, scalars, put);
            return Ok(());
        }
        let mut read = [Signed::default(); BLOCK];
        (0..scalars.len()).try_for_each(|index| {
            scalars.read(&spec.order, index, 1, &mut read);
            let one =
                |_, visitor: &mut dyn FnMut(&dyn List, Place<'_>)| visitor(&&read[..1], Place::From(base));
            let msms = Msms { count: 1, table: &|_| self, scalars: &one, profile: None };
            self.run(settings, msms, &mut |sum| put(&engine.normalize(Kernel::Scalar, sum)))
        })
    }
}
