//! Where a table's bases, or a setup, come from.

use std::path::PathBuf;

use fixbase::{AnyCurve, Builder};
use fixbase_kzg::{FIELD_ELEMENTS_PER_BLOB, Setup, mainnet};
use fixbase_tablegen::{AnyBases, Format, Input, Selection};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::error::{Error, Result, warn};
use crate::options::{Keywords, builder, named};
use crate::points::Encoded;
use crate::threads::Threads;

/// Some points, and which of them to take.
pub struct Source {
    points: Points,
    selection: Selection,
}

enum Points {
    Mainnet,
    File(Input),
    /// Points that `_points.py` has joined.
    Listed(Encoded),
}

impl Source {
    /// Reads the arguments that every call on bases has.
    pub fn with_builder(
        bases: &Bound<PyAny>,
        budget: &Bound<PyAny>,
        keywords: &Bound<PyDict>,
    ) -> Result<(Self, Builder<AnyCurve>)> {
        let (selection, format, builder) = Keywords::read(keywords, |keywords| {
            let selection = Selection::default()
                .points(keywords.take("points")?)
                .basis(keywords.parse("basis")?)
                .domain(keywords.take("domain")?)
                .order(keywords.parse("order")?)
                .roots(keywords.take("roots")?)
                .section(keywords.parse("section")?);
            Ok((selection, keywords.parse("format")?, builder(budget, keywords)?))
        })?;
        if bases.get_type().is(bases.py().import("fixbase._points")?.getattr("Encoded")?) {
            let Selection { basis, domain, order, roots, section, .. } = selection;
            if (format, basis, domain, order, roots, section) != (None, None, None, None, None, None) {
                let options = "format, basis, domain, order, roots and section";
                return Err(Error::value(format!("bases: {options} are not for points as (x, y)")));
            }
            return Ok((Self { points: Points::Listed(bases.extract()?), selection }, builder));
        }
        let input = match bases.cast::<PyBytes>() {
            Ok(bytes) => Some(Input::from_bytes("bases", bytes.as_bytes().to_vec())),
            Err(_) if bases.is_instance_of::<PyString>() && bases.eq(mainnet::NAME)? => None,
            Err(_) => Some(open(bases.py(), named("bases", bases)?)?),
        };
        Ok((
            Self { points: with_format(input, format)?.map_or(Points::Mainnet, Points::File), selection },
            builder,
        ))
    }

    pub fn read(&self, py: Python, curve: AnyCurve, threads: Threads) -> Result<AnyBases> {
        let selection = self.selection;
        match &self.points {
            Points::File(input) => {
                read(py, threads, input, move |input| Ok(AnyBases::read_any(curve, input, selection)?))
            }
            Points::Mainnet => threads.run_interruptibly(py, move |_| Ok(mainnet::bases(curve, selection)?)),
            Points::Listed(encoded) => py.detach(|| {
                let all = encoded.decode(curve, Error::from)?;
                match selection.points.unwrap_or(all.len()) {
                    count if (1..=all.len()).contains(&count) => {
                        Ok(AnyBases::from_points(all.select(0..count)?))
                    }
                    count => {
                        Err(Error::value(format_args!("points: {count} were asked for, of {}", all.len())))
                    }
                }
            }),
        }
    }
}

/// The checked setup in a file, in bytes or in JSON text, or else mainnet's.
pub fn setup(
    py: Python,
    source: Option<Bound<PyAny>>,
    format: Option<&str>,
    threads: Threads,
) -> Result<Setup> {
    let format = format.map(str::parse).transpose()?;
    let Some(input) = with_format(source.as_ref().map(setup_input).transpose()?, format)? else {
        return Ok(Setup::mainnet());
    };
    read(py, threads, &input, |input| Ok(Setup::read(input, FIELD_ELEMENTS_PER_BLOB)?.checked()?))
}

fn setup_input(source: &Bound<PyAny>) -> Result<Input> {
    let is_json = |text: &String| {
        text.trim_start_matches('\u{feff}').trim().starts_with('{') && text.trim().ends_with('}')
    };
    match (source.extract::<PyBackedBytes>(), source.extract::<String>().ok().filter(is_json)) {
        (Ok(bytes), _) => Ok(Input::from_bytes("setup", bytes.to_vec())),
        (_, Some(text)) => Ok(Input::from_bytes("setup", text.into_bytes())),
        _ => open(source.py(), named("setup", source)?),
    }
}

/// A pipe is read to its end here, which may never come.
fn open(py: Python, path: PathBuf) -> Result<Input> {
    Threads::ONE.run_interruptibly(py, |_| Ok(Input::open(path)?))
}

fn with_format(input: Option<Input>, format: Option<Format>) -> Result<Option<Input>> {
    match (input, format) {
        (None, Some(_)) => Err(Error::value("format: the mainnet setup is built in, and has no format")),
        (Some(input), Some(format)) => Ok(Some(input.with_format(format))),
        (input, None) => Ok(input),
    }
}

/// Runs `reader`, and warns of what it skipped or assumed. Nothing has been built yet, so a user who
/// makes errors of warnings stops in time.
fn read<T: Send + 'static>(
    py: Python,
    threads: Threads,
    input: &Input,
    reader: impl FnOnce(&Input) -> Result<T> + Send + 'static,
) -> Result<T> {
    let shared = input.clone();
    let result = threads.run_interruptibly(py, move |_| reader(&shared));
    input.notes().iter().try_for_each(|note| warn(py, note))?;
    result
}

/// The name of the curve, the count and the digest of the bases, and the
/// reader's notes.
type Identity = (&'static str, usize, [u8; 32], Vec<String>);

#[pyfunction]
pub fn identify(
    bases: &Bound<PyAny>,
    budget: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
    threads: Option<i64>,
) -> Result<Identity> {
    let (py, threads) = (bases.py(), Threads::new(threads)?);
    let (source, builder) = Source::with_builder(bases, budget, keywords)?;
    let (curve, bases) = (builder.curve(), source.read(py, builder.curve(), threads)?);
    let notes = if let Points::File(input) = &source.points { input.notes() } else { Vec::new() };
    threads.run_interruptibly(py, move |_| Ok((curve.name(), bases.len(), bases.digest()?, notes)))
}
