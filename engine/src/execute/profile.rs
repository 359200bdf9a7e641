//! The time and the additions in each phase of a call.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::support::names::named;
use crate::support::threads::lock;

/// A phase of an MSM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Cutting scalars into digits, and building what only one call uses.
    Recode,
    /// Sorting digits by bucket.
    Sort,
    /// Summing each bucket's entries.
    Accumulate,
    /// Summing the buckets by their weights, and the sets by their powers of two.
    Reduce,
}

named!(Phase, "phase", Recode = "recode", Sort = "sort", Accumulate = "accumulate", Reduce = "reduce");

/// What a call did.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The time in each phase, over all threads, in the order of [`Phase::ALL`].
    pub time: [Duration; 4],
    /// The additions and doublings in each phase.
    pub additions: [u64; 4],
    /// The additions and doublings of each task, in the order that threads took them. The rest are serial.
    pub tasks: Vec<u64>,
}

impl Profile {
    /// The additions of the busiest of `threads` threads, if each task goes to the one that is free
    /// first; and those in no task.
    pub fn critical_path(&self, threads: usize) -> (u64, u64) {
        let mut loads = vec![0; threads];
        for task in &self.tasks {
            *loads.iter_mut().min().expect("there is a thread") += task;
        }
        let serial = self.additions.iter().sum::<u64>() - loads.iter().sum::<u64>();
        (loads.into_iter().max().unwrap_or(0), serial)
    }
}

/// Keeps the account of one thread's stretch of work, if the call is being profiled.
pub struct Meter<'a> {
    active: Option<(&'a Mutex<Profile>, Instant)>,
    /// Its place among the profile's tasks, if it is one.
    task: Option<usize>,
}

impl<'a> Meter<'a> {
    pub fn start(profile: Option<&'a Mutex<Profile>>) -> Self {
        Self { active: profile.map(|profile| (profile, Instant::now())), task: None }
    }

    /// Lists the task as it starts: the order in which tasks end is up to the operating system.
    pub fn start_task(profile: Option<&'a Mutex<Profile>>) -> Self {
        let task = profile.map(lock).map(|mut profile| {
            profile.tasks.push(0);
            profile.tasks.len() - 1
        });
        Self { task, ..Self::start(profile) }
    }

    /// Books the time since the last lap, and `additions`, to `phase`.
    pub fn lap(&mut self, phase: Phase, additions: u64) {
        if let Some((profile, since)) = &mut self.active {
            let mut profile = lock(profile);
            profile.time[phase as usize] += std::mem::replace(since, Instant::now()).elapsed();
            profile.additions[phase as usize] += additions;
            if let Some(task) = self.task {
                profile.tasks[task] += additions;
            }
        }
    }
}
