//! The lock under which one process builds a cached table while the others wait.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::disk::{self, Locking};
use crate::private;

/// How long to wait for another process's build, which may have been stopped.
const PATIENCE: Duration = Duration::from_secs(120);

/// The calls in this process that hold a lock, or wait for one.
static CLAIMS: AtomicUsize = AtomicUsize::new(0);

struct Claim;

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMS.fetch_sub(1, Ordering::SeqCst);
    }
}

pub(crate) struct Lock {
    _file: File,
    _claim: Claim,
}

impl Lock {
    /// Returns `None` where waiting could deadlock: a rayon worker that builds under a lock may
    /// pick up another job, which then asks for a lock beneath it on the same stack.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        let (may_wait, claim) = (CLAIMS.fetch_add(1, Ordering::SeqCst) == 0, Claim);
        if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other(format!("{} is not a regular file", path.display())));
        }
        let file = private::open_or_create(path)?;
        let start = Instant::now();
        loop {
            match disk::try_lock(&file) {
                Locking::Busy if !may_wait => return Ok(None),
                Locking::Busy if start.elapsed() > PATIENCE => {
                    return Err(io::Error::other(
                        "another process has been building this table for two minutes",
                    ));
                }
                Locking::Busy => std::thread::sleep(Duration::from_millis(5)),
                // On a file system without locks several may build, and each publishes a whole table.
                Locking::Taken | Locking::Impossible => return Ok(Some(Self { _file: file, _claim: claim })),
            }
        }
    }
}
