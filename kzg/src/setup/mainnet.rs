//! The public output of Ethereum's KZG ceremony, as compressed points. See `data/README.md`.

/// The 4096 Lagrange points of G1, in natural order.
pub static MAINNET_G1_LAGRANGE: &[u8] = include_bytes!("../../data/mainnet-g1-lagrange.bin");

/// The first 4096 powers of τ in G1.
pub static MAINNET_G1_MONOMIAL: &[u8] = include_bytes!("../../data/mainnet-g1-monomial.bin");

/// The first 65 powers of τ in G2.
pub static MAINNET_G2: &[u8] = include_bytes!("../../data/mainnet-g2-monomial.bin");
