//! Prints the ratios of `docs/performance.md`, as Markdown.
//!
//! ```text
//! cargo run --release -p fixbase-benches --bin ratios -- [--kernel avx2] [GROUP...]
//! ```

mod kzg;
mod msm;
#[cfg(feature = "ark06")]
mod scalars;
mod work;

use std::process::ExitCode;

use fixbase::Kernel;

/// A group's name, and what prints its rows.
type Group = (&'static str, fn(Kernel));

const GROUPS: &[Group] = &[
    ("tables", msm::tables),
    ("kernels", msm::kernels),
    ("large", msm::large),
    ("small", msm::small),
    ("threads", msm::threads),
    ("files", msm::files),
    ("short", msm::short),
    #[cfg(feature = "ark06")]
    ("provers", scalars::provers),
    ("phases", work::phases),
    ("tasks", work::tasks),
    ("curves", msm::curves),
    ("kzg", kzg::calls),
    ("kzg-threads", kzg::calls_on_two_threads),
    ("kzg-commands", kzg::commands),
];

fn main() -> ExitCode {
    let (mut kernel, mut chosen) = (Kernel::detect(), Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        if let Some(group) = GROUPS.iter().find(|(name, _)| *name == argument) {
            chosen.push(*group);
        } else if argument == "--kernel"
            && let Some(named) = arguments.next().and_then(|name| name.parse::<Kernel>().ok())
            && named.is_available()
        {
            kernel = named;
        } else {
            let names: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
            eprintln!("usage: ratios [--kernel KERNEL, one that this CPU has] [{}]...", names.join(" | "));
            return ExitCode::from(2);
        }
    }
    println!("## Kernel: {kernel}");
    for (_, group) in if chosen.is_empty() { GROUPS } else { &chosen } {
        fixbase_benches::race::on_threads(1, || group(kernel));
    }
    ExitCode::SUCCESS
}
