//! The pairing check of a verifier, whose two points of G2 are fixed.
//!
//! Miller's loop doubles and adds a point of G2, and multiplies together the lines of those steps, each
//! evaluated at a point (x, y) of G1. The lines depend on G2 alone, so they are found once.
//!
//! A line of slope λ through (x′, y′) on the twist has the value (λx′ − y′) − λx·w² + y·w³ in the [`tower`], but
//! for a factor that the final exponentiation removes. So is y such a factor. Without it a line is
//! a + b·w² + w³, which is never zero, and the two lines of a step multiply in three products.

mod tower;

mod exponent;

use std::sync::LazyLock;

use fixbase::bls12_381::G2;
use fixbase_arith::primes::bls12_381::{Fq, SEED};
use fixbase_arith::{Field, Lanes};

use self::tower::{Fp2, Fp12};
use crate::math::group::{self, AffineG2, Point};

static GENERATOR: LazyLock<Lines> = LazyLock::new(|| Lines::new(&group::generator::<G2>()));

/// The steps of the loop: whether each is a doubling, or else an addition.
fn steps() -> impl Iterator<Item = bool> {
    (0..SEED.ilog2()).rev().flat_map(|bit| [true, false].into_iter().take(1 + (SEED >> bit & 1) as usize))
}

/// For each step of one point of G2, λx′ − y′ and −λ.
pub(crate) struct Lines(Vec<[Fp2; 2]>);

impl Lines {
    /// The point has the order r, so no step meets the identity or has a vertical line.
    pub fn new(point: &AffineG2) -> Self {
        let [base_x, base_y] = [point.x, point.y].map(Fp2);
        let (mut x, mut y) = (base_x, base_y);
        let line = |doubles: bool| {
            let (rise, run, other_x) = match doubles {
                true => (x.square().twice().add(&x.square()), y.twice(), x),
                false => (base_y.sub(&y), base_x.sub(&x), base_x),
            };
            let slope = rise.mul(&Fp2::inverses([run])[0]);
            let constant = slope.mul(&x).sub(&y);
            x = slope.square().sub(&x).sub(&other_x);
            y = constant.sub(&slope.mul(&x));
            [constant, slope.neg()]
        };
        Self(steps().map(line).collect())
    }

    /// Whether `multiple` = s · `point`, where these are the lines of s times the generator.
    pub fn is_multiple(&self, multiple: &Point, point: &Point) -> bool {
        let [[x1, y1, z1], [x2, y2, z2]] =
            [multiple, point].map(|p| [p.x, p.y, p.z].map(|part| Fq::from_montgomery(part.l)));
        if z1.is_zero() || z2.is_zero() {
            return z1.is_zero() && z2.is_zero();
        }
        // 1/y and x/y, of −`multiple` and of `point`. No point of an odd order has y = 0.
        let inverse = y1.mul(&y2).inverse();
        let factors = |x: Fq, z: Fq, over_y: Fq| [z.square(), x].map(|part| part.mul(&z).mul(&over_y));
        let (first, second) = (factors(x1, z1, inverse.mul(&y2).neg()), factors(x2, z2, inverse.mul(&y1)));

        let mut product = Fp12::default();
        for ((doubles, first_line), second_line) in steps().zip(&GENERATOR.0).zip(&self.0) {
            if doubles {
                product = product.square();
            }
            product =
                product.mul(&line_product(evaluate(first_line, &first), evaluate(second_line, &second)));
        }
        exponent::final_power(&product) == Fp12::default()
    }
}

/// The a and b of a line at a point.
fn evaluate(line: &[Fp2; 2], factors: &[Fq; 2]) -> [Fp2; 2] {
    [line[0].times(&factors[0]), line[1].times(&factors[1])]
}

/// (a + b·w² + w³)(c + d·w² + w³).
fn line_product([a, b]: [Fp2; 2], [c, d]: [Fp2; 2]) -> Fp12 {
    let (low, high) = (a.mul(&c), b.mul(&d));
    let middle = a.add(&b).mul(&c.add(&d)).sub(&low).sub(&high);
    Fp12::new([low.add(&Fp2::XI), Fp2::ZERO, middle, a.add(&c), high, b.add(&d)])
}
