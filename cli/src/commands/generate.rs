//! `fixbase generate`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, ensure};
use fixbase_tablegen::{Generated, Generation, Slice, Trial};
use serde_json::Value;

use super::inspect;
use crate::files;
use crate::flags::{PlanFlags, SelectionFlags};
use crate::report::{self, columns, duration, header_json, json_text, layout_json};
use crate::signals::Interrupt;

/// Write the table of some bases to a file
#[derive(clap::Args)]
#[command(after_help = "\
Without --budget, a table gets 64 MiB, or four times its bases if that is more.

Examples:
  fixbase generate mainnet -o mainnet.fxb --budget 8MiB
  fixbase generate circuit.zkey --curve bn254 --section a -o a.fxb
  fixbase generate pot20.ptau --curve bn254 --basis monomial --points 2^20 --shard 1/4 -o part1.fxb")]
pub struct Args {
    /// A setup, a Groth16 key or a list of points, - for stdin, or the word mainnet
    bases: PathBuf,

    /// The file to write; it replaces only a table or an empty file, and only once it is whole
    #[arg(short, long, value_name = "TABLE")]
    output: PathBuf,

    /// Replace the file though it is no table
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    flags: PlanFlags,

    /// Write only slice I of K, from 1/K to K/K, with the whole budget
    #[arg(long, value_name = "I/K", value_parser = Slice::from_str)]
    shard: Option<Slice>,

    /// Time the planner's best few candidates on this machine, and keep the fastest
    #[arg(long, conflicts_with = "batch")]
    tune: bool,

    /// The time that tuning may add
    #[arg(long, value_name = "SECONDS", requires = "tune", default_value = "20", value_parser = seconds)]
    tune_limit: Duration,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.trim_end_matches('s').parse()?)?)
}

pub fn run(args: Args) -> Result<String> {
    ensure!(args.output.as_os_str() != "-", "a table is written to a file, and not to stdout");
    ensure!(
        !files::is_printed_to(&args.output),
        "{}: this command prints to that file, so the table needs another",
        args.output.display()
    );
    let interrupt = Interrupt::default();
    let generated = generate(&args, &interrupt);
    interrupt.deliver()?;
    let Generated { info, trials, .. } = generated?;

    if args.tune && trials.iter().all(|trial| trial.seconds.is_none()) {
        report::warn("no runner-up could be timed, so this is the planner's choice");
    }
    if args.json {
        let describe = |trial: &Trial| {
            let mut object = layout_json(&trial.layout);
            object["seconds"] = trial.seconds.into();
            object
        };
        let mut object = header_json(&info);
        object["trials"] = trials.iter().map(describe).collect::<Value>();
        return Ok(json_text(&object));
    }
    let row = |trial: &Trial| {
        let verdict = if trial.layout == *info.layout() { "kept" } else { "tried" };
        [verdict.into(), trial.layout.to_string(), trial.seconds.map_or("not timed".into(), duration)]
    };
    let tuning = if trials.is_empty() { String::new() } else { columns(trials.iter().map(row), 2) + "\n" };
    Ok(tuning + &inspect::text(&info))
}

fn generate(args: &Args, interrupt: &Interrupt) -> Result<Generated> {
    let bases = args.selection.bases(args.flags.curve.curve(), &args.bases, args.flags.kernel.kernel()?)?;
    report::note(format_args!("{}: {}", bases.name(), bases.description()));
    let points = args.shard.map_or(bases.len(), |slice| slice.range(bases.len()).len());

    let mut draw = report::progress_bar();
    let mut generation = Generation::new(args.flags.builder(points)?, &bases).progress(move |progress| {
        draw(progress);
        if interrupt.is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if let Some(slice) = args.shard {
        generation = generation.shard(slice);
    }
    if args.force {
        generation = generation.force();
    }
    if args.tune {
        generation = generation.tune(args.tune_limit);
    }
    Ok(generation.write(&args.output)?)
}
