//! A named run of bytes that can be read at any offset.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

use crate::error::{Error, Result};
use crate::limits;
use crate::units::format_size;

/// A file, a pipe or some bytes, with the name that errors give it. Clones share the source.
#[derive(Clone)]
pub struct Input {
    name: Arc<str>,
    len: u64,
    source: Arc<Mutex<dyn Source>>,
}

trait Source: Read + Seek + Send {}

impl<S: Read + Seek + Send> Source for S {}

impl Input {
    /// Opens a file. A pipe or a device is read to its end at once.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Error::io(&name, error))?;
        let metadata = file.metadata().map_err(|error| Error::io(&name, error))?;
        if metadata.is_file() {
            Ok(Self::new(&name, metadata.len(), file))
        } else {
            Self::from_stream(&name, file)
        }
    }

    /// Reads standard input to its end.
    pub fn stdin() -> Result<Self> {
        Self::from_stream("stdin", io::stdin().lock())
    }

    /// Wraps the contents of a file.
    pub fn from_bytes(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let bytes = bytes.into();
        Self::new(name, bytes.len() as u64, Cursor::new(bytes))
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn new(name: &str, len: u64, source: impl Source + 'static) -> Self {
        Self { name: name.into(), len, source: Arc::new(Mutex::new(source)) }
    }

    fn from_stream(name: &str, stream: impl Read) -> Result<Self> {
        let mut spool = Spool::new(name);
        io::copy(&mut stream.take(limits::STREAM_BYTES + 1), &mut spool.file)
            .map_err(|error| Error::io(name, error))?;
        let input = spool.finish()?;
        if input.len > limits::STREAM_BYTES {
            let limit = format_size(limits::STREAM_BYTES);
            return Err(input.refuse(format_args!("a pipe may bring {limit} at most; save it to a file")));
        }
        Ok(input)
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        // Every read seeks first, so a panic in another thread leaves nothing half done.
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        let read = source.seek(SeekFrom::Start(offset)).and_then(|_| source.read_exact(bytes));
        read.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.refuse("the file is cut short"),
            _ => Error::io(&self.name, error),
        })
    }

    pub(crate) fn array_at<const N: usize>(&self, offset: u64) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read_at(offset, &mut bytes).map(|()| bytes)
    }

    /// Up to `most` bytes from `offset`: fewer where the input ends.
    pub(crate) fn bytes_at(&self, offset: u64, most: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.len.saturating_sub(offset).min(most as u64) as usize];
        self.read_at(offset, &mut bytes).map(|()| bytes)
    }

    /// An error about the input as a whole.
    pub(crate) fn refuse(&self, cause: impl fmt::Display) -> Error {
        Error::input(&self.name, cause)
    }

    /// An error about one line of text.
    pub(crate) fn refuse_line(&self, line: u64, cause: impl fmt::Display) -> Error {
        Error::input(format_args!("{}, line {line}", self.name), cause)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).field("len", &self.len).finish()
    }
}

/// Collects bytes in memory, and moves them to a nameless temporary file when they grow.
pub(crate) struct Spool {
    name: String,
    file: BufWriter<SpooledTempFile>,
}

impl Spool {
    const MEMORY_BYTES: usize = 8 << 20;

    pub fn new(name: &str) -> Self {
        Self { name: name.into(), file: BufWriter::new(SpooledTempFile::new(Self::MEMORY_BYTES)) }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|error| Self::failed(&self.name, error))
    }

    pub fn finish(self) -> Result<Input> {
        let failed = |error| Self::failed(&self.name, error);
        let mut file = self.file.into_inner().map_err(|error| failed(error.into_error()))?;
        Ok(Input::new(&self.name, file.stream_position().map_err(failed)?, file))
    }

    fn failed(name: &str, error: io::Error) -> Error {
        Error::io(format_args!("{name}: its temporary copy in {}", std::env::temp_dir().display()), error)
    }
}
