//! A blob's polynomial, worked on in the form that it comes in: its values at the roots wᵢ.
//!
//! Write p(X) = e(X²) + X·o(X²), and let f = e + z·o, which has half the length. Then p(z) = f(z²).
//! And if g is the quotient of f by X − z², that of p by X − z is (X + z)·g(X²) + o(X²). Nothing is
//! inverted, so a z among the roots is no special case.

use std::sync::LazyLock;

use fixbase::Kernel;
use fixbase_arith::primes::bls12_381::Fr;
use fixbase_arith::{Lanes, Task};

use crate::math::domain::root;
use crate::math::field::{Plain, Scalar};
use crate::types::FIELD_ELEMENTS_PER_BLOB;

/// The first root w of each pair ±w.
static ROOTS: LazyLock<Vec<Scalar>> =
    LazyLock::new(|| (0..FIELD_ELEMENTS_PER_BLOB).step_by(2).map(root).collect());

/// 1/2w.
static HALF_INVERSES: LazyLock<Vec<Scalar>> =
    LazyLock::new(|| Scalar::inverses(ROOTS.iter().map(|&w| w + w)));

/// p(z), in two products for each value.
pub(crate) fn evaluate(kernel: Kernel, values: &[Plain], z: Scalar) -> Plain {
    match values {
        [constant] => *constant,
        _ => evaluate(kernel, &kernel.run(Fold { values, z, odd: None }), z * z),
    }
}

/// The values of the quotient of p by X − z, and the remainder p(z), in four products for each value.
pub(crate) fn divide(kernel: Kernel, values: &[Plain], z: Scalar) -> (Vec<Plain>, Plain) {
    if let [constant] = values {
        return (vec![Plain::ZERO], *constant);
    }
    let mut odd = vec![Plain::ZERO; values.len() / 2];
    let (half_quotient, remainder) =
        divide(kernel, &kernel.run(Fold { values, z, odd: Some(&mut odd) }), z * z);
    (kernel.run(Unfold { half_quotient: &half_quotient, z, odd: &odd }), remainder)
}

/// Gives the values of f, and those of o if they are wanted.
struct Fold<'a> {
    values: &'a [Plain],
    z: Scalar,
    odd: Option<&'a mut [Plain]>,
}

impl Task<Fr> for Fold<'_> {
    type Output = Vec<Plain>;

    /// Neighbours are p(±w) = e(w²) ± w·o(w²), so f(w²) = p(−w) + (z + w)·o(w²).
    #[inline(always)]
    fn run<L: Lanes<Element = Fr>>(mut self) -> Vec<Plain> {
        let (z, pairs) = (L::splat(&self.z.0), self.values.len() / 2);
        let (roots, half_inverses, mut folded) = (&*ROOTS, &*HALF_INVERSES, vec![Plain::ZERO; pairs]);
        for first in (0..pairs).step_by(L::COUNT) {
            let pair = |lane: usize| (first + lane).min(pairs - 1);
            let plus = L::gather(|lane| &self.values[2 * pair(lane)].0);
            let minus = L::gather(|lane| &self.values[2 * pair(lane) + 1].0);
            let odd = L::gather(|lane| &half_inverses[pair(lane)].0).mul(&plus.sub(&minus));
            let value = odd.mul(&z.add(&L::gather(|lane| &roots[pair(lane)].0))).add(&minus).settle();
            value.scatter(|lane, value| folded[pair(lane)] = Plain(value));
            if let Some(kept) = &mut self.odd {
                odd.scatter(|lane, value| kept[pair(lane)] = Plain(value));
            }
        }
        folded
    }
}

/// Gives the values of the quotient, from those of g and o.
struct Unfold<'a> {
    half_quotient: &'a [Plain],
    z: Scalar,
    odd: &'a [Plain],
}

impl Task<Fr> for Unfold<'_> {
    type Output = Vec<Plain>;

    #[inline(always)]
    fn run<L: Lanes<Element = Fr>>(self) -> Vec<Plain> {
        let (z, pairs, roots) = (L::splat(&self.z.0), self.odd.len(), &*ROOTS);
        let mut quotient = vec![Plain::ZERO; 2 * pairs];
        for first in (0..pairs).step_by(L::COUNT) {
            let pair = |lane: usize| (first + lane).min(pairs - 1);
            let g = L::gather(|lane| &self.half_quotient[pair(lane)].0);
            let (w, odd) =
                (L::gather(|lane| &roots[pair(lane)].0), L::gather(|lane| &self.odd[pair(lane)].0));
            for (side, factor) in [z.add(&w), z.sub(&w)].iter().enumerate() {
                let value = g.mul(factor).add(&odd).settle();
                value.scatter(|lane, value| quotient[2 * pair(lane) + side] = Plain(value));
            }
        }
        quotient
    }
}
