//! Saving a table, and opening one.
#![allow(unsafe_code)]

use core::ops::Range;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::budget::Budget;
use super::handle::{AnyTable, Table};
use crate::execute::Settings;
use crate::layout::Layout;
use crate::point::Spec;
use crate::support::error::{Cause, Error};
use crate::table::erased::{AnyCurve, Stored};
use crate::table::file::draft::{Draft, Replace};
use crate::table::file::format::{self, HEADER_BYTES, Named, TableInfo};
use crate::table::file::storage::{Opened, Storage};
use crate::table::typed::Curve;

/// A table's parameter: a type of one curve, or [`AnyCurve`].
pub(crate) trait Opens {
    /// The curve for a file that names `found`, or why there is none.
    fn curve_for(found: &Named) -> Result<AnyCurve, Cause>;
}

impl<C: Curve> Opens for C {
    fn curve_for(found: &Named) -> Result<AnyCurve, Cause> {
        C::compiled().expect(found)
    }
}

/// Opens tables on the curves that a function finds.
#[derive(Clone, Copy)]
struct Opener<'a>(&'a dyn Fn(&Named) -> Result<AnyCurve, Cause>);

impl Opener<'_> {
    fn spec_for(self) -> impl Fn(&Named) -> Result<&'static Spec, Cause> {
        move |found| Ok(self.0(found)?.spec)
    }

    fn open<C>(
        self,
        path: &Path,
        check: bool,
        read: fn(Opened) -> Result<Storage, Error>,
    ) -> Result<Table<C>, Error> {
        let table =
            Opened::at(path, &self.spec_for()).and_then(|file| self.adopt(file.info, read(file)?, check));
        table.map_err(|error| error.in_file(path))
    }

    /// Maps a `part` of a file, or all of it, with no check of its entries.
    ///
    /// # Safety
    ///
    /// As for [`Table::map`].
    unsafe fn map<C>(
        self,
        file: io::Result<File>,
        part: Option<Range<u64>>,
        path: &Path,
    ) -> Result<Table<C>, Error> {
        let file = Opened::new(file.map_err(Cause::Io)?, part, path, &self.spec_for())?;
        // SAFETY: the caller's promise.
        self.adopt(file.info, unsafe { file.map() }?, false)
    }

    /// The table of a header and of all that follows it.
    fn adopt<C>(self, info: TableInfo, body: Storage, check: bool) -> Result<Table<C>, Error> {
        let mut stored = Stored::new(self.0(&Named::of(info.layout.spec()))?, info.layout, body);
        (stored.bases_digest, stored.shard) = (info.bases_digest.into(), info.shard);
        if check {
            info.check_entries(stored.storage.body())?;
            stored.scan();
        }
        format::check_body(&info.layout, bytemuck::cast_slice(stored.storage.body()))?;
        Ok(Table::new(stored, Settings::new(Budget::DEFAULT_SCRATCH_BYTES)))
    }
}

/// An [`AnyTable`] finds only the curves that fixbase names. These calls serve a custom one too.
impl AnyCurve {
    /// As [`Table::load`], on a table of this curve.
    pub fn load(self, path: impl AsRef<Path>) -> Result<AnyTable, Error> {
        Opener(&|found| self.expect(found)).open(path.as_ref(), true, Opened::load)
    }

    /// As [`Table::map`], on a table of this curve.
    ///
    /// # Safety
    ///
    /// As for [`Table::map`].
    pub unsafe fn map(self, path: impl AsRef<Path>) -> Result<AnyTable, Error> {
        // SAFETY: the caller's promise.
        Opener(&|found| self.expect(found)).open(path.as_ref(), true, |file| unsafe { file.map() })
    }

    /// As [`Table::map_unchecked`], on a draft of this curve that is whole but not yet published.
    ///
    /// # Safety
    ///
    /// As for [`Table::map`].
    pub unsafe fn map_draft(self, draft: &mut Draft) -> Result<AnyTable, Error> {
        // SAFETY: the caller's promise.
        unsafe { Opener(&|found| self.expect(found)).map(draft.reopen(), None, draft.path()) }
    }

    fn expect(self, found: &Named) -> Result<Self, Cause> {
        format::expect(self.spec)(found).map(|_| self)
    }
}

impl<C> Table<C> {
    /// Writes the table to a file. It replaces only a table or an empty file.
    ///
    /// At every moment `path` holds the old file or the new one, whole, and a process that has the old one
    /// mapped goes on unharmed. Windows may refuse to replace such a file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_replacing(path, Replace::Table)
    }

    /// As [`save`](Self::save), with another rule for a file that is there.
    pub fn save_replacing(&self, path: impl AsRef<Path>, replace: Replace) -> Result<(), Error> {
        let failed = |error| Error::from(Cause::Io(error)).in_file(path.as_ref());
        let mut draft = Draft::create(&path, replace).map_err(failed)?;
        self.stored.guarded(|| self.write(&mut draft).map_err(failed))?;
        draft.publish().map_err(failed)
    }

    /// Writes the bytes of the table's file, for [`from_bytes`](Self::from_bytes) where there are no files.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        self.stored.guarded(|| Ok(self.write(&mut out))).map_err(io::Error::other)?
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let body = self.stored.storage.body();
        let info =
            TableInfo::new(*self.layout(), self.bases_digest(), blake3::hash(body).into(), self.shard());
        out.write_all(&info.to_header())?;
        out.write_all(body)
    }
}

#[allow(private_bounds)]
impl<C: Opens> Table<C> {
    /// Reads a table file into memory, and checks the digests of its header and its entries.
    ///
    /// A digest catches damage, not forgery: `fixbase verify` proves a table from elsewhere right.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Opener(&C::curve_for).open(path.as_ref(), true, Opened::load)
    }

    /// Maps a table file, checks it as [`load`](Self::load) does, and uses it in place. Processes that map the same
    /// file share its memory.
    ///
    /// The table keeps the file open, and compares its size and time before and after each call. Once it has
    /// been changed in place, every call is an error. Replacing it, as [`save`](Self::save) does, is fine.
    ///
    /// # Safety
    ///
    /// Nobody may change or truncate the file in place while a call reads it.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        Opener(&C::curve_for).open(path.as_ref(), true, |file| unsafe { file.map() })
    }

    /// As [`map`](Self::map), but checks only the header and the length, and so reads no entry.
    /// Damaged entries then give wrong sums with no error, and identities that have entries cost time.
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map).
    pub unsafe fn map_unchecked(path: impl AsRef<Path>) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        Opener(&C::curve_for).open(path.as_ref(), false, |file| unsafe { file.map() })
    }

    /// As [`map_unchecked`](Self::map_unchecked), on a table that is a `part` of a larger file, from a multiple
    /// of 4096 bytes on. `path` is what errors call that file.
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map).
    pub unsafe fn map_part(file: &File, part: Range<u64>, path: &Path) -> Result<Self, Error> {
        if !part.start.is_multiple_of(HEADER_BYTES as u64) {
            return Err(Cause::Options("a table starts at a multiple of 4096 bytes").into());
        }
        // SAFETY: the caller's promise.
        unsafe { Opener(&C::curve_for).map(file.try_clone(), Some(part), path) }
    }

    /// The table whose entries `fill` writes, as `docs/format.md` specifies them. They are not checked, and
    /// wrong ones give wrong sums with no error.
    pub fn from_entries<E: From<Error>>(
        layout: Layout,
        fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (curve, mut filled) = (C::curve_for(&Named::of(layout.spec())).map_err(Error::from)?, Ok(()));
        let body = Storage::filled(layout.table_bytes(), |words| {
            filled = fill(bytemuck::cast_slice_mut(words));
            Ok(())
        })?;
        filled?;
        format::check_body(&layout, bytemuck::cast_slice(body.body()))?;
        let mut stored = Stored::new(curve, layout.on(curve.spec), body);
        stored.scan();
        Ok(Self::new(stored, Settings::new(Budget::DEFAULT_SCRATCH_BYTES)))
    }

    /// Copies a table from the bytes of its file, and checks them as [`load`](Self::load) does.
    /// [`TableView`](crate::TableView) uses such bytes in place.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let opener = Opener(&C::curve_for);
        let info = TableInfo::parse(file, file.len() as u64, &opener.spec_for())?;
        opener.adopt(info, Storage::load(&file[HEADER_BYTES..], &info)?, true)
    }
}
