//! The table, and the MSMs on it.

use core::fmt;
use core::marker::PhantomData;
use std::sync::{Mutex, OnceLock};

use crate::budget::Budget;
use crate::builder::Builder;
use crate::curve::Curve;
use crate::error::{Cause, Error};
use crate::execute::{Call, Job, Profile, Scalars};
use crate::format::{Digest, Shard};
use crate::kernel::Kernel;
use crate::layout::Layout;
use crate::plan::Settings;
use crate::precompute::BLOCK_BASES;
use crate::recode::lfg::BucketSet;
use crate::storage::Storage;

/// Precomputed multiples of a list of bases, ready for any number of MSMs.
///
/// A call takes `&self`, so one table serves many threads at once. With the `rayon` feature, each
/// call also spreads over the caller's current pool. See the [crate's first page](crate) for an example.
pub struct Table<C> {
    layout: Layout,
    pub(crate) storage: Storage,
    pub(crate) settings: Settings,
    pub(crate) bases_digest: OnceLock<Digest>,
    pub(crate) shard: Option<Shard>,
    /// Finding the LFG set would be the one serial phase of each call, so the first call leaves it here.
    bucket_set: OnceLock<Box<BucketSet>>,
    curve: PhantomData<C>,
}

impl<C: Curve> Table<C> {
    pub(crate) fn new(layout: Layout, storage: Storage, settings: Settings) -> Self {
        let (bases_digest, bucket_set) = (OnceLock::new(), OnceLock::new());
        Self { layout, storage, settings, bases_digest, shard: None, bucket_set, curve: PhantomData }
    }

    /// Checks `bases`, and builds the fastest table for them that fits `budget`.
    pub fn build(bases: &[C::Affine], budget: Budget) -> Result<Self, Error> {
        Self::builder(budget).build(bases)
    }

    /// Starts to plan or build a table with options.
    pub fn builder(budget: Budget) -> Builder<C> {
        Builder::new(budget)
    }

    /// The sum of `scalars[i] · bases[i]`.
    ///
    /// Fewer scalars than bases use the first bases, and cost in proportion; so do zeros and short
    /// scalars. More scalars than bases are an error.
    pub fn msm(&self, scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        self.one(Scalars::Field(scalars), None)
    }

    /// [`msm`](Self::msm) on little-endian integers, which are reduced modulo the group's order.
    pub fn msm_bytes(&self, scalars: &[C::ScalarBytes]) -> Result<C::Point, Error> {
        self.one(Scalars::Bytes(scalars), None)
    }

    /// One [`msm`](Self::msm) for each list of scalars. They share lanes and inversions, which
    /// speeds up small ones most.
    pub fn msm_batch(&self, batch: &[&[C::Scalar]]) -> Result<Vec<C::Point>, Error> {
        self.batch(batch.len(), &|index| self.job(0, Scalars::Field(batch[index])))
    }

    /// [`msm_batch`](Self::msm_batch) on little-endian integers.
    pub fn msm_batch_bytes(&self, batch: &[&[C::ScalarBytes]]) -> Result<Vec<C::Point>, Error> {
        self.batch(batch.len(), &|index| self.job(0, Scalars::Bytes(batch[index])))
    }

    /// Cuts the scalars and their bases into runs of `bases_per_msm`, and sums each run, all as one
    /// batch. The last run may be shorter. Plan for it with [`Builder::split`].
    pub fn msm_split(&self, scalars: &[C::Scalar], bases_per_msm: usize) -> Result<Vec<C::Point>, Error> {
        self.check_length(scalars.len())?;
        if bases_per_msm == 0 {
            return Err(Cause::EmptySplit.into());
        }
        self.batch(scalars.len().div_ceil(bases_per_msm), &|index| {
            let rest = &scalars[index * bases_per_msm..];
            self.job(index * bases_per_msm, Scalars::Field(&rest[..rest.len().min(bases_per_msm)]))
        })
    }

    /// What the table stores.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The number of bases.
    pub fn points(&self) -> usize {
        self.layout.points()
    }

    /// The size of all entries, the bases among them.
    pub fn table_bytes(&self) -> u64 {
        self.layout.table_bytes()
    }

    /// The kernel that calls run on.
    pub fn kernel(&self) -> Kernel {
        self.settings.kernel
    }

    /// The BLAKE3 digest of the compressed bases, end to end. Compare it with that of your bases
    /// before you use a table from a file.
    pub fn bases_digest(&self) -> [u8; 32] {
        *self.bases_digest.get_or_init(|| {
            let mut hasher = blake3::Hasher::new();
            for start in (0..self.points()).step_by(BLOCK_BASES) {
                hash_bases::<C>(&mut hasher, &self.bases(start..self.points().min(start + BLOCK_BASES)));
            }
            hasher.finalize().into()
        })
    }

    /// Set if the table holds one slice of a longer list of bases.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    /// Runs calls on `kernel`. It is an error if this CPU cannot.
    pub fn with_kernel(mut self, kernel: Kernel) -> Result<Self, Error> {
        self.settings.kernel = kernel.checked()?;
        Ok(self)
    }

    /// Limits the scratch of each call, as [`Budget::with_scratch_bytes`] does. A file does not
    /// record the limit, so a table that is opened starts with the default.
    pub fn with_scratch_bytes(mut self, bytes: u64) -> Result<Self, Error> {
        self.settings.scratch = bytes;
        self.settings.check_scratch(&self.layout)?;
        Ok(self)
    }

    /// Keeps every call on the calling thread.
    #[must_use]
    pub fn single_threaded(mut self) -> Self {
        self.settings.parallel = false;
        self
    }

    pub(crate) fn bases(&self, range: core::ops::Range<usize>) -> Vec<C::Affine> {
        C::engine().bases(self.kernel(), &self.layout, self.storage.entries(), range)
    }

    fn check_length(&self, scalars: usize) -> Result<(), Error> {
        if scalars > self.points() {
            Err(Cause::TooManyScalars { scalars, bases: self.points() }.into())
        } else {
            Ok(())
        }
    }

    fn job<'a>(&'a self, first_base: usize, scalars: Scalars<'a, C>) -> Job<'a, C> {
        Job { entries: bytemuck::cast_slice(self.storage.entries()), first_base, scalars }
    }

    pub(crate) fn one(
        &self,
        scalars: Scalars<'_, C>,
        profile: Option<&Mutex<Profile>>,
    ) -> Result<C::Point, Error> {
        let (job, mut sum) = (self.job(0, scalars), None);
        self.run(1, &|_| job, profile, &mut |point| sum = Some(point))?;
        Ok(sum.expect("each job has a sum"))
    }

    fn batch<'a>(
        &'a self,
        jobs: usize,
        job: &'a (dyn Fn(usize) -> Job<'a, C> + Sync),
    ) -> Result<Vec<C::Point>, Error> {
        let mut sums = Vec::with_capacity(jobs);
        self.run(jobs, job, None, &mut |sum| sums.push(sum))?;
        Ok(sums)
    }

    fn run<'a>(
        &'a self,
        jobs: usize,
        job: &'a (dyn Fn(usize) -> Job<'a, C> + Sync),
        profile: Option<&'a Mutex<Profile>>,
        put: &mut dyn FnMut(C::Point),
    ) -> Result<(), Error> {
        (0..jobs).try_for_each(|index| self.check_length(job(index).scalars.len()))?;
        let Self { layout, bucket_set, settings, .. } = self;
        let call = Call { layout, kernel: settings.kernel, bucket_set, jobs, job, profile };
        C::engine().execute(&call, settings, put);
        Ok(())
    }
}

/// One [`Table::msm`] for each pair of a table and its scalars.
///
/// Neighbours with the same layout and settings run as one batch, and so share lanes and inversions.
pub fn msm_many<C: Curve>(msms: &[(&Table<C>, &[C::Scalar])]) -> Result<Vec<C::Point>, Error> {
    let mut sums = Vec::with_capacity(msms.len());
    for alike in msms.chunk_by(|(a, _), (b, _)| a.layout == b.layout && a.settings == b.settings) {
        let job = |index: usize| alike[index].0.job(0, Scalars::Field(alike[index].1));
        alike[0].0.run(alike.len(), &job, None, &mut |sum| sums.push(sum))?;
    }
    Ok(sums)
}

/// Feeds bases to the digest of a list of them.
pub fn hash_bases<C: Curve>(hasher: &mut blake3::Hasher, bases: &[C::Affine]) {
    for block in bases.chunks(BLOCK_BASES) {
        let compressed: Vec<_> = block.iter().map(|base| C::engine().compress(base)).collect();
        hasher.update(bytemuck::cast_slice(&compressed));
    }
}

impl<C> fmt::Debug for Table<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("layout", &self.layout)
            .field("kernel", &self.settings.kernel)
            .finish_non_exhaustive()
    }
}
