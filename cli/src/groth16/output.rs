//! The two JSON files of a proof, which are written together or not at all.

use std::fs::{self, File};
use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fixbase::file::{Draft, Replace};
use serde::de::IgnoredAny;

/// Refuses outputs that cannot be written, or whose files must be kept.
pub fn check(paths: [&Path; 2]) -> Result<()> {
    let mut targets = Vec::new();
    for path in paths.into_iter().filter(|path| !is_stream(path)) {
        let name = || path.display().to_string();
        ensure!(path.as_os_str() != "-", "a proof is written to files; for stdout, write /dev/stdout");
        let target = Draft::target(path).with_context(name)?;
        let folder = target.parent().unwrap_or(&target).canonicalize().with_context(name)?;
        targets.push(folder.join(target.file_name().unwrap_or_default()));
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let text =
                DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path).with_context(name)?);
            let is_json = serde_json::from_reader::<_, IgnoredAny>(BufReader::new(text)).is_ok();
            ensure!(is_json, "{}: this file is not JSON, so it was kept; remove it, or name another", name());
        }
    }
    let is_one_file = matches!(&targets[..], [proof, public] if proof == public);
    ensure!(!is_one_file, "{}: the proof and its public values need a file each", paths[0].display());
    Ok(())
}

/// Writes each text to its path. No file is in its place before both are whole.
pub fn write(paths: [&Path; 2], texts: [String; 2]) -> Result<()> {
    check(paths)?;
    let mut drafts = Vec::new();
    for (path, text) in paths.into_iter().zip(texts) {
        let (name, line) = (path.display().to_string(), text + "\n");
        if is_stream(path) {
            fs::write(path, line).context(name)?;
        } else {
            let mut draft = Draft::create(path, Replace::Anything).context(name.clone())?;
            draft.write_all(line.as_bytes()).and_then(|()| draft.flush()).context(name.clone())?;
            drafts.push((draft, name));
        }
    }
    drafts.into_iter().try_for_each(|(draft, name)| draft.publish().context(name))
}

/// A pipe or a device holds nothing to lose.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}
