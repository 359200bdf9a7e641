//! Where a table's entries live: on the heap, in anonymous pages, or in a mapped file.
#![allow(unsafe_code)]

use core::ops::Range;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use memmap2::{Mmap, MmapMut};

use super::format::{FindCurve, HEADER_BYTES, TableInfo};
use crate::support::error::{Cause, Error};

/// Entries are read at random, so from this size on they ask for huge pages to spare the TLB.
pub const HUGE_PAGE_BYTES: usize = 2 << 20;

const MOST_BYTES: u64 = (isize::MAX as usize - HEADER_BYTES) as u64;

pub enum Storage {
    Heap(Vec<u64>),
    Pages(MmapMut),
    File(Box<Mapped>),
}

/// A table file whose header and length have been checked. It stands at its entries.
pub struct Opened {
    pub info: TableInfo,
    file: File,
    /// Where the header is.
    offset: u64,
    path: PathBuf,
    stamp: Stamp,
}

/// A whole file, its header too.
pub struct Mapped {
    map: Mmap,
    /// It stays open, since its path may come to name another file.
    source: Opened,
    /// The header's fields and their digest, as they were at first.
    header: [u8; 1024],
}

/// A file's size, and the time of its last write.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> Result<Stamp, Cause> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok())).map_err(Cause::Io)
}

impl Storage {
    /// Memory of `bytes` bytes, a multiple of 8, as `fill` leaves it. It starts as zeros.
    pub fn filled(bytes: u64, fill: impl FnOnce(&mut [u64]) -> Result<(), Error>) -> Result<Self, Error> {
        let length = addressable(bytes)?;
        // WebAssembly has no pages to map.
        if length < HUGE_PAGE_BYTES || cfg!(target_family = "wasm") {
            let mut words = bytemuck::try_zeroed_vec(length / 8).map_err(|()| Cause::OutOfMemory(bytes))?;
            fill(&mut words)?;
            return Ok(Self::Heap(words));
        }
        let mut pages = MmapMut::map_anon(length).map_err(|_| Cause::OutOfMemory(bytes))?;
        #[cfg(target_os = "linux")]
        let _advice_may_be_refused = pages.advise(memmap2::Advice::HugePage);
        fill(bytemuck::cast_slice_mut(&mut pages))?;
        Ok(Self::Pages(pages))
    }

    /// Copies the entries that follow a header.
    pub fn load(mut entries: impl Read, info: &TableInfo) -> Result<Self, Error> {
        Self::filled(info.layout.table_bytes(), |words| {
            Ok(entries.read_exact(bytemuck::cast_slice_mut(words)).map_err(Cause::Io)?)
        })
    }

    /// All that follows the header.
    pub fn body(&self) -> &[u8] {
        match self {
            Self::Heap(words) => bytemuck::cast_slice(words),
            Self::Pages(pages) => pages,
            Self::File(mapped) => &mapped.map[HEADER_BYTES..],
        }
    }

    /// Refuses a mapped file that has been written to. The header tells of another table where the time
    /// does not: after `cp -p`, or within one tick of a coarse clock.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        let Self::File(mapped) = self else { return Ok(()) };
        let Mapped { map, source, header } = &**mapped;
        let cause = match stamp(&source.file) {
            // The size comes first, as to read past a file's end is fatal.
            Ok(now) if now == source.stamp && map.starts_with(header) => return Ok(()),
            Ok(_) => Cause::ChangedInPlace,
            Err(cause) => cause,
        };
        Err(Error::from(cause).in_file(&source.path))
    }
}

/// The length of a table's entries, if one slice can span them and their header.
fn addressable(bytes: u64) -> Result<usize, Cause> {
    if bytes <= MOST_BYTES { Ok(bytes as usize) } else { Err(Cause::AddressSpace(bytes)) }
}

pub fn not_regular() -> io::Error {
    io::Error::other("this must be a regular file")
}

impl Opened {
    pub fn at(path: &Path, find: FindCurve<'_>) -> Result<Self, Error> {
        // Opening a pipe could wait for ever.
        if !path.metadata().map_err(Cause::Io)?.is_file() {
            return Err(Cause::Io(not_regular()).into());
        }
        Self::new(File::open(path).map_err(Cause::Io)?, None, path, find)
    }

    /// The table is the whole file, or a `part` of it. `path` is what errors call the file.
    pub fn new(
        mut file: File,
        part: Option<Range<u64>>,
        path: &Path,
        find: FindCurve<'_>,
    ) -> Result<Self, Error> {
        let (stamp, mut header) = (stamp(&file)?, Vec::with_capacity(HEADER_BYTES));
        let Range { start: offset, end } = part.unwrap_or(0..stamp.0);
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| (&file).take(HEADER_BYTES as u64).read_to_end(&mut header))
            .map_err(Cause::Io)?;
        let info = TableInfo::parse(&header, end.min(stamp.0).saturating_sub(offset), find)?;
        Ok(Self { info, file, offset, path: path.into(), stamp })
    }

    /// The header, once the entries have been read and match their digest.
    pub fn check(self) -> Result<TableInfo, Error> {
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(self.file.take(self.info.layout.table_bytes())).map_err(Cause::Io)?;
        self.info.check_digest(hasher.finalize()).map(|()| self.info)
    }

    pub fn load(self) -> Result<Storage, Error> {
        Storage::load(self.file, &self.info)
    }

    /// # Safety
    ///
    /// Nobody may change the file in place while the map is being read.
    pub unsafe fn map(self) -> Result<Storage, Error> {
        let length = HEADER_BYTES + addressable(self.info.layout.table_bytes())?;
        // SAFETY: the caller's promise; the length has been checked.
        let map = unsafe { memmap2::MmapOptions::new().offset(self.offset).len(length).map(&self.file) };
        let map = map.map_err(Cause::Io)?;
        #[cfg(target_os = "linux")]
        let _advice_may_be_refused = map.advise(memmap2::Advice::HugePage);
        let header = *map.first_chunk().expect("a header is a page");
        Ok(Storage::File(Box::new(Mapped { map, source: self, header })))
    }
}
