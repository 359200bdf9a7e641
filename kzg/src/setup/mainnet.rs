//! The public output of Ethereum's KZG ceremony, as compressed points.

#[cfg(feature = "files")]
use {
    fixbase::AnyCurve,
    fixbase_formats::trusted_bases,
    fixbase_tablegen::{AnyBases, Result, Selection},
};

/// The word that stands for this setup where a file of bases is expected.
pub const NAME: &str = "mainnet";

/// The 4096 Lagrange points of G1, in natural order.
pub static G1_LAGRANGE: &[u8] = include_bytes!("../../data/mainnet-g1-lagrange.bin");

/// The first 4096 powers of τ in G1.
pub static G1_MONOMIAL: &[u8] = include_bytes!("../../data/mainnet-g1-monomial.bin");

/// The first 65 powers of τ in G2.
pub static G2_MONOMIAL: &[u8] = include_bytes!("../../data/mainnet-g2-monomial.bin");

/// Some of its points, as the bases of a table.
#[cfg(feature = "files")]
pub fn bases(curve: AnyCurve, selection: Selection) -> Result<AnyBases> {
    trusted_bases(curve, NAME, [G1_LAGRANGE, G1_MONOMIAL, G2_MONOMIAL], selection).map(AnyBases::from)
}
