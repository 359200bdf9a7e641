//! `fixbase inspect`

use std::path::PathBuf;

use anyhow::Result;
use fixbase::TableInfo;
use fixbase::extend::Constants;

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
    let info = match TableInfo::read(&args.table) {
        // The command has no engine for a custom curve, and so cannot open its table.
        Ok(info) if info.constants().is_some() && args.curve.curve.is_none() => match args.digest.skip_digest
        {
            true => info,
            false => TableInfo::read_checked(&args.table)?,
        },
        header => {
            files::map_table(&args.table, args.curve.curve, args.digest.skip_digest)?;
            header?
        }
    };
    if !args.json {
        return Ok(text(&info));
    }
    let mut header = header_json(&info);
    if info.constants().is_some() {
        header["constants"] = constants(&info).collect();
    }
    Ok(json_text(&header))
}

/// The constants of a custom curve, by name and in hex.
fn constants(info: &TableInfo) -> impl Iterator<Item = (&'static str, String)> {
    let named = info.constants().into_iter().flat_map(|curve| {
        let Constants { prime, a, b, generator: [x, y], order, cofactor } = *curve;
        [("prime", prime), ("a", a), ("b", b), ("x", x), ("y", y), ("order", order), ("cofactor", cofactor)]
    });
    named.map(|(name, words)| {
        let digits = String::from_iter(words.iter().rev().map(|word| format!("{word:016x}")));
        (name, format!("0x{:0>1}", digits.trim_start_matches('0')))
    })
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
    rows.extend(constants(info));
    columns(rows.into_iter().map(|(label, value)| [label.into(), value]), 2)
}
