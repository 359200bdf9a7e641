//! Where a table's bases come from.

use std::path::PathBuf;

use fixbase_kzg::internal::{MAINNET, mainnet_bases};
use fixbase_tablegen::internal::skipped_title;
use fixbase_tablegen::{Bases, Input, Readable, Selection, with_curve};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::error::{Result, warn};
use crate::options::{Keywords, Options, named};
use crate::threads::Threads;

/// Some points, and which of them to take.
pub struct Source {
    /// `None` is the embedded setup.
    input: Option<Input>,
    selection: Selection,
}

impl Source {
    /// Reads the arguments that every call on bases has.
    pub fn with_options(
        bases: &Bound<PyAny>,
        budget: &Bound<PyAny>,
        keywords: &Bound<PyDict>,
    ) -> Result<(Self, Options)> {
        let (selection, options) = Keywords::read(keywords, |keywords| {
            let mut selection = Selection::default();
            selection.points = keywords.take("points")?;
            selection.basis = keywords.parse("basis")?;
            selection.domain = keywords.take("domain")?;
            Ok((selection, Options::new(budget, keywords)?))
        })?;
        let is_mainnet = bases.is_instance_of::<PyString>() && bases.eq(MAINNET)?;
        let input = if is_mainnet { None } else { Some(open(bases)?) };
        Ok((Self { input, selection }, options))
    }

    pub fn read<C: Readable>(&self) -> fixbase_tablegen::Result<Bases<C>> {
        match &self.input {
            Some(input) => Bases::read(input, self.selection),
            None => mainnet_bases(self.selection),
        }
    }
}

/// A first base that was taken for a title would shift the others, so the user is told.
fn open(bases: &Bound<PyAny>) -> Result<Input> {
    let py = bases.py();
    let input = match bases.cast::<PyBytes>() {
        Ok(bytes) => Input::from_bytes("bases", bytes.as_bytes().to_vec()),
        Err(_) => {
            // A pipe is read to its end here, which may never come.
            let path: PathBuf = named("bases", bases)?;
            Threads::ONE.run_interruptibly(py, |_| Ok(Input::open(path)?))?
        }
    };
    if let Some(title) = py.detach(|| skipped_title(&input)) {
        warn(py, &title)?;
    }
    Ok(input)
}

/// The name of the curve, the bytes in its scalars, and the count and the digest of the bases.
#[pyfunction]
pub fn identify(
    bases: &Bound<PyAny>,
    budget: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
    threads: Option<i64>,
) -> Result<(&'static str, usize, usize, [u8; 32])> {
    let (source, Options { curve, .. }) = Source::with_options(bases, budget, keywords)?;
    Threads::new(threads)?.run_interruptibly(bases.py(), move |_| {
        with_curve!(curve, C => {
            let bases = source.read::<C>()?;
            Ok((curve.name(), crate::table::scalar_bytes::<C>(), bases.len(), bases.digest()?))
        })
    })
}
