//! The `fixbase` command. Each subcommand is one file, whose `run` returns what goes to stdout.

mod cache;
mod commit;
mod compare;
mod completions;
mod files;
mod flags;
mod generate;
mod inspect;
mod msm;
mod plan;
mod prove;
mod report;
mod signals;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

/// Fixed-base multi-scalar multiplication from precomputed tables.
#[derive(Parser)]
#[command(name = "fixbase", version, after_help = "Each command's --help has an example.")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Commit(commit::Args),
    Prove(prove::Args),
    Plan(plan::Args),
    Generate(generate::Args),
    Inspect(inspect::Args),
    Verify(verify::Args),
    Msm(msm::Args),
    Compare(compare::Args),
    Cache(cache::Args),
    Completions(completions::Args),
}

fn run(cli: Cli) -> Result<()> {
    signals::survive_file_size_limit()?;
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let output = match cli.command {
        Command::Commit(args) => commit::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Plan(args) => plan::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Msm(args) => msm::run(args),
        Command::Compare(args) => compare::run(args, cli.threads),
        Command::Cache(args) => cache::run(args),
        Command::Completions(args) => completions::run(args),
    }?;
    let mut stdout = io::stdout().lock();
    match stdout.write_all(output.as_bytes()).and_then(|()| stdout.flush()) {
        // The reader has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("stdout"),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
