//! A blob's polynomial, worked on in the form that it comes in: its values at the roots wᵢ.

use crate::fft::DOMAIN;
use crate::field::Scalar;

/// p(z), in two products for each value and with no inversion but that of a constant.
///
/// Write p(X) = e(X²) + X·o(X²). Then p(z) is the value of e + z·o at z², and the values of that
/// polynomial of half the length come from neighbours: 2e(w²) = p(w) + p(−w), and
/// 2o(w²) = (p(w) − p(−w)) / w. The factors of two are removed at the end.
pub(crate) fn evaluate(values: &[Scalar], mut z: Scalar) -> Scalar {
    let halve = |values: &[Scalar], z: Scalar| -> Vec<Scalar> {
        let pairs = values.as_chunks().0.iter().zip(DOMAIN.inverse_twiddles());
        pairs.map(|(&[a, b], &inverse)| a + b + (a - b) * inverse * z).collect()
    };
    let mut folded = halve(values, z);
    while folded.len() > 1 {
        z *= z;
        folded = halve(&folded, z);
    }
    folded[0] * Scalar::from(values.len()).inverse()
}

/// The values of q(X) = (p(X) − y) / (X − z), where y = p(z).
pub(crate) fn quotient(values: &[Scalar], z: Scalar, y: Scalar) -> Vec<Scalar> {
    let mut quotient: Vec<_> = (0..values.len()).map(|index| DOMAIN.root(index) - z).collect();
    let pole = quotient.iter().position(|&difference| difference == Scalar::ZERO);
    Scalar::invert_all(&mut quotient);
    quotient.iter_mut().zip(values).for_each(|(inverse, &value)| *inverse *= value - y);
    if let Some(index) = pole {
        lower_degree(&mut quotient, index, |index| DOMAIN.root(index));
    }
    quotient
}

/// Sets `values[index]` so that the polynomial's top coefficient, Σ valueᵢ·wᵢ / n, is zero.
pub(crate) fn lower_degree(values: &mut [Scalar], index: usize, root: impl Fn(usize) -> Scalar) {
    values[index] = Scalar::ZERO;
    let others: Scalar = values.iter().enumerate().map(|(index, &value)| value * root(index)).sum();
    values[index] = -others * root(index).inverse();
}
