//! What layouts, recoders and the planner know about a group. None of them is generic.

use super::Coordinate;
use crate::recode::Lattice;
use crate::words;

/// A scalar as a plain integer, wide enough for every group.
pub type Integer = [u64; 5];

/// The facts about a group that need no field arithmetic.
#[derive(Debug, PartialEq)]
pub struct Spec {
    pub name: &'static str,
    pub order: Integer,
    pub half_order: Integer,
    pub coordinate_bytes: usize,
    pub glv: Option<Lattice>,
    pub has_edwards_form: bool,
    /// Set if the curve has points outside the group: the λ for which λ² + λ + 1 is the order.
    pub subgroup_test: Option<u128>,
    /// The time of a field product on the scalar kernel and on a vector one, as a multiple of its
    /// time on BLS12-381 G1. They are estimates, from the counts of limbs.
    pub product_cost: [f32; 2],
}

impl Spec {
    pub const fn new<F: Coordinate>(name: &'static str, order: &str, product_cost: [f32; 2]) -> Self {
        let order = words::from_hex(order);
        Self {
            name,
            order,
            half_order: words::halve(&order),
            coordinate_bytes: size_of::<F>(),
            glv: None,
            has_edwards_form: F::EDWARDS.is_some(),
            subgroup_test: None,
            product_cost,
        }
    }

    /// Adds GLV, given the lattice vectors (a, −b) and (b, c), where a·c + b² is the order.
    pub const fn with_lattice(self, a: u128, b: u128, c: u128) -> Self {
        Self { glv: Some(Lattice::new(a, b, c, &self.order)), ..self }
    }

    /// Adds GLV and the subgroup test of a BLS12 curve with the seed ±z, for which λ = z² − 1.
    pub const fn with_bls12_seed(self, z: u64) -> Self {
        let lambda = z as u128 * z as u128 - 1;
        Self { subgroup_test: Some(lambda), ..self.with_lattice(lambda, 1, lambda + 1) }
    }

    /// The greatest magnitude of a centred scalar, or of its GLV halves.
    pub fn largest_magnitude(&self, glv: bool) -> Integer {
        match &self.glv {
            Some(lattice) if glv => words::from_u128(lattice.bound),
            _ => self.half_order,
        }
    }

    /// The bits that digits must cover: those of a magnitude, and one for the last carry.
    pub fn digit_bits(&self, glv: bool) -> u32 {
        words::bit_length(&self.largest_magnitude(glv)) + 1
    }

    /// Reads a little-endian scalar of whole words, and reduces it.
    #[inline]
    pub fn integer(&self, bytes: &[u8]) -> Integer {
        let mut integer = [0; 5];
        for (word, bytes) in integer.iter_mut().zip(bytes.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        if words::compare(&integer, &self.order).is_lt() { integer } else { self.reduce(integer) }
    }

    #[cold]
    fn reduce(&self, mut integer: Integer) -> Integer {
        let spare_bits = words::bit_length(&integer) - words::bit_length(&self.order);
        let mut multiple = (0..spare_bits).fold(self.order, |multiple, _| words::add(&multiple, &multiple));
        for _ in 0..=spare_bits {
            if let (reduced, false) = words::sub(&integer, &multiple) {
                integer = reduced;
            }
            multiple = words::halve(&multiple);
        }
        integer
    }
}
