//! The one error of lists, files and tables, and the parts of its messages.

use std::error::Error as StdError;
use std::fmt::{self, Display};
use std::io;
use std::panic::AssertUnwindSafe;

use bytesize::ByteSize;

/// A `Result` with this [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, which reads like `setup.txt, line 812: this point is not on the curve`.
///
/// The message is complete. Where an [`io::Error`] or a [`fixbase::Error`] lies behind it, that is
/// its [`source`](StdError::source).
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    base_index: Option<usize>,
    /// Nothing changes it, so no panic can leave it half changed.
    source: Option<AssertUnwindSafe<Box<dyn StdError + Send + Sync>>>,
}

/// The kinds of failure that a caller may treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// A file or an argument is malformed, ambiguous or past a limit.
    Input,
    /// A table has a wrong entry, or does not belong with the bases or shards beside it.
    WrongTable,
    /// The caller asked to stop.
    Cancelled,
    /// The engine refused.
    Engine(fixbase::ErrorKind),
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The index of the base at fault, if there is one.
    pub fn base_index(&self) -> Option<usize> {
        self.base_index
    }

    /// An error with a whole message, in which control characters are escaped.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: printable(&message.to_string()), base_index: None, source: None }
    }

    /// A file or an argument is at fault, at `place`.
    pub fn input(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::Input, format_args!("{place}: {cause}"))
    }

    /// The table at `place` is at fault.
    pub fn wrong_table(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::WrongTable, format_args!("{place}: {cause}"))
    }

    /// The system refused to read or write `place`.
    pub fn io(place: impl Display, error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), format_args!("{place}: {error}")).caused_by(error)
    }

    /// Adds what to do next.
    #[must_use]
    pub fn and(self, advice: impl Display) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }

    /// Names the base at fault.
    #[must_use]
    pub fn at_base(self, index: usize) -> Self {
        Self { base_index: Some(index), ..self }
    }

    fn caused_by(self, source: impl StdError + Send + Sync + 'static) -> Self {
        Self { source: Some(AssertUnwindSafe(Box::new(source))), ..self }
    }
}

impl From<fixbase::Error> for Error {
    fn from(error: fixbase::Error) -> Self {
        let told = Self::new(ErrorKind::Engine(error.kind()), &error);
        Self { base_index: error.base_index(), ..told }.caused_by(error)
    }
}

/// Escapes whatever would let `text` steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Shows a number of bytes in powers of 1024, such as `7.5 MiB`.
pub fn format_size(bytes: u64) -> String {
    ByteSize(bytes).display().iec().to_string()
}

/// Shows the start of a user's text, in backticks.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(40) {
            Some((end, _)) => write!(f, "`{}…`", &self.0[..end]),
            None => write!(f, "`{}`", self.0),
        }
    }
}
