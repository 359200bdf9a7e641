//! `fixbase groth16`

mod output;
mod prepare;

mod prove;

use anyhow::Result;

/// Make Groth16 proofs from the files of circom and snarkjs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fixbase groth16 prove circuit.zkey witness.wtns proof.json public.json
  fixbase groth16 prepare circuit.zkey --r1cs circuit.r1cs -o circuit.fxpk")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Prove(prove::Args),
    Prepare(prepare::Args),
}

pub fn run(args: Args) -> Result<String> {
    match args.command {
        Command::Prove(args) => prove::run(args),
        Command::Prepare(args) => prepare::run(args),
    }
}
