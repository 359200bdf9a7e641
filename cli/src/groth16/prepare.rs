//! `fixbase groth16 prepare`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fixbase_formats::parse_size;
use fixbase_prover::{Budget, Input, Preparation, Prepared, Stage};

use crate::files;
use crate::report::{self, columns, counted, exact_size};
use crate::signals::Interrupt;

/// Write a key that proves faster than its .zkey
#[derive(clap::Args)]
#[command(after_help = "\
Without --budget, the file gets up to 512 MiB, or twice the .zkey if that is more.

Example:
  fixbase groth16 prepare circuit.zkey --r1cs circuit.r1cs -o circuit.fxpk")]
pub struct Args {
    /// A .zkey on BN254 or BLS12-381
    key: PathBuf,

    /// The key's circuit; with it, proofs take fewer transforms and spend nothing on padding or linear constraints
    #[arg(long, value_name = "CIRCUIT")]
    r1cs: Option<PathBuf>,

    /// The most that the file may hold, such as 512MiB; 0 is no tables
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    budget: Option<u64>,

    /// The file to write; it replaces only a prepared key or an empty file, and only once it is whole
    #[arg(short, long, value_name = "PREPARED")]
    output: PathBuf,

    /// Replace the file though it is no prepared key
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<String> {
    ensure!(
        args.output.as_os_str() != "-" && !files::is_printed_to(&args.output),
        "{}: this command prints there, so the prepared key needs a file of its own",
        args.output.display()
    );
    let interrupt = Interrupt::default();
    let prepared = prepare(&args, &interrupt);
    interrupt.deliver()?;
    let Prepared { bytes, rows, tables, .. } = prepared?;
    let table = |(name, layout): &(&str, fixbase::Layout)| {
        let size = fixbase_formats::format_size(layout.table_bytes());
        [format!("query {name}"), format!("{}, {layout}, {size}", counted(layout.points(), "point"))]
    };
    let whole = [["rows".into(), rows.to_string()], ["file".into(), exact_size(bytes)]];
    Ok(columns(tables.iter().map(table).chain(whole), 2))
}

fn prepare(args: &Args, interrupt: &Interrupt) -> Result<Prepared> {
    let (key, r1cs) = (Input::open(&args.key)?, args.r1cs.as_ref().map(Input::open).transpose()?);
    let budget = args.budget.unwrap_or((2 * args.key.metadata()?.len()).max(512 << 20));
    let mut draw = report::progress_bar();
    let preparation = Preparation::new(&key, Budget::table_bytes(budget)).progress(move |progress| {
        draw(progress);
        // Until there is a file to remove, a signal ends the process at once.
        let stops = progress.stage == Stage::Generating && interrupt.is_pending();
        if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let preparation = r1cs.iter().fold(preparation, Preparation::r1cs);
    Ok(if args.force { preparation.force() } else { preparation }.write(&args.output)?)
}
