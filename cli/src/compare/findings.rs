//! What a comparison found, and how it is captioned.

use fixbase::Kernel;

use super::measure::Row;
use super::sweep::{Axis, size_label};
use crate::report::counted;

/// All that a comparison found.
pub struct Report {
    pub curve: &'static str,
    pub peer: &'static str,
    pub cpu: String,
    pub kernel: Kernel,
    pub axis: Axis,
    /// At least one, in the order of the sweep.
    pub rows: Vec<Row>,
}

impl Report {
    /// What was summed, and what was held still.
    pub fn title(&self) -> String {
        let step = self.rows[0].entrant.step;
        let held = [
            (Axis::Points, counted(step.points, "base")),
            (Axis::ScalarBits, format!("{}-bit scalars", step.scalar_bits)),
            (Axis::Budget, format!("budget {}", Axis::Budget.label(&step))),
            (Axis::Scratch, format!("scratch {}", size_label(step.scratch))),
        ];
        // The default budget grows with the bases.
        let one_budget = self.rows.iter().all(|row| row.entrant.step.budget == step.budget);
        let is_held = |axis| axis != self.axis && (axis != Axis::Budget || one_budget);
        let held: Vec<_> =
            held.into_iter().filter(|&(axis, _)| is_held(axis)).map(|(_, text)| text).collect();
        format!("{}: {}", self.curve, held.join(", "))
    }

    /// The CPU, the kernel and the threads.
    pub fn machine(&self) -> String {
        let threads = match self.axis {
            Axis::Threads => "threads as shown".into(),
            _ => counted(self.rows[0].entrant.step.threads, "thread"),
        };
        format!("{}, {} kernel, {threads}", self.cpu, self.kernel)
    }

    /// The first fields of each row: its place in the sweep if that is new, and who it is.
    pub fn labelled(&self) -> impl Iterator<Item = ([String; 2], &Row)> {
        self.rows.chunk_by(|a, b| a.entrant.step == b.entrant.step).flat_map(|rows| {
            rows.iter().enumerate().map(|(index, row)| {
                let place = if index == 0 { self.axis.label(&row.entrant.step) } else { String::new() };
                (
                    [
                        place,
                        format!("{} {}", if row.entrant.chosen { '*' } else { ' ' }, row.entrant.contender),
                    ],
                    row,
                )
            })
        })
    }
}
