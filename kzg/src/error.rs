//! What can go wrong, and how it is told.

use std::error::Error as StdError;
use std::fmt::Display;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A `Result` with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Malformed input, a false proof, or a setup, budget or table that cannot do the work.
///
/// Its message names the item and the cause, as in `cell 3, scalar 17: not below the modulus r`.
///
/// An error that comes from [`fixbase`] or [`fixbase_tablegen`] has that crate's message, and that
/// crate's error as its [`source`](StdError::source).
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Nothing changes it, so no panic can leave it half changed.
    source: Option<Arc<AssertUnwindSafe<Source>>>,
    bad_columns: Vec<(usize, Error)>,
}

type Source = Box<dyn StdError + Send + Sync>;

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
    /// The input is well formed, but a proof is false.
    FalseProof,
}

impl Error {
    /// An error of your own, for a wrapper around these calls.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), source: None, bad_columns: Vec::new() }
    }

    /// Tells malformed input from a fault of the setup or the tables.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Each column that [`Kzg::check_columns`](crate::Kzg::check_columns) did not find good: its place in
    /// the list that was given, and its own error. The whole has the kind of the first.
    ///
    /// A fault of the setup is the error of every column. The errors of other calls list none.
    pub fn bad_columns(&self) -> &[(usize, Error)] {
        &self.bad_columns
    }

    /// One error for all bad columns, if there are any.
    pub(crate) fn of_columns(bad_columns: Vec<(usize, Error)>) -> Option<Self> {
        let whole = match &bad_columns[..] {
            [] => return None,
            [(_, only)] => only.clone(),
            [(_, first), ..] => {
                Self::new(first.kind, format_args!("{first}; {} columns are bad in all", bad_columns.len()))
            }
        };
        Some(Self { bad_columns, ..whole })
    }

    /// The same error, of an item inside `outer`.
    pub(crate) fn within(self, outer: impl Display) -> Self {
        Self { message: format!("{outer}, {self}"), ..self }
    }

    pub(crate) fn false_proof(place: impl Display, statement: impl Display) -> Self {
        Self::new(ErrorKind::FalseProof, format_args!("{place}: false; it does not show that {statement}"))
    }

    pub(crate) fn input(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::Input, format_args!("{place}: {cause}"))
    }

    pub(crate) fn setup(message: impl Display) -> Self {
        Self::new(ErrorKind::Setup, message)
    }

    pub(crate) fn table(message: impl Display) -> Self {
        Self::new(ErrorKind::Table, message)
    }

    /// A fault that a reader or a check has found in the setup.
    pub(crate) fn in_setup(error: fixbase_bases::Error) -> Self {
        Self::caused(ErrorKind::Setup, error.into())
    }

    fn caused(kind: ErrorKind, source: Source) -> Self {
        let error = Self::new(kind, &source);
        Self { source: Some(Arc::new(AssertUnwindSafe(source))), ..error }
    }
}

impl From<fixbase::Error> for Error {
    fn from(error: fixbase::Error) -> Self {
        Self::caused(ErrorKind::Table, error.into())
    }
}

impl From<fixbase_tablegen::Error> for Error {
    fn from(error: fixbase_tablegen::Error) -> Self {
        Self::caused(ErrorKind::Table, error.into())
    }
}
