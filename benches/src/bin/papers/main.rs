//! Reruns each paper's main experiment, and prints our figures beside the published ones as
//! Markdown. `docs/papers.md` holds the results, and cites the papers.
//!
//! ```text
//! cargo run --release -p fixbase-benches --features ark06 --bin papers -- [--full] [--kernel avx2] PAPER...
//! ```

mod adaptive_set_bucket;
mod edmsm;
mod lfg;
mod pair_sums;
mod thesis;

use std::process::ExitCode;
use std::time::Duration;

use fixbase::Kernel;
use fixbase_benches::race::{Times, format_seconds, on_threads, race_for};

/// A paper's name, and what reruns it.
type Paper = (&'static str, fn(Options));

const PAPERS: &[Paper] = &[
    ("lfg", lfg::run),
    ("pair-sums", pair_sums::run),
    ("adaptive-set-bucket", adaptive_set_bucket::run),
    ("edmsm", edmsm::run),
    ("thesis", thesis::run),
];

/// Races are short, as a paper has dozens of rows.
const ROW_DURATION: Duration = Duration::from_millis(600);

#[derive(Clone, Copy)]
struct Options {
    kernel: Kernel,
    /// Whether to run the rows that take minutes or gigabytes too.
    full: bool,
}

fn main() -> ExitCode {
    let (mut options, mut chosen) = (Options { kernel: Kernel::detect(), full: false }, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        if let Some(paper) = PAPERS.iter().find(|(name, _)| *name == argument) {
            chosen.push(paper);
        } else if argument == "--full" {
            options.full = true;
        } else if argument == "--kernel"
            && let Some(named) = arguments.next().and_then(|name| name.parse::<Kernel>().ok())
            && named.is_available()
        {
            options.kernel = named;
        } else {
            return usage();
        }
    }
    if chosen.is_empty() {
        return usage();
    }
    for (name, run) in chosen {
        println!("## {name}, on the {} kernel", options.kernel);
        on_threads(1, || run(options));
    }
    ExitCode::SUCCESS
}

fn usage() -> ExitCode {
    let names: Vec<_> = PAPERS.iter().map(|(name, _)| *name).collect();
    eprintln!("usage: papers [--full] [--kernel KERNEL, one that this CPU has] ({})...", names.join(" | "));
    ExitCode::from(2)
}

fn race<T: PartialEq, const N: usize>(mut jobs: [&mut dyn FnMut(usize) -> T; N]) -> [Times; N] {
    race_for(ROW_DURATION, &mut jobs).try_into().unwrap()
}

/// Starts a Markdown table.
fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "--:|".repeat(columns.len()));
}

fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

fn time(times: &Times) -> String {
    format_seconds(times.best())
}

/// To two places, as the papers print them.
fn percent(value: f64) -> String {
    format!("{value:.2}%")
}

/// How much less time `ours` took than `theirs`.
fn cut(ours: &Times, theirs: &Times) -> String {
    format!("{:.1}%", 100.0 * (1.0 - ours.best() / theirs.best()))
}
