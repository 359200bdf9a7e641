//! The key in memory, and the way from a witness to a proof.
#![allow(unsafe_code)]

use std::fmt;
use std::path::Path;

use fixbase::{AnyTable, Kernel};
use fixbase_arith::words;
use fixbase_bases::{Error, Result};
use fixbase_formats::Input;
use fixbase_formats::iden3::container::{Container, starts_as};
use fixbase_formats::iden3::key::KeyHeader;
use fixbase_formats::iden3::wtns;

use super::prepared::{self, OpenTable};
use super::sections::Circuit;
use super::zkey;
use crate::math::{Basis, Curve, Proof, Queries, Secret};

/// A proving key: a `.zkey`, or what a [`Preparation`](crate::Preparation) wrote.
///
/// It holds all that it needs, and calls take `&self`, so one key serves many threads at once.
pub struct Key {
    name: String,
    circuit: Circuit,
    queries: Queries,
    kernel: Kernel,
    is_witness_public: bool,
}

impl Key {
    /// Reads a key's file into memory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&Input::open(path)?)
    }

    /// Reads a key from a file or from bytes.
    pub fn read(input: &Input) -> Result<Self> {
        Self::new(input, &|curve, part| prepared::load_table(input, curve, part))
    }

    /// As [`open`](Self::open), but the tables of a prepared key are used in place. That takes no time, and
    /// processes share their memory.
    ///
    /// # Safety
    ///
    /// Nobody may change or truncate the file in place during a proof. Replacing it is fine.
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        let input = Input::open(&path)?;
        let Some(file) = input.origin().file() else { return Self::read(&input) };
        Self::new(&input, &|curve, part| {
            // The kernels of such a build assert that coordinates are in range.
            if cfg!(debug_assertions) {
                prepared::load_table(&input, curve, part.clone())?;
            }
            // SAFETY: the caller's promise.
            Ok(unsafe { AnyTable::map_part(file, part, path.as_ref()) }?)
        })
    }

    fn new(input: &Input, open_table: OpenTable) -> Result<Self> {
        let (circuit, queries) = match Self::format_of(input)? {
            zkey::FORMAT => zkey::read(input).map(|(_, circuit, queries)| (circuit, queries))?,
            _ => prepared::read(input, open_table)?,
        };
        Ok(Self {
            name: input.name().into(),
            circuit,
            queries,
            kernel: Kernel::detect(),
            is_witness_public: false,
        })
    }

    /// Lets the time of a proof depend on its witness, which is quicker where that has many zeros or short values.
    #[must_use]
    pub fn public_witness(self) -> Self {
        Self { is_witness_public: true, ..self }
    }

    /// Runs proofs on `kernel`. It is an error if this CPU cannot.
    pub fn with_kernel(mut self, kernel: Kernel) -> Result<Self> {
        let Queries { a, b, c, h, .. } = &mut self.queries;
        let of_witness =
            [a, b, c].into_iter().flat_map(|query| query.bare.iter_mut().chain([&mut query.table]));
        for table in of_witness.chain([h]) {
            *table = table.to_any().with_kernel(kernel)?;
        }
        Ok(Self { kernel, ..self })
    }

    /// The curve.
    pub fn curve(&self) -> Curve {
        self.queries.curve
    }

    /// The values of a witness: the constant 1, the public ones, and the rest.
    pub fn variables(&self) -> usize {
        self.queries.a.table.points()
    }

    /// How many of them are public, without the constant.
    pub fn public_values(&self) -> usize {
        self.queries.verifier.inputs.points() - 1
    }

    /// [`public_values`](Self::public_values) of the key in a file, from its header alone.
    pub fn public_values_in(input: &Input) -> Result<usize> {
        let (format, version) = Self::format_of(input)?;
        Ok(KeyHeader::read(&Container::open(input, format, version)?)?.0.public as usize)
    }

    fn format_of(input: &Input) -> Result<(&'static str, u32)> {
        let known = [zkey::FORMAT, (prepared::FORMAT, prepared::VERSION)];
        let found = known.into_iter().find(|(format, _)| starts_as(input, format));
        found.ok_or_else(|| input.refuse("this is neither a .zkey nor a prepared key"))
    }

    /// The number of values in a `.wtns` file of this key's field.
    pub fn witness_length(&self, witness: &Input) -> Result<usize> {
        Ok(wtns::locate(witness, self.curve().g1(), "the key is")?.1 as usize)
    }

    /// The proof of a witness in the format `.wtns`, with fresh randomness from the system. It has been verified.
    pub fn prove(&self, witness: &Input) -> Result<Proof> {
        // It enters the pool once, and not for each step.
        rayon::scope(|_| self.prove_in_pool(witness))
    }

    fn prove_in_pool(&self, witness: &Input) -> Result<Proof> {
        let (values, Circuit { matrices, quotient }) = (self.read_witness(witness)?, &self.circuit);
        let [a, b] = matrices.each_ref().map(|matrix| matrix.times(self.kernel, &values, quotient.rows()));
        let (scalars, randomness) = (quotient.scalars(self.kernel, a, b), self.curve().draw()?);
        self.queries.prove(&values, &scalars, &randomness, self.is_witness_public)?.ok_or_else(|| {
            let folded = matches!(quotient.basis(), Basis::Derivatives(_));
            let third = if folded { ", or was prepared with another circuit's .r1cs" } else { "" };
            let cause = format!("either this is a false witness, or {} is a damaged key{third}", self.name);
            Error::input(witness.name(), format_args!("the proof does not verify: {cause}"))
        })
    }

    fn read_witness(&self, input: &Input) -> Result<Secret> {
        let (start, count) = wtns::locate(input, self.curve().g1(), "the key is")?;
        if count as usize != self.variables() {
            let cause = format!("its length is {count} values, and {} needs {}", self.name, self.variables());
            return Err(input.refuse(format_args!("this witness is of another circuit: {cause}")));
        }
        let (mut values, order) = (Secret::new(vec![[0; 4]; self.variables()]), self.curve().order());
        input.read_at(start, bytemuck::cast_slice_mut(&mut values))?;
        if let Some(index) = values.iter().position(|value| !words::sub(value, &order).1) {
            let cause =
                format!("value {index} of the witness is not below the order of {}", self.curve().g1());
            return Err(input.refuse_byte(start + 32 * index as u64, cause));
        } else if values[0] != [1, 0, 0, 0] {
            return Err(
                input.refuse_byte(start, "this is a false witness: it does not start with the constant 1")
            );
        }
        Ok(values)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut key = f.debug_struct("Key");
        key.field("name", &self.name).field("curve", &self.curve()).field("variables", &self.variables());
        key.finish_non_exhaustive()
    }
}
