//! Publishing a file whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::format::MAGIC;
use super::storage::{HUGE_PAGE_BYTES, not_regular};

/// What a [`Draft`] may take the place of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Replace {
    /// A table, even a damaged one, or an empty file. Any other is an error of the kind
    /// [`AlreadyExists`](io::ErrorKind::AlreadyExists).
    #[default]
    Table,
    /// The same for a file of another kind, which starts with `magic`.
    Like {
        /// Its first bytes.
        magic: &'static [u8],
        /// What the error says of any other file.
        refusal: &'static str,
    },
    /// Any regular file.
    Anything,
    /// The same, and the new file is its owner's alone, whatever the umask and the old file's permissions.
    Privately,
}

impl Replace {
    fn allows(self, target: &Path) -> io::Result<()> {
        let not_a_table =
            "this file is not a table, so it was kept; remove it, or replace it by force (--force)";
        let (magic, refusal) = match self {
            Self::Table if target.is_file() => (&MAGIC[..], not_a_table),
            Self::Like { magic, refusal } if target.is_file() => (magic, refusal),
            _ => return Ok(()),
        };
        let mut start = Vec::new();
        File::open(target)?.take(magic.len() as u64).read_to_end(&mut start)?;
        (start.is_empty() || start == magic)
            .then_some(())
            .ok_or_else(|| io::Error::new(io::ErrorKind::AlreadyExists, refusal))
    }
}

/// A temporary file `.NAME.RANDOM.draft` beside the file NAME that it will replace.
///
/// Dropping it removes it. It is locked but for a moment at each end of its life, so a draft that
/// stays unlocked was left by a killed process. On SMB and on Windows that lock bars every other
/// handle, so a draft is never read by its path.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    replace: Replace,
    /// Bytes go out a huge page at a time. Linux caches a file in pieces no larger than the writes that
    /// made it, and only whole pieces can be mapped as huge pages.
    unwritten: Vec<u8>,
}

impl Draft {
    /// How the name of a draft ends.
    pub const SUFFIX: &str = ".draft";

    /// The file that a draft of `path` replaces or creates: the one behind any links.
    pub fn target(path: &Path) -> io::Result<PathBuf> {
        let mut target = std::path::absolute(path)?;
        loop {
            // The system's own lookup refuses a loop of links, and a link that we may not follow.
            match target.metadata() {
                Ok(metadata) if !metadata.is_file() => return Err(not_regular()),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ if !target.is_symlink() => return Ok(target),
                _ => {}
            }
            let folder = target.parent().ok_or_else(not_regular)?.canonicalize()?;
            if folder.starts_with("/proc") {
                return Err(io::Error::other("this leads to a stream such as stdout, and not to a file"));
            }
            target = folder.join(fs::read_link(&target)?);
        }
    }

    /// Starts a draft of `path`.
    pub fn create(path: impl AsRef<Path>, replace: Replace) -> io::Result<Self> {
        let target = Self::target(path.as_ref())?;
        replace.allows(&target)?;
        let (folder, name) = target.parent().zip(target.file_name()).ok_or_else(not_regular)?;
        let prefix = OsString::from_iter([".".as_ref(), name, ".".as_ref()]);
        // Creating the file here honours the umask, where tempfile would make it private.
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        #[cfg(unix)]
        if replace == Replace::Privately {
            options.mode(0o600);
        } else if let Ok(old) = target.metadata() {
            // The draft of a private file is private too.
            options.mode(old.mode() & 0o666 | 0o600);
        }
        let create = |path: &Path| options.open(path);
        let file = tempfile::Builder::new().prefix(&prefix).suffix(Self::SUFFIX).make_in(folder, create)?;
        let _some_file_systems_have_no_locks = file.as_file().lock();
        Ok(Self { file, target, replace, unwritten: Vec::with_capacity(HUGE_PAGE_BYTES) })
    }

    /// The path of the temporary file.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Another handle that shares the draft's lock, and so can read it.
    pub(crate) fn reopen(&mut self) -> io::Result<File> {
        self.flush().and_then(|()| self.file.as_file().try_clone())
    }

    /// Syncs the draft, renames it over its target, and syncs the folder.
    pub fn publish(mut self) -> io::Result<()> {
        self.flush()?;
        #[cfg(unix)]
        if let Some(old) = self.target.metadata().ok().filter(|_| self.replace != Replace::Privately) {
            keep_access(self.file.as_file(), &old)?;
        }
        self.file.as_file().sync_all()?;
        // Writing can take hours, and another file may have come meanwhile.
        self.replace.allows(&self.target)?;
        // It is closed first, or its lock could bar the new table's first readers.
        let mut draft = self.file.into_temp_path();
        // Unlike `persist`, this asks Windows to replace even a file that is open.
        fs::rename(&draft, &self.target)?;
        draft.disable_cleanup(true);
        match self.target.parent() {
            Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
            _ => Ok(()),
        }
    }
}

/// Gives `file` the mode of the one that it replaces, and its group and owner as far as we may.
#[cfg(unix)]
fn keep_access(file: &File, old: &fs::Metadata) -> io::Result<()> {
    let _only_a_member_may = fchown(file, None, Some(old.gid()));
    // A file system with one mode for all files may refuse even to set that one.
    if file.metadata()?.mode() != old.mode() {
        file.set_permissions(old.permissions())?;
    }
    let _only_root_may = fchown(file, Some(old.uid()), None);
    Ok(())
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unwritten.len() == HUGE_PAGE_BYTES {
            self.flush()?;
        }
        self.unwritten.write(&bytes[..bytes.len().min(HUGE_PAGE_BYTES - self.unwritten.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().write_all(&self.unwritten)?;
        self.unwritten.clear();
        Ok(())
    }
}

impl Seek for Draft {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.flush()?;
        self.file.as_file_mut().seek(position)
    }
}
