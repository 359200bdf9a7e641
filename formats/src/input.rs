//! A named run of bytes that can be read at any offset.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use fixbase_bases::{Error, Origin, Result, format_size, printable};
use same_file::Handle;
use tempfile::SpooledTempFile;

use crate::format::Format;
use crate::limits;

const BUFFER_BYTES: usize = 64 << 10;

/// A file, a pipe or some bytes, with the name that errors give it. Clones share the source
/// and the notes.
#[derive(Clone)]
pub struct Input {
    name: Arc<str>,
    len: u64,
    source: Arc<Mutex<dyn Source>>,
    format: Option<Format>,
    origin: Origin,
    notes: Arc<Mutex<Vec<String>>>,
}

trait Source: Read + Seek + Send {}

impl<S: Read + Seek + Send> Source for S {}

impl Input {
    /// Opens a file. A pipe or a device is read to its end at once.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Error::io(&name, error))?;
        let metadata = file.metadata().map_err(|error| Error::io(&name, error))?;
        if !metadata.is_file() {
            return Self::from_stream(&name, file);
        }
        let handle = file.try_clone().and_then(Handle::from_file).map_err(|error| Error::io(&name, error))?;
        Ok(Self { origin: Origin::new(Ok(handle)), ..Self::new(&name, metadata.len(), file) })
    }

    /// Reads standard input to its end.
    pub fn stdin() -> Result<Self> {
        Ok(Self { origin: Origin::new(Handle::stdin()), ..Self::from_stream("stdin", io::stdin().lock())? })
    }

    /// Wraps the contents of a file.
    pub fn from_bytes(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let bytes = bytes.into();
        Self::new(name, bytes.len() as u64, Cursor::new(bytes))
    }

    /// Says what the file is. It is then read in that way or refused, and no line is taken for a title.
    ///
    /// ```
    /// use fixbase_formats::{Format, Input, read_scalars_any};
    ///
    /// let input = Input::from_bytes("k.txt", b"10\n").with_format(Format::Hex);
    /// assert_eq!(read_scalars_any(Default::default(), &input, 1)?[0], 16);
    /// # Ok::<(), fixbase_formats::Error>(())
    /// ```
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that this was read from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What the readers have so far assumed about the file, such as that a line is a title. A program
    /// should show these to its user.
    pub fn notes(&self) -> Vec<String> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn new(name: &str, len: u64, source: impl Source + 'static) -> Self {
        let (source, origin) = (Arc::new(Mutex::new(source)), Origin::default());
        Self { name: name.into(), len, source, format: None, origin, notes: Arc::default() }
    }

    fn from_stream(name: &str, stream: impl Read) -> Result<Self> {
        let mut spool = Spool::new(name);
        let mut stream = BufReader::with_capacity(BUFFER_BYTES, stream.take(limits::STREAM_BYTES + 1));
        // `io::copy` would not tell a fault of the stream from one of the temporary folder.
        loop {
            match stream.fill_buf() {
                Ok([]) => break,
                Ok(bytes) => spool.write(bytes)?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(name, error)),
            }
            stream.consume(stream.buffer().len());
        }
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

    pub(crate) fn format(&self) -> Option<Format> {
        self.format
    }

    pub(crate) fn note(&self, place: impl fmt::Display, remark: impl fmt::Display) {
        let note = printable(&format!("{place}: {remark}"));
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Withdraws what a reading that has failed assumed.
    pub(crate) fn clear_notes(&self) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Refuses a format that was given and is not among those that hold `what`.
    pub(crate) fn expect_format(&self, what: &str, formats: &[Format]) -> Result<()> {
        let Some(given) = self.format.filter(|given| !formats.contains(given)) else { return Ok(()) };
        let names = formats.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ");
        Err(self.refuse(format_args!("--format {given} is not for {what}; their formats are {names}")))
    }

    /// The bytes from the first to the last.
    pub(crate) fn reader(&self) -> impl Read + use<> {
        BufReader::with_capacity(BUFFER_BYTES, Reader { input: self.clone(), offset: 0 })
    }

    pub(crate) fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        self.fill(offset, bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.refuse("the file is cut short"),
            _ => Error::io(&self.name, error),
        })
    }

    fn fill(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        // Every read seeks first, so a panic in another thread leaves nothing half done.
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(offset))?;
        source.read_exact(bytes)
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

    /// Hands `visit` each of `count` words of `width` bytes from `start`, with its offset.
    pub(crate) fn for_each_word(
        &self,
        start: u64,
        count: u64,
        width: usize,
        mut visit: impl FnMut(u64, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        let (end, run) = (start + count * width as u64, BUFFER_BYTES / width * width);
        for offset in (start..end).step_by(run) {
            let mut bytes = vec![0; (end - offset).min(run as u64) as usize];
            self.read_at(offset, &mut bytes)?;
            (offset..)
                .step_by(width)
                .zip(bytes.chunks_mut(width))
                .try_for_each(|(at, word)| visit(at, word))?;
        }
        Ok(())
    }

    /// An error about the input as a whole.
    pub(crate) fn refuse(&self, cause: impl fmt::Display) -> Error {
        Error::input(&self.name, cause)
    }

    /// An error about one place in a binary file.
    pub(crate) fn refuse_byte(&self, offset: u64, cause: impl fmt::Display) -> Error {
        Error::input(format_args!("{}, byte {offset}", self.name), cause)
    }

    /// An error about one line of text.
    pub(crate) fn refuse_line(&self, line: u64, cause: impl fmt::Display) -> Error {
        Error::input(self.line(line), cause)
    }

    /// What errors and notes call one line.
    pub(crate) fn line(&self, line: u64) -> String {
        format!("{}, line {line}", self.name)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).field("len", &self.len).finish()
    }
}

struct Reader {
    input: Input,
    offset: u64,
}

impl Read for Reader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let len = (self.input.len - self.offset).min(bytes.len() as u64);
        self.input.fill(self.offset, &mut bytes[..len as usize])?;
        self.offset += len;
        Ok(len as usize)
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
        let folder = std::env::temp_dir();
        Error::io(format_args!("{}: cannot hold a temporary copy of {name}", folder.display()), error)
            .and("set TMPDIR to another folder")
    }
}
