//! Commitments to polynomials of any length.

use blst::blst_fr;
use fixbase::bls12_381::G1;
use fixbase::{Curve, Table};

use crate::error::{Error, Result};
use crate::math::field::Plain;
use crate::types::{Bytes32, Bytes48};
use crate::verify::input::{self, Item};

/// Commits to polynomials of one [`Form`](crate::Form), up to a length of your choice, over any setup.
///
/// ```
/// use fixbase_kzg::{Budget, Committer, Form, Setup};
///
/// let (setup, budget) = (Setup::mainnet(), Budget::table_bytes(1 << 20));
/// let scalar = |value: u8| std::array::from_fn(|index| if index == 31 { value } else { 0 });
///
/// // 5 + 2X has the value 7 at 1, and 3 at −1.
/// let by_coefficients = Committer::new(&setup, Form::Coefficients, 100, budget)?;
/// let by_values = Committer::new(&setup, Form::Evaluations, 2, budget)?;
/// assert_eq!(
///     by_coefficients.commit_bytes(&[scalar(5), scalar(2)])?,
///     by_values.commit_bytes(&[scalar(7), scalar(3)])?,
/// );
/// # Ok::<(), fixbase_kzg::Error>(())
/// ```
#[derive(Debug)]
pub struct Committer {
    pub(super) table: Table<G1>,
    pub(super) cache_warnings: Vec<String>,
}

impl Committer {
    /// Commits to a polynomial. If it is shorter than the committer's length, the rest is zero.
    pub fn commit(&self, polynomial: &[blst_fr]) -> Result<Bytes48> {
        self.check_length(polynomial.len())?;
        Ok(G1::compress(&self.table.msm(polynomial)?))
    }

    /// As [`commit`](Self::commit), with big-endian scalars, which must be below r.
    pub fn commit_bytes(&self, polynomial: &[Bytes32]) -> Result<Bytes48> {
        self.check_length(polynomial.len())?;
        let scalars =
            Plain::little_endian(&input::scalars(Item::only("polynomial"), polynomial.as_flattened())?);
        Ok(G1::compress(&self.table.msm_bytes(&scalars)?))
    }

    /// The size of its table.
    pub fn table_bytes(&self) -> u64 {
        self.table.table_bytes()
    }

    /// What went wrong with the cache, if the table had to be built in spite of it.
    pub fn cache_warnings(&self) -> Vec<String> {
        self.cache_warnings.clone()
    }

    fn check_length(&self, length: usize) -> Result<()> {
        match self.table.points() {
            most if length <= most => Ok(()),
            most => Err(Error::input(
                "polynomial",
                format_args!("{length} scalars, but this committer takes {most}"),
            )),
        }
    }
}
