//! `fixbase compare`
//!
//! A sweep has steps, each step has entrants, and measuring an entrant gives a row.

mod inputs;
mod machine;
mod timing;

mod peers;

mod arena;
mod ark_peers;
mod sweep;

mod entrants;

mod args;
mod measure;

mod findings;

mod advice;
mod output;
mod plot;

use anyhow::{Context, Result, bail, ensure};
use clap::error::ErrorKind;

use crate::report::{note, warn};
use arena::Rival;
pub use args::Args;
use entrants::{Algorithms, Contest};
use findings::Report;
use machine::Machine;
use measure::Bench;
use sweep::{Axis, Step, Sweep, input_bytes};

/// A spread this wide drowns the 5% that a recommendation turns on.
const NOISY: f64 = 0.1;

pub fn run(args: Args, threads: Option<u16>) -> Result<String> {
    if let Some(objection) = args.objection(threads) {
        clap::Error::raw(ErrorKind::ArgumentConflict, objection + "\n").exit();
    }
    args.check_plot()?;
    let report = compare(&args, threads.map_or(1, usize::from))?;

    if 4 * report.rows.iter().filter(|row| row.spread > NOISY).count() > report.rows.len() {
        warn("the times vary widely, so this machine is probably busy; do not rely on this run");
    }
    let advice = advice::recommend(&report, &args);
    let recommended = advice.as_ref().map(|advice| advice.row);
    if let Some(path) = &args.plot {
        std::fs::write(path, plot::svg(&report)?).with_context(|| path.display().to_string())?;
    }
    let advice = advice.map(|advice| advice.text);
    if !args.json && !args.csv {
        return Ok(output::text(&report) + &advice.map_or_else(String::new, |text| format!("\n{text}\n")));
    }
    advice.iter().flat_map(|text| text.lines()).for_each(note);
    if args.json { Ok(output::json(&report, recommended)) } else { output::csv(&report, recommended) }
}

fn compare(args: &Args, threads: usize) -> Result<Report> {
    let kernel = args.kernel.kernel()?;
    let (curve, machine) = (args.curve.curve(), Machine::detect());
    let bases = args.bases.as_ref().map(|path| -> Result<_> {
        let source = args.selection.bases(curve, path, kernel)?;
        ensure!(
            input_bytes(curve, source.len()) <= machine.room,
            "{}: {} bases do not fit in this machine's memory; take fewer with --points",
            source.name(),
            source.len()
        );
        let bases = source.to_points()?;
        bases.check().map_err(|error| source.locate(error))?;
        Ok(bases)
    });
    let bases = bases.transpose()?;
    let points = bases.as_ref().map(|bases| bases.len()).or(args.selection.points);
    ensure!(points != Some(0), "there are no bases to compare on");

    let budgets = || Sweep { axis: Axis::Budget, values: args.budgets.clone() };
    let sweep = args.sweep.clone().unwrap_or_else(budgets);
    let held = Step {
        budget: args.budgets.first().copied(),
        scratch: args.scratch.bytes(),
        points: points.unwrap_or(0),
        window: args.window,
        scalar_bits: args.scalar_bits.unwrap_or(u32::MAX),
        threads,
    };
    let steps = sweep.steps(curve, held);
    if let (Some(bases), Some(last)) = (&bases, steps.last())
        && last.points > bases.len()
    {
        bail!("the sweep goes up to {} bases, and there are only {}", last.points, bases.len());
    }

    let rival = Rival::of(curve);
    if !rival.is_peer {
        note(format_args!("no other library is built in for {curve}, so the peer is {}", rival.name));
    }
    let algorithms = Algorithms::union(&args.method);
    let contest = Contest { curve, bases, algorithms, chunks: args.chunks, kernel, room: machine.room };
    let entrants = contest.entrants(sweep.axis, &steps);
    let bench = Bench { contest: &contest, rival, phases: args.phases };
    let rows = bench.measure(&entrants)?;
    ensure!(!rows.is_empty(), "everything was skipped, so there is nothing to compare");
    Ok(Report { curve: curve.name(), peer: rival.name, cpu: machine.cpu, kernel, axis: sweep.axis, rows })
}
