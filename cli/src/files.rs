//! Opens what the command line names.
//!
//! Tables are mapped. That is sound while nobody changes their files in place, which fixbase never
//! does and `docs/tables.md` asks of the user.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fixbase::{AnyCurve, AnyTable, Table, TableInfo};
pub use fixbase_kzg::mainnet::NAME as MAINNET;
use fixbase_tablegen::{Cache, Format, Input};
use same_file::Handle;

use crate::ethereum::{self, Purpose, Sidecar};
use crate::report::note;

/// A file of blobs or sidecars is held whole.
const MOST_SIDECAR_BYTES: u64 = 1 << 30;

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

/// The blobs and columns in a file, or in stdin for `-`.
pub fn read_sidecars(path: &Path, format: Option<Format>, purpose: Purpose) -> Result<Vec<Sidecar>> {
    let is_stdin = path.as_os_str() == "-";
    let name = if is_stdin { "stdin".into() } else { path.display().to_string() };
    let too_large = || format!("{name}: a file of blobs or sidecars may have 1 GiB at most");
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).context(name.clone())?;
        let length = file.metadata().context(name.clone())?.len();
        ensure!(length <= MOST_SIDECAR_BYTES, too_large());
        bytes.try_reserve_exact(length as usize).context(name.clone())?;
        Box::new(file)
    };
    source.take(MOST_SIDECAR_BYTES + 1).read_to_end(&mut bytes).context(name.clone())?;
    ensure!(bytes.len() as u64 <= MOST_SIDECAR_BYTES, too_large());
    let contents = ethereum::read(&name, &bytes, format, purpose)?;
    contents.notes.iter().for_each(note);
    Ok(contents.sidecars)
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

pub fn mapped(cache: Cache) -> Cache {
    // SAFETY: see the top of this file.
    unsafe { cache.mapped() }
}
