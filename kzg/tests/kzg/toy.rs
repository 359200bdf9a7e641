//! Setups whose secret is known, made with arkworks, so that a commitment is one multiplication.

use ark_bls12_381::{Fr, G1Projective, G2Projective};
use ark_ec::{CurveGroup, PrimeGroup};
use ark_ff::{FftField, Field};
use ark_serialize::CanonicalSerialize;
use blst::min_pk::{PublicKey, Signature};
use blst::{blst_fr, blst_p1_affine, blst_p2_affine};
use fixbase_kzg::{Bytes48, Result, Setup};

pub fn secret() -> Fr {
    Fr::from(0x5eed_u64).pow([1000])
}

pub fn powers(base: Fr, count: usize) -> Vec<Fr> {
    (0..count as u64).map(|exponent| base.pow([exponent])).collect()
}

pub fn roots(size: usize) -> Vec<Fr> {
    powers(Fr::get_root_of_unity(size as u64).unwrap(), size)
}

/// The Lagrange polynomials of the roots of unity, at `secret`.
pub fn lagrange(secret: Fr, size: usize) -> Vec<Fr> {
    let factor = (secret.pow([size as u64]) - Fr::ONE) / Fr::from(size as u64);
    roots(size).into_iter().map(|root| factor * root / (secret - root)).collect()
}

pub fn bit_reversed<T: Clone>(items: &[T]) -> Vec<T> {
    let reverse = |index: usize| index.reverse_bits().unbounded_shr(usize::BITS - items.len().ilog2());
    (0..items.len()).map(|index| items[reverse(index)].clone()).collect()
}

fn compress<const N: usize>(point: impl CurveGroup) -> [u8; N] {
    let mut bytes = [0; N];
    point.into_affine().serialize_compressed(&mut bytes[..]).unwrap();
    bytes
}

pub fn g1(scalar: Fr) -> Bytes48 {
    compress(G1Projective::generator() * scalar)
}

pub fn g2(scalar: Fr) -> [u8; 96] {
    compress(G2Projective::generator() * scalar)
}

pub fn blst_g1(bytes: Bytes48) -> blst_p1_affine {
    PublicKey::uncompress(&bytes).unwrap().into()
}

pub fn blst_g2(bytes: [u8; 96]) -> blst_p2_affine {
    Signature::uncompress(&bytes).unwrap().into()
}

/// Both libraries keep a scalar in the same Montgomery form.
pub fn blst_scalar(scalar: &Fr) -> blst_fr {
    blst_fr { l: scalar.0.0 }
}

/// The sections of a setup, to be changed at will and written as c-kzg's text.
#[derive(Clone)]
pub struct Text {
    pub lagrange: Vec<Bytes48>,
    pub g2: Vec<[u8; 96]>,
    pub monomial: Vec<Bytes48>,
}

impl Text {
    pub fn new(secret: Fr, size: usize, g2_points: usize) -> Self {
        Self {
            lagrange: lagrange(secret, size).into_iter().map(g1).collect(),
            g2: powers(secret, g2_points).into_iter().map(g2).collect(),
            monomial: powers(secret, size).into_iter().map(g1).collect(),
        }
    }

    pub fn mainnet() -> Self {
        use fixbase_kzg::mainnet::{G1_LAGRANGE, G1_MONOMIAL, G2_MONOMIAL};
        Self {
            lagrange: G1_LAGRANGE.as_chunks().0.to_vec(),
            g2: G2_MONOMIAL.as_chunks().0.to_vec(),
            monomial: G1_MONOMIAL.as_chunks().0.to_vec(),
        }
    }

    /// Loads a changed copy from a file named `setup.txt`.
    pub fn load_after(&self, change: impl FnOnce(&mut Self)) -> Result<Setup> {
        let mut text = self.clone();
        change(&mut text);
        let mut lines = vec![self.lagrange.len().to_string(), text.g2.len().to_string()];
        lines.extend(text.lagrange.iter().map(hex::encode));
        lines.extend(text.g2.iter().map(hex::encode));
        lines.extend(text.monomial.iter().map(hex::encode));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("setup.txt");
        std::fs::write(&path, lines.join("\n")).unwrap();
        Setup::load(path)
    }

    /// Leaves no monomial section, as older files did.
    pub fn drop_monomial(&mut self) {
        self.monomial.clear();
    }

    /// Puts the monomial points where the Lagrange points belong, as the oldest files did.
    pub fn drop_lagrange(&mut self) {
        self.lagrange = std::mem::take(&mut self.monomial);
    }
}
