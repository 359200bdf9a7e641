//! The quotient h = (a·b − c)/(Xⁿ − 1), as scalars for the points that a key has for it.
//!
//! a and b are the polynomials that take the values of the rows, and c takes their products. If the witness is
//! false, that is not the circuit's own c, and the proof fails.

use std::panic::RefUnwindSafe;

use bytemuck::cast_slice_mut;
use fixbase_arith::Kernel;
use fixbase_arith::ntt::{Domain, bit_reverse};
use rayon::prelude::*;

use super::curve::{Curve, ScalarField, Secret, on_scalars, zeros};
use super::transform::{Scale, Transform};

/// What the points of a key's query H stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The powers of τ, as in libsnark and arkworks. The scalars are the n coefficients of h, in six transforms.
    Powers,
    /// The odd Lagrange points of twice the domain, as in a `.zkey`. The scalars are the values of a·b − c there,
    /// in six transforms.
    Coset,
    /// With Df = X·f′, the quotient on the domain itself is (a·Db + b·Da − Dc)/n (after Dynark). The query C takes
    /// in Dc, which is linear in the witness. The scalars are then a·Db + b·Da, in four transforms, on just the
    /// rows where a or b has terms. This marks those among all rows, in bit-reversed order.
    Derivatives(Vec<bool>),
}

/// The roots of unity and the basis of one key.
pub struct Quotient {
    rows: usize,
    basis: Basis,
    roots: Box<dyn Roots>,
}

impl Quotient {
    /// The quotient on `rows` rows, if that is a power of two and the curve has twice as many roots of unity.
    /// They come from `generator`.
    pub fn new(curve: Curve, rows: usize, generator: u64, basis: Basis) -> Option<Self> {
        let size = if matches!(basis, Basis::Derivatives(_)) { rows } else { rows.checked_mul(2)? };
        let roots: Box<dyn Roots> =
            on_scalars!(curve, F => Box::new(Domain::<F>::with_generator(size, generator)?));
        Some(Self { rows, basis, roots })
    }

    /// The rows, with their padding.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// What its scalars are for.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The scalars of H, from the values of A and of B on each row.
    ///
    /// # Panics
    ///
    /// Unless both have [`rows`](Self::rows) values.
    pub fn scalars(&self, kernel: Kernel, mut a: Secret, mut b: Secret) -> Secret {
        assert!(a.len() == self.rows && b.len() == self.rows, "each row has a value");
        rayon::join(|| bit_reverse(&mut a), || bit_reverse(&mut b));
        self.roots.scalars(kernel, &self.basis, [a, b])
    }
}

/// A domain of either curve.
trait Roots: Send + Sync + RefUnwindSafe + std::panic::UnwindSafe {
    /// `rows` are a and b, in bit-reversed order.
    fn scalars(&self, kernel: Kernel, basis: &Basis, rows: [Secret; 2]) -> Secret;
}

impl<F: ScalarField + RefUnwindSafe + std::panic::UnwindSafe> Roots for Domain<F> {
    fn scalars(&self, kernel: Kernel, basis: &Basis, [mut a, mut b]: [Secret; 2]) -> Secret {
        let (transform, mut scalars) = (Transform { kernel, domain: self }, zeros(a.len()));
        let [a, b, h] = [&mut a, &mut b, &mut scalars].map(|values| cast_slice_mut::<_, F>(values));
        match basis {
            Basis::Powers => coefficients(&transform, a, b, h),
            Basis::Coset => on_coset(&transform, a, b, h),
            Basis::Derivatives(kept) => {
                by_derivatives(&transform, a, b, h);
                let mut kept = kept.iter();
                scalars.retain(|_| kept.next() == Some(&true));
            }
        }
        scalars
    }
}

/// 1/n, and R/n: the scales of a polynomial that is still to be multiplied, and of one that ends as integers.
fn scales<F: ScalarField>(rows: usize) -> [F; 2] {
    let over_n = F::reduce(&[rows as u64]).inverse();
    [over_n, over_n.mul(&F::radix())]
}

fn on_coset<F: ScalarField>(transform: &Transform<F>, a: &mut [F], b: &mut [F], c: &mut [F]) {
    let [once, last] = scales(c.len()).map(Scale::Evenly);
    transform.take_from_products(c, [a, b]);
    for (values, scale) in [(&mut *a, once), (&mut *b, last), (&mut *c, last)] {
        transform.run(values, 0, scale, Some(1));
    }
    transform.take_from_products(c, [a, b]);
    bit_reverse(c);
}

/// a·b is c + h·(Xⁿ − 1). So it is c on the domain, and c − 2h on the coset.
fn coefficients<F: ScalarField>(transform: &Transform<F>, a: &mut [F], b: &mut [F], h: &mut [F]) {
    let (once, halved) = (Scale::Evenly(scales(h.len())[0]), Scale::Evenly(scales(2 * h.len())[1]));
    transform.take_from_products(h, [a, b]);
    transform.run(h, 0, halved, None);
    [&mut *a, &mut *b].into_iter().for_each(|values| transform.run(values, 0, once, Some(1)));
    let mut product = zeros(h.len());
    let product = cast_slice_mut(&mut product);
    transform.take_from_products(product, [a, b]);
    transform.run(product, 1, halved, None);
    h.par_iter_mut().zip(product).for_each(|(h, product)| *h = h.sub(product));
}

fn by_derivatives<F: ScalarField>(transform: &Transform<F>, a: &[F], b: &[F], sum: &mut [F]) {
    let ([_, last], mut derivative) = (scales::<F>(sum.len()), zeros(sum.len()));
    let derivative = cast_slice_mut(&mut derivative);
    // The second product has the first taken from it, so that one is negated.
    for (values, other, scale) in [(a, b, last.neg()), (b, a, last)] {
        derivative.copy_from_slice(values);
        transform.run(derivative, 0, Scale::ByDegree(scale), Some(0));
        transform.take_from_products(sum, [derivative, other]);
    }
}
