//! Builds and times the entrants.
//!
//! Entrants that share their input run in heats, as many at once as fit in memory. The peer runs in
//! every heat, so that a speed is always a ratio of times taken side by side.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use fixbase::baseline::{Baseline, Profile};
use fixbase::{AnyPoints, AnyScalars, AnyTable, ErrorKind};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::arena::{Arena, Job, Rival, Sum};
use super::entrants::{Contender, Contest, Entrant};
use super::inputs::random_bases;
use super::sweep::{Step, input_bytes};
use super::timing::{Length, in_turn};
use crate::report::{counted, note};
use crate::threads;

/// A heat holds no more tables than this, unless it has only one.
const HEAT_BYTES: u64 = 4 << 30;
const TIME_FOR_EACH: Duration = Duration::from_millis(1500);
const LONGEST_HEAT: Duration = Duration::from_secs(30);
const MOST_ROUNDS: usize = 25;
/// The phases shown are those of the fastest of this many calls.
const PROFILES: usize = 3;
const BAR_STEPS: u64 = 1000;

#[derive(Clone)]
pub struct Row {
    pub entrant: Entrant,
    pub build_seconds: f64,
    pub seconds: f64,
    pub spread: f64,
    pub peer_seconds: f64,
    pub profile: Option<Profile>,
}

impl Row {
    pub fn speed(&self) -> f64 {
        self.peer_seconds / self.seconds
    }
}

/// Whether two entrants would run the same code on the same input, as when a larger budget buys nothing.
fn same_trial(a: &Entrant, b: &Entrant) -> bool {
    a.contender == b.contender && Step { budget: b.step.budget, ..a.step } == b.step
}

pub struct Bench<'a> {
    pub contest: &'a Contest,
    pub rival: Rival,
    pub phases: bool,
}

impl Bench<'_> {
    /// A row for each entrant, but for those whose tables the system refuses the memory for.
    pub fn measure(&self, entrants: &[Entrant]) -> Result<Vec<Row>> {
        let (heats, mut measured) = (self.heats(entrants), Vec::new());
        for (index, heat) in heats.iter().enumerate() {
            let stage = Stage::new(index, heats.len());
            let asked = heat[0].step.threads;
            if threads::started(asked) < asked {
                note(format_args!(
                    "{asked} threads run as {}, the most on this machine",
                    threads::started(asked)
                ));
            }
            let pool = threads::pool(asked).build()?;
            measured.extend(pool.install(|| self.run(heat, &stage))?);
        }
        let row = |&entrant| {
            Some(Row { entrant, ..measured.iter().find(|row| same_trial(&row.entrant, &entrant))?.clone() })
        };
        Ok(entrants.iter().filter_map(row).collect())
    }

    fn heats(&self, entrants: &[Entrant]) -> Vec<Vec<Entrant>> {
        let input = |entrant: &Entrant| (entrant.step.points, entrant.step.scalar_bits, entrant.step.threads);
        let mut heats: Vec<Vec<Entrant>> = Vec::new();
        for entrant in entrants {
            if heats.iter().flatten().any(|other| same_trial(entrant, other)) {
                continue;
            }
            let room =
                (self.contest.room - input_bytes(self.contest.curve, entrant.step.points)).min(HEAT_BYTES);
            let bytes = |heat: &[Entrant]| heat.iter().map(|entrant| entrant.table_bytes).sum::<u64>();
            match heats.last_mut() {
                Some(heat)
                    if input(&heat[0]) == input(entrant) && bytes(heat) + entrant.table_bytes <= room =>
                {
                    heat.push(*entrant);
                }
                _ => heats.push(vec![*entrant]),
            }
        }
        heats
    }

    fn run(&self, heat: &[Entrant], stage: &Stage) -> Result<Vec<Row>> {
        let Step { points, scalar_bits, .. } = heat[0].step;
        stage.begin(format!("preparing {}", counted(heat.len(), "candidate")));
        let bases = match &self.contest.bases {
            Some(all) => all.select(0..points)?,
            None => random_bases(self.contest.curve, points)?,
        };
        let arena = &*(self.rival.arena)(&bases, scalar_bits);

        let mut ready = Vec::new();
        for (index, entrant) in heat.iter().enumerate() {
            let start = Instant::now();
            match self.prepare(entrant, &bases) {
                Ok(runner) => ready.push((entrant, runner, start.elapsed())),
                Err(error) if error.kind() == ErrorKind::Budget => stage.bar.suspend(|| {
                    note(format_args!("skipped {}: the system refused its memory", entrant.contender));
                }),
                Err(error) => return Err(error.into()),
            }
            stage.advance((index + 1) as f64 / heat.len() as f64);
        }

        stage.begin(format!("timing {} against {}", counted(ready.len(), "candidate"), self.rival.name));
        let mut peer = arena.peer();
        let mut ours: Vec<_> = ready.iter().map(|(_, runner, _)| runner.job(arena)).collect();
        let mut jobs: Vec<&mut dyn FnMut(usize) -> Sum> = vec![&mut peer];
        jobs.extend(ours.iter_mut().map(|job| job as &mut dyn FnMut(usize) -> Sum));
        let length =
            Length { time: (TIME_FOR_EACH * jobs.len() as u32).min(LONGEST_HEAT), rounds: MOST_ROUNDS };
        let wrong =
            |entrant: &Entrant| format!("{} and {} give different sums", entrant.contender, self.rival.name);
        let times = in_turn(length, &mut jobs, &|share| stage.advance(share))
            .map_err(|job| anyhow!(wrong(ready[job - 1].0)))?;

        let mut rows = Vec::new();
        let expected: Vec<_> = (0..if self.phases { PROFILES } else { 0 }).map(peer).collect();
        for ((entrant, runner, build), own) in ready.iter().zip(&times[1..]) {
            let mut profiles = Vec::new();
            for (counter, expected) in expected.iter().enumerate() {
                let (sum, profile) = runner.profile(arena.scalars(counter))?;
                ensure!(Sum::new(sum) == *expected, wrong(entrant));
                profiles.push(profile);
            }
            rows.push(Row {
                entrant: **entrant,
                build_seconds: if matches!(runner, Runner::Table(_)) { build.as_secs_f64() } else { 0.0 },
                seconds: own.typical(),
                spread: own.spread(),
                peer_seconds: times[0].typical(),
                profile: profiles.into_iter().min_by_key(|profile| profile.time.iter().sum::<Duration>()),
            });
        }
        Ok(rows)
    }

    fn prepare<'b>(&self, entrant: &Entrant, bases: &'b AnyPoints) -> Result<Runner<'b>, fixbase::Error> {
        Ok(match entrant.contender {
            Contender::Table(layout) => {
                Runner::Table(self.contest.builder(&entrant.step).planned(layout).build_any(bases)?)
            }
            Contender::Classical(baseline, window) => Runner::Classical(baseline, window, bases),
        })
    }
}

/// A contender that is ready to run.
enum Runner<'a> {
    Table(AnyTable),
    Classical(Baseline, u32, &'a AnyPoints),
}

impl Runner<'_> {
    fn job<'a>(&'a self, arena: &'a dyn Arena) -> Job<'a> {
        match self {
            Self::Table(table) => arena.table(table),
            Self::Classical(baseline, window, bases) => {
                Box::new(|counter| Sum::new(baseline.msm_any(*window, bases, arena.scalars(counter), None)))
            }
        }
    }

    fn profile(&self, scalars: &[u8]) -> Result<(AnyPoints, Profile)> {
        Ok(match self {
            Self::Table(table) => table.profile_any(AnyScalars::little_endian(scalars))?,
            Self::Classical(baseline, window, bases) => {
                let profile = Mutex::default();
                (baseline.msm_any(*window, bases, scalars, Some(&profile)), profile.into_inner()?)
            }
        })
    }
}

/// The progress of one heat: a bar on a terminal, and a line for each activity elsewhere.
struct Stage {
    bar: ProgressBar,
    prefix: String,
}

impl Stage {
    fn new(index: usize, heats: usize) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("a valid template");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, prefix: if heats > 1 { format!("{} of {heats}: ", index + 1) } else { String::new() } }
    }

    fn begin(&self, activity: String) {
        let message = self.prefix.clone() + &activity;
        if self.bar.is_hidden() {
            note(&message);
        }
        self.bar.set_position(0);
        self.bar.set_message(message);
    }

    fn advance(&self, share: f64) {
        self.bar.set_position((share * BAR_STEPS as f64) as u64);
    }
}
