//! The files of circom and snarkjs, written from a circuit and known secrets.

use ark_ec::pairing::Pairing;
use ark_ec::{AffineRepr, PrimeGroup, ScalarMul};
use ark_ff::{BigInteger, Field, One, PrimeField, Zero};
use ark_groth16::VerifyingKey;
use fixbase_prover::Input;

use crate::circuit::Circuit;

/// The sections of a file.
#[derive(Clone)]
pub struct File {
    magic: &'static str,
    pub sections: Vec<(u32, Vec<u8>)>,
}

impl File {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = [self.magic.as_bytes(), &numbers([1, self.sections.len()])].concat();
        for (id, section) in &self.sections {
            bytes.extend([&id.to_le_bytes()[..], &(section.len() as u64).to_le_bytes(), section].concat());
        }
        bytes
    }

    pub fn input(&self) -> Input {
        Input::from_bytes(&format!("my.{}", self.magic), self.bytes())
    }

    /// A copy with one section changed.
    pub fn with(&self, id: u32, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut file = self.clone();
        change(&mut file.sections.iter_mut().find(|section| section.0 == id).unwrap().1);
        file
    }
}

fn numbers<const N: usize>(numbers: [usize; N]) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()).collect()
}

fn plain<F: PrimeField>(value: F) -> Vec<u8> {
    value.into_bigint().to_bytes_le()
}

fn prime<F: PrimeField>() -> Vec<u8> {
    [numbers([plain(F::ONE).len()]), F::MODULUS.to_bytes_le()].concat()
}

fn radix<F: PrimeField>() -> F {
    F::from(256).pow([plain(F::ONE).len() as u64])
}

fn points<P: AffineRepr>(points: &[P]) -> Vec<u8> {
    let coordinates = points.iter().flat_map(|point| <[_; 2]>::from(point.xy().unwrap_or_default()));
    let parts = coordinates.flat_map(|coordinate| Vec::from_iter(coordinate.to_base_prime_field_elements()));
    let radix: <P::BaseField as Field>::BasePrimeField = radix();
    parts.flat_map(|part| plain(part * radix)).collect()
}

/// The root of unity of snarkjs.
pub fn root<F: PrimeField>(order: usize) -> F {
    F::from(5).pow((-F::ONE).into_bigint() >> order.ilog2())
}

fn lagrange<F: PrimeField>(n: usize, tau: F) -> Vec<F> {
    let (root, scale) = (root::<F>(n), (tau.pow([n as u64]) - F::ONE) / F::from(n as u64));
    (0..n as u64).map(|i| root.pow([i])).map(|x| scale * x / (tau - x)).collect()
}

pub fn wtns<F: PrimeField>(witness: &[F]) -> File {
    let (header, values) =
        ([prime::<F>(), numbers([witness.len()])], witness.iter().copied().flat_map(plain));
    File { magic: "wtns", sections: vec![(1, header.concat()), (2, values.collect())] }
}

pub fn r1cs<F: PrimeField>(circuit: &Circuit<F>) -> File {
    let mut constraints = Vec::new();
    for sum in circuit.rows.iter().flatten() {
        constraints.extend(numbers([sum.len()]));
        // The key has them the other way round.
        constraints
            .extend(sum.iter().rev().flat_map(|&(wire, factor)| [numbers([wire]), plain(factor)].concat()));
    }
    let counts = numbers([circuit.witness.len(), 0, circuit.public, 0, 0, 0, circuit.rows.len()]);
    File { magic: "r1cs", sections: vec![(2, constraints), (1, [prime::<F>(), counts].concat())] }
}

pub fn zkey<E: Pairing>(circuit: &Circuit<E::ScalarField>) -> (File, VerifyingKey<E>) {
    let [tau, alpha, beta, gamma, delta] =
        [3, 5, 7, 11, 13].map(|base| E::ScalarField::from(base).pow([999]));
    let (wires, inputs) = (circuit.witness.len(), circuit.public + 1);
    let input_rows = (0..inputs).map(|wire| [vec![(wire, One::one())], vec![], vec![]]);
    let rows = Vec::from_iter(circuit.rows.iter().cloned().chain(input_rows));
    let n = rows.len().next_power_of_two();

    let (mut columns, mut coefficients) = ([(); 3].map(|()| vec![E::ScalarField::zero(); wires]), Vec::new());
    for (row, (sums, weight)) in rows.iter().zip(lagrange(n, tau)).enumerate() {
        for (matrix, sum) in sums.iter().enumerate() {
            for &(wire, factor) in sum {
                columns[matrix][wire] += factor * weight;
                let record =
                    [numbers([matrix, row, wire]), plain(factor * radix::<E::ScalarField>().square())];
                coefficients.extend((matrix < 2).then(|| record.concat()));
            }
        }
    }
    let [a, b, c] = columns;
    let over = |wire: usize| if wire < inputs { gamma } else { delta };
    let k = Vec::from_iter((0..wires).map(|wire| (beta * a[wire] + alpha * b[wire] + c[wire]) / over(wire)));
    let h = Vec::from_iter(lagrange(2 * n, tau).into_iter().skip(1).step_by(2).map(|value| value / delta));

    let in_g1 = |logarithms: &[E::ScalarField]| E::G1::generator().batch_mul(logarithms);
    let in_g2 = |logarithms: &[E::ScalarField]| E::G2::generator().batch_mul(logarithms);
    let (g1, g2, k) = (in_g1(&[alpha, beta, delta]), in_g2(&[beta, gamma, delta]), in_g1(&k));
    let primes = [prime::<E::BaseField>(), prime::<E::ScalarField>(), numbers([wires, circuit.public, n])];
    let sections = [
        numbers([1]),
        [primes.concat(), points(&g1[..2]), points(&g2[..2]), points(&g1[2..]), points(&g2[2..])].concat(),
        points(&k[..inputs]),
        [numbers([coefficients.len()]), coefficients.concat()].concat(),
        points(&in_g1(&a)),
        points(&in_g1(&b)),
        points(&in_g2(&b)),
        points(&k[inputs..]),
        points(&in_g1(&h)),
    ];
    let (gamma_abc_g1, [beta_g2, gamma_g2, delta_g2]) = (k[..inputs].to_vec(), [g2[0], g2[1], g2[2]]);
    let verifying = VerifyingKey { alpha_g1: g1[0], beta_g2, gamma_g2, delta_g2, gamma_abc_g1 };
    (File { magic: "zkey", sections: (1..).zip(sections).collect() }, verifying)
}
