//! The polynomials through a blob's cells, from which both the cells and their proofs come.

use crate::fft::{self, DOMAIN};
use crate::field::Scalar;
use crate::schedule::Schedule;
use crate::{
    BYTES_PER_CELL, CELLS_PER_EXT_BLOB, Cell, FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL as LENGTH,
};

/// The remainders of a blob's polynomial modulo X⁶⁴ − wₖ, for each cell k in turn.
pub(crate) struct Remainders(pub Vec<Scalar>);

impl Remainders {
    /// From the blob's scalars. The FFT to the coefficients passes the first 64 remainders on its way.
    pub fn from_values(schedule: Schedule, mut values: Vec<Scalar>) -> Self {
        let scale = Scalar::from(LENGTH).inverse();
        schedule.for_each_chunk(&mut values, LENGTH, |k, cell| {
            DOMAIN.merge(cell, k, 1);
            cell.iter_mut().for_each(|coefficient| *coefficient *= scale);
        });
        values.extend_from_within(..);
        let rest = &mut values[FIELD_ELEMENTS_PER_BLOB..];
        DOMAIN.merge(rest, 0, LENGTH);
        fft::divide(rest, FIELD_ELEMENTS_PER_BLOB / LENGTH);
        DOMAIN.split(rest, 1, LENGTH);
        Self(values)
    }

    pub fn from_coefficients(mut coefficients: Vec<Scalar>) -> Self {
        // The polynomial is its own remainder in both halves of the extended blob.
        coefficients.extend_from_within(..);
        for (block, half) in coefficients.chunks_mut(FIELD_ELEMENTS_PER_BLOB).enumerate() {
            DOMAIN.split(half, block, LENGTH);
        }
        Self(coefficients)
    }

    /// The cells from `first` to the last.
    pub fn cells(&self, schedule: Schedule, first: usize) -> Vec<Cell> {
        let mut cells = vec![[0; BYTES_PER_CELL]; CELLS_PER_EXT_BLOB - first];
        schedule.for_each_chunk(cells.as_flattened_mut().as_chunks_mut().0, LENGTH, |index, cell| {
            let mut values: [Scalar; LENGTH] = self.0.as_chunks().0[first + index];
            DOMAIN.split(&mut values, first + index, 1);
            cell.iter_mut().zip(values).for_each(|(bytes, value)| *bytes = value.to_bytes());
        });
        cells
    }
}
