//! The arguments of `fixbase compare`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fixbase_formats::parse_size;

use super::entrants::Algorithms;
use super::sweep::{Axis, Sweep};
use crate::flags::{CurveFlag, KernelFlag, ScratchFlag, SelectionFlags};

/// Measure what memory buys on this machine, and recommend a budget
#[derive(clap::Args)]
#[command(mut_arg("points", |arg| {
    arg.help("The number of bases, such as 4096 or 2^16: the first of BASES, or else random ones")
}))]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "basis" | "domain" | "format" | "order" | "roots" | "section" => arg.requires("bases"),
    _ => arg,
}))]
#[command(after_help = "\
MSMs run on one thread unless --threads is given. Speed is always against one thread of the peer:
blst's Pippenger on BLS12-381, and arkworks' msm on BLS12-377, BN254's G1 and MNT4-298. On the
other curves it is our own pippenger+signed.

The classical algorithms are naive, double-and-add, ladder, fixed-window, sliding-window, shamir,
straus, bos-coster, and pippenger with any of +signed, +gaps and +parallel.

Examples:
  fixbase compare mainnet --plot budget.svg
  fixbase compare --points 2^16 --budgets 0,64MiB,512MiB --csv
  fixbase compare --points 64 --method bare,straus,pippenger+signed --sweep window=2,4,6 --phases")]
pub struct Args {
    /// A setup or a list of points, - for stdin, or the word mainnet
    #[arg(required_unless_present_any = ["points", "sweep"])]
    pub bases: Option<PathBuf>,

    #[command(flatten)]
    pub selection: SelectionFlags,

    /// The budgets to try, or the one to hold in another sweep [default: from 0 to 256MiB or more]
    #[arg(long, visible_alias = "budget", value_name = "SIZE,...", value_delimiter = ',', value_parser = parse_size)]
    pub budgets: Vec<u64>,

    /// Sweep scratch, points, window, scalar-bits or threads in place of the budget
    #[arg(long, value_name = "WHAT[=VALUE,...]")]
    pub sweep: Option<Sweep>,

    /// bare, bgmw, lfg, pairs, lookup, subsets, cosets, a classical algorithm, or tables, classical or all
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "tables")]
    pub method: Vec<Algorithms>,

    /// Force the bits in a digit
    #[arg(long, value_name = "BITS")]
    pub window: Option<u32>,

    /// Force pair sums, with this many rows in a chunk
    #[arg(long, value_name = "N")]
    pub chunks: Option<u32>,

    /// Plan for and time scalars of this width [default: the full width]
    #[arg(long, value_name = "BITS", value_parser = clap::value_parser!(u32).range(1..))]
    pub scalar_bits: Option<u32>,

    #[command(flatten)]
    pub scratch: ScratchFlag,

    #[command(flatten)]
    pub curve: CurveFlag,

    #[command(flatten)]
    pub kernel: KernelFlag,

    /// Show the time and the additions of each phase
    #[arg(long)]
    pub phases: bool,

    /// Also draw the speeds in this file
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    pub plot: Option<PathBuf>,

    /// Print a JSON array of rows
    #[arg(long)]
    pub json: bool,

    /// Print the same rows as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

/// Insisting on the ending also keeps a slip from overwriting a setup or a table.
fn svg_path(text: &str) -> Result<PathBuf> {
    ensure!(text.to_ascii_lowercase().ends_with(".svg"), "the plot is SVG, so its name must end in .svg");
    Ok(text.into())
}

impl Args {
    /// Refuses, before anything is measured, a plot that has no folder or would replace another kind of file.
    pub fn check_plot(&self) -> Result<()> {
        let Some(plot) = &self.plot else { return Ok(()) };
        let name = plot.display();
        ensure!(Path::new(".").join(plot).with_file_name(".").is_dir(), "{name}: its folder does not exist");
        let Some(old) = plot.canonicalize().ok().filter(|old| old.is_file()) else { return Ok(()) };
        let is_bases =
            self.bases.as_ref().is_some_and(|bases| same_file::is_same_file(bases, &old).unwrap_or(false));
        ensure!(
            !is_bases && svg_path(&old.to_string_lossy()).is_ok(),
            "{name}: the plot would replace {}",
            old.display()
        );
        Ok(())
    }

    /// What is wrong with these flags together, beyond what clap can tell.
    pub fn objection(&self, threads: Option<u16>) -> Option<String> {
        let sized = self.bases.is_some() || self.selection.points.is_some();
        let Sweep { axis, values } = self.sweep.as_ref()?;
        let held = match axis {
            Axis::Scratch => self.scratch.scratch.is_some(),
            Axis::Window => self.window.is_some(),
            Axis::ScalarBits => self.scalar_bits.is_some(),
            Axis::Threads => threads.is_some(),
            Axis::Points => self.selection.points.is_some() && !values.is_empty(),
            Axis::Budget => false,
        };
        if held {
            Some(format!("--{axis} holds what --sweep {axis} varies; leave one out"))
        } else if self.budgets.len() > 1 {
            Some(format!("--sweep {axis} takes one budget"))
        } else if !sized && (*axis != Axis::Points || values.is_empty()) {
            Some("give BASES or --points".into())
        } else {
            None
        }
    }
}
