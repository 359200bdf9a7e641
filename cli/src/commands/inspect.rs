//! `fixbase inspect`

use std::path::PathBuf;

use anyhow::Result;
use fixbase::TableInfo;

use crate::files;
use crate::flags::{CurveFlag, DigestFlag};
use crate::report::{columns, exact_size, header_json, json_text};

/// Show a table's header, and check the file for damage
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fixbase inspect mainnet.fxb --json")]
pub struct Args {
    /// The table's file
    table: PathBuf,

    #[command(flatten)]
    curve: CurveFlag,

    #[command(flatten)]
    digest: DigestFlag,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<String> {
    files::map_table(&args.table, args.curve.curve, args.digest.skip_digest)?;
    let info = TableInfo::read(&args.table)?;
    Ok(if args.json { json_text(&header_json(&info)) } else { text(&info) })
}

pub fn text(info: &TableInfo) -> String {
    let layout = info.layout();
    let mut rows = vec![
        ("curve", layout.curve().into()),
        ("points", layout.points().to_string()),
        ("layout", layout.to_string()),
        ("table", exact_size(layout.table_bytes())),
        ("format", format!("version {}", info.version())),
        ("bases digest", hex::encode(info.bases_digest())),
        ("entries digest", hex::encode(info.entries_digest())),
    ];
    if let Some(shard) = info.shard() {
        let (number, count, first, total) =
            (shard.index + 1, shard.count, shard.first_base, shard.total_bases);
        rows.push(("shard", format!("{number}/{count}, from base {first} of {total}")));
        rows.push(("whole digest", hex::encode(shard.whole_digest)));
    }
    columns(rows.into_iter().map(|(label, value)| [label.into(), value]), 2)
}
