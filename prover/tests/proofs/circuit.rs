//! Circuits with their witnesses.

use ark_ff::PrimeField;
use ark_std::rand::rngs::StdRng;
use ark_std::rand::{Rng, SeedableRng};

/// Wires, each with its coefficient.
pub type Sum<F> = Vec<(usize, F)>;

#[derive(Clone)]
pub struct Circuit<F> {
    pub public: usize,
    pub rows: Vec<[Sum<F>; 3]>,
    pub witness: Vec<F>,
}

impl<F: PrimeField> Circuit<F> {
    /// Each row sets a new wire. Some are linear, some have no B, and terms repeat.
    pub fn random(rows: usize, public: usize) -> Self {
        let rng = &mut StdRng::seed_from_u64(rows as u64);
        let witness = [F::ONE].into_iter().chain((0..public).map(|_| F::rand(rng))).collect();
        let mut circuit = Self { public, rows: Vec::new(), witness };
        for row in 0..rows {
            let wires = circuit.witness.len();
            let mut sum = |most: usize| -> Sum<F> {
                let factors = [F::ONE, -F::ONE, F::from(2), F::ZERO, F::rand(rng)];
                let length = rng.gen_range(most.min(1)..=most);
                (0..length).map(|_| (rng.gen_range(0..wires), factors[rng.gen_range(0..5)])).collect()
            };
            let [a, b, mut c] = [[0, 0, 4], [3, 0, 2], [4, 3, 2], [11, 2, 0]][row % 4].map(&mut sum);
            circuit.witness.push(circuit.value(&a) * circuit.value(&b) - circuit.value(&c));
            c.push((wires, F::ONE));
            circuit.rows.push([a, b, c]);
        }
        circuit
    }

    /// Says that each wire is a bit.
    pub fn bits(bits: impl Iterator<Item = bool>) -> Self {
        let witness = Vec::from_iter([true].into_iter().chain(bits).map(F::from));
        let rows = (1..witness.len()).map(|wire| [(); 3].map(|()| vec![(wire, F::ONE)])).collect();
        Self { public: 0, rows, witness }
    }

    fn value(&self, sum: &Sum<F>) -> F {
        sum.iter().map(|&(wire, factor)| self.witness[wire] * factor).sum()
    }
}
