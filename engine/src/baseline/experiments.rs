//! What comparisons and benchmarks ask of the engine besides sums.

use std::sync::Mutex;

use crate::execute::{Executor, Pin, Profile, Schedule};
use crate::layout::Layout;
use crate::recode::lfg::BucketSet;
use crate::scalar::Place;
use crate::support::error::Error;
use crate::support::threads;
use crate::table::erased::{AnyPoints, AnyScalars};
use crate::table::shell::{Builder, Table};
use crate::table::typed::Curve;

impl<C: Curve> Table<C> {
    /// [`msm`](Self::msm), with the time and the additions of each phase.
    pub fn profile(&self, scalars: &[C::Scalar]) -> Result<(C::Point, Profile), Error> {
        let profile = Mutex::default();
        let sum = self.one(&C::list_of(scalars), Place::From(0), Some(&profile))?;
        Ok((sum, threads::lock(&profile).clone()))
    }
}

impl<C> Table<C> {
    /// [`msm_any`](Self::msm_any), with the time and the additions of each phase.
    pub fn profile_any(&self, scalars: AnyScalars<'_>) -> Result<(AnyPoints, Profile), Error> {
        let (profile, mut sum) = (Mutex::default(), Vec::new());
        self.stored
            .run_any(&self.settings, 1, &|_| scalars, Some(&profile), &mut |words| sum = words.to_vec())?;
        Ok((AnyPoints::from_jacobians(self.curve(), &sum), threads::lock(&profile).clone()))
    }

    /// Keeps every call to the table's own window on the streaming executor: AdaptiveSetBucket, or
    /// Pippenger's method if the scratch holds a bucket for every digit.
    #[must_use]
    pub fn streaming(mut self, signed: bool) -> Self {
        self.settings.pin = Pin::Streaming { signed };
        self
    }
}

/// What the cost model expects of one call on one thread.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// Each [`Count`](crate::baseline::Count), by its number.
    pub counts: Vec<f64>,
    /// Whether the call runs on the kernel's lanes at all.
    pub uses_kernel: bool,
}

impl<C> Builder<C> {
    /// The call that the hints describe, on a table of `layout`.
    pub fn predict(&self, layout: &Layout) -> Prediction {
        let schedule = Schedule::choose(layout, &self.settings, &self.to_any().workload(layout), 1);
        let uses_kernel = !matches!(schedule.executor, Executor::Streaming { .. } | Executor::Sliding);
        Prediction { counts: schedule.work.counts.to_vec(), uses_kernel }
    }
}

/// The weights of the LFG bucket set, from zero, for scalars whose leading digit is at most `top`.
pub fn lfg_weights(window: u32, top: u32) -> Vec<u32> {
    BucketSet::new(window, top).weights
}
