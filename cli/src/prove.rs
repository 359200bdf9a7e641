//! `fixbase prove`: a bundle of blobs, as the Engine API carries it.

use anyhow::Result;
use fixbase_tablegen::Blob;
use serde_json::{Value, json};

use crate::commit::{self, BlobFlags, prefixed_hex};
use crate::report;

/// Print blobs with their commitments and proofs, as an Engine API bundle in JSON
#[derive(clap::Args)]
#[command(after_help = "The default budget is 8MiB, or 64MiB for both tables of --cells.\n\n\
    Example:\n  fixbase prove blob.hex --cells > bundle.json")]
pub struct Args {
    #[command(flatten)]
    flags: BlobFlags,

    /// Give each blob's 128 cell proofs (EIP-7594) in place of its blob proof (EIP-4844)
    #[arg(long, conflicts_with = "MethodFlags")]
    cells: bool,

    /// The output is JSON anyway; this is for scripts that pass the flag to every command
    #[arg(long = "json", hide = true)]
    _json: bool,
}

pub fn run(Args { flags, cells, .. }: Args) -> Result<String> {
    let blobs = flags.blobs()?;
    let kzg = if cells { flags.for_cells() } else { flags.for_commitments() }?;
    let commitments = commit::commit(&kzg, &blobs)?;
    let blobs: Vec<_> = blobs.iter().map(Blob::bytes).collect();
    let proofs = if cells {
        kzg.compute_cells_and_kzg_proofs_batch(&blobs)?.into_iter().flat_map(|(_, proofs)| proofs).collect()
    } else {
        kzg.compute_blob_kzg_proof_batch(&blobs, &commitments)?
    };
    Ok(report::json_text(&json!({
        "commitments": hex_array(&commitments),
        "proofs": hex_array(&proofs),
        "blobs": hex_array(&blobs),
    })))
}

fn hex_array(items: &[impl AsRef<[u8]>]) -> Value {
    items.iter().map(prefixed_hex).collect()
}
