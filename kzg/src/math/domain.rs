//! Ethereum's roots of unity w₀, w₁, ..., in bit-reversed order.
//!
//! Everything in its KZG is a place in the [transform's tree of remainders](fixbase_arith::ntt), so nothing
//! is ever permuted:
//!
//! | Blocks | Length | Are |
//! |---|---|---|
//! | 0 | 4096 | the coefficients of a blob's polynomial |
//! | 0..4096 | 1 | the blob |
//! | 0..8192 | 1 | the extended blob |
//! | k | 64 | the polynomial through cell k |

use std::sync::LazyLock;

use fixbase_arith::ntt::Domain;
use fixbase_arith::primes::bls12_381::Fr;

use crate::math::field::Scalar;
use crate::types::{CELLS_PER_EXT_BLOB, FIELD_ELEMENTS_PER_CELL};

/// The values of a cell, or the coefficients of the polynomial through it. They are
/// [plain](super::field::Plain).
pub(crate) type Row = [Fr; FIELD_ELEMENTS_PER_CELL];

/// The roots of the extended blob.
pub(crate) static DOMAIN: LazyLock<Domain<Fr>> =
    LazyLock::new(|| Domain::new(CELLS_PER_EXT_BLOB * FIELD_ELEMENTS_PER_CELL).expect("2^32 divides r − 1"));

/// wₖ.
pub(crate) fn root(k: usize) -> Scalar {
    Scalar(DOMAIN.root(k))
}
