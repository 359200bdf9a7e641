//! The two bases of a setup, and the orders of its Lagrange points.

use fixbase::scalars::Integer;
use fixbase::{AnyCurve, AnyPoints, Kernel};
use fixbase_arith::words;

use crate::error::{Error, Result};

/// Monomial points from Lagrange points in natural order, or the `inverse`. They are in the subgroup.
/// Unless `parallel` is set, it stays on the calling thread.
pub fn group_fft(kernel: Kernel, mut points: AnyPoints, inverse: bool, parallel: bool) -> Result<AnyPoints> {
    let root =
        root_of_unity(points.curve(), points.len()).map_err(|cause| Error::input(points.curve(), cause))?;
    points.fft(kernel, &root, inverse, parallel);
    Ok(points)
}

/// The root of unity of order `n` that Ethereum, arkworks and gnark agree on, or why there is none.
pub(crate) fn root_of_unity(curve: AnyCurve, n: usize) -> Result<Integer, String> {
    root_from(curve, n, curve.scalar_field().generator)
}

/// `generator` to the power (r − 1)/n.
pub fn root_from(curve: AnyCurve, n: usize, generator: u64) -> Result<Integer, String> {
    let root = |log| curve.scalar_field().root_of_unity(log, generator);
    n.is_power_of_two().then(|| root(n.ilog2())).flatten().ok_or_else(|| match root(0) {
        Some(_) => format!("there is no Lagrange basis of {n} points on this curve"),
        None => {
            format!("{generator} is a square among the scalars of {curve}, so it gives no roots of unity")
        }
    })
}

/// The odd k for which ω^k is ψ, where these are the roots of order `n` from the generators `from` and `to`.
/// Lagrange point i on ψ is then point i·k mod n on ω.
pub fn stride(curve: AnyCurve, n: usize, from: u64, to: u64) -> Result<u64, String> {
    root_from(curve, n, from)?;
    // Modulo each power of two, k is right if it is so for the roots of that order.
    (1..=n.ilog2()).try_fold(1, |k, log| {
        let (from, to) = (root_from(curve, 1 << log, from)?, root_from(curve, 1 << log, to)?);
        let is_right = curve.scalar_field().power(&from, &words::resize(&[k])) == to;
        Ok(if is_right { k } else { k + (1 << (log - 1)) })
    })
}

/// `index` with its log₂ `len` bits in reverse.
pub fn reversed(index: usize, len: usize) -> usize {
    index.reverse_bits().checked_shr(usize::BITS - len.ilog2()).unwrap_or(0)
}
