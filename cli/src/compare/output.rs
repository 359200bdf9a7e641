//! A report as a table for the terminal, as JSON and as CSV.

use anyhow::Result;
use fixbase::baseline::Phase;
use fixbase_formats::format_size;
use serde_json::{Value, json};

use super::entrants::Contender;
use super::findings::Report;
use crate::report::{columns, duration, json_text};

pub fn text(report: &Report) -> String {
    let heading = [&report.axis.to_string(), "  method", "table", "build", "MSM", "spread", "peer", "speed"];
    let rows = report.labelled().map(|([place, method], row)| {
        let is_table = matches!(row.entrant.contender, Contender::Table(_));
        [
            place,
            method,
            format_size(row.entrant.table_bytes),
            if is_table { duration(row.build_seconds) } else { "-".into() },
            duration(row.seconds),
            format!("±{:.1}%", 100.0 * row.spread),
            duration(row.peer_seconds),
            format!("{:.2}×", row.speed()),
        ]
    });
    let table = columns([heading.map(String::from)].into_iter().chain(rows), 2);
    let legend = format!("* is the planner's choice. The peer is {} on one thread.", report.peer);
    format!("{}\n{}\n\n{table}\n{legend}\n{}", report.title(), report.machine(), phases(report))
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
        let (entrant, step) = (&row.entrant, &row.entrant.step);
        let (layout, window) = match entrant.contender {
            Contender::Table(layout) => (Some(layout), Some(layout.window())),
            Contender::Classical(baseline, window) => (None, baseline.windows().map(|_| window)),
        };
        let fields = [
            ("budget_bytes", json!(step.budget)),
            ("method", json!(entrant.contender.algorithm().to_string())),
            ("window", json!(window)),
            ("rows", json!(layout.map(|layout| layout.rows()))),
            ("chunks", json!(layout.map(|layout| layout.chunks()))),
            ("glv", json!(layout.is_some_and(|layout| layout.glv()))),
            ("edwards", json!(layout.is_some_and(|layout| layout.edwards()))),
            ("table_bytes", json!(entrant.table_bytes)),
            ("build_seconds", json!(row.build_seconds)),
            ("seconds", json!(row.seconds)),
            ("spread", json!(row.spread)),
            ("baseline", json!(report.peer)),
            ("baseline_seconds", json!(row.peer_seconds)),
            ("chosen", json!(entrant.chosen)),
            ("recommended", json!(recommended == Some(index))),
            ("curve", json!(report.curve)),
            ("points", json!(step.points)),
            ("scalar_bits", json!(step.scalar_bits)),
            ("scratch_bytes", json!(step.scratch)),
            ("threads", json!(step.threads)),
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
        // Scripts may count the columns, so a later one follows the phases.
        let identities = ("identities".into(), json!(layout.map(|layout| layout.identities())));
        fields.into_iter().map(|(key, value)| (key.into(), value)).chain(phases).chain([identities]).collect()
    })
}

pub fn json(report: &Report, recommended: Option<usize>) -> String {
    json_text(&records(report, recommended).map(Value::from_iter).collect())
}

pub fn csv(report: &Report, recommended: Option<usize>) -> Result<String> {
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (index, record) in records(report, recommended).enumerate() {
        if index == 0 {
            writer.write_record(record.iter().map(|(key, _)| key))?;
        }
        writer.write_record(record.iter().map(|(_, value)| field(value)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
