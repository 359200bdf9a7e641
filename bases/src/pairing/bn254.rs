//! The Tate pairing on BN254, as plainly as it can be written: a setup needs one, which takes some milliseconds.
//!
//! Fq12 is Fq2[w]/(w⁶ − ξ), with ξ = 9 + i. A point (x, y) of G2 is (x·w², y·w³) on the curve of G1.

use fixbase_arith::primes::bn254::{Fq, Fq2, Fr};
use fixbase_arith::{Field, Lanes, PrimeField, Wide, words};

/// The seed u, of which both primes are polynomials.
const SEED: u64 = 4_965_661_367_192_848_881;

/// The coefficients of 1, w, …, w⁵.
#[derive(Clone, Copy, PartialEq)]
struct Fq12([Fq2; 6]);

/// Whether e(P₁, Q₀) = e(P₀, Q₁), for two points of each group as big-endian coordinates. None is the identity.
pub(super) fn have_one_ratio(g1: &[u8], g2: &[u8]) -> bool {
    let [p, q] = [g1, g2].map(|bytes| Vec::from_iter(bytes.as_chunks().0.iter().map(element)));
    let q = Vec::from_iter(q.chunks(2).map(|parts| Fq2 { real: parts[0], imaginary: parts[1] }));
    let left = miller_loop([p[2], p[3]], [q[0], q[1]]);
    left.times(&miller_loop([p[0], p[1].neg()], [q[2], q[3]])).is_rth_power()
}

fn element(big_endian: &[u8; 32]) -> Fq {
    Fq::reduce(&Vec::from_iter(big_endian.as_chunks().0.iter().rev().copied().map(u64::from_be_bytes)))
}

/// The function with the divisor r·(P) − r·(O), at Q. Vertical lines lie in a subfield, and are left out.
fn miller_loop(p: [Fq; 2], q: [Fq2; 2]) -> Fq12 {
    let (mut f, mut t) = (Fq12::ONE, p);
    let real = |real: Fq| Fq2 { real, imaginary: Fq::ZERO };
    // Adds a point with this x to T, along the line of this slope, and gives that line at Q.
    let step = |t: &mut [Fq; 2], x: Fq, slope: Fq| {
        let (mut line, intercept) = ([Fq2::ZERO; 6], slope.mul(&t[0]).sub(&t[1]));
        (line[0], line[2], line[3]) = (real(intercept), q[0].mul(&real(slope.neg())), q[1]);
        let x = slope.square().sub(&t[0]).sub(&x);
        *t = [x, intercept.sub(&slope.mul(&x))];
        Fq12(line)
    };
    for bit in (0..words::bit_length(&Fr::MODULUS) - 1).rev() {
        let [x, y] = t;
        f = f.times(&f).times(&step(&mut t, x, x.square().mul(&Fq::reduce(&[3])).mul(&y.twice().inverse())));
        // The last sum is of −P and P.
        if bit > 0 && words::bits_at(&Fr::MODULUS, bit) & 1 == 1 {
            let slope = t[1].sub(&p[1]).mul(&t[0].sub(&p[0]).inverse());
            f = f.times(&step(&mut t, p[0], slope));
        }
    }
    f
}

impl Fq12 {
    const ONE: Self = Self([Fq2::ONE, Fq2::ZERO, Fq2::ZERO, Fq2::ZERO, Fq2::ZERO, Fq2::ZERO]);

    fn times(&self, other: &Self) -> Self {
        let (mut product, xi) = ([Fq2::ZERO; 12], Fq2 { real: Fq::reduce(&[9]), imaginary: Fq::ONE });
        for (i, a) in self.0.iter().enumerate() {
            for (j, b) in other.0.iter().enumerate() {
                product[i + j] = product[i + j].add(&a.mul(b));
            }
        }
        Self(std::array::from_fn(|i| product[i].add(&product[i + 6].mul(&xi))))
    }

    fn power(&self, exponent: &Wide) -> Self {
        (0..words::bit_length(exponent)).rfold(Self::ONE, |power, bit| {
            let square = power.times(&power);
            if words::bits_at(exponent, bit) & 1 == 1 { square.times(self) } else { square }
        })
    }

    /// The power by a polynomial in u, whose coefficients are given from the highest down.
    fn power_by(&self, coefficients: &[u64]) -> Self {
        let raise = |base: &Self, exponent: u64| base.power(&words::from_u128(exponent.into()));
        coefficients.iter().fold(Self::ONE, |power, &next| raise(&power, SEED).times(&raise(self, next)))
    }

    /// The power by p⁶.
    fn conjugate(&self) -> Self {
        Self(std::array::from_fn(|i| if i % 2 == 1 { self.0[i].neg() } else { self.0[i] }))
    }

    /// Whether its power by (p¹² − 1)/r is 1. That exponent is (p⁶ − 1)(p² + 1)(A − B), with
    /// A = p³ + (6u² + 1)p² + p and B = (36u³ + 18u² + 12u)p + 36u³ + 30u² + 18u + 2.
    fn is_rth_power(&self) -> bool {
        let by_p = |base: &Self| base.power(&Fq::MODULUS);
        let g = by_p(&by_p(self)).times(self);
        let a = by_p(&by_p(&by_p(&g).times(&g.power_by(&[6, 0, 1]))).times(&g));
        let b = by_p(&g.power_by(&[36, 18, 12, 0])).times(&g.power_by(&[36, 30, 18, 2]));
        a.conjugate().times(&b) == a.times(&b.conjugate())
    }
}
