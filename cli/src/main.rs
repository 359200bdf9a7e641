//! The `fixbase` command.

fn main() -> std::process::ExitCode {
    fixbase_cli::main()
}
