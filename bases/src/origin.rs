//! Which file something was read from, under whatever name.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use same_file::Handle;

/// The file behind a list of bases, so that no output replaces it. The default is no file.
///
/// It holds the file open, since the system may give a closed file's identity to another.
#[derive(Clone, Debug, Default)]
pub struct Origin(Option<Arc<Handle>>);

impl Origin {
    /// A pipe or a device is no origin: writing to it loses nothing.
    pub fn new(handle: io::Result<Handle>) -> Self {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        Self(handle.ok().filter(is_file).map(Arc::new))
    }

    /// The file, if there is one.
    pub fn file(&self) -> Option<&File> {
        self.0.as_deref().map(Handle::as_file)
    }

    /// Whether `path` leads to this very file, through any links.
    pub fn is(&self, path: impl AsRef<Path>) -> bool {
        // Opening a FIFO would wait for its writer.
        self.0.as_deref().is_some_and(|own| {
            path.as_ref().is_file() && Handle::from_path(path).is_ok_and(|other| other == *own)
        })
    }
}
