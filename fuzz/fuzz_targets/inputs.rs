//! What the targets of the readers share.

use fixbase_tablegen::{Format, Input};

/// The file as it is recognised, and then under the format that its bytes pick.
pub fn inputs(file: &[u8]) -> impl Iterator<Item = Input> {
    let input = || Input::from_bytes("input", file.to_vec());
    let pick: usize = file.iter().map(|&byte| usize::from(byte)).sum();
    [input(), input().with_format(Format::ALL[pick % Format::ALL.len()])].into_iter()
}
