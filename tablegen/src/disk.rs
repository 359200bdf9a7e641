//! Getting a folder ready for a table: room for it, and no drafts of killed runs.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use fixbase::Layout;
use fixbase::internal::{Draft, HEADER_BYTES};

use crate::units::format_size;

/// Removes the drafts of `path` that nobody is writing. This is housekeeping, and cannot fail.
pub(crate) fn clear_stale_drafts(path: &Path) {
    let Ok(target) = path.canonicalize().or_else(|_| std::path::absolute(path)) else { return };
    let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else { return };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if target_of(&entry.file_name().to_string_lossy()) == Some(&name.to_string_lossy()) {
            let _someone_else_may_own_it = remove_unless_locked(&entry.path());
        }
    }
}

/// NAME, if `file_name` is `.NAME.RANDOM.draft`.
pub(crate) fn target_of(file_name: &str) -> Option<&str> {
    let (name, random) = file_name.strip_prefix('.')?.strip_suffix(Draft::SUFFIX)?.rsplit_once('.')?;
    (random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())).then_some(name)
}

/// Removes a regular file, unless a live process has locked it.
pub(crate) fn remove_unless_locked(path: &Path) -> io::Result<()> {
    let metadata = path.symlink_metadata()?;
    if !metadata.is_file() {
        return Ok(());
    }
    if metadata.len() == 0 {
        // Its maker may be between creating it and locking it.
        std::thread::sleep(Duration::from_millis(50));
    }
    let file = File::open(path)?;
    if file.try_lock().is_ok() { fs::remove_file(path) } else { Ok(()) }
}

/// Refuses a table that will not fit beside `neighbour`. The old table stays until the new one is
/// whole, so its space does not count.
pub(crate) fn check_room(neighbour: &Path, layout: &Layout) -> io::Result<()> {
    let needed = HEADER_BYTES as u64 + layout.table_bytes();
    // Some file systems report no size at all; there, a full disk shows as a failed write.
    match fs4::statvfs(neighbour) {
        Ok(disk) if disk.total_space() > 0 && disk.available_space() < needed => {
            let [needed, free] = [needed, disk.available_space()].map(format_size);
            let cause = format!("the table needs {needed} of space, and the disk has {free} free");
            Err(io::Error::new(io::ErrorKind::StorageFull, cause))
        }
        _ => Ok(()),
    }
}
