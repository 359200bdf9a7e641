//! Folders and files that no other user can write. Only Unix is asked: elsewhere the platform's cache folder is private.

use std::fs::{DirBuilder, File};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

/// Creates a private folder, or [checks](check) the one that is there.
pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)?;
    check(path)
}

/// Opens a file for writing, and keeps what it holds. A new one is private.
pub(crate) fn open_or_create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Refuses what anyone but this user and root can write.
#[cfg(unix)]
pub(crate) fn check(path: &Path) -> io::Result<()> {
    let metadata = path.metadata()?;
    // An access control list that lets another user write shows as the group's bit.
    let cause = if metadata.mode() & 0o022 != 0 {
        "other users can write to it (`chmod go-w` ends that)"
    } else if ![0, rustix::process::geteuid().as_raw()].contains(&metadata.uid()) {
        "it belongs to another user"
    } else {
        return Ok(());
    };
    Err(io::Error::new(io::ErrorKind::PermissionDenied, cause))
}

#[cfg(not(unix))]
pub(crate) fn check(_: &Path) -> io::Result<()> {
    Ok(())
}
