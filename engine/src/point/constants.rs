//! A curve over a prime field as plain integers, and the checks that the arithmetic can serve it.

use fixbase_arith::{Modulo, Wide, words};

/// The widest prime, in bits.
const MOST_BITS: u32 = 381;
pub const TOO_WIDE: &str = "a curve's prime has at most 381 bits";

/// An integer from its big-endian hexadecimal digits, of which there are at most 96.
pub const fn hex(digits: &str) -> [u64; 6] {
    words::from_hex(digits)
}

/// A group of prime order on the curve y² = x³ + ax + b. Each integer is six words, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constants {
    /// The prime p of the coordinates.
    pub prime: [u64; 6],
    /// a, below p.
    pub a: [u64; 6],
    /// b, below p.
    pub b: [u64; 6],
    /// The x and y of a point of the group.
    pub generator: [[u64; 6]; 2],
    /// The group's order r.
    pub order: [u64; 6],
    /// The number of the curve's points, over r.
    pub cofactor: [u64; 6],
}

impl Constants {
    /// The integers in the order of a table's header.
    pub(crate) const fn to_list(self) -> [Wide; 7] {
        let Self { prime, a, b, generator: [x, y], order, cofactor } = self;
        [prime, a, b, x, y, order, cofactor]
    }

    pub(crate) const fn from_list([prime, a, b, x, y, order, cofactor]: [Wide; 7]) -> Self {
        Self { prime, a, b, generator: [x, y], order, cofactor }
    }

    /// Why these are no curve that the arithmetic can serve. All else here relies on there being no reason.
    pub(crate) const fn flaw(&self) -> Option<&'static str> {
        let Self { prime, a, b, generator: [x, y], order, .. } = self;
        Some(if words::bit_length(prime) > MOST_BITS {
            TOO_WIDE
        } else if words::bit_length(prime) < 3 || !is_odd_prime(prime) {
            "a curve's prime must be a prime above 3"
        } else if !is_odd_prime(order) {
            "a group's order must be an odd prime"
        } else if self.discriminant().is_none() {
            "the order times the cofactor must be within 2√p of p + 1"
        } else if !(self.holds(a) && self.holds(b) && self.holds(x) && self.holds(y)) {
            "a, b and the generator's coordinates must be below the prime"
        } else if words::bit_length(b) == 0 {
            "b must not be zero, since (0, 0) stands for the identity"
        } else if words::bit_length(y) == 0 || !self.has_point(x, y) {
            "the generator must be a point of odd order on the curve"
        } else {
            return None;
        })
    }

    /// The number of the curve's points.
    pub(crate) const fn points(&self) -> Wide {
        words::mul(&self.order, &self.cofactor)
    }

    /// 4p − t², where the curve has p + 1 − t points. By Hasse's theorem it is not negative.
    pub(crate) const fn discriminant(&self) -> Option<Wide> {
        let middle = words::add(&self.prime, &words::from_u128(1));
        let trace = match words::sub(&middle, &self.points()) {
            (trace, false) => trace,
            _ => words::sub(&self.points(), &middle).0,
        };
        let wraps = words::bit_length(&self.order) + words::bit_length(&self.cofactor) > 384
            || words::bit_length(&trace) > 192;
        match words::sub(&words::mul(&self.prime, &words::from_u128(4)), &words::mul(&trace, &trace)) {
            (discriminant, false) if !wraps => Some(discriminant),
            _ => None,
        }
    }

    /// The bytes of a stored coordinate.
    pub(crate) const fn coordinate_bytes(&self) -> usize {
        whole_bytes(&self.prime)
    }

    /// The bytes of a scalar.
    pub(crate) const fn scalar_bytes(&self) -> usize {
        whole_bytes(&self.order)
    }

    const fn holds(&self, element: &Wide) -> bool {
        words::compare(element, &self.prime).is_lt()
    }

    const fn has_point(&self, x: &Wide, y: &Wide) -> bool {
        let field = Modulo(&self.prime);
        let right = field.add(&field.mul(&field.add(&field.mul(x, x), &self.a), x), &self.b);
        words::compare(&field.mul(y, y), &right).is_eq()
    }
}

const fn is_odd_prime(integer: &Wide) -> bool {
    integer[0] % 2 == 1 && words::bit_length(integer) > 1 && Modulo(integer).seems_prime()
}

/// The bytes of the words that an integer takes, and of no fewer than four.
const fn whole_bytes(integer: &Wide) -> usize {
    match words::bit_length(integer) {
        ..=256 => 32,
        bits => 8 * bits.div_ceil(64) as usize,
    }
}
