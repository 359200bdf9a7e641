//! What the specification's recovery gives for cells that belong to no one blob.
//!
//! It multiplies the known values by a polynomial Z that vanishes on the missing cells, and divides by Z again
//! on a coset. Where Z does not divide the product, that gives a polynomial of up to twice a blob's degree.
//! It is of no use, but nodes that differ on it could disagree.

use fixbase_arith::ntt::{Domain, bit_reverse};
use fixbase_arith::primes::bls12_381::Fr;
use fixbase_arith::{Field, Kernel, Lanes, PrimeField};
use fixbase_kzg::{Blob, Cell, CellsAndProofs, FIELD_ELEMENTS_PER_BLOB, Kzg, Result};
use fixbase_kzg::{CELLS_PER_EXT_BLOB as CELLS, FIELD_ELEMENTS_PER_CELL as LENGTH};

/// The specification's coset is the roots of unity times this.
const COSET_SHIFT: u64 = 7;

/// What a library makes of the polynomial that it recovers from cells of no one blob.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    /// Its cells, and the proofs of its lower half, as in c-kzg.
    Whole,
    /// The cells and the proofs of its lower half, as in go-eth-kzg.
    Truncated,
}

impl Stray {
    /// It is `None` if the input is malformed in any other way.
    pub(crate) fn recover(
        self,
        kzg: &Kzg,
        indices: &[u64],
        cells: &[&Cell],
        proves: bool,
    ) -> Option<Result<CellsAndProofs>> {
        let ascend: bool = indices.is_sorted_by(|a, b| a < b) && *indices.last()? < CELLS as u64;
        if !ascend || indices.len() != cells.len() || indices.len() < CELLS / 2 {
            return None;
        }
        let domain: Domain<Fr> = Domain::new(CELLS * LENGTH).expect("2^32 divides r − 1");
        let whole: Vec<Fr> = quotient(&domain, indices, cells)?;
        let lower: Vec<u8> = evaluate(&domain, whole[..FIELD_ELEMENTS_PER_BLOB].to_vec());
        let blob: &Blob = lower[..].try_into().expect("these are a blob's values");
        let of_lower = match proves {
            true => kzg.compute_cells_and_kzg_proofs(blob),
            false => kzg.compute_cells(blob).map(|cells| (cells, Vec::new())),
        };
        Some(of_lower.map(|(cells, proofs)| match self {
            Self::Whole => (evaluate(&domain, whole).as_chunks().0.to_vec(), proofs),
            Self::Truncated => (cells, proofs),
        }))
    }
}

/// The coefficients of that polynomial, if every scalar is below r.
fn quotient(domain: &Domain<Fr>, indices: &[u64], cells: &[&Cell]) -> Option<Vec<Fr>> {
    // Cell k holds the values where X⁶⁴ = wₖ, so Z is a polynomial in X⁶⁴.
    let missing = Vec::from_iter((0..CELLS).filter(|&k| !indices.contains(&(k as u64))));
    let vanishing = |y: Fr| missing.iter().fold(Fr::ONE, |product, &k| product.mul(&y.sub(&domain.root(k))));
    let mut values: Vec<Fr> = vec![Fr::ZERO; CELLS * LENGTH];
    for (&k, cell) in indices.iter().zip(cells) {
        let factor: Fr = vanishing(domain.root(k as usize));
        for (value, bytes) in values[k as usize * LENGTH..].iter_mut().zip(cell.as_chunks::<32>().0) {
            // Every step is linear, so the integers themselves can stand for Montgomery forms.
            let words: [u64; 4] = [3, 2, 1, 0].map(|word| u64::from_be_bytes(bytes.as_chunks().0[word]));
            *value = Some(Fr::from_montgomery(words)).filter(Fr::is_canonical)?.mul(&factor);
        }
    }

    let (shift, size) = (Fr::reduce(&[COSET_SHIFT]), values.len());
    let cell_shift: Fr = shift.power(&[LENGTH as u64]);
    domain.merge(Kernel::detect(), &mut values, &[0], size, &[Fr::reduce(&[size as u64]).inverse()]);
    domain.forward_on_coset(&mut values, &shift);
    bit_reverse(&mut values);
    for (k, cell) in values.chunks_mut(LENGTH).enumerate() {
        let inverse: Fr = vanishing(cell_shift.mul(&domain.root(k))).inverse();
        cell.iter_mut().for_each(|value| *value = value.mul(&inverse));
    }
    bit_reverse(&mut values);
    domain.inverse_on_coset(&mut values, &shift);
    Some(values)
}

/// The bytes of a polynomial's values, in a blob's order.
fn evaluate(domain: &Domain<Fr>, mut values: Vec<Fr>) -> Vec<u8> {
    let size: usize = values.len();
    domain.split(Kernel::detect(), &mut values, &[0], size, &[]);
    values.iter().flat_map(|value| value.0.iter().rev().flat_map(|word| word.to_be_bytes())).collect()
}
