//! The points of a `.zkey`: x and y in Montgomery form, little-endian, and zeros for the identity.

use bytemuck::{cast_slice_mut, from_bytes};
use fixbase::encodings::{AnyCodec, Style};
use fixbase::{AnyCurve, AnyPoints, AnyTable, Budget, Kernel, Method};
use fixbase_arith::primes::{bls12_381, bn254};
use fixbase_arith::{Field, PrimeField, words};
use fixbase_bases::{Error, Result};
use fixbase_formats::Input;
use fixbase_formats::iden3::container::Container;
use rayon::prelude::*;

use crate::math::Curve;

/// What is read and converted at a time: whole points of every group, within the second-level cache.
const CHUNK_BYTES: usize = 3 << 16;

pub fn codec(group: AnyCurve) -> AnyCodec {
    AnyCodec::new(group, Style::Montgomery, false)
}

/// A point that has been checked to be in its group. `place` names it.
pub fn checked(input: &Input, place: &str, group: AnyCurve, bytes: &[u8]) -> Result<AnyPoints> {
    let kernel = Kernel::Scalar;
    let points =
        codec(group).decode(kernel, bytes).and_then(|points| points.check_on(kernel).map(|()| points));
    points.map_err(|(index, _)| damaged(input, place, group, index))
}

pub fn damaged(input: &Input, place: &str, group: AnyCurve, index: usize) -> Error {
    let place = format!("{}, {place}, point {index}", input.name());
    Error::input(place, format_args!("the key is damaged: this is no point of {group}"))
}

/// The table of the `count` points in a section, with nothing precomputed.
///
/// They go straight to their places, and are not checked to be on the curve: one that is not spoils the proof,
/// and that is verified.
pub fn bare_table(
    file: &Container,
    section: u32,
    curve: Curve,
    group: AnyCurve,
    count: u32,
) -> Result<AnyTable> {
    let start = file.values(section, count, codec(group).width())?;
    let builder = group.builder(Budget::table_bytes(0)).method(Method::Bare);
    AnyTable::from_entries(*builder.plan(count as usize)?.chosen().layout(), |entries| {
        entries.par_chunks_mut(CHUNK_BYTES).enumerate().try_for_each(|(number, chunk)| {
            let offset = start + (number * CHUNK_BYTES) as u64;
            file.input.read_at(offset, chunk)?;
            check_range(file.input, offset, curve, chunk)?;
            // On BLS12-381, the radix of words is that of tables.
            if curve == Curve::Bn254 {
                cast_slice_mut(chunk).iter_mut().for_each(|words| *words = times_2_to_the_32(words));
            }
            Ok(())
        })
    })
}

/// Refuses a coordinate that is too large, among `bytes` that are from `offset` in their file.
pub fn check_range(input: &Input, offset: u64, curve: Curve, bytes: &[u8]) -> Result<()> {
    fn stray<F: Field>(bytes: &[u8]) -> Option<usize> {
        let is_stray = |coordinate| !from_bytes::<F>(coordinate).is_canonical();
        bytes.chunks_exact(size_of::<F>()).position(is_stray).map(|index| index * size_of::<F>())
    }
    let found = match curve {
        Curve::Bn254 => stray::<bn254::Fq>(bytes),
        Curve::Bls12_381 => stray::<bls12_381::Fq>(bytes),
    };
    let cause = "the key is damaged: this coordinate is not below the prime";
    found.map_or(Ok(()), |byte| Err(input.refuse_byte(offset + byte as u64, cause)))
}

/// `x`·2^32 modulo BN254's prime, in a fifth of a product's time. The top words give a quotient that is at most one
/// too small.
fn times_2_to_the_32(x: &[u64; 4]) -> [u64; 4] {
    const PRIME: [u64; 4] = words::resize(&bn254::Fq::MODULUS);
    const RECIPROCAL: u128 = (1 << 124) / (PRIME[3] as u128 + 1);
    let (quotient, mut carry) = (((u128::from(x[3]) * RECIPROCAL) >> (124 - 32)) as u64, 0);
    let multiple = PRIME.map(|word| {
        let product = words::multiply_add(word, quotient, carry, 0);
        carry = product.1;
        product.0
    });
    let shifted = [x[0] << 32, x[1] << 32 | x[0] >> 32, x[2] << 32 | x[1] >> 32, x[3] << 32 | x[2] >> 32];
    let rest = words::sub(&shifted, &multiple).0;
    if rest[3] < PRIME[3] { rest } else { words::reduce_once(&rest, &PRIME) }
}

#[cfg(test)]
mod tests {
    use fixbase_arith::Lanes;

    use super::*;

    #[test]
    fn the_short_way_is_the_product() {
        let [step, shift] = [7, 1 << 32].map(|integer| bn254::Fq::reduce(&[integer]));
        // These come out next to a multiple of the prime, where the quotient is hardest to tell.
        let close = (0..9).map(|small| bn254::Fq::from_montgomery([small, 0, 0, 0]).mul(&shift.inverse()));
        let random = std::iter::successors(Some(step), |power| Some(power.mul(&step))).take(1000);
        for x in close.chain(random).flat_map(|x| [x, x.neg()]) {
            assert_eq!(times_2_to_the_32(&x.0), x.mul(&shift).0);
        }
    }
}
