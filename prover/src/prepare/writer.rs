//! Streams the sections of a prepared key to disk, whole or not at all.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use fixbase::file::{Draft, Generator, HEADER_BYTES, Replace};
use fixbase::{AnyPoints, Budget, Layout};
use fixbase_bases::{Error, Result};
use fixbase_tablegen::{Reporter, Stage, check_room};

use crate::key::prepared::{FORMAT, VERSION, aligned};

/// The bytes of the file's own header, and of each section's.
const HEAD_BYTES: u64 = 12;

pub const REPLACE: Replace = Replace::Like {
    magic: FORMAT.as_bytes(),
    refusal: "this file is not a prepared key, so it was kept; remove it, or replace it by force (--force)",
};

/// The sections of a key, each with its number.
pub struct Contents<'a> {
    pub plain: Vec<(u32, &'a [u8])>,
    pub tables: Vec<(u32, &'a AnyPoints, Layout)>,
}

impl Contents<'_> {
    /// The most bytes of a file that has these plain sections and seven tables, besides their entries.
    pub fn overhead(&self) -> u64 {
        let plain: u64 = self.plain.iter().map(|(_, bytes)| HEAD_BYTES + bytes.len() as u64).sum();
        HEAD_BYTES + plain + 7 * (HEAD_BYTES + 2 * HEADER_BYTES as u64)
    }

    /// Gives the length of the file.
    pub fn write(&self, path: &Path, replace: Replace, reporter: &mut Reporter) -> Result<u64> {
        let failed = |error: io::Error| Error::io(path.display(), error);
        let total: u64 = self.tables.iter().map(|(_, _, layout)| layout.table_bytes()).sum();
        let mut report =
            |done: u64| reporter.report(Stage::Generating, (done >> 10) as usize, (total >> 10) as usize);
        report(0)?;
        let mut file = Writer { draft: Draft::create(path, replace).map_err(failed)?, length: 0 };
        check_room(file.draft.path(), self.overhead() + total).map_err(failed)?;

        // Headers come last, so a draft cannot be taken for a key until it is one.
        let count = (self.plain.len() + self.tables.len()) as u32;
        let mut headers =
            vec![(0, [FORMAT.as_bytes(), &VERSION.to_le_bytes(), &count.to_le_bytes()].concat())];
        file.put(&[0; HEAD_BYTES as usize]).map_err(failed)?;
        for (section, bytes) in &self.plain {
            file.start(*section, bytes.len() as u64).and_then(|()| file.put(bytes)).map_err(failed)?;
        }
        let mut done = 0;
        for &(section, points, layout) in &self.tables {
            let (start, header) = (file.length + HEAD_BYTES, aligned(file.length + HEAD_BYTES));
            let blank = vec![0; (header - start) as usize + HEADER_BYTES];
            let length = blank.len() as u64 + layout.table_bytes();
            file.start(section, length).and_then(|()| file.put(&blank)).map_err(failed)?;
            let mut generator =
                Generator::new(&points.curve().builder(Budget::table_bytes(0)).trust_bases(), layout);
            let block = generator.block_bases();
            for first in (0..points.len()).step_by(block) {
                let bases = points.select(first..points.len().min(first + block))?;
                generator.push(&bases, &mut |entries| file.put(entries)).map_err(|error| {
                    match error.io_error() {
                        Some(cause) => failed(io::Error::new(cause.kind(), cause.to_string())),
                        None => error.into(),
                    }
                })?;
                report((done + generator.written()).max(1 << 10))?;
            }
            done += layout.table_bytes();
            headers.push((header, generator.finish(None)?.to_header()));
        }
        let Writer { mut draft, length } = file;
        for (offset, header) in headers.iter().rev() {
            draft.seek(SeekFrom::Start(*offset)).and_then(|_| draft.write_all(header)).map_err(failed)?;
        }
        draft.publish().map(|()| length).map_err(failed)
    }
}

struct Writer {
    draft: Draft,
    length: u64,
}

impl Writer {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.draft.write_all(bytes)
    }

    fn start(&mut self, section: u32, length: u64) -> io::Result<()> {
        self.put(&section.to_le_bytes()).and_then(|()| self.put(&length.to_le_bytes()))
    }
}
