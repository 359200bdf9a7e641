//! A sparse matrix of a circuit, and its product with a witness.
//!
//! Circuits have few distinct coefficients, and most are ±1. So a term names its factor by a number, ±1 take no
//! product, and the other terms wait until they fill the lanes. What is done depends on the circuit alone.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fixbase_arith::{Field, Kernel, Lanes, MOST_LANES, PrimeField, Task, words};
use rayon::prelude::*;

use super::curve::{Curve, Scalar, ScalarField, Secret, on_scalars, zeros};

/// A row, a wire, and the number of a factor.
pub type Term = [u32; 3];

/// The numbers of the factors 1 and −1.
const PLUS: u32 = 0;
const MINUS: u32 = 1;

/// The rows that a thread takes at a time.
const TASK_ROWS: usize = 2048;
/// A builder remembers up to 2^this factors. One that it has forgotten is only stored again.
const REMEMBERED_BITS: u32 = 15;

/// A sparse matrix over the scalars of a curve.
pub struct Matrix {
    curve: Curve,
    /// In the order of their rows.
    pub(crate) terms: Vec<Term>,
    /// In their stored form.
    pub(crate) factors: Vec<Scalar>,
}

impl Matrix {
    /// The matrix of `rows` by `wires` with these parts, if they fit together.
    pub(crate) fn checked(
        curve: Curve,
        terms: Vec<Term>,
        factors: Vec<Scalar>,
        [rows, wires]: [u32; 2],
    ) -> Option<Self> {
        let order = curve.order();
        let fits =
            |&[row, wire, factor]: &Term| row < rows && wire < wires && (factor as usize) < factors.len();
        let is_reduced = |factor: &Scalar| words::compare(factor, &order).is_lt();
        (terms.iter().all(fits) && terms.is_sorted_by_key(|term| term[0]) && factors.iter().all(is_reduced))
            .then_some(Self { curve, terms, factors })
    }

    /// The value of each of `rows` rows, which are all that have terms or more. `witness` has every wire.
    pub fn times(&self, kernel: Kernel, witness: &[Scalar], rows: usize) -> Secret {
        let mut values = zeros(rows);
        values.par_chunks_mut(TASK_ROWS).enumerate().for_each(|(task, values)| {
            let first_row = task * TASK_ROWS;
            let before = |row: usize| self.terms.partition_point(|term| (term[0] as usize) < row);
            let terms = &self.terms[before(first_row)..before(first_row + TASK_ROWS)];
            on_scalars!(self.curve, F => {
                let (factors, witness) = (cast_slice(&self.factors), cast_slice(witness));
                kernel.run(Product::<F> { terms, factors, witness, first_row, values: cast_slice_mut(values) })
            });
        });
        values
    }
}

struct Product<'a, F> {
    terms: &'a [Term],
    factors: &'a [F],
    witness: &'a [F],
    first_row: usize,
    values: &'a mut [F],
}

impl<F: Field> Task<F> for Product<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) {
        let Self { terms, factors, witness, first_row, values } = self;
        let (mut waiting, mut count) = ([[0; 3]; MOST_LANES], 0);
        for (index, &[row, wire, factor]) in terms.iter().enumerate() {
            let (row, wire) = (row as usize - first_row, wire as usize);
            match factor {
                PLUS => values[row] = values[row].add(&witness[wire]),
                MINUS => values[row] = values[row].sub(&witness[wire]),
                _ => (waiting[count], count) = ([row, wire, factor as usize], count + 1),
            }
            if count == L::COUNT || index + 1 == terms.len() {
                let wires = L::gather(|lane| &witness[waiting[lane][1]]);
                L::gather(|lane| &factors[waiting[lane][2]]).mul(&wires).scatter(|lane, product| {
                    if lane < count {
                        values[waiting[lane][0]] = values[waiting[lane][0]].add(&product);
                    }
                });
                count = 0;
            }
        }
    }
}

/// Collects a matrix from coefficients in any order.
pub struct MatrixBuilder {
    /// Its factors are still as they came.
    matrix: Matrix,
    order: Scalar,
    /// The number of the latest factor with each hash.
    remembered: Vec<u32>,
}

impl MatrixBuilder {
    /// Coefficients will come times 2^`shift`.
    pub fn new(curve: Curve, shift: u64) -> Self {
        let factors = on_scalars!(curve, F => {
            let one = F::reduce(&[2]).power(&[shift]);
            vec![one.to_scalar(), one.neg().to_scalar()]
        });
        let matrix = Matrix { curve, terms: Vec::new(), factors };
        Self { matrix, order: curve.order(), remembered: vec![PLUS; 1 << REMEMBERED_BITS] }
    }

    /// Adds a coefficient, whose `value` is 32 little-endian bytes.
    #[inline]
    pub fn push(&mut self, row: u32, wire: u32, value: &[u8]) -> Result<(), String> {
        let (value, Matrix { terms, factors, .. }) =
            (bytemuck::pod_read_unaligned::<Scalar>(value), &mut self.matrix);
        let mix = |hash: u64, word: &u64| (hash.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let latest = &mut self.remembered[(value.iter().fold(0, mix) >> (64 - REMEMBERED_BITS)) as usize];
        if !words::equal(&factors[*latest as usize], &value) {
            if words::compare(&value, &self.order).is_ge() {
                return Err("the file is damaged: this coefficient is not below the order".into());
            }
            *latest = factors[..2].iter().position(|unit| *unit == value).unwrap_or_else(|| {
                factors.push(value);
                factors.len() - 1
            }) as u32;
        }
        terms.push([row, wire, *latest]);
        Ok(())
    }

    /// The matrix.
    pub fn finish(self) -> Matrix {
        let Self { mut matrix, .. } = self;
        if !matrix.terms.is_sorted_by_key(|term| term[0]) {
            matrix.terms.sort_unstable();
        }
        on_scalars!(matrix.curve, F => {
            let over_one = F::stored_as(matrix.factors[PLUS as usize]).inverse();
            matrix.factors.iter_mut().for_each(|factor| *factor = cast(F::stored_as(*factor).mul(&over_one)));
        });
        matrix
    }
}
