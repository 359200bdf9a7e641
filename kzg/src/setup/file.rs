//! Setups from users' files.

use std::path::Path;

use fixbase_bases::{Encoded, printable};
use fixbase_formats::{Input, Points, SetupFile};

use super::list::List;
use super::trusted::Setup;
use crate::error::{Error, Result};
use crate::types::FIELD_ELEMENTS_PER_BLOB;

/// These need the feature `files`.
impl Setup {
    /// Reads and checks a setup: c-kzg's text, the specification's JSON, a ceremony transcript, a
    /// `.ptau` file, a gnark SRS, or a list of points.
    ///
    /// Every point must be in the subgroup, and all must be powers of one τ. Lagrange points alone are refused,
    /// unless they are mainnet's, since nothing proves their order. Of a file that holds several sizes, this
    /// takes that of a blob.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_sized(path, FIELD_ELEMENTS_PER_BLOB)
    }

    /// As [`load`](Self::load), but takes the size of `points` from a file that holds several.
    pub fn load_sized(path: impl AsRef<Path>, points: usize) -> Result<Self> {
        Self::read(&Input::open(path.as_ref()).map_err(Error::in_setup)?, points)?.checked()
    }

    /// As [`load`](Self::load), from a file's bytes or its text, such as the JSON that a client embeds.
    ///
    /// Mainnet's setup is known by its points, and needs no checks.
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Self::read(&Input::from_bytes("the setup", bytes.as_ref().to_vec()), FIELD_ELEMENTS_PER_BLOB)?
            .checked()
    }

    /// Reads a setup, and leaves its checks until its points are needed. A process that finds its
    /// tables in the cache never makes them, since the process that built the tables did.
    pub fn read(input: &Input, points: usize) -> Result<Self> {
        let file = SetupFile::read(input, points).map_err(Error::in_setup)?;
        let (lagrange, monomial) = (list(file.lagrange)?, list(file.monomial)?);
        Ok(Self::of_lists(&printable(input.name()), lagrange, monomial, list(file.g2)?))
    }
}

/// A list of a file, which is empty if the file has none.
fn list<const N: usize>(list: Option<Points>) -> Result<List<N>> {
    let Some(list) = list else {
        return Ok(List::new("", Vec::new()));
    };
    let points = list.compressed(0..list.len()).map_err(Error::in_setup)?.as_chunks().0.to_vec().into();
    Ok(List { points, blame: Box::new(move |index, cause| Error::in_setup(list.blame(index, cause))) })
}
