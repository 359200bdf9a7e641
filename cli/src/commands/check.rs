//! `fixbase check`: the proofs of someone else's blobs and columns.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fixbase_kzg::{Budget, Kzg};
use rayon::prelude::*;
use serde_json::json;

use crate::ethereum::{self, Purpose};
use crate::flags::{KernelFlag, SetupFlags};
use crate::{files, report};

/// Check the KZG proofs of a bundle, a transaction's sidecar, or Beacon sidecars
#[derive(clap::Args)]
#[command(
    after_help = "The status is 0 if every proof holds, and every commitment, hash, cell, index and version fits.\n\
    Otherwise it is 1, and each wrong blob is named. Headers, signatures and inclusion proofs are not checked.\n\n\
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
        let sidecars = files::read(path, None, |input| ethereum::read(input, Purpose::Check))?;
        ethereum::check_indices(&sidecars)?;
        let verdicts: Vec<_> = sidecars.par_iter().map(|sidecar| ethereum::check(&kzg, sidecar)).collect();
        for (number, (sidecar, verdict)) in (0..).zip(sidecars.iter().zip(verdicts)) {
            let (count, name) = match sidecar.blob {
                Some(_) => (&mut blobs, format!("blob {number}")),
                None => (&mut columns, format!("column {}", sidecar.index.unwrap_or(number))),
            };
            *count += 1;
            let Err(error) = verdict else { continue };
            if ethereum::is_our_fault(&error) {
                return Err(error);
            }
            report::note(format_args!("{}: {name} is wrong: {error}", sidecar.place));
            wrong += 1;
        }
    }
    let counts = [(blobs, "blob"), (columns, "column")].into_iter().filter(|&(count, _)| count > 0);
    let all = Vec::from_iter(counts.map(|(count, noun)| report::counted(count, noun))).join(" and ");
    ensure!(wrong == 0, "{wrong} of {all} failed the check");
    Ok(if json {
        report::json_text(&json!({ "blobs": blobs, "columns": columns }))
    } else if all.is_empty() {
        "0 blobs: there is nothing to check\n".into()
    } else {
        format!("{all}: every proof holds\n")
    })
}
