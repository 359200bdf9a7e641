//! `fixbase completions`

use anyhow::Result;
use clap_complete::Shell;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  mkdir -p ~/.local/share/bash-completion/completions
  fixbase completions bash > ~/.local/share/bash-completion/completions/fixbase")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<String> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "fixbase", &mut script);
    Ok(String::from_utf8(script)?)
}
