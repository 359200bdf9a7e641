//! `fixbase verify`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fixbase::TableInfo;
use fixbase_formats::printable;
use fixbase_tablegen::Verification;

use crate::files;
use crate::flags::{CurveFlag, KernelFlag, SelectionFlags};
use crate::report::{self, header_json, json_text};

/// Prove that every entry of a table is right, and that it belongs to some bases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fixbase verify mainnet.fxb --bases mainnet")]
#[command(mut_group("SelectionFlags", |group| group.requires("bases")))]
pub struct Args {
    /// The table's file
    table: PathBuf,

    /// What the table should have been made from: a file, - for stdin, or the word mainnet
    #[arg(long)]
    bases: Option<PathBuf>,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    curve: CurveFlag,

    #[command(flatten)]
    kernel: KernelFlag,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<String> {
    // The proof covers the digest, and can say which entry is damaged.
    let table = files::map_table(&args.table, args.curve.curve, true)?;
    let (name, kernel) = (args.table.display().to_string(), args.kernel.kernel()?);
    let listed = table.shard().map_or(table.points(), |shard| shard.total_bases as usize);
    if let Some(points) = args.selection.points {
        ensure!(points == listed, "{name}: it was made from {listed} bases, and not {points}");
    }
    // Asking for that many picks the right setup of a transcript.
    let selection = SelectionFlags { points: Some(listed), ..args.selection };
    let bases = args.bases.as_ref().map(|path| selection.bases(table.curve(), path, kernel)).transpose()?;

    let mut draw = report::progress_bar();
    let verification = Verification::new(&table).name(&name).kernel(kernel).progress(move |progress| {
        draw(progress);
        ControlFlow::Continue(())
    });
    let info = bases.iter().fold(verification, Verification::bases).run()?;
    ensure!(info == TableInfo::read(&args.table)?, "{name}: its header holds the digest of other entries");

    let source = bases.as_ref().map(|bases| format!("{} ({})", bases.name(), bases.description()));
    if args.json {
        let mut object = header_json(&info);
        (object["verified"], object["bases"]) = (true.into(), source.into());
        return Ok(json_text(&object));
    }
    let whose =
        source.map_or("its own bases; --bases also checks whose they are".into(), |source| {
            match table.shard() {
                Some(shard) => format!("shard {}/{} of {source}", shard.index + 1, shard.count),
                None => source,
            }
        });
    Ok(printable(&format!("{name}: every entry is right for {whose}")) + "\n")
}
