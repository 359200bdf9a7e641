//! What can go wrong, and how it is told.

use std::fmt::Display;

/// A `Result` with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Malformed input, or a setup, budget or table that cannot do the work.
///
/// Its message names the item and the cause, as in `cell 3, scalar 17: not below the modulus r`.
/// A well-formed proof that is false is no error: verifiers return `Ok(false)`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument of the call is malformed: a scalar, a point, an index or a length.
    Input,
    /// The setup cannot be read, is not a KZG setup, or lacks points that the call needs.
    Setup,
    /// A table cannot be had: the budget is too small, the kernel absent, or the bases are others.
    Table,
}

impl Error {
    /// Tells malformed input from a fault of the setup or the tables.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn input(place: impl Display, cause: impl Display) -> Self {
        Self { kind: ErrorKind::Input, message: format!("{place}: {cause}") }
    }

    pub(crate) fn setup(message: impl Display) -> Self {
        Self { kind: ErrorKind::Setup, message: message.to_string() }
    }

    pub(crate) fn table(message: impl Display) -> Self {
        Self { kind: ErrorKind::Table, message: message.to_string() }
    }
}

impl From<fixbase::Error> for Error {
    fn from(error: fixbase::Error) -> Self {
        Self::table(error)
    }
}

impl From<fixbase_tablegen::Error> for Error {
    fn from(error: fixbase_tablegen::Error) -> Self {
        Self::table(error)
    }
}
