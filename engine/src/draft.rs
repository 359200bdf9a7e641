//! Publishing a file whole or not at all.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A temporary file `.NAME.RANDOM.draft` beside the file NAME that it will replace.
///
/// Dropping it removes it. It is locked while it lives, so a draft whose lock can be taken was
/// left by a killed process.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// How the name of a draft ends.
    pub const SUFFIX: &str = ".draft";

    /// Starts a draft of `path`. If that is a link, the file behind it is the one to be replaced.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let target = path.as_ref().canonicalize().or_else(|_| std::path::absolute(path))?;
        let is_special = target.metadata().is_ok_and(|metadata| !metadata.is_file());
        let (Some(folder), Some(name), false) = (target.parent(), target.file_name(), is_special) else {
            return Err(io::Error::other("a table must be a regular file"));
        };
        let prefix = OsString::from_iter([".".as_ref(), name, ".".as_ref()]);
        // Creating the file here honours the umask, where tempfile would make it private.
        let create = |path: &Path| OpenOptions::new().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(&prefix).suffix(Self::SUFFIX).make_in(folder, create)?;
        let _some_file_systems_have_no_locks = file.as_file().lock();
        Ok(Self { file, target })
    }

    /// The path of the temporary file.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Syncs the draft, renames it over its target, and syncs the folder.
    pub fn publish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        match self.target.parent() {
            Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
            _ => Ok(()),
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

impl Seek for Draft {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.as_file_mut().seek(position)
    }
}
