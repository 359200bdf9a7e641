//! `fixbase msm`

use std::path::PathBuf;

use anyhow::Result;
use fixbase::{AnyPoints, AnyScalars, AnyTable, Encoding, Shard};
use fixbase_tablegen::{Format, Shards, read_scalars_any};
use serde_json::json;

use crate::files;
use crate::flags::{CurveFlag, DigestFlag, KernelFlag, ScratchFlag, formats};
use crate::report::{json_text, warn};

/// Multiply a table's bases by some scalars, and print the compressed sum
#[derive(clap::Args)]
#[command(after_help = "\
Fewer scalars than bases use the first bases.

Examples:
  seq 4096 | fixbase msm mainnet.fxb -
  fixbase msm part1.fxb part2.fxb scalars.txt")]
pub struct Args {
    /// The table's file, or all its shards in any order
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,

    /// One scalar a line in decimal or 0x hex, JSON, big-endian words, .wtns or .npy; - for stdin
    scalars: PathBuf,

    /// What the file of scalars is [default: recognised]
    #[arg(long, value_parser = formats(), ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    curve: CurveFlag,

    #[command(flatten)]
    scratch: ScratchFlag,

    #[command(flatten)]
    kernel: KernelFlag,

    #[command(flatten)]
    digest: DigestFlag,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<String> {
    let (sum, bytes) = msm(&args)?;
    let (curve, scalars) = (sum.curve(), bytes / sum.curve().scalar_bytes());
    let sum = format!("0x{}", hex::encode(sum.encode(Encoding::Compressed)));
    Ok(if args.json {
        json_text(&json!({ "curve": curve.name(), "scalars": scalars, "sum": sum }))
    } else {
        sum + "\n"
    })
}

/// The sum, and the bytes of its scalars.
fn msm(args: &Args) -> Result<(AnyPoints, usize)> {
    let mut curve = args.curve.curve;
    let open = |path: &PathBuf| -> Result<(String, AnyTable)> {
        let table = files::map_table(path, curve, args.digest.skip_digest)?;
        curve = Some(table.curve());
        Ok((
            path.display().to_string(),
            table.with_kernel(args.kernel.kernel()?)?.with_scratch_bytes(args.scratch.bytes())?,
        ))
    };
    let tables = args.tables.iter().map(open).collect::<Result<Vec<_>>>()?;
    let curve = tables[0].1.curve();
    let read = |most| files::read(&args.scalars, args.format, |input| read_scalars_any(curve, input, most));
    if let [(name, table)] = &tables[..] {
        let shard = table.shard().filter(|shard| shard.count > 1);
        let scalars = read(shard.map_or(table.points(), |shard| shard.total_bases as usize))?;
        // One shard is a table of its own, unless the scalars are plainly those of the whole.
        if scalars.len() <= table.points() * curve.scalar_bytes() {
            if let Some(Shard { index, count, first_base, .. }) = shard {
                let shard = format!("{name} is shard {}/{count} alone", index + 1);
                warn(format_args!("{shard}: the scalars start at base {first_base}, and the sum is partial"));
            }
            return Ok((table.msm_any(AnyScalars::little_endian(&scalars))?, scalars.len()));
        }
    }
    let shards = Shards::from_tables(tables)?;
    let scalars = read(shards.points())?;
    Ok((shards.msm_any_bytes(&scalars)?, scalars.len()))
}
