//! A setup as lists of points, and its JSON.

use blstrs::{G1Affine, G2Affine};
use fixbase_kzg::mainnet;
use serde::Deserialize;

/// The powers of a secret in both groups. The default is mainnet's.
#[derive(Debug, Deserialize, PartialEq, Eq)]
pub struct TrustedSetup {
    /// 4096 powers in G1.
    pub g1_monomial: Vec<G1Affine>,
    /// 65 powers in G2.
    pub g2_monomial: Vec<G2Affine>,
}

/// The specification's file. Its Lagrange points are not read.
#[derive(Deserialize)]
struct Json {
    g1_monomial: Vec<String>,
    g2_monomial: Vec<String>,
}

impl Default for TrustedSetup {
    fn default() -> Self {
        Self::decompress(mainnet::G1_MONOMIAL.as_chunks().0, mainnet::G2_MONOMIAL.as_chunks().0)
    }
}

impl TrustedSetup {
    /// Reads the specification's JSON, and checks that each point is in its group. Mainnet's need no check.
    ///
    /// # Panics
    ///
    /// As in rust_eth_kzg, if it is malformed.
    pub fn from_json(json: &str) -> Self {
        let setup: Self = Self::from_json_unchecked(json);
        let (g1, g2) = setup.compress();
        let g1_holds =
            g1 == mainnet::G1_MONOMIAL || setup.g1_monomial.iter().all(|p| p.is_torsion_free().into());
        let g2_holds =
            g2 == mainnet::G2_MONOMIAL || setup.g2_monomial.iter().all(|p| p.is_torsion_free().into());
        assert!(g1_holds && g2_holds, "the setup has a point outside the subgroup of order r");
        setup
    }

    /// As [`from_json`](Self::from_json), but it takes any point of the curves.
    pub fn from_json_unchecked(json: &str) -> Self {
        let json: Json = serde_json::from_str(json).expect("the setup is the specification's JSON");
        Self::decompress(&unhex("g1_monomial", &json.g1_monomial), &unhex("g2_monomial", &json.g2_monomial))
    }

    /// The points of each group, end to end.
    pub(crate) fn compress(&self) -> (Vec<u8>, Vec<u8>) {
        (
            self.g1_monomial.iter().flat_map(G1Affine::to_compressed).collect(),
            self.g2_monomial.iter().flat_map(G2Affine::to_compressed).collect(),
        )
    }

    fn decompress(g1: &[[u8; 48]], g2: &[[u8; 96]]) -> Self {
        Self {
            g1_monomial: each("g1_monomial", g1, |bytes| G1Affine::from_compressed_unchecked(bytes).into()),
            g2_monomial: each("g2_monomial", g2, |bytes| G2Affine::from_compressed_unchecked(bytes).into()),
        }
    }
}

fn unhex<const N: usize>(name: &str, points: &[String]) -> Vec<[u8; N]> {
    each(name, points, |text| hex::decode(text.strip_prefix("0x")?).ok()?.try_into().ok())
}

fn each<A, B>(name: &str, points: &[A], read: impl Fn(&A) -> Option<B>) -> Vec<B> {
    let read = |(index, point)| {
        read(point).unwrap_or_else(|| panic!("{name}[{index}]: this is not 0x and a compressed point in hex"))
    };
    points.iter().enumerate().map(read).collect()
}
