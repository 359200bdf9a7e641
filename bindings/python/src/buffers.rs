//! The arguments of the KZG calls: buffers of one length, and lists of them.

use std::borrow::Borrow;
use std::fmt::Display;

use fixbase_kzg::{BYTES_PER_BLOB, BYTES_PER_CELL, Column};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::error::{Error, Result};
use crate::options::named;

pub type Any<'py> = Bound<'py, PyAny>;

/// Borrows a `bytes`, and copies any other buffer, which another thread could change.
pub fn contents(name: impl Display, value: &Any) -> Result<PyBackedBytes> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.clone().into()),
        Err(_) => named("buffer", &check("contents", name, value)?),
    }
}

/// An argument of exactly `N` bytes.
pub struct Bytes<const N: usize>(PyBackedBytes);

pub type Blob = Bytes<BYTES_PER_BLOB>;

impl<const N: usize> Bytes<N> {
    pub fn new(name: impl Display, value: &Any) -> Result<Self> {
        let bytes = contents(&name, value)?;
        match bytes.len() {
            length if length == N => Ok(Self(bytes)),
            length => Err(Error::value(format_args!("{name}: expected {N} bytes, and got {length}"))),
        }
    }

    pub fn list(name: &str, values: &Any) -> Result<Vec<Self>> {
        check("refuse_frame", name, values)?;
        let values = values.try_iter()?.enumerate();
        values.map(|(index, value)| Self::new(format_args!("{name} {index}"), &value?)).collect()
    }

    pub fn get(&self) -> &[u8; N] {
        self.0.first_chunk().expect("the length was checked")
    }
}

impl<const N: usize> Borrow<[u8; N]> for Bytes<N> {
    fn borrow(&self) -> &[u8; N] {
        self.get()
    }
}

/// Calls a function of `_containers.py` on an argument.
fn check<'py>(function: &str, name: impl Display, value: &Any<'py>) -> PyResult<Any<'py>> {
    value.py().import("fixbase._containers")?.call_method1(function, (name.to_string(), value))
}

pub fn indices(values: &Any) -> Result<Vec<u64>> {
    check("refuse_frame", "cell_indices", values)?;
    values.try_iter()?.map(|index| named("cell_indices", &index?)).collect()
}

/// One list of cells for each blob.
pub fn cell_lists(values: &Any) -> Result<Vec<Vec<Bytes<BYTES_PER_CELL>>>> {
    check("refuse_frame", "cells", values)?;
    let lists = values.try_iter()?.enumerate();
    lists.map(|(blob, cells)| Bytes::list(&format!("blob {blob}, cell"), &cells?)).collect()
}

/// The parts of a [`Column`].
pub struct ColumnParts {
    index: u64,
    commitments: Vec<Bytes<48>>,
    cells: Vec<Bytes<BYTES_PER_CELL>>,
    proofs: Vec<Bytes<48>>,
}

impl ColumnParts {
    pub fn list(values: &Any) -> Result<Vec<Self>> {
        check("refuse_frame", "columns", values)?;
        values
            .try_iter()?
            .enumerate()
            .map(|(place, column)| Self::new(&format!("columns[{place}]"), &column?))
            .collect()
    }

    fn new(name: &str, column: &Any) -> Result<Self> {
        let [index, commitments, cells, proofs]: [Any; 4] = named(name, column)?;
        Ok(Self {
            index: named(&format!("{name}, index"), &index)?,
            commitments: Bytes::list(&format!("{name}, commitment"), &commitments)?,
            cells: Bytes::list(&format!("{name}, cell"), &cells)?,
            proofs: Bytes::list(&format!("{name}, proof"), &proofs)?,
        })
    }

    pub fn column(&self) -> Column<'_> {
        Column::new(self.index, &self.commitments, &self.cells, &self.proofs)
    }
}
