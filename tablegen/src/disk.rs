//! Getting a folder ready for a table: room for it, and no drafts of killed runs.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use fixbase::file::{Draft, HEADER_BYTES};
use fixbase_bases::format_size;

/// Far longer than a live draft goes unlocked: from its creation, or before its renaming.
const UNLOCKED_MOMENT: Duration = Duration::from_millis(200);
/// Where no lock can tell, a draft that has not been written to for this long is abandoned.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// What came of asking for a lock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Locking {
    /// It is ours until the file is closed.
    Taken,
    /// Someone else has it.
    Busy,
    /// It cannot be asked for, as on a file system without locks. Someone may be at work, or not.
    Impossible,
}

/// Asks for the lock of `file`, without waiting. On NFS the file must be open for writing.
pub(crate) fn try_lock(file: &File) -> Locking {
    /// How Linux's SMB client reports a lock that another machine holds.
    const EACCES: i32 = 13;
    match file.try_lock() {
        Ok(()) => Locking::Taken,
        Err(TryLockError::WouldBlock) => Locking::Busy,
        Err(TryLockError::Error(error)) if cfg!(unix) && error.raw_os_error() == Some(EACCES) => {
            Locking::Busy
        }
        Err(TryLockError::Error(_)) => Locking::Impossible,
    }
}

/// Whether a regular file's lock could be taken. It is let go at once.
pub(crate) fn probe(path: &Path) -> Locking {
    File::options().write(true).open(path).map_or(Locking::Impossible, |file| try_lock(&file))
}

/// Removes the drafts of `path` that nobody is writing. This is housekeeping, and cannot fail.
pub fn clear_stale_drafts(path: &Path) {
    let Ok(target) = Draft::target(path) else { return };
    let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else { return };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = target_of(&entry.file_name().to_string_lossy()) == Some(&name.to_string_lossy());
        if is_draft && is_stale(&entry.path()) {
            let _someone_else_may_own_it = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(draft: &Path) -> bool {
    let Some(metadata) = draft.symlink_metadata().ok().filter(fs::Metadata::is_file) else { return false };
    match probe(draft) {
        Locking::Taken => {
            std::thread::sleep(UNLOCKED_MOMENT);
            probe(draft) == Locking::Taken
        }
        Locking::Busy => false,
        Locking::Impossible => {
            metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
        }
    }
}

/// NAME, if `file_name` is `.NAME.RANDOM.draft`.
pub(crate) fn target_of(file_name: &str) -> Option<&str> {
    let (name, random) = file_name.strip_prefix('.')?.strip_suffix(Draft::SUFFIX)?.rsplit_once('.')?;
    (random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())).then_some(name)
}

/// Refuses a header and `bytes` more that will not fit beside `neighbour`. The old file stays until the new one is
/// whole, so its space does not count.
pub fn check_room(neighbour: &Path, bytes: u64) -> io::Result<()> {
    let needed = HEADER_BYTES as u64 + bytes;
    match free_space(neighbour) {
        Some(free) if free < needed => {
            let [needed, free] = [needed, free].map(format_size);
            let cause = format!("the file needs {needed} of space, and the disk has {free} free");
            Err(io::Error::new(io::ErrorKind::StorageFull, cause))
        }
        _ => Ok(()),
    }
}

/// Some file systems report no size at all; there, a full disk shows as a failed write.
#[cfg(any(unix, windows))]
fn free_space(path: &Path) -> Option<u64> {
    fs4::statvfs(path).ok().filter(|disk| disk.total_space() > 0).map(|disk| disk.available_space())
}

#[cfg(not(any(unix, windows)))]
fn free_space(_: &Path) -> Option<u64> {
    None
}
