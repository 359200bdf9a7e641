//! Times the planner's best few candidates, as real tables in mapped files.

#![allow(unsafe_code)]

use std::io::ErrorKind::{StorageFull, TimedOut};
use std::path::Path;
use std::time::{Duration, Instant};

use fixbase::file::Draft;
use fixbase::{AnyCurve, AnyScalars, AnyTable, Builder, Layout, Plan, TableInfo};
use fixbase_bases::{Error, ErrorKind, Result};

use crate::progress::{Reporter, Stage};

const RUNNERS_UP: usize = 3;
/// After so many rounds the fastest time of each candidate has settled.
const ROUNDS: usize = 30;
/// A runner-up must win by more than the noise.
const MARGIN: f64 = 0.99;

/// One candidate of a tuned run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The candidate.
    pub layout: Layout,
    /// Its fastest MSM, or `None` if time or disk space ran out before it could be compared.
    pub seconds: Option<f64>,
}

/// A whole table that is not yet published.
pub(crate) struct Written {
    pub draft: Draft,
    pub info: TableInfo,
}

/// Writes a table of some layout, or fails with a time-out once the deadline is past.
type WriteCandidate<'a> = dyn Fn(Layout, Option<Instant>, &mut Reporter) -> Result<Written> + 'a;

/// The search for the fastest table to put at `path`.
pub(crate) struct Tuning<'a> {
    pub builder: &'a Builder<AnyCurve>,
    pub path: &'a Path,
    pub limit: Duration,
    pub write: &'a WriteCandidate<'a>,
}

impl Tuning<'_> {
    /// `chosen` is the planner's choice, which is needed in any case and so is outside the limit.
    pub fn fastest(
        &self,
        plan: &Plan,
        chosen: Written,
        reporter: &mut Reporter,
    ) -> Result<(Written, Vec<Trial>)> {
        let start = Instant::now();
        let candidates = [plan.chosen()].into_iter().chain(plan.runners_up().iter().take(RUNNERS_UP));
        let mut trials: Vec<_> = candidates.map(|c| Trial { layout: *c.layout(), seconds: None }).collect();

        // A third of the time is kept for timing, which is many times cheaper than building.
        let mut drafts = vec![chosen];
        for trial in &trials[1..] {
            match (self.write)(trial.layout, start.checked_add(self.limit / 3 * 2), reporter) {
                Ok(draft) => drafts.push(draft),
                Err(error) if matches!(error.kind(), ErrorKind::Io(TimedOut | StorageFull)) => break,
                Err(error) => return Err(error),
            }
        }
        if drafts.len() > 1 {
            let open = |written: &mut Written| {
                // SAFETY: the drafts are ours, and nothing more is written to them.
                unsafe { self.builder.curve().map_draft(&mut written.draft) }?.with_settings_of(self.builder)
            };
            let tables = drafts.iter_mut().map(open).collect::<Result<Vec<_>, _>>()?;
            self.time(&tables, &mut trials, self.limit.saturating_sub(start.elapsed()), reporter)?;
        }
        let handicapped =
            |index: usize| trials[index].seconds.unwrap_or(0.0) * if index == 0 { MARGIN } else { 1.0 };
        let best = (0..drafts.len()).min_by(|&a, &b| handicapped(a).total_cmp(&handicapped(b))).unwrap_or(0);
        Ok((drafts.swap_remove(best), trials))
    }

    /// Runs the tables in turn on fresh scalars, for as many whole rounds as fit, and at least one.
    fn time(
        &self,
        tables: &[AnyTable],
        trials: &mut [Trial],
        limit: Duration,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let start = Instant::now();
        for round in 0..ROUNDS {
            reporter.report(Stage::Timing, round, ROUNDS)?;
            let scalars = scalars(
                self.builder.curve(),
                round,
                tables[0].points(),
                self.builder.hinted_scalar_bits().unwrap_or(u32::MAX),
            );
            let mut expected = None;
            for (table, trial) in tables.iter().zip(&mut *trials) {
                let before = Instant::now();
                let sum = table.msm_any(AnyScalars::little_endian(&scalars).reduced())?;
                let seconds = before.elapsed().as_secs_f64();
                trial.seconds = Some(trial.seconds.map_or(seconds, |best| best.min(seconds)));
                if *expected.get_or_insert_with(|| sum.clone()) != sum {
                    return Err(Error::wrong_table(
                        self.path.display(),
                        "two candidates gave different sums",
                    ));
                }
            }
            if start.elapsed().mul_f64((round + 2) as f64 / (round + 1) as f64) > limit {
                break;
            }
        }
        Ok(())
    }
}

fn scalars(curve: AnyCurve, seed: usize, count: usize, bits: u32) -> Vec<u8> {
    let mut bytes = vec![0; count * curve.scalar_bytes()];
    blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut bytes);
    for (byte, low_bit) in bytes.iter_mut().zip((0..8 * curve.scalar_bytes() as u32).step_by(8).cycle()) {
        *byte &= ((1u32 << bits.saturating_sub(low_bit).min(8)) - 1) as u8;
    }
    bytes
}
