//! Writes points and files as provers do.

use ark_ec::AffineRepr;
use ark_ff::{BigInteger, Field, PrimeField};

/// The parts of x and then of y, the real one first. The identity has zeros.
fn parts<A: AffineRepr>(point: &A) -> [Vec<<A::BaseField as Field>::BasePrimeField>; 2] {
    <[_; 2]>::from(point.xy().unwrap_or_default()).map(|c| c.to_base_prime_field_elements().collect())
}

pub fn montgomery<A: AffineRepr>(points: &[A]) -> Vec<u8> {
    fn bytes<F: PrimeField>(part: F) -> Vec<u8> {
        (part * F::from(2).pow([64 * F::BigInt::NUM_LIMBS as u64])).into_bigint().to_bytes_le()
    }
    points.iter().flat_map(parts).flatten().flat_map(bytes).collect()
}

/// gnark's encoding on BN254, for points that are not the identity.
pub fn gnark<A: AffineRepr>(points: &[A], compressed: bool) -> Vec<u8> {
    let encode = |point: &A| {
        let [mut x, y] = parts(point)
            .map(|c| Vec::from_iter(c.iter().rev().flat_map(|part| part.into_bigint().to_bytes_be())));
        if compressed {
            x[0] |= if point.y().unwrap() > -point.y().unwrap() { 0xc0 } else { 0x80 };
        } else {
            x.extend(y);
        }
        x
    };
    points.iter().flat_map(encode).collect()
}

/// halo2's compressed points. The identity has whichever of bits 6 and 7 is not the sign.
pub fn by_parity<A: AffineRepr>(points: &[A], sign_bit: u8) -> Vec<u8> {
    let encode = |point: &A| {
        let [x, y] = parts(point);
        let mut bytes = Vec::from_iter(x.iter().flat_map(|part| part.into_bigint().to_bytes_le()));
        *bytes.last_mut().unwrap() |=
            u8::from(y[0].into_bigint().is_odd()) << sign_bit | u8::from(point.is_zero()) << (13 - sign_bit);
        bytes
    };
    points.iter().flat_map(encode).collect()
}

/// Big-endian x and y, each part of which has `width` bytes.
pub fn coordinates<A: AffineRepr>(points: &[A], width: usize) -> Vec<u8> {
    let padded = |bytes: Vec<u8>| [vec![0; width - bytes.len()], bytes].concat();
    points
        .iter()
        .flat_map(parts)
        .flatten()
        .flat_map(|part| padded(part.into_bigint().to_bytes_be()))
        .collect()
}

/// A slice as Go's memory has it.
pub fn dumped<A: AffineRepr>(points: &[A]) -> Vec<u8> {
    [&(points.len() as u64).to_le_bytes()[..], &montgomery(points)].concat()
}

pub const MARKER: &[u8] = b"\xef\xbe\xad\xde\0\0\0\0";

/// The container of snarkjs.
pub fn container(magic: &str, version: u32, sections: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut file =
        [magic.as_bytes(), &version.to_le_bytes(), &(sections.len() as u32).to_le_bytes()].concat();
    for (id, bytes) in sections {
        file.extend([&id.to_le_bytes()[..], &(bytes.len() as u64).to_le_bytes(), bytes].concat());
    }
    file
}

/// A prime after its length, as that container has it.
pub fn prime<F: PrimeField>() -> Vec<u8> {
    let bytes = F::MODULUS.to_bytes_le();
    [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat()
}

pub fn patched(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    [&file[..at], bytes, &file[at + bytes.len()..]].concat()
}
