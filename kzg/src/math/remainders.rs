//! The polynomials through a blob's cells, from which both the cells and their proofs come.

use fixbase_arith::primes::bls12_381::Fr;
use fixbase_arith::{Field, Lanes, Task};

use crate::math::domain::{DOMAIN, Row};
use crate::math::field::{Plain, Scalar};
use crate::math::runner::Runner;
use crate::types::{CELLS_PER_EXT_BLOB as CELLS, Cell, FIELD_ELEMENTS_PER_CELL as LENGTH};

/// The remainders of a blob's polynomial modulo X⁶⁴ − wₖ, for each cell k in turn.
pub(crate) struct Remainders(pub Vec<Row>);

impl Remainders {
    /// From the blob's own cells. The FFT to the coefficients passes their remainders on its way.
    pub fn of_blob(runner: Runner, cells: &[&Cell]) -> Self {
        let mut rows = interpolate(runner, &Vec::from_iter(0..CELLS / 2), cells);
        rows.extend_from_within(..);
        let (rest, scale) = (rows[CELLS / 2..].as_flattened_mut(), Scalar::from(CELLS / 2).inverse());
        DOMAIN.merge(runner.kernel, rest, &[0], CELLS / 2, &[scale.0]);
        DOMAIN.split(runner.kernel, rest, &[1], CELLS / 2, &[]);
        Self(rows)
    }

    /// All 128 cells: copies of the `known` ones, and the `missing` ones, whose indices ascend.
    pub fn cells(&self, runner: Runner, known: &[&Cell], missing: &[usize]) -> Vec<Cell> {
        let mut rows = Vec::from_iter(missing.iter().map(|&k| self.0[k]));
        runner.for_each_share(&mut rows, |share, rows| {
            DOMAIN.split(runner.kernel, rows.as_flattened_mut(), &missing[share], LENGTH, &[]);
        });
        let (mut cells, mut copied) = (Vec::with_capacity(CELLS), 0);
        for k in 0..CELLS {
            if missing.get(k - copied) == Some(&k) {
                cells.push(write(&rows[k - copied]));
            } else {
                cells.push(*known[copied]);
                copied += 1;
            }
        }
        cells
    }
}

/// A checked blob's 128 cells, where no proof needs the remainders. It works in place, and scales once.
pub(crate) fn extension(runner: Runner, own: &[&Cell]) -> Vec<Cell> {
    let (kernel, blocks) = (runner.kernel, Vec::from_iter(0..CELLS));
    let mut rows: Vec<Row> = own.iter().map(|cell| read(cell)).collect();
    runner.for_each_share(&mut rows, |share, rows| {
        DOMAIN.merge(kernel, rows.as_flattened_mut(), &blocks[share], LENGTH, &[]);
    });
    let scale = Scalar::from(LENGTH * CELLS / 2).inverse();
    DOMAIN.merge(kernel, rows.as_flattened_mut(), &[0], CELLS / 2, &[scale.0]);
    DOMAIN.split(kernel, rows.as_flattened_mut(), &[1], CELLS / 2, &[]);
    runner.for_each_share(&mut rows, |share, rows| {
        DOMAIN.split(kernel, rows.as_flattened_mut(), &blocks[CELLS / 2..][share], LENGTH, &[]);
    });
    own.iter().map(|&&cell| cell).chain(rows.iter().map(write)).collect()
}

fn write(values: &Row) -> Cell {
    bytemuck::cast(values.map(|value| Plain(value).to_bytes()))
}

/// The values of a cell that has been checked.
fn read(cell: &Cell) -> Row {
    std::array::from_fn(|index| Plain::from_checked_bytes(&cell.as_chunks().0[index]).0)
}

/// The polynomial through each of these checked cells.
pub(crate) fn interpolate(runner: Runner, indices: &[usize], cells: &[&Cell]) -> Vec<Row> {
    let mut rows = Vec::with_capacity(CELLS);
    rows.extend(cells.iter().map(|cell| read(cell)));
    let scale = Scalar::from(LENGTH).inverse();
    runner.for_each_share(&mut rows, |share, rows| {
        DOMAIN.merge(runner.kernel, rows.as_flattened_mut(), &indices[share], LENGTH, &[scale.0]);
    });
    rows
}

/// The weighted sum of the polynomials through these checked cells.
pub(crate) fn interpolate_sum(
    runner: Runner,
    indices: &[u64],
    cells: &[&Cell],
    weights: &[Scalar],
) -> [Plain; LENGTH] {
    // Cells with the same index share their roots, and so one FFT.
    let mut places = Vec::from_iter(0..cells.len());
    places.sort_by_key(|&place| indices[place]);
    let columns = Vec::from_iter(places.chunk_by(|&a, &b| indices[a] == indices[b]));
    let shares = runner.map_ranges(columns.len(), |share| {
        let columns = &columns[share];
        let mut rows = runner.kernel.run(WeightedSums { columns, cells, weights });
        let blocks = Vec::from_iter(columns.iter().map(|column| indices[column[0]] as usize));
        DOMAIN.merge(runner.kernel, rows.as_flattened_mut(), &blocks, LENGTH, &[]);
        rows
    });
    let scale = Scalar::from(LENGTH).inverse();
    std::array::from_fn(|i| shares.iter().flatten().map(|row| Plain(row[i])).sum::<Plain>() * scale)
}

/// The weighted sum of the cells at each list of places.
struct WeightedSums<'a> {
    columns: &'a [&'a [usize]],
    cells: &'a [&'a Cell],
    weights: &'a [Scalar],
}

impl Task<Fr> for WeightedSums<'_> {
    type Output = Vec<Row>;

    #[inline(always)]
    fn run<L: Lanes<Element = Fr>>(self) -> Vec<Row> {
        let mut rows = vec![[Fr::ZERO; LENGTH]; self.columns.len()];
        let mut sums: Vec<L> = Vec::with_capacity(LENGTH / L::COUNT);
        for (column, row) in self.columns.iter().zip(&mut rows) {
            sums.clear();
            for &place in *column {
                let weight = L::splat(&self.weights[place].0);
                for (pack, values) in read(self.cells[place]).chunks_exact(L::COUNT).enumerate() {
                    let term = weight.mul(&L::gather(|lane| &values[lane]));
                    match sums.get_mut(pack) {
                        Some(sum) => *sum = sum.add(&term).settle(),
                        None => sums.push(term),
                    }
                }
            }
            for (sum, values) in sums.iter().zip(row.chunks_exact_mut(L::COUNT)) {
                sum.scatter(|lane, sum| values[lane] = sum);
            }
        }
        rows
    }
}
