//! `fixbase groth16 prove`

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::files;
use crate::flags::KernelFlag;
use crate::signals::Interrupt;

/// Prove a witness, verify the proof, and write it as snarkjs does
#[derive(clap::Args)]
#[command(after_help = "\
PROOF and PUBLIC replace only JSON or empty files, and an error writes neither.

Example:
  fixbase groth16 prove circuit.zkey witness.wtns proof.json public.json")]
pub struct Args {
    /// A .zkey on BN254 or BLS12-381, or what prepare wrote
    key: PathBuf,

    /// A .wtns file, or - for stdin
    witness: PathBuf,

    /// The JSON file for the proof
    proof: PathBuf,

    /// The JSON file for its public values
    public: PathBuf,

    /// Let the time depend on the witness, which is quicker if that has many zeros or short values
    #[arg(long)]
    public_witness: bool,

    #[command(flatten)]
    kernel: KernelFlag,
}

pub fn run(args: Args) -> Result<String> {
    let (outputs, kernel) = ([args.proof.as_path(), &args.public], args.kernel.kernel()?);
    output::check(outputs)?;
    let proof = files::read(&args.witness, None, |witness| -> Result<_> {
        let key = files::map_key(&args.key)?.with_kernel(kernel)?;
        Ok(if args.public_witness { key.public_witness() } else { key }.prove(witness)?)
    })?;
    // Ctrl-C waits until both files are in place.
    let interrupt = Interrupt::default();
    let written = if interrupt.is_pending() {
        Ok(())
    } else {
        output::write(outputs, [proof.to_json(), proof.public_json()])
    };
    interrupt.deliver()?;
    written.map(|()| String::new())
}
