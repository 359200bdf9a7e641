//! The `fixbase` command. Nothing here is an interface for other programs.
//!
//! It is a library because cargo starts on a library once its dependencies are type-checked, and on a
//! binary only when their code has been generated.

mod ethereum;
mod report;
mod signals;
mod threads;

mod files;
mod flags;

mod commands;
mod compare;
mod groth16;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use fixbase_formats::printable;

use commands::{cache, check, commit, completions, generate, inspect, msm, plan, prove, verify};

/// Fixed-base multi-scalar multiplication from precomputed tables.
#[derive(Parser)]
#[command(name = "fixbase", version, after_help = "Each command's --help has an example.")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(threads::MOST)))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Commit(commit::Args),
    Prove(prove::Args),
    Check(check::Args),
    Groth16(groth16::Args),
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
        threads::pool(threads.into()).build_global()?;
    }
    let output = match cli.command {
        Command::Commit(args) => commit::run(args),
        Command::Prove(args) => {
            let bundle = prove::run(args)?;
            return print(|stdout| bundle.write_json(stdout));
        }
        Command::Check(args) => check::run(args),
        Command::Groth16(args) => groth16::run(args),
        Command::Plan(args) => plan::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Msm(args) => msm::run(args),
        Command::Compare(args) => compare::run(args, cli.threads),
        Command::Cache(args) => cache::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    }?;
    print(|stdout| stdout.write_all(output.as_bytes()))
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        // The reader has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("stdout"),
    }
}

/// A usage error quotes the arguments, so it is made again from ones that cannot steer a terminal.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let harmless = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    match run(parse_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A library's message may already hold that of its source.
            let mut causes = Vec::from_iter(error.chain().map(|cause| printable(&cause.to_string())));
            causes.dedup_by(|cause, outer| outer.contains(cause.as_str()));
            report::note(format_args!("error: {}", causes.join(": ")));
            ExitCode::FAILURE
        }
    }
}
