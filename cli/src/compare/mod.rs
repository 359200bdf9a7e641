//! `fixbase compare`
//!
//! A sweep gives settings, each setting gives entries, and measuring an entry gives a row.

mod advice;
mod ark_peers;
mod entries;
mod machine;
mod measure;
mod output;
mod peers;
mod plot;
mod sweep;
mod timing;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::error::ErrorKind;
use fixbase::{Kernel, internal};
use fixbase_tablegen::internal::parse_size;
use fixbase_tablegen::{Readable, with_curve};

use crate::files;
use crate::flags::{CurveFlag, KernelFlag, ScratchFlag, SelectionFlags};
use crate::report::{note, warn};
use entries::{Algorithms, Contest};
use machine::Machine;
use measure::{Bench, Row};
use peers::Peer;
use sweep::{Axis, Setting, Sweep};

/// A spread this wide drowns the 5% that a recommendation turns on.
const NOISY: f64 = 0.1;

/// Measure what memory buys on this machine, and recommend a budget
#[derive(clap::Args)]
#[command(mut_arg("points", |arg| {
    arg.help("The number of bases, such as 4096 or 2^16: the first of BASES, or else random ones")
}))]
#[command(after_help = "\
MSMs run on one thread unless --threads is given. Speed is always against one thread of the peer:
blst's Pippenger on BLS12-381, and arkworks' msm on the other curves.

The classical algorithms are naive, double-and-add, ladder, fixed-window, sliding-window, shamir,
straus, bos-coster, and pippenger with any of +signed, +gaps and +parallel.

Examples:
  fixbase compare mainnet --plot budget.svg
  fixbase compare --points 2^16 --budgets 0,64MiB,512MiB --csv
  fixbase compare --points 64 --method bare,straus,pippenger+signed --sweep window=2,4,6 --phases")]
pub struct Args {
    /// A setup or a list of points, - for stdin, or the word mainnet
    #[arg(required_unless_present_any = ["points", "sweep"])]
    #[arg(required_if_eq_any = [("basis", "lagrange"), ("basis", "monomial")])]
    bases: Option<PathBuf>,

    #[command(flatten)]
    selection: SelectionFlags,

    /// The budgets to try, or the one to hold in another sweep [default: from 0 to 256MiB or more]
    #[arg(long, visible_alias = "budget", value_name = "SIZE,...", value_delimiter = ',', value_parser = parse_size)]
    budgets: Vec<u64>,

    /// Sweep scratch, points, window, scalar-bits or threads in place of the budget
    #[arg(long, value_name = "WHAT[=VALUE,...]")]
    sweep: Option<Sweep>,

    /// bare, bgmw, lfg, pairs, lookup, a classical algorithm, or tables, classical or all
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "tables")]
    method: Vec<Algorithms>,

    /// Force the bits in a digit
    #[arg(long, value_name = "BITS")]
    window: Option<u32>,

    /// Force pair sums, with this many rows in a chunk
    #[arg(long, value_name = "N")]
    chunks: Option<u32>,

    /// Plan for and time scalars of this width [default: the full width]
    #[arg(long, value_name = "BITS", value_parser = clap::value_parser!(u32).range(1..))]
    scalar_bits: Option<u32>,

    #[command(flatten)]
    scratch: ScratchFlag,

    #[command(flatten)]
    curve: CurveFlag,

    #[command(flatten)]
    kernel: KernelFlag,

    /// Show the time and the additions of each phase
    #[arg(long)]
    phases: bool,

    /// Also draw the speeds in this file
    #[arg(long, value_name = "FILE.svg", value_parser = plot::parse_path)]
    plot: Option<PathBuf>,

    /// Print a JSON array of rows
    #[arg(long)]
    json: bool,

    /// Print the same rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// All that a comparison found.
struct Report {
    curve: &'static str,
    peer: &'static str,
    cpu: String,
    kernel: Kernel,
    axis: Axis,
    /// At least one, in the order of the sweep.
    rows: Vec<Row>,
}

pub fn run(args: Args, threads: Option<u16>) -> Result<String> {
    if let Some(objection) = args.objection(threads) {
        clap::Error::raw(ErrorKind::ArgumentConflict, objection + "\n").exit();
    }
    args.plot.as_deref().map_or(Ok(()), plot::check_path)?;
    let report = with_curve!(args.curve.curve(), C => compare::<C>(&args, threads.map_or(1, usize::from)))?;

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
    Ok(if args.json { output::json(&report, recommended) } else { output::csv(&report, recommended) })
}

impl Args {
    /// What is wrong with these flags together, beyond what clap can tell.
    fn objection(&self, threads: Option<u16>) -> Option<String> {
        let sized = self.bases.is_some() || self.selection.points.is_some();
        if self.bases.is_none() && self.selection.domain.is_some() {
            return Some("--domain needs BASES".into());
        }
        let Sweep { axis, values } = self.sweep.as_ref()?;
        let held = match axis {
            Axis::Scratch => self.scratch.scratch.is_some(),
            Axis::Window => self.window.is_some(),
            Axis::ScalarBits => self.scalar_bits.is_some(),
            Axis::Threads => threads.is_some(),
            Axis::Points => self.selection.points.is_some() && !values.is_empty(),
            Axis::Budget => false,
        };
        if held {
            Some(format!("--{axis} holds what --sweep {axis} varies; leave one out"))
        } else if self.budgets.len() > 1 {
            Some(format!("--sweep {axis} takes one budget"))
        } else if !sized && (*axis != Axis::Points || values.is_empty()) {
            Some("give BASES or --points".into())
        } else {
            None
        }
    }
}

fn compare<C: Readable + Peer>(args: &Args, threads: usize) -> Result<Report> {
    let kernel = args.kernel.kernel()?;
    let machine = Machine::detect();
    let bases = args.bases.as_ref().map(|path| -> Result<_> {
        let source = files::bases::<C>(path, args.selection.selection(kernel))?;
        ensure!(
            measure::input_bytes::<C>(source.len()) <= machine.room,
            "{}: {} bases do not fit in this machine's memory; take fewer with --points",
            source.name(),
            source.len()
        );
        let bases = source.to_vec()?;
        internal::check_bases::<C>(kernel, &bases).map_err(|error| source.locate(error))?;
        Ok(bases)
    });
    let bases = bases.transpose()?;
    let points = bases.as_ref().map(Vec::len).or(args.selection.points);
    ensure!(points != Some(0), "there are no bases to compare on");

    let budgets = || Sweep { axis: Axis::Budget, values: args.budgets.clone() };
    let sweep = args.sweep.clone().unwrap_or_else(budgets);
    let held = Setting {
        budget: args.budgets.first().copied(),
        scratch: args.scratch.bytes(),
        points: points.unwrap_or(0),
        window: args.window,
        scalar_bits: args.scalar_bits.unwrap_or(u32::MAX),
        threads,
    };
    let settings = sweep.settings::<C>(held);
    if let (Some(bases), Some(last)) = (&bases, settings.last())
        && last.points > bases.len()
    {
        bail!("the sweep goes up to {} bases, and there are only {}", last.points, bases.len());
    }

    let contest = Contest::new(&args.method, args.chunks, kernel, machine.room);
    let entries = contest.entries::<C>(sweep.axis, &settings);
    let bench = Bench::<C> { contest: &contest, bases: bases.as_deref(), phases: args.phases };
    let rows = bench.measure(&entries)?;
    ensure!(!rows.is_empty(), "everything was skipped, so there is nothing to compare");
    Ok(Report { curve: C::NAME, peer: C::PEER, cpu: machine.cpu, kernel, axis: sweep.axis, rows })
}
