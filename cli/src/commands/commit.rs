//! `fixbase commit`

use anyhow::Result;
use fixbase_formats::Blob;
use fixbase_kzg::{Bytes48, Kzg, versioned_hash};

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
    let blobs = flags.blobs()?;
    let commitments = commit(&flags.for_commitments()?, &blobs)?;
    let line = |commitment| {
        if versioned_hashes { prefixed_hex(versioned_hash(commitment)) } else { prefixed_hex(commitment) }
    };
    let lines = commitments.iter().map(line);
    Ok(if json { report::json_text(&lines.collect()) } else { lines.map(|line| line + "\n").collect() })
}

/// The commitments, with a warning for each that is not the one recorded beside its blob.
pub fn commit(kzg: &Kzg, blobs: &[Blob]) -> Result<Vec<Bytes48>> {
    let mut commitments = Vec::new();
    for batch in blobs.chunks(batch_size()) {
        commitments.extend(kzg.blob_to_kzg_commitment_batch(&bytes_of(batch))?);
    }
    for (blob, commitment) in blobs.iter().zip(&commitments) {
        if let Some(recorded) = blob.recorded_commitment().filter(|&recorded| recorded != commitment) {
            let (place, recorded) = (blob.place(), prefixed_hex(recorded));
            report::warn(format_args!("{place}: the file records another commitment, {recorded}"));
        }
    }
    Ok(commitments)
}

/// The blobs to work on at once: enough to fill the threads. Each takes some times its size meanwhile.
pub fn batch_size() -> usize {
    rayon::current_num_threads().max(16)
}

pub fn bytes_of(blobs: &[Blob]) -> Vec<&fixbase_kzg::Blob> {
    blobs.iter().map(Blob::bytes).collect()
}
