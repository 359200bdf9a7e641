//! `fixbase msm`

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Encoding};
use fixbase_formats::parse_count;
use fixbase_tablegen::{Format, ScalarReader, Shards};
use serde_json::json;

use crate::files;
use crate::flags::{CurveFlag, DigestFlag, KernelFlag, ScratchFlag, formats};
use crate::report::{json_text, prefixed_hex};

/// Multiply a table's bases by some scalars, and print the compressed sum
#[derive(clap::Args)]
#[command(after_help = "\
There is one scalar for each base, unless --offset asks for a part of the sum.

Examples:
  seq 4096 | fixbase msm mainnet.fxb -
  fixbase msm part1.fxb part2.fxb scalars.txt
  seq 2049 4096 | fixbase msm part2.fxb - --offset 2048")]
pub struct Args {
    /// The table's file, or all its shards in any order
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,

    /// One scalar a line in decimal or 0x hex, JSON, big-endian words, .wtns or .npy; - for stdin
    scalars: PathBuf,

    /// The scalars are for the bases from N on, and may be fewer; N counts in the whole list, for a shard too
    #[arg(long, value_name = "N", value_parser = parse_count)]
    offset: Option<usize>,

    /// Take scalars at or above the group's order, modulo the order
    #[arg(long)]
    reduce: bool,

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
    let (sum, scalars) = msm(&args)?;
    let curve = sum.curve();
    let sum = prefixed_hex(sum.encode(Encoding::Compressed));
    Ok(if args.json {
        json_text(&json!({ "curve": curve.name(), "scalars": scalars, "sum": sum }))
    } else {
        sum + "\n"
    })
}

/// The sum, and the count of its scalars.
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
    let first = tables[0].1.shard().map_or(0, |shard| shard.first_base as usize);
    match &tables[..] {
        [(_, table)] if table.shard().is_none() || args.offset.is_some() => {
            sum(args, curve, first..first + table.points(), |scalars| Ok(table.msm_any(scalars)?))
        }
        _ => {
            let advice = format!("for this shard's part of the sum, give --offset {first}");
            let shards = Shards::from_tables(tables)
                .map_err(|error| if args.tables.len() == 1 { error.and(advice) } else { error })?;
            sum(args, curve, 0..shards.points(), |scalars| Ok(shards.msm_any(scalars)?))
        }
    }
}

/// Reads the scalars for `bases`, which count in the whole list, and gives them to `msm` at their place among those.
fn sum(
    args: &Args,
    curve: AnyCurve,
    bases: Range<usize>,
    msm: impl FnOnce(AnyScalars) -> Result<AnyPoints>,
) -> Result<(AnyPoints, usize)> {
    let (offset, name) = (args.offset.unwrap_or(0), args.tables[0].display());
    let Range { start, end } = bases;
    ensure!(
        bases.contains(&offset),
        "{name}: --offset is {offset}, and the bases are {start} to {}",
        end.saturating_sub(1)
    );
    let reader = match args.offset {
        Some(_) => ScalarReader::at_most(curve, end - offset),
        None => ScalarReader::exactly(curve, end),
    };
    let reader = if args.reduce { reader.reduced() } else { reader };
    let scalars = files::read(&args.scalars, args.format, |input| reader.read(input))?;
    Ok((msm(AnyScalars::little_endian(&scalars).at(offset - start))?, scalars.len() / curve.scalar_bytes()))
}
