//! The recommendation, and the command that follows it.

use std::path::Path;

use fixbase::Kernel;
use fixbase_formats::printable;

use super::args::Args;
use super::entrants::Contender;
use super::findings::Report;
use super::measure::Row;
use super::sweep::{Axis, round_size};

/// A budget is good enough if it gives this share of the best speed.
const GOOD_ENOUGH: f64 = 0.95;

pub struct Advice {
    /// An index into the report's rows.
    pub row: usize,
    pub text: String,
}

/// The least memory that is good enough, if memory was swept and any table was measured.
pub fn recommend(report: &Report, args: &Args) -> Option<Advice> {
    let axis = Some(report.axis).filter(|axis| matches!(axis, Axis::Budget | Axis::Scratch))?;
    let tables = || {
        report.rows.iter().enumerate().filter(|(_, row)| matches!(row.entrant.contender, Contender::Table(_)))
    };
    let best = tables().map(|(_, row)| row.speed()).reduce(f64::max)?;
    let good = || tables().filter(|(_, row)| row.speed() >= GOOD_ENOUGH * best);
    let step = good().next()?.1.entrant.step;
    let (index, row) = (good().filter(|(_, row)| row.entrant.step == step)).max_by(|(_, a), (_, b)| {
        a.entrant.chosen.cmp(&b.entrant.chosen).then(a.speed().total_cmp(&b.speed()))
    })?;
    let text = format!(
        "Recommended: {axis} {}, at {:.2}×. It is the smallest within 5% of the best speed, {best:.2}×.\n  {}",
        axis.label(&step),
        row.speed(),
        command(row, report.kernel, args),
    );
    Some(Advice { row: index, text })
}

/// The `generate` command that writes the table of `row`.
fn command(Row { entrant, .. }: &Row, kernel: Kernel, args: &Args) -> String {
    let size = |bytes| round_size(bytes).map_or_else(|| bytes.to_string(), |size| size.replace(' ', ""));
    let text = |value: &dyn ToString| value.to_string();
    let (step, selection) = (&entrant.step, &args.selection);
    let flags = [
        ("budget", step.budget.map(size)),
        ("scratch", (step.scratch != fixbase::Budget::DEFAULT_SCRATCH_BYTES).then(|| size(step.scratch))),
        ("method", (!entrant.chosen).then(|| text(&entrant.contender.algorithm()))),
        ("window", step.window.map(|window| text(&window))),
        ("chunks", args.chunks.map(|chunks| text(&chunks))),
        ("scalar-bits", args.scalar_bits.map(|bits| text(&bits))),
        ("curve", args.curve.curve.map(|curve| text(&curve))),
        ("kernel", (kernel != Kernel::detect()).then(|| text(&kernel))),
        ("format", selection.format.map(|format| text(&format))),
        ("points", selection.points.map(|points| text(&points))),
        ("basis", selection.basis.map(|basis| text(&basis))),
        ("domain", selection.domain.map(|domain| text(&domain))),
        ("order", selection.order.map(|order| text(&order))),
        ("roots", selection.roots.map(|roots| text(&roots))),
        ("section", selection.section.map(|section| text(&section))),
    ];
    let flags: String =
        flags.into_iter().filter_map(|(name, value)| Some(format!(" --{name} {}", value?))).collect();
    format!(
        "fixbase generate {} -o table.fxb{flags}",
        args.bases.as_deref().map_or("BASES".into(), shell_word)
    )
}

/// A path as one word of a POSIX shell, which no command takes for a flag.
fn shell_word(path: &Path) -> String {
    let name = printable(&path.to_string_lossy()).replace('\n', "\\n");
    let name = if name.starts_with('-') && name != "-" { format!("./{name}") } else { name };
    if name.chars().all(|letter| letter.is_ascii_alphanumeric() || "/._-".contains(letter)) {
        name
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}
