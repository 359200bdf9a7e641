//! `fixbase plan`

use anyhow::{Result, ensure};
use fixbase::{Budget, Candidate, Kernel, Plan};
use fixbase_formats::{format_size, parse_count};
use serde_json::Value;

use crate::flags::PlanFlags;
use crate::report::{columns, duration, exact_size, json_text, layout_json};

/// Show the table that a budget buys, and its runners-up, without building anything
#[derive(clap::Args)]
#[command(after_help = "\
Without --budget, a table gets 64 MiB, or four times its bases if that is more.

Example:
  fixbase plan --points 2^16 --budget 128MiB")]
pub struct Args {
    /// The number of bases, such as 4096 or 2^16
    #[arg(long, value_name = "N", value_parser = positive_count)]
    points: usize,

    /// How many of the bases are the identity, which take no memory if they are many
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    identities: usize,

    #[command(flatten)]
    flags: PlanFlags,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn positive_count(text: &str) -> Result<usize> {
    let count = parse_count(text)?;
    ensure!(count > 0, "a table needs at least one base");
    Ok(count)
}

pub fn run(Args { points, identities, flags, json: as_json }: Args) -> Result<String> {
    ensure!(identities <= points, "{points} bases cannot have {identities} identities");
    let plan = flags.builder(points)?.identities(identities).plan(points)?;
    let (budget, kernel) = (flags.budget(points), flags.kernel.named()?);
    Ok(if as_json { json(&plan, budget, kernel) } else { text(&plan, budget, kernel) })
}

fn json(plan: &Plan, budget: Budget, kernel: Kernel) -> String {
    let describe = |candidate: &Candidate| {
        let mut object = layout_json(candidate.layout());
        object["additions"] = candidate.additions().into();
        object["predicted_seconds"] = candidate.seconds().into();
        object
    };
    let mut object = describe(plan.chosen());
    object["budget_bytes"] = budget.table_limit().into();
    object["scratch_bytes"] = budget.scratch_limit().into();
    object["kernel"] = kernel.to_string().into();
    object["runners_up"] = plan.runners_up().iter().map(describe).collect::<Value>();
    object["upgrades"] = plan.upgrades().iter().map(describe).collect::<Value>();
    json_text(&object)
}

fn text(plan: &Plan, budget: Budget, kernel: Kernel) -> String {
    let (chosen, layout) = (plan.chosen(), plan.chosen().layout());
    let mut rows = vec![["", "layout", "table", "additions", "time", "speed"].map(String::from)];
    let groups = [
        ("choice", &[*chosen][..]),
        ("runners-up", plan.runners_up()),
        ("with more budget", plan.upgrades()),
    ];
    for (heading, candidates) in groups {
        rows.extend(candidates.iter().enumerate().map(|(index, candidate)| {
            [
                if index == 0 { heading.into() } else { String::new() },
                candidate.layout().to_string(),
                format_size(candidate.layout().table_bytes()),
                candidate.additions().to_string(),
                duration(candidate.seconds()),
                format!("{:.2}×", chosen.seconds() / candidate.seconds()),
            ]
        }));
    }
    let [table, scratch] = [budget.table_limit(), budget.scratch_limit()].map(format_size);
    let outlook = if plan.upgrades().is_empty() { " A larger budget would buy no more speed." } else { "" };
    format!(
        "{} bases of {}, with a budget of {table} and {scratch} of scratch\n\n{}\n\
         The choice holds {}.{outlook}\n\
         Times are predicted for one MSM on one thread of the {kernel} kernel.\n",
        layout.points(),
        layout.curve(),
        columns(rows, 2),
        exact_size(layout.table_bytes()),
    )
}
