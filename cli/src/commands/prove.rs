//! `fixbase prove`: a bundle of blobs, as the Engine API carries it.

use std::io::{self, Write};

use anyhow::Result;
use fixbase_kzg::Bytes48;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::ethereum::Blobs;
use crate::flags::BlobFlags;
use crate::report::prefixed_hex;

/// Print blobs with their commitments and proofs, as an Engine API bundle in JSON
#[derive(clap::Args)]
#[command(after_help = "The default budget is 8MiB, or 24MiB for both tables of --cells.\n\n\
    Example:\n  fixbase prove blob.hex --cells > bundle.json")]
pub struct Args {
    #[command(flatten)]
    flags: BlobFlags,

    /// Give each blob's 128 cell proofs (EIP-7594) in place of its blob proof (EIP-4844)
    #[arg(long, conflicts_with = "MethodFlags")]
    cells: bool,

    /// Print a transaction's sidecar as alloy reads it, in which cell proofs are `cellProofs`
    #[arg(long)]
    transaction: bool,

    /// The output is JSON anyway; this is for scripts that pass the flag to every command
    #[arg(long = "json", hide = true)]
    _json: bool,
}

/// Its JSON is twice the size of the blobs, so it is never held whole.
pub struct Bundle {
    blobs: Blobs,
    commitments: Vec<Bytes48>,
    proofs_key: &'static str,
    proofs: Vec<Bytes48>,
}

impl Bundle {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }
}

pub fn run(Args { flags, cells, transaction, .. }: Args) -> Result<Bundle> {
    let blobs = flags.blobs()?;
    let kzg = if cells { flags.for_cells() } else { flags.for_commitments() }?;
    let commitments = blobs.commitments(&kzg)?;
    let proofs = if cells { blobs.cell_proofs(&kzg) } else { blobs.blob_proofs(&kzg, &commitments) }?;
    let proofs_key = if cells && transaction { "cellProofs" } else { "proofs" };
    Ok(Bundle { blobs, commitments, proofs_key, proofs })
}

impl Serialize for Bundle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("blobs", &InHex(&self.blobs.bytes()))?;
        object.serialize_entry("commitments", &InHex(&self.commitments))?;
        object.serialize_entry(self.proofs_key, &InHex(&self.proofs))?;
        object.end()
    }
}

struct InHex<'a, T>(&'a [T]);

impl<T: AsRef<[u8]>> Serialize for InHex<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(prefixed_hex))
    }
}
