//! The libraries' errors as exceptions: `OSError` for files, `ValueError` for the rest.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::io;

use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(fixbase._errors, ColumnsError);
pyo3::import_exception!(fixbase._errors, FalseProofError);

/// An exception that can be made without the interpreter lock.
pub struct Error(PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn value(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    pub fn is_false_proof(&self, py: Python) -> bool {
        self.0.is_instance_of::<FalseProofError>(py)
    }

    /// `kind` picks the subclass of `OSError`, such as `FileNotFoundError`.
    fn new(kind: Option<io::ErrorKind>, message: impl ToString) -> Self {
        match kind {
            Some(kind) => Self(io::Error::new(kind, message.to_string()).into()),
            None => Self::value(message),
        }
    }
}

/// Issues a `RuntimeWarning`, which the user's filters may turn into an exception.
pub fn warn(py: Python, message: &str) -> Result<()> {
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyRuntimeWarning>()))?;
    Ok(())
}

impl From<fixbase::Error> for Error {
    fn from(error: fixbase::Error) -> Self {
        Self::new(error.io_error().map(io::Error::kind), error)
    }
}

impl From<fixbase_tablegen::Error> for Error {
    fn from(error: fixbase_tablegen::Error) -> Self {
        Self::new(io_kind(&error), error)
    }
}

impl From<fixbase_kzg::Error> for Error {
    fn from(error: fixbase_kzg::Error) -> Self {
        if !error.bad_columns().is_empty() {
            let columns =
                error.bad_columns().iter().map(|(place, error)| (*place, Self::from(error.clone()).0));
            return Self(ColumnsError::new_err((error.to_string(), BTreeMap::from_iter(columns))));
        }
        if error.kind() == fixbase_kzg::ErrorKind::FalseProof {
            return Self(FalseProofError::new_err(error.to_string()));
        }
        Self::new(error.source().and_then(|source| io_kind(source.downcast_ref()?)), error)
    }
}

fn io_kind(error: &fixbase_tablegen::Error) -> Option<io::ErrorKind> {
    use fixbase_tablegen::ErrorKind::{Engine, Io};
    match error.kind() {
        Io(kind) => Some(kind),
        Engine(fixbase::ErrorKind::Io) => Some(io::ErrorKind::Other),
        _ => None,
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}
