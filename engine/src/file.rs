//! Saving a table, and opening one.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::budget::Budget;
use crate::curve::{Coordinate, Curve};
use crate::draft::Draft;
use crate::error::{Cause, Error};
use crate::format::TableInfo;
use crate::plan::Settings;
use crate::storage::{self, Storage};
use crate::table::Table;

impl<C: Curve> Table<C> {
    /// Writes the table to a file. At every moment `path` holds the old file or the new one, whole,
    /// and a process that has the old one mapped goes on unharmed.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (path, entries) = (path.as_ref(), self.storage.entries());
        let (bases_digest, entries_digest) = (self.bases_digest(), blake3::hash(entries).into());
        let info = TableInfo { layout: *self.layout(), bases_digest, entries_digest, shard: self.shard };
        let write = || -> io::Result<()> {
            let mut draft = Draft::create(path)?;
            draft.write_all(&info.to_header())?;
            draft.write_all(entries)?;
            draft.publish()
        };
        write().map_err(|error| Error::from(Cause::Io(error)).in_file(path))
    }

    /// Reads a table file into memory, and checks its digests.
    ///
    /// A digest catches damage, not forgery: `fixbase verify` proves a table from elsewhere right.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open(path.as_ref(), true, Storage::load)
    }

    /// Maps a table file, checks its digests, and uses it in place. Processes that map the same
    /// file share its memory.
    ///
    /// # Safety
    ///
    /// Nobody may change or truncate the file in place while the table lives. Replacing it, as
    /// [`save`](Self::save) does, is fine.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        Self::open(path.as_ref(), true, |file, info| unsafe { Storage::map(file, info) })
    }

    /// As [`map`](Self::map), but checks only the header and the length, and so reads no entry.
    /// Damaged entries then give wrong sums with no error.
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map).
    pub unsafe fn map_unchecked(path: impl AsRef<Path>) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        Self::open(path.as_ref(), false, |file, info| unsafe { Storage::map(file, info) })
    }

    fn open(
        path: &Path,
        check: bool,
        read: impl FnOnce(File, &TableInfo) -> Result<Storage, Error>,
    ) -> Result<Self, Error> {
        let open = || -> Result<Self, Error> {
            let (file, info) = storage::open(path)?;
            info.check_curve(C::Coordinate::SPEC)?;
            let storage = read(file, &info)?;
            if check {
                info.check_entries(storage.entries())?;
            }
            let mut table = Self::new(info.layout, storage, Settings::new(Budget::DEFAULT_SCRATCH_BYTES));
            (table.bases_digest, table.shard) = (info.bases_digest.into(), info.shard);
            Ok(table)
        };
        open().map_err(|error| error.in_file(path))
    }
}
