//! The `fixbase` command.

fn main() {}
