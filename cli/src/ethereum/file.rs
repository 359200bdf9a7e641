//! Tells a file of binary blobs, SSZ, hex and JSON apart, and reads it.

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use fixbase_formats::Format;
use fixbase_kzg::BYTES_PER_BLOB;

use super::sidecar::{Purpose, Sidecar};
use super::ssz::{self, BLOB_SIDECAR};
use super::{shapes, text};

pub struct Contents {
    /// There are none only if the file says so, as the reply for a block with no blobs does.
    pub sidecars: Vec<Sidecar>,
    /// The titles that were skipped.
    pub notes: Vec<String>,
}

/// Every blob and column in a file, in order.
pub fn read(name: &str, bytes: &[u8], format: Option<Format>, purpose: Purpose) -> Result<Contents> {
    ensure!(!bytes.is_empty(), "{name}: the file holds no data");
    let is_marked = Encoding::for_bom(bytes).is_some();
    let is_whole_blobs = bytes.len().is_multiple_of(BYTES_PER_BLOB);
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let sidecars = match format {
        Some(Format::Binary) => binary(name, bytes),
        Some(Format::Hex | Format::WrappedHex | Format::Json) => {
            return read_text(name, bytes, format, purpose);
        }
        Some(other) => {
            bail!(
                "{name}: --format {other} is not for blobs; their formats are binary, hex, wrapped-hex and json"
            )
        }
        // Hex digits make valid scalars, so text that has or is cut at this length must not pass as binary.
        None if is_whole_blobs && (is_marked || is_mostly_hex(bytes)) => {
            return read_text(name, bytes, format, purpose).map_err(|error| {
                anyhow!("{error}; if this text is itself a binary blob, give --format binary")
            });
        }
        // A blob may carry an archive, so its first bytes do not decide. But tar pads itself to such lengths.
        None if is_whole_blobs && !infer::archive::is_tar(bytes) => binary(name, bytes),
        None if is_marked || !bytes.iter().take(1024).any(is_control) => {
            return read_text(name, bytes, format, purpose);
        }
        None => ssz::sidecars(name, bytes).unwrap_or_else(|| Err(unknown(name, bytes))),
    }?;
    Ok(Contents { sidecars, notes: Vec::new() })
}

/// Whether an eighth of the bytes are hex digits, and nearly all else is what stands between those in
/// any character set.
fn is_mostly_hex(bytes: &[u8]) -> bool {
    let digits = bytes.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    let between = bytes.iter().filter(|byte| b"\0\t\n\r \"',;xX".contains(byte)).count();
    digits >= bytes.len() / 8 && bytes.len() - digits - between <= digits / 8
}

fn binary(name: &str, bytes: &[u8]) -> Result<Vec<Sidecar>> {
    let length = bytes.len();
    ensure!(
        length.is_multiple_of(BYTES_PER_BLOB),
        "{name}: a blob is {BYTES_PER_BLOB} bytes, and this file has {length}"
    );
    let place =
        |index: usize| if length == BYTES_PER_BLOB { name.into() } else { format!("{name}, blob {index}") };
    bytes
        .chunks(BYTES_PER_BLOB)
        .enumerate()
        .map(|(index, blob)| Sidecar::of_blob(place(index), blob.into()))
        .collect()
}

fn unknown(name: &str, bytes: &[u8]) -> anyhow::Error {
    if is_mostly_hex(bytes) && bytes.iter().take(64).filter(|&&byte| byte == 0).count() >= 32 {
        return too_wide(name);
    }
    let kind = infer::get(bytes).map(|kind| format!("; it starts like a .{} file", kind.extension()));
    anyhow!(
        "{name}: this is not text, nor blobs of {BYTES_PER_BLOB} bytes each, nor the SSZ of blob sidecars \
         ({BLOB_SIDECAR} bytes each), of column sidecars or of a bundle: this file has {} bytes{}",
        bytes.len(),
        kind.unwrap_or_default()
    )
}

fn too_wide(name: &str) -> anyhow::Error {
    anyhow!(
        "{name}: this text has zero bytes, as UTF-32 has, or UTF-16 with no byte-order mark; save it as UTF-8"
    )
}

fn read_text(name: &str, bytes: &[u8], format: Option<Format>, purpose: Purpose) -> Result<Contents> {
    let (text, ..) = UTF_8.decode(bytes);
    if text.bytes().take(4).any(|byte| byte == 0) {
        return Err(too_wide(name));
    }
    let (body, titles) = text::split_titles(&text, format.is_none());
    ensure!(!body.is_empty(), "{name}: no blob was found; the file holds no hex and no JSON");
    let is_json = format.map_or(body.starts_with(['{', '[']), |format| format == Format::Json);
    let sidecars =
        if is_json { shapes::sidecars(name, &text, body, purpose)? } else { text::blobs(name, &text, body)? };
    let note =
        |(line, title): (usize, &str)| format!("{name}, line {line}: skipped `{title:.40}` as a title");
    Ok(Contents { sidecars, notes: titles.into_iter().map(note).collect() })
}
