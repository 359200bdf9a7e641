//! Seeded bases and scalars on any curve. The benchmarks use this file too.

use fixbase::{AnyCurve, AnyPoints, AnyScalars, Budget, Error};

/// The bits in a group's order.
pub fn scalar_bits(curve: AnyCurve) -> u32 {
    let top = curve.order().iter().rposition(|&byte| byte != 0).expect("an order is not zero");
    8 * top as u32 + curve.order()[top].ilog2() + 1
}

/// `count` random multiples of the generator.
pub fn random_bases(curve: AnyCurve, count: usize) -> Result<AnyPoints, Error> {
    let scalars = random_scalars(curve, "fixbase bases", count, scalar_bits(curve));
    let generator = curve.builder(Budget::table_bytes(0)).build_any(&curve.generator())?;
    generator.multiples_any(0, AnyScalars::little_endian(&scalars))
}

/// Lists of scalars, as little-endian integers. A counter picks among them in turn.
pub struct Lists {
    pub(super) all: Vec<Vec<u8>>,
    pub(super) bits: u32,
}

impl Lists {
    /// Lists of `count` scalars of at most `bits` bits: so many short ones that no cache or branch predictor
    /// can learn them.
    pub fn new(curve: AnyCurve, count: usize, bits: u32) -> Self {
        let bits = bits.min(scalar_bits(curve));
        let list = |number| random_scalars(curve, &format!("fixbase scalars {number}"), count, bits);
        Self { all: (0..(32768 / count).max(2)).map(list).collect(), bits }
    }

    pub fn get(&self, counter: usize) -> &[u8] {
        &self.all[counter % self.all.len()]
    }
}

/// Little-endian integers of `bits` bits, each below the order.
fn random_scalars(curve: AnyCurve, seed: &str, count: usize, bits: u32) -> Vec<u8> {
    let mut random = blake3::Hasher::new().update(seed.as_bytes()).finalize_xof();
    let (mut scalars, used) = (vec![0; count * curve.scalar_bytes()], bits.div_ceil(8) as usize);
    for scalar in scalars.chunks_mut(curve.scalar_bytes()) {
        loop {
            random.fill(&mut scalar[..used]);
            scalar[used - 1] >>= bits.next_multiple_of(8) - bits;
            if scalar.iter().rev().lt(curve.order().iter().rev()) {
                break;
            }
        }
    }
    scalars
}
