//! A named run of bytes that can be read at any offset.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use fixbase_bases::{Error, Origin, Result, format_size, printable};
use same_file::Handle;

use crate::format::Format;
use crate::limits;
use crate::wiped::{self, Wiped};

const BUFFER_BYTES: usize = 64 << 10;

/// A file, a pipe or some bytes, with the name that errors give it. Clones share the source
/// and the notes.
#[derive(Clone)]
pub struct Input {
    name: Arc<str>,
    len: u64,
    source: Arc<Mutex<dyn Source>>,
    format: Option<Format>,
    pub(crate) origin: Origin,
    notes: Arc<Mutex<Vec<String>>>,
}

pub(crate) trait Source: Read + Seek + Send {}

impl<S: Read + Seek + Send> Source for S {}

impl Input {
    /// Opens a file. A pipe or a device is read to its end at once, into memory.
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
        match bytes.into() {
            Cow::Borrowed(bytes) => Self::new(name, bytes.len() as u64, Cursor::new(bytes)),
            Cow::Owned(bytes) => Self::new(name, bytes.len() as u64, Cursor::new(Wiped::new(bytes))),
        }
    }

    /// Says what the file is. It is then read in that way or refused.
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

    /// The file behind it, if there is one.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What the readers have so far assumed about the file, such as that a line is a title. A program
    /// should show these to its user.
    pub fn notes(&self) -> Vec<String> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn new(name: &str, len: u64, source: impl Source + 'static) -> Self {
        let (source, origin) = (Arc::new(Mutex::new(source)), Origin::default());
        Self { name: name.into(), len, source, format: None, origin, notes: Arc::default() }
    }

    /// It may bring a secret, so none of it goes to a temporary file.
    fn from_stream(name: &str, mut stream: impl Read) -> Result<Self> {
        let (mut bytes, mut buffer) = (Wiped::default(), Wiped::new(vec![0; BUFFER_BYTES]));
        loop {
            match stream.read(&mut buffer) {
                Ok(0) => return Ok(Self::new(name, bytes.len() as u64, Cursor::new(bytes))),
                Ok(len) if bytes.len() + len > limits::STREAM_BYTES => {
                    let limit = format_size(limits::STREAM_BYTES as u64);
                    return Err(Error::input(
                        name,
                        format_args!("a pipe may bring {limit} at most; save it to a file"),
                    ));
                }
                Ok(len) => {
                    wiped::append(&mut bytes, &buffer[..len]).map_err(|error| Error::io(name, error))?
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(name, error)),
            }
        }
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

    /// Whether its user has left open that it is of `format`.
    pub(crate) fn may_be(&self, format: Format) -> bool {
        self.format.is_none_or(|given| given == format || given == Format::NaturalOrder)
    }

    /// Refuses a format that was given and is not among those that `hold` `what`.
    pub(crate) fn expect_format(&self, what: &str, hold: fn(Format) -> bool) -> Result<()> {
        let Some(given) = self.format.filter(|&given| !hold(given)) else { return Ok(()) };
        let names =
            Vec::from_iter(Format::ALL.iter().filter(|&&format| hold(format)).map(|format| format.name()));
        Err(self.refuse(format_args!(
            "--format {given} is not for {what}; their formats are {}",
            names.join(", ")
        )))
    }

    /// The bytes from the first to the last.
    pub(crate) fn reader(&self) -> impl Read + use<> {
        self.reader_from(0)
    }

    /// The bytes from `offset`, which is within them, to the last.
    pub(crate) fn reader_from(&self, offset: u64) -> impl Read + use<> {
        Reader { input: self.clone(), offset }
    }

    /// Fills `bytes` from `offset`.
    pub fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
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

    /// Enough of its start to tell what it is.
    pub(crate) fn head(&self) -> Result<Wiped> {
        self.bytes_at(0, 4096).map(Wiped::new)
    }

    /// Hands `visit` each of `count` words of `width` bytes from `start`, and gives its complaint a place.
    pub(crate) fn for_each_word(
        &self,
        start: u64,
        count: u64,
        width: usize,
        mut visit: impl FnMut(&mut [u8]) -> Result<(), String>,
    ) -> Result<()> {
        let (end, mut buffer) =
            (start + count * width as u64, Wiped::new(vec![0; BUFFER_BYTES / width * width]));
        for offset in (start..end).step_by(buffer.len()) {
            buffer.truncate((end - offset).min(BUFFER_BYTES as u64) as usize);
            self.read_at(offset, &mut buffer)?;
            for (word, at) in buffer.chunks_mut(width).zip((offset..).step_by(width)) {
                visit(word).map_err(|cause| self.refuse_byte(at, cause))?;
            }
        }
        Ok(())
    }

    /// An error about the input as a whole.
    pub fn refuse(&self, cause: impl fmt::Display) -> Error {
        Error::input(&self.name, cause)
    }

    /// An error about one place in a binary file.
    pub fn refuse_byte(&self, offset: u64, cause: impl fmt::Display) -> Error {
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
