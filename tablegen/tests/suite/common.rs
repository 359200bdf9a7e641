//! Setups with a known secret. The tests of `fixbase-formats` use them too.

use std::fmt::Debug;

use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{FftField, Field};
use ark_serialize::{CanonicalSerialize, Compress};
use fixbase::Curve;
use fixbase_tablegen::{Bases, Basis, Format, Input, Result, Selection};

pub use ark_bls12_381::G1Affine as ArkG1;

pub const SECRET: u64 = 1337;

/// Calls a generic function with each curve, and arkworks' type of its points.
macro_rules! on_every_curve {
    ($test:ident) => {
        $test::<fixbase::bls12_381::G1, ark_bls12_381::G1Affine>();
        $test::<fixbase::bls12_381::G2, ark_bls12_381::G2Affine>();
        $test::<fixbase::ark06::Bls12_381, ark_bls12_381::G1Affine>();
        $test::<fixbase::ark06::Bls12_377, ark_bls12_377::G1Affine>();
        $test::<fixbase::ark06::Bn254, ark_bn254::G1Affine>();
        $test::<fixbase::ark06::Mnt4_298, ark_mnt4_298::G1Affine>();
    };
}
pub(crate) use on_every_curve;

pub fn monomial<A: AffineRepr>(n: usize) -> Vec<A> {
    let powers =
        std::iter::successors(Some(A::generator().into_group()), |&p| Some(p * A::ScalarField::from(SECRET)));
    A::Group::normalize_batch(&powers.take(n).collect::<Vec<_>>())
}

/// In natural order, from Lᵢ(τ) = ωⁱ(τⁿ − 1) / n(τ − ωⁱ).
pub fn lagrange<A: AffineRepr>(n: usize) -> Vec<A> {
    let (n, secret) = (n as u64, A::ScalarField::from(SECRET));
    let root = A::ScalarField::get_root_of_unity(n).unwrap();
    let scale = (secret.pow([n]) - A::ScalarField::ONE) / A::ScalarField::from(n);
    (0..n)
        .map(|i| root.pow([i]))
        .map(|x| (A::generator() * (x * scale / (secret - x))).into_affine())
        .collect()
}

pub fn serialized(value: &impl CanonicalSerialize, mode: Compress) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.serialize_with_mode(&mut bytes, mode).unwrap();
    bytes
}

pub fn raw<A: AffineRepr>(points: &[A]) -> Vec<u8> {
    points.iter().flat_map(|point| serialized(point, Compress::Yes)).collect()
}

pub fn hex_of<A: AffineRepr>(points: &[A]) -> Vec<String> {
    points.iter().map(|point| hex::encode(serialized(point, Compress::Yes))).collect()
}

pub fn lines<A: AffineRepr>(points: &[A]) -> String {
    hex_of(points).join("\n") + "\n"
}

pub fn input(bytes: impl AsRef<[u8]>) -> Input {
    Input::from_bytes("file", bytes.as_ref().to_vec())
}

pub fn select(basis: Option<Basis>, domain: Option<usize>, points: Option<usize>) -> Selection {
    Selection::default().basis(basis).domain(domain).points(points)
}

pub fn in_basis(basis: Basis) -> Selection {
    select(Some(basis), None, None)
}

pub fn bases<C: Curve, A: AffineRepr>(points: &[A]) -> Bases<C> {
    Bases::read(&input(lines(points)).with_format(Format::Arkworks), Selection::default()).unwrap()
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T>, expected: &str) {
    let message = result.expect_err(expected).to_string();
    assert!(message.contains(expected), "{message:?} does not say {expected:?}");
}
