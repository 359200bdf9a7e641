//! Keyword arguments, and the builder that they describe.

use std::str::FromStr;

use fixbase::{AnyCurve, Budget, Builder, Method};
use fixbase_formats::parse_size;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::{Error, Result};

/// Converts an argument, and names it if that fails.
pub fn named<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> Result<T> {
    value.extract().map_err(Into::into).map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            Error::value(format_args!("{name}: this number is negative or too large"))
        } else {
            PyTypeError::new_err(format!("{name}: {}", error.value(value.py()))).into()
        }
    })
}

/// A number of bytes, from an integer or a string such as `"64MiB"`.
pub fn size(name: &str, value: &Bound<PyAny>) -> Result<u64> {
    match value.cast::<PyString>() {
        Ok(text) => parse_size(text.to_str()?).map_err(|error| Error::value(format_args!("{name}: {error}"))),
        Err(_) => named(name, value),
    }
}

/// The keyword arguments that nobody has taken yet. `None` stands for the default.
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// Lets `read` take what it knows, and refuses the rest.
    pub fn read<T>(given: &Bound<'py, PyDict>, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let keywords = Self(given.copy()?);
        let taken = read(&keywords)?;
        match keywords.0.iter().next() {
            Some((name, _)) => {
                Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}")).into())
            }
            None => Ok(taken),
        }
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> Result<Option<T>> {
        self.take_with(name, named)
    }

    pub fn parse<T: FromStr<Err: Into<Error>>>(&self, name: &str) -> Result<Option<T>> {
        self.take::<String>(name)?.map(|text| text.parse().map_err(Into::into)).transpose()
    }

    fn take_with<T>(
        &self,
        name: &str,
        convert: impl FnOnce(&str, &Bound<'py, PyAny>) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.0.call_method1("pop", (name, None::<bool>))?;
        (!value.is_none()).then(|| convert(name, &value)).transpose()
    }
}

/// The builder of all the keywords that decide a plan.
pub fn builder(budget: &Bound<PyAny>, keywords: &Keywords) -> Result<Builder<AnyCurve>> {
    let scratch = keywords.take_with("scratch", size)?.unwrap_or(Budget::DEFAULT_SCRATCH_BYTES);
    let curve = keywords.take::<String>("curve")?.as_deref().map(curve).transpose()?.unwrap_or_default();
    let builder = curve.builder(Budget::table_bytes(size("budget", budget)?).with_scratch_bytes(scratch));
    let builder = keywords.parse::<Method>("method")?.into_iter().fold(builder, Builder::method);
    let builder = keywords.take("window")?.into_iter().fold(builder, Builder::window);
    let builder = keywords.take("rows")?.into_iter().fold(builder, Builder::rows);
    let builder = keywords.take("chunks")?.into_iter().fold(builder, Builder::chunks);
    let builder = keywords.take("glv")?.into_iter().fold(builder, Builder::glv);
    let builder = keywords.take("edwards")?.into_iter().fold(builder, Builder::edwards);
    let builder = keywords.take("scalar_bits")?.into_iter().fold(builder, Builder::scalar_bits);
    Ok(keywords.take("batch_size")?.into_iter().fold(builder, Builder::batch_size))
}

pub fn curve(name: &str) -> Result<AnyCurve> {
    name.parse().map_err(|error| Error::value(format_args!("curve {name:?}: {error}")))
}
