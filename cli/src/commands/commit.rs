//! `fixbase commit`

use anyhow::Result;
use fixbase_kzg::versioned_hash;

use crate::flags::BlobFlags;
use crate::report::{self, prefixed_hex};

/// Print the KZG commitment of each blob, one a line
#[derive(clap::Args)]
#[command(after_help = "The default budget is 8MiB.\n\nExample:\n  fixbase commit blob.hex")]
pub struct Args {
    #[command(flatten)]
    flags: BlobFlags,

    /// Print the versioned hashes that a transaction carries, in place of the commitments
    #[arg(long)]
    versioned_hashes: bool,

    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

pub fn run(Args { flags, versioned_hashes, json }: Args) -> Result<String> {
    let commitments = flags.blobs()?.commitments(&flags.for_commitments()?)?;
    let line = |commitment| {
        if versioned_hashes { prefixed_hex(versioned_hash(commitment)) } else { prefixed_hex(commitment) }
    };
    let lines = commitments.iter().map(line);
    Ok(if json { report::json_text(&lines.collect()) } else { lines.map(|line| line + "\n").collect() })
}
