//! A call: one or more MSMs on tables of one layout.

use std::sync::{Mutex, OnceLock};

use fixbase_arith::Kernel;

use super::Profile;
use crate::layout::Layout;
use crate::point::{Affine, Weierstrass};
use crate::recode::lfg::BucketSet;
use crate::scalar::{Feed, Signed};

/// The words of the entries of each job's table.
pub trait Entries: Sync {
    fn of(&self, job: usize) -> &[u64];
}

impl Entries for &[u64] {
    fn of(&self, _: usize) -> &[u64] {
        self
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub layout: &'a Layout,
    pub kernel: Kernel,
    pub bucket_set: &'a OnceLock<BucketSet>,
    pub feed: Feed<'a>,
    pub entries: &'a dyn Entries,
    pub profile: Option<&'a Mutex<Profile>>,
}

impl<'a> Call<'a> {
    /// A job's entries, which are not in Edwards form.
    pub fn points<C: Weierstrass>(&self, job: usize) -> &'a [Affine<C>] {
        bytemuck::cast_slice(self.entries.of(job))
    }

    /// Gives `take` each nonzero scalar of a job, with its base.
    pub fn for_each_term<C: Weierstrass>(&self, job: usize, take: &mut dyn FnMut(&'a Affine<C>, &Signed)) {
        let (points, order) = (self.points(job), &self.layout.spec().order);
        self.feed.with(job, |job| {
            job.for_each_block(order, 0..job.list.len(), &mut |block| {
                block.iter().for_each(|(slot, scalar)| take(&points[self.layout.first_entry(slot)], scalar));
            });
        });
    }
}
