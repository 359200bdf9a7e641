//! A report as a table for the terminal, as JSON and as CSV.

use fixbase::internal::Phase;
use fixbase_tablegen::internal::format_size;
use serde_json::{Value, json};

use super::Report;
use super::entries::Contender;
use super::measure::Row;
use super::sweep::{Axis, size_label};
use crate::report::{columns, duration, json_text};

impl Report {
    /// What was summed, and what was held still.
    pub fn title(&self) -> String {
        let setting = self.rows[0].entry.setting;
        let held = [
            (Axis::Points, counted(setting.points, "base")),
            (Axis::ScalarBits, format!("{}-bit scalars", setting.scalar_bits)),
            (Axis::Budget, format!("budget {}", Axis::Budget.label(&setting))),
            (Axis::Scratch, format!("scratch {}", size_label(setting.scratch))),
        ];
        // The default budget grows with the bases.
        let one_budget = self.rows.iter().all(|row| row.entry.setting.budget == setting.budget);
        let is_held = |axis| axis != self.axis && (axis != Axis::Budget || one_budget);
        let held: Vec<_> =
            held.into_iter().filter(|&(axis, _)| is_held(axis)).map(|(_, text)| text).collect();
        format!("{}: {}", self.curve, held.join(", "))
    }

    /// The CPU, the kernel and the threads.
    pub fn machine(&self) -> String {
        let threads = match self.axis {
            Axis::Threads => "threads as shown".into(),
            _ => counted(self.rows[0].entry.setting.threads, "thread"),
        };
        format!("{}, {} kernel, {threads}", self.cpu, self.kernel)
    }

    /// The first cells of each row: its place in the sweep if that is new, and who it is.
    fn labelled(&self) -> impl Iterator<Item = ([String; 2], &Row)> {
        self.rows.chunk_by(|a, b| a.entry.setting == b.entry.setting).flat_map(|rows| {
            rows.iter().enumerate().map(|(index, row)| {
                let place = if index == 0 { self.axis.label(&row.entry.setting) } else { String::new() };
                (
                    [place, format!("{} {}", if row.entry.chosen { '*' } else { ' ' }, row.entry.contender)],
                    row,
                )
            })
        })
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn text(report: &Report) -> String {
    let heading = [&report.axis.to_string(), "  method", "table", "build", "MSM", "spread", "peer", "speed"];
    let rows = report.labelled().map(|([place, method], row)| {
        let is_table = matches!(row.entry.contender, Contender::Table(_));
        [
            place,
            method,
            format_size(row.entry.table_bytes),
            if is_table { duration(row.build_seconds) } else { "-".into() },
            duration(row.seconds),
            format!("±{:.1}%", 100.0 * row.spread),
            duration(row.peer_seconds),
            format!("{:.2}×", row.speed()),
        ]
    });
    let table = columns([heading.map(String::from)].into_iter().chain(rows), 2);
    let key = format!("* is the planner's choice. The peer is {} on one thread.", report.peer);
    format!("{}\n{}\n\n{table}\n{key}\n{}", report.title(), report.machine(), phases(report))
}

fn phases(report: &Report) -> String {
    let mut rows = vec![std::array::from_fn(|column| match column {
        0 => report.axis.to_string(),
        1 => "  method".into(),
        _ => Phase::ALL[column - 2].to_string(),
    })];
    for ([place, method], row) in report.labelled() {
        let Some(profile) = &row.profile else { return String::new() };
        let [a, b, c, d] =
            std::array::from_fn(|phase| match (profile.time[phase], profile.additions[phase]) {
                (time, 0) if time.is_zero() => "-".into(),
                (time, 0) => duration(time.as_secs_f64()),
                (time, additions) => format!("{} ({additions})", duration(time.as_secs_f64())),
            });
        rows.push([place, method, a, b, c, d]);
    }
    format!(
        "\nThe time of each phase over all threads, with its additions and doublings:\n\n{}",
        columns(rows, 2)
    )
}

/// The keys and values of each row, in the order of the CSV's columns.
fn records(report: &Report, recommended: Option<usize>) -> impl Iterator<Item = Vec<(String, Value)>> {
    report.rows.iter().enumerate().map(move |(index, row)| {
        let (entry, setting) = (&row.entry, &row.entry.setting);
        let (layout, window) = match entry.contender {
            Contender::Table(layout) => (Some(layout), Some(layout.window())),
            Contender::Classical(baseline, window) => (None, baseline.windows().map(|_| window)),
        };
        let fields = [
            ("budget_bytes", json!(setting.budget)),
            ("method", json!(entry.contender.algorithm().to_string())),
            ("window", json!(window)),
            ("rows", json!(layout.map(|layout| layout.rows()))),
            ("chunks", json!(layout.map(|layout| layout.chunks()))),
            ("glv", json!(layout.is_some_and(|layout| layout.glv()))),
            ("edwards", json!(layout.is_some_and(|layout| layout.edwards()))),
            ("table_bytes", json!(entry.table_bytes)),
            ("build_seconds", json!(row.build_seconds)),
            ("seconds", json!(row.seconds)),
            ("spread", json!(row.spread)),
            ("baseline", json!(report.peer)),
            ("baseline_seconds", json!(row.peer_seconds)),
            ("chosen", json!(entry.chosen)),
            ("recommended", json!(recommended == Some(index))),
            ("curve", json!(report.curve)),
            ("points", json!(setting.points)),
            ("scalar_bits", json!(setting.scalar_bits)),
            ("scratch_bytes", json!(setting.scratch)),
            ("threads", json!(setting.threads)),
            ("kernel", json!(report.kernel.to_string())),
            ("cpu", json!(report.cpu)),
        ];
        let phases = row.profile.iter().flat_map(|profile| {
            Phase::ALL.iter().flat_map(|&phase| {
                [
                    (format!("{phase}_seconds"), json!(profile.time[phase as usize].as_secs_f64())),
                    (format!("{phase}_additions"), json!(profile.additions[phase as usize])),
                ]
            })
        });
        fields.into_iter().map(|(key, value)| (key.into(), value)).chain(phases).collect()
    })
}

pub fn json(report: &Report, recommended: Option<usize>) -> String {
    json_text(&records(report, recommended).map(Value::from_iter).collect())
}

pub fn csv(report: &Report, recommended: Option<usize>) -> String {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains([',', '"', '\n']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let records: Vec<_> = records(report, recommended).collect();
    let heading: Vec<_> = records[0].iter().map(|(key, _)| key.clone()).collect();
    let lines = records.iter().map(|record| record.iter().map(|(_, value)| cell(value)).collect());
    [heading].into_iter().chain(lines).map(|cells: Vec<_>| cells.join(",") + "\n").collect()
}
