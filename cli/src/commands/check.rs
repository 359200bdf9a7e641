//! `fixbase check`: the proofs of someone else's blobs and columns.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use fixbase_formats::{Sidecar, SidecarData, read_sidecars};
use fixbase_kzg::{Budget, ErrorKind, Kzg, versioned_hash};
use rayon::prelude::*;
use serde_json::json;

use crate::files;
use crate::flags::{KernelFlag, SetupFlags};
use crate::report::{self, prefixed_hex};

/// Check the KZG proofs of a bundle, a transaction's sidecar, or Beacon sidecars
#[derive(clap::Args)]
#[command(
    after_help = "The status is 0 if every proof holds. Otherwise it is 1, and each wrong blob is named.\n\n\
    Example:\n  fixbase check bundle.json"
)]
pub struct Args {
    /// Files in JSON or SSZ, with blob proofs or cell proofs; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    setup: SetupFlags,

    #[command(flatten)]
    kernel: KernelFlag,

    /// Print the numbers of blobs and columns as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { files, setup, kernel, json }: Args) -> Result<String> {
    let kzg = Kzg::builder(&setup.setup()?, Budget::table_bytes(0)).kernel(kernel.kernel()?).build()?;
    let (mut blobs, mut columns, mut wrong) = (0, 0, 0);
    for path in &files {
        let sidecars = files::read(path, None, read_sidecars)?;
        let verdicts: Vec<_> = sidecars.par_iter().map(|sidecar| check(&kzg, &sidecar.data)).collect();
        for (number, (Sidecar { place, data }, verdict)) in sidecars.iter().zip(verdicts).enumerate() {
            let (count, name) = match data {
                SidecarData::Blob { .. } => (&mut blobs, format!("blob {number}")),
                SidecarData::Column { index, .. } => (&mut columns, format!("column {index}")),
            };
            *count += 1;
            let Err(error) = verdict else { continue };
            if error.downcast_ref().is_some_and(is_our_fault) {
                return Err(error);
            }
            report::note(format_args!("{place}: {name} is wrong: {error}"));
            wrong += 1;
        }
    }
    let counts = [(blobs, "blob"), (columns, "column")].into_iter().filter(|&(count, _)| count > 0);
    let all = Vec::from_iter(counts.map(|(count, noun)| report::counted(count, noun))).join(" and ");
    ensure!(wrong == 0, "{wrong} of {all} failed the check");
    Ok(if json {
        report::json_text(&json!({ "blobs": blobs, "columns": columns }))
    } else {
        format!("{all}: every proof holds\n")
    })
}

fn is_our_fault(error: &fixbase_kzg::Error) -> bool {
    !matches!(error.kind(), ErrorKind::Input | ErrorKind::FalseProof)
}

fn check(kzg: &Kzg, data: &SidecarData) -> Result<()> {
    match data {
        SidecarData::Column { index, cells, commitments, proofs } => {
            let check_blobs = |run: Range<usize>| {
                let indices = vec![*index; run.len()];
                kzg.check_cell_kzg_proof_batch(
                    &commitments[run.clone()],
                    &indices,
                    &cells[run.clone()],
                    &proofs[run],
                )
            };
            match check_blobs(0..cells.len()) {
                Err(error) if !is_our_fault(&error) => (0..cells.len())
                    .try_for_each(|blob| {
                        check_blobs(blob..blob + 1).map_err(|error| anyhow!("blob {blob}, {error}"))
                    })
                    .and(Err(error.into())),
                verdict => Ok(verdict?),
            }
        }
        SidecarData::Blob { blob, commitment, proofs, versioned_hash: recorded } => {
            let hash = versioned_hash(commitment);
            if let Some(recorded) = recorded.filter(|&recorded| recorded != hash) {
                bail!(
                    "its commitment's versioned hash is {}, not {}",
                    prefixed_hex(hash),
                    prefixed_hex(recorded)
                );
            }
            Ok(match &proofs[..] {
                [proof] => kzg.check_blob_kzg_proof(blob, commitment, proof),
                _ => kzg.check_blob_cell_kzg_proof_batch(&[&**blob], &[commitment], proofs),
            }?)
        }
    }
}
