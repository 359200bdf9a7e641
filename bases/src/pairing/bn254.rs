//! The optimal ate pairing on BN254 (Vercauteren, 2008), written plainly: a check of four pairs takes some milliseconds.
//!
//! Fq12 is Fq2[w]/(w⁶ − ξ), with ξ = 9 + i. A point (x, y) of G2 is (x·w², y·w³) on the curve of G1.

use std::sync::LazyLock;

use fixbase_arith::primes::bn254::{Fq, Fq2};
use fixbase_arith::{Field, Lanes, PrimeField, words};

/// The seed u, of which both primes are polynomials.
const SEED: u64 = 4_965_661_367_192_848_881;
const XI: Fq2 = Fq2 { real: Fq::from_hex("9"), imaginary: Fq::ONE };

/// The factors by which the power by p multiplies 1, w, …, w⁵.
static FROBENIUS: LazyLock<[Fq2; 6]> = LazyLock::new(|| {
    // (p − 1)/6
    let sixth: [u64; 4] = words::from_hex("810b7bdd032f006f40d60f3c0403964ee9591c2e6bda1c234b017592414d4e1");
    let factor = XI.power(&sixth);
    std::array::from_fn(|i| factor.power(&[i as u64]))
});

/// Whether the product of e(Pᵢ, Qᵢ) is 1, for points of each group as big-endian coordinates. None is the identity.
pub(super) fn is_product_one(g1: &[u8], g2: &[u8]) -> bool {
    let [p, q] = [g1, g2].map(|bytes| Vec::from_iter(bytes.as_chunks().0.iter().map(element)));
    let pair = |(p, q): (&[Fq], &[Fq])| {
        let q = [0, 2].map(|part| Fq2 { real: q[part], imaginary: q[part + 1] });
        Pair { p: [p[0], p[1]], q, t: q }
    };
    miller_loop(&mut Vec::from_iter(p.chunks(2).zip(q.chunks(4)).map(pair))).is_rth_power()
}

fn element(big_endian: &[u8; 32]) -> Fq {
    Fq::reduce(&Vec::from_iter(big_endian.as_chunks().0.iter().rev().copied().map(u64::from_be_bytes)))
}

fn real(real: Fq) -> Fq2 {
    Fq2 { real, imaginary: Fq::ZERO }
}

/// The power by p of the coefficient of wⁱ, with that of wⁱ itself.
fn frobenius(coefficient: &Fq2, i: usize) -> Fq2 {
    Fq2 { real: coefficient.real, imaginary: coefficient.imaginary.neg() }.mul(&FROBENIUS[i])
}

/// Two points, and the multiple T of Q that the loop has come to.
struct Pair {
    p: [Fq; 2],
    q: [Fq2; 2],
    t: [Fq2; 2],
}

impl Pair {
    fn double(&mut self) -> Fq12 {
        let [x, y] = self.t;
        self.follow(x, x.square().twice().add(&x.square()).mul(&y.twice().inverse()))
    }

    fn add(&mut self, [x, y]: [Fq2; 2]) -> Fq12 {
        self.follow(x, self.t[1].sub(&y).mul(&self.t[0].sub(&x).inverse()))
    }

    /// Adds a point with this x to T, along the line of this slope, and gives that line at P. Vertical lines
    /// lie in a subfield, and are left out.
    fn follow(&mut self, x: Fq2, slope: Fq2) -> Fq12 {
        let (mut line, intercept) = ([Fq2::ZERO; 6], slope.mul(&self.t[0]).sub(&self.t[1]));
        (line[0], line[1], line[3]) = (real(self.p[1]), slope.mul(&real(self.p[0].neg())), intercept);
        let x = slope.square().sub(&self.t[0]).sub(&x);
        self.t = [x, intercept.sub(&slope.mul(&x))];
        Fq12(line)
    }
}

/// The product of the lines on the way to (6u + 2 + p − p²)·Q, for all pairs.
fn miller_loop(pairs: &mut [Pair]) -> Fq12 {
    let (mut f, steps) = (Fq12::ONE, 6 * u128::from(SEED) + 2);
    for bit in (0..steps.ilog2()).rev() {
        f = pairs.iter_mut().fold(f.times(&f), |f, pair| f.times(&pair.double()));
        if steps >> bit & 1 == 1 {
            f = pairs.iter_mut().fold(f, |f, pair| f.times(&pair.add(pair.q)));
        }
    }
    let by_p = |[x, y]: [Fq2; 2]| [frobenius(&x, 2), frobenius(&y, 3)];
    pairs.iter_mut().fold(f, |f, pair| {
        let [x, y] = by_p(by_p(pair.q));
        f.times(&pair.add(by_p(pair.q))).times(&pair.add([x, y.neg()]))
    })
}

/// The coefficients of 1, w, …, w⁵.
#[derive(Clone, Copy, PartialEq)]
struct Fq12([Fq2; 6]);

impl Fq12 {
    const ONE: Self = Self([Fq2::ONE, Fq2::ZERO, Fq2::ZERO, Fq2::ZERO, Fq2::ZERO, Fq2::ZERO]);

    /// It is quicker if `other` is a line.
    fn times(&self, other: &Self) -> Self {
        let mut product = [Fq2::ZERO; 12];
        for (j, b) in other.0.iter().enumerate().filter(|(_, b)| !b.is_zero()) {
            for (i, a) in self.0.iter().enumerate() {
                product[i + j] = product[i + j].add(&a.mul(b));
            }
        }
        Self(std::array::from_fn(|i| product[i].add(&product[i + 6].mul(&XI))))
    }

    /// The power by an integer that is not zero.
    fn power(&self, exponent: u64) -> Self {
        (0..exponent.ilog2()).rfold(*self, |power, bit| {
            let square = power.times(&power);
            if exponent >> bit & 1 == 1 { square.times(self) } else { square }
        })
    }

    fn by_p(&self) -> Self {
        Self(std::array::from_fn(|i| frobenius(&self.0[i], i)))
    }

    /// The power by p⁶.
    fn conjugate(&self) -> Self {
        Self(std::array::from_fn(|i| if i % 2 == 1 { self.0[i].neg() } else { self.0[i] }))
    }

    /// Whether its power by (p¹² − 1)/r is 1. That exponent is (p⁶ − 1)(p² + 1)(A − B), with
    /// A = p³ + (6u² + 1)p² + p and B = (36u³ + 18u² + 12u)p + 36u³ + 30u² + 18u + 2.
    fn is_rth_power(&self) -> bool {
        let g = self.by_p().by_p().times(self);
        let by_6u = g.power(SEED).power(6);
        let by_6u2 = by_6u.power(SEED);
        let shared = by_6u2.power(SEED).power(6).times(&by_6u2.power(3)).times(&by_6u.power(2));
        let a = g.by_p().times(&by_6u2).times(&g).by_p().times(&g).by_p();
        let b = shared.by_p().times(&shared).times(&by_6u2.times(&g).power(2)).times(&by_6u);
        a.conjugate().times(&b) == a.times(&b.conjugate())
    }
}
