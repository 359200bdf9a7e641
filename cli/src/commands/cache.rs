//! `fixbase cache`

use anyhow::{Context, Result};
use fixbase_formats::{format_size, printable};
use fixbase_tablegen::CacheEntry;
use serde_json::json;

use crate::flags::CacheFlag;
use crate::report::{columns, counted, header_json, json_text};

/// List or clear the cached tables
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fixbase cache\n  fixbase cache clear")]
pub struct Args {
    /// What to do
    #[arg(value_enum, default_value_t = Action::List)]
    action: Action,

    #[command(flatten)]
    cache: CacheFlag,

    /// Print a JSON array of the tables listed or removed
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// Show each table
    List,
    /// Remove the cache's own files, and no others
    Clear,
}

pub fn run(args: Args) -> Result<String> {
    let cache = args.cache.cache();
    let folder = cache.folder().context("there is no cache folder; set FIXBASE_CACHE")?;
    let entries = if args.action == Action::Clear { cache.clear() } else { cache.entries() }?;
    if args.json {
        let describe = |entry: &CacheEntry| {
            let mut object = entry.info.as_ref().map_or(json!({}), header_json);
            object["path"] = entry.path.to_string_lossy().into();
            object["file_bytes"] = entry.bytes.into();
            object["damaged"] = entry.info.is_none().into();
            object
        };
        return Ok(json_text(&entries.iter().map(describe).collect()));
    }

    let tables = counted(entries.len(), "table");
    let size = format_size(entries.iter().map(|entry| entry.bytes).sum());
    let folder = printable(&folder.to_string_lossy());
    let row = |entry: &CacheEntry| {
        let describe =
            |layout: &fixbase::Layout| format!("{} bases of {}: {layout}", layout.points(), layout.curve());
        let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
        [
            name.into(),
            entry.info.map_or("damaged".into(), |info| describe(info.layout())),
            format_size(entry.bytes),
        ]
    };
    Ok(match args.action {
        Action::Clear => format!("removed {tables} ({size}) from {folder}\n"),
        Action::List if entries.is_empty() => format!("no tables in {folder}\n"),
        Action::List => format!("{}{tables} ({size}) in {folder}\n", columns(entries.iter().map(row), 2)),
    })
}
