//! How a long call reports to its caller, and is stopped.

use std::fmt;
use std::ops::ControlFlow;

use fixbase_bases::{Error, ErrorKind, Result};

/// How far a long call has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// The steps done. Each stage starts with a report of 0.
    pub done: usize,
    /// The steps in this stage.
    pub total: usize,
}

/// The stages of a long call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Writing a table. A step is a base.
    Generating,
    /// Timing candidates. A step is a round.
    Timing,
    /// Checking a table. A step is a base.
    Verifying,
    /// Moving a proving key's quotient to another basis. Steps take about equal times.
    Transforming,
}

/// The caller's callback.
pub struct Reporter<'a>(pub Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a>);

impl Reporter<'_> {
    /// One that tells nobody.
    pub fn silent() -> Self {
        Self(Box::new(|_| ControlFlow::Continue(())))
    }

    /// Tells the caller, whose wish to stop becomes an error.
    pub fn report(&mut self, stage: Stage, done: usize, total: usize) -> Result<()> {
        match (self.0)(Progress { stage, done, total }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::new(ErrorKind::Cancelled, "interrupted")),
        }
    }
}

impl fmt::Debug for Reporter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reporter").finish_non_exhaustive()
    }
}
