//! Finds the GLV endomorphism φ(x, y) = (βx, y) of a curve with a = 0, from its constants alone.
//!
//! There are two choices of β, and two of the factor λ by which φ multiplies the group. Multiplying a point
//! would tell which go together, but that is too much for the compiler. The Frobenius map π tells it too:
//!
//! 1. The curve has N = p + 1 − t points, and 4p − t² = 3f². So π = (t + f·√−3)/2, where √−3 = 2φ + 1.
//! 2. π takes the differential dx/y to zero, and φ multiplies it by β. So 2β + 1 ≡ (N − 1)/f modulo p.
//! 3. π leaves the group's points as they are. So 2λ + 1 ≡ (1 − p)/f modulo r.

use fixbase_arith::{Modulo, Wide, words};

use super::constants::Constants;

const ZERO: Wide = [0; 6];
const ONE: Wide = words::from_u128(1);
const THREE: Wide = words::from_u128(3);

/// The a > b with a² + ab + b² = r, and the β for which a·P = b·φ(P) in the group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endomorphism {
    pub lattice: [u128; 2],
    pub beta: Wide,
}

impl Endomorphism {
    /// There is none unless a = 0 and p ≡ 1 mod 3, and none that we can use for an order above 256 bits.
    pub const fn of(curve: &Constants) -> Option<Self> {
        if words::bit_length(&curve.a) > 0 || words::bit_length(&curve.order) > 256 {
            return None;
        }
        let (field, scalars) = (Modulo(&curve.prime), Modulo(&curve.order));
        let Some(discriminant) = curve.discriminant() else { return None };
        let Some(f) = root_of_third(&discriminant) else { return None };
        let in_field = field.divide(&field.sub(&field.reduce(&curve.points()), &ONE), &field.reduce(&f));
        let in_scalars =
            scalars.divide(&scalars.sub(&ONE, &scalars.reduce(&curve.prime)), &scalars.reduce(&f));

        let Some([a, b]) = short_vector(&curve.order, &in_scalars) else { return None };
        // The lattice has λ = a/b, which is that of φ or of φ², whose √−3 is the negation.
        let lambda = scalars.shift(&scalars.sub(&in_scalars, &ONE), -1);
        let is_own = words::compare(&scalars.mul(&lambda, &b), &a).is_eq();
        let root = if is_own { in_field } else { field.sub(&ZERO, &in_field) };
        Some(Self { lattice: [narrow(&a), narrow(&b)], beta: field.shift(&field.sub(&root, &ONE), -1) })
    }
}

/// The a > b > 0 with a² + ab + b² = r, given a square `root` of −3 modulo r.
///
/// By Cornacchia's method r = x² + 3y², where x is the first remainder below √r in Euclid's algorithm on r
/// and that root. Then |x − y|, 2y and x + y are b, a and a + b in some order.
const fn short_vector(order: &Wide, root: &Wide) -> Option<[Wide; 2]> {
    let (mut larger, mut x, limit) = (*order, *root, words::square_root(order));
    while words::compare(&x, &limit).is_gt() {
        (larger, x) = (x, words::remainder(&larger, &x));
    }
    let Some(y) = root_of_third(&words::sub(order, &words::mul(&x, &x)).0) else { return None };
    let (first, second) = match words::sub(&x, &y) {
        (difference, false) => (difference, words::add(&y, &y)),
        _ => (words::sub(&y, &x).0, words::add(&x, &y)),
    };
    match words::compare(&first, &second) {
        _ if words::bit_length(&x) == 0 || words::bit_length(&y) == 0 => None,
        core::cmp::Ordering::Less => Some([second, first]),
        _ => Some([first, second]),
    }
}

/// The f with 3f² = `integer`.
const fn root_of_third(integer: &Wide) -> Option<Wide> {
    let root = words::square_root(&words::divide(integer, 0, &THREE).0);
    if words::compare(&words::mul(&words::mul(&root, &root), &THREE), integer).is_eq() {
        Some(root)
    } else {
        None
    }
}

const fn narrow(integer: &Wide) -> u128 {
    (integer[1] as u128) << 64 | integer[0] as u128
}
