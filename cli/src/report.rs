//! Messages and progress for stderr, and the forms that several commands print.

use std::fmt::Display;
use std::io::Write;

use comfy_table::{CellAlignment, presets};
use fixbase::{Layout, TableInfo};
use fixbase_formats::{format_size, printable};
use fixbase_tablegen::{Progress, Stage};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

pub fn note(message: impl Display) {
    let _nowhere_left_to_report = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A bar with the time left, drawn only on a terminal and cleared when dropped.
pub fn progress_bar() -> impl FnMut(Progress) + Send {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left").expect("a valid template");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    move |Progress { stage, done, total, .. }| {
        if done == 0 {
            bar.set_message(match stage {
                Stage::Generating => "generating",
                Stage::Timing => "timing",
                Stage::Transforming => "transforming",
                _ => "verifying",
            });
            bar.set_length(total as u64);
            bar.reset();
        }
        bar.set_position(done as u64);
    }
}

pub fn prefixed_hex(bytes: impl AsRef<[u8]>) -> String {
    format!("0x{}", hex::encode(bytes))
}

pub fn json_text(value: &Value) -> String {
    format!("{value:#}\n")
}

pub fn layout_json(layout: &Layout) -> Value {
    json!({
        "curve": layout.curve(),
        "points": layout.points(),
        "method": layout.method().to_string(),
        "window": layout.window(),
        "rows": layout.rows(),
        "chunks": layout.chunks(),
        "glv": layout.glv(),
        "edwards": layout.edwards(),
        "identities": layout.identities(),
        "table_bytes": layout.table_bytes(),
    })
}

pub fn header_json(info: &TableInfo) -> Value {
    let mut header = layout_json(info.layout());
    header["version"] = info.version().into();
    header["bases_digest"] = hex::encode(info.bases_digest()).into();
    header["entries_digest"] = hex::encode(info.entries_digest()).into();
    header["shard"] = json!(info.shard().map(|shard| json!({
        "number": shard.index + 1,
        "count": shard.count,
        "first_base": shard.first_base,
        "total_bases": shard.total_bases,
        "whole_digest": hex::encode(shard.whole_digest),
    })));
    header
}

/// Such as `7.5 MiB (7864320 bytes)`.
pub fn exact_size(bytes: u64) -> String {
    if bytes < 1024 { format!("{bytes} bytes") } else { format!("{} ({bytes} bytes)", format_size(bytes)) }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// Aligns rows of text. The first `text_columns` are flush left, and the others flush right.
pub fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>, text_columns: usize) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_preset(presets::NOTHING)
        .add_rows(rows.into_iter().map(|row| row.map(|text| printable(&text))));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < text_columns {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt() + "\n"
}
