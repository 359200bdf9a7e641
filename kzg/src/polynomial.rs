//! A blob's polynomial, worked on in the form that it comes in: its values at the roots wᵢ.
//!
//! Write p(X) = e(X²) + X·o(X²), and let f = e + z·o, which has half the length. Then p(z) = f(z²).
//! And if g is the quotient of f by X − z², that of p by X − z is (X + z)·g(X²) + o(X²). Nothing is
//! inverted, so a z among the roots is no special case.

use crate::fft::DOMAIN;
use crate::field::Scalar;

/// p(z), in two products for each value.
pub(crate) fn evaluate(values: &[Scalar], z: Scalar) -> Scalar {
    match values {
        [constant] => *constant,
        _ => evaluate(&fold(values, z).0, z * z),
    }
}

/// The values of the quotient of p by X − z, and the remainder p(z), in four products for each value.
pub(crate) fn divide(values: &[Scalar], z: Scalar) -> (Vec<Scalar>, Scalar) {
    if let [constant] = values {
        return (vec![Scalar::ZERO], *constant);
    }
    let (folded, odd) = fold(values, z);
    let (half_quotient, remainder) = divide(&folded, z * z);
    let mut quotient = Vec::with_capacity(values.len());
    for (index, (g, o)) in half_quotient.into_iter().zip(odd).enumerate() {
        let (shared, signed) = (z * g + o, DOMAIN.root(2 * index) * g);
        quotient.extend([shared + signed, shared - signed]);
    }
    (quotient, remainder)
}

/// The values of f and of o. Neighbours are p(w) and p(−w), which are e(w²) ± w·o(w²).
fn fold(values: &[Scalar], z: Scalar) -> (Vec<Scalar>, Vec<Scalar>) {
    let pairs = values.as_chunks().0.iter().zip(DOMAIN.inverse_twiddles());
    let folded = pairs.map(|(&[a, b], &inverse)| {
        let even = (a + b).half();
        let odd = (a - even) * inverse;
        (even + z * odd, odd)
    });
    folded.unzip()
}
