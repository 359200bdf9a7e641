//! Where a table's bases come from.

use std::path::PathBuf;

use fixbase_kzg::internal::{MAINNET_G1_LAGRANGE, MAINNET_G1_MONOMIAL, MAINNET_G2};
use fixbase_tablegen::{Bases, Input, Points, Readable, Selection, SetupFile, with_curve};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::error::Result;
use crate::options::{Keywords, Options, named};
use crate::threads::Threads;

const MAINNET: &str = "mainnet";

/// Some points, and which of them to take.
pub struct Source {
    place: Place,
    selection: Selection,
}

enum Place {
    Mainnet,
    File(PathBuf),
    Memory(Input),
}

impl Source {
    /// Reads the arguments that every call on bases has.
    pub fn with_options(
        bases: &Bound<PyAny>,
        budget: &Bound<PyAny>,
        keywords: &Bound<PyDict>,
    ) -> Result<(Self, Options)> {
        let place = match bases.cast::<PyBytes>() {
            Ok(bytes) => Place::Memory(Input::from_bytes("bases", bytes.as_bytes().to_vec())),
            Err(_) if bases.is_instance_of::<PyString>() && bases.eq(MAINNET)? => Place::Mainnet,
            Err(_) => Place::File(named("bases", bases)?),
        };
        Keywords::read(keywords, |keywords| {
            let mut selection = Selection::default();
            selection.points = keywords.take("points")?;
            selection.basis = keywords.parse("basis")?;
            selection.domain = keywords.take("domain")?;
            Ok((Self { place, selection }, Options::new(budget, keywords)?))
        })
    }

    pub fn read<C: Readable>(&self) -> fixbase_tablegen::Result<Bases<C>> {
        match &self.place {
            Place::File(path) => Bases::read(&Input::open(path)?, self.selection),
            Place::Memory(input) => Bases::read(input, self.selection),
            Place::Mainnet => {
                let setup = SetupFile::from_points(
                    Points::from_compressed(MAINNET, MAINNET_G1_LAGRANGE)?,
                    Points::from_compressed(MAINNET, MAINNET_G1_MONOMIAL)?,
                    Points::from_compressed(MAINNET, MAINNET_G2)?,
                );
                Bases::from_setup(MAINNET, &setup, self.selection)
            }
        }
    }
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
