//! Opens what the command line names.
//!
//! Tables are mapped. That is sound while nobody changes their files in place, which fixbase never
//! does and `docs/tables.md` asks of the user.

#![allow(unsafe_code)]

use std::path::Path;

use anyhow::{Result, ensure};
use fixbase::{AnyCurve, AnyTable, Table, TableInfo};
pub use fixbase_kzg::mainnet::NAME as MAINNET;
use fixbase_tablegen::{Cache, Format, Input};
use same_file::Handle;

use crate::report::note;

/// Gives a file, or stdin for `-`, to `reader`. Then it tells the user what the reader took for
/// granted, which may also explain its failure.
pub fn read<T, E: Into<anyhow::Error>>(
    path: &Path,
    format: Option<Format>,
    reader: impl FnOnce(&Input) -> Result<T, E>,
) -> Result<T> {
    let input = if path.as_os_str() == "-" { Input::stdin() } else { Input::open(path) }?;
    let input = format.into_iter().fold(input, Input::with_format);
    let contents = reader(&input);
    input.notes().iter().for_each(note);
    contents.map_err(Into::into)
}

/// Whether `path` is the word for the embedded setup.
pub fn is_mainnet(path: &Path, format: Option<Format>) -> Result<bool> {
    let is_mainnet = path.as_os_str() == MAINNET;
    ensure!(
        !is_mainnet || format.is_none(),
        "{MAINNET} is built in and has no format; for a file, write ./{MAINNET}"
    );
    Ok(is_mainnet)
}

/// Whether stdout or stderr has been sent to the regular file at `path`.
pub fn is_printed_to(path: &Path) -> bool {
    let streams = [Handle::stdout(), Handle::stderr()];
    path.is_file() && Handle::from_path(path).is_ok_and(|file| streams.iter().flatten().any(|s| *s == file))
}

/// Maps a table, which must be of `curve` if that is named. The entries' digest is checked unless
/// `skip_digest` is set.
pub fn map_table(path: &Path, curve: Option<AnyCurve>, skip_digest: bool) -> Result<AnyTable> {
    ensure!(path.as_os_str() != "-", "a table is mapped, so it must be a file and not stdin");
    if let Some(curve) = curve {
        let found = TableInfo::read(path)?.layout().curve();
        ensure!(found == curve.name(), "{}: the table is for {found}, not {curve}", path.display());
    }
    // SAFETY: see the top of this file.
    Ok(unsafe { if skip_digest { Table::map_unchecked(path) } else { Table::map(path) } }?)
}

/// Reads a proving key, and maps the tables of a prepared one.
pub fn map_key(path: &Path) -> Result<fixbase_prover::Key> {
    // SAFETY: see the top of this file.
    Ok(unsafe { fixbase_prover::Key::map(path) }?)
}

pub fn mapped(cache: Cache) -> Cache {
    // SAFETY: see the top of this file.
    unsafe { cache.mapped() }
}
