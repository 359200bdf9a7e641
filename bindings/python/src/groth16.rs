//! `fixbase.Groth16Key`. Its doc comments are the Python docstrings.
#![allow(unsafe_code)]

use std::path::PathBuf;

use fixbase_prover::{Input, Key};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::buffers::{Any, contents};
use crate::error::Result;
use crate::threads::Threads;

/// A file, by its path or its contents.
enum File {
    Path(PathBuf),
    Contents(Input),
}

impl File {
    fn new(name: &str, value: &Any) -> Result<Self> {
        if value.is_instance_of::<PyString>() || value.hasattr("__fspath__")? {
            return Ok(Self::Path(value.extract()?));
        }
        Ok(Self::Contents(Input::from_bytes(name, contents(name, value)?.to_vec())))
    }

    fn open(self) -> fixbase_prover::Result<Input> {
        match self {
            Self::Path(path) => Input::open(path),
            Self::Contents(input) => Ok(input),
        }
    }
}

/// A Groth16 proving key that stays loaded. Make one, and share it between threads.
///
/// `key` is the path or the bytes of a .zkey, or of what `fixbase groth16 prepare` wrote. A prepared key's
/// file is mapped, and nobody may change it in place during a proof; with `mapped=False` it is read into
/// memory. The time of a proof tells only the level of its witness, unless `public_witness` is set.
#[pyclass(frozen, module = "fixbase")]
pub struct Groth16Key {
    key: Key,
    threads: Threads,
}

#[pymethods]
impl Groth16Key {
    #[new]
    #[pyo3(signature = (key, *, mapped=true, public_witness=false, threads=None))]
    fn new(key: &Any, mapped: bool, public_witness: bool, threads: Option<i64>) -> Result<Self> {
        let (file, threads) = (File::new("key", key)?, Threads::new(threads)?);
        let key = threads.run_interruptibly(key.py(), move |_| match file {
            // SAFETY: the docstring asks of the caller what `map` does.
            File::Path(path) if mapped => Ok(unsafe { Key::map(path) }?),
            file => Ok(Key::read(&file.open()?)?),
        })?;
        Ok(Self { key: if public_witness { key.public_witness() } else { key }, threads })
    }

    /// The proof and its public values, as snarkjs has them in proof.json and public.json.
    ///
    /// `witness` is the path or the bytes of a .wtns file. The proof has been verified: a false witness raises
    /// ValueError.
    fn prove<'py>(&self, witness: &Any<'py>) -> Result<(Any<'py>, Any<'py>)> {
        let (py, file) = (witness.py(), File::new("witness", witness)?);
        let proof = self.threads.run_on_pool(py, || self.key.prove(&file.open()?))??;
        let parse = |text: String| py.import("json")?.call_method1("loads", (text,));
        Ok((parse(proof.to_json())?, parse(proof.public_json())?))
    }

    /// The group of A and C: "bn254" or "bls12-381-g1".
    #[getter]
    fn curve(&self) -> &'static str {
        self.key.curve().g1().name()
    }

    /// The values of a witness: the constant 1, the public ones, and the rest.
    #[getter]
    fn variables(&self) -> usize {
        self.key.variables()
    }

    /// How many of them are public, without the constant.
    #[getter]
    fn public_values(&self) -> usize {
        self.key.public_values()
    }

    fn __repr__(&self) -> String {
        format!("<fixbase.Groth16Key: {} variables on {}>", self.variables(), self.curve())
    }
}
