//! The quadratic extension by i = √−1, over single elements or lanes alike.

use super::{Field, Lanes, Mask};

/// `real + imaginary · i`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
pub struct Quadratic<L> {
    pub real: L,
    pub imaginary: L,
}

impl<L: Lanes> Lanes for Quadratic<L> {
    type Element = Quadratic<L::Element>;
    const COUNT: usize = L::COUNT;

    #[inline(always)]
    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self {
        Self {
            real: L::gather(|lane| &element(lane).real),
            imaginary: L::gather(|lane| &element(lane).imaginary),
        }
    }

    #[inline(always)]
    fn scatter(&self, mut put: impl FnMut(usize, Self::Element)) {
        let mut reals = [L::Element::ZERO; 8];
        self.real.scatter(|lane, real| reals[lane] = real);
        self.imaginary.scatter(|lane, imaginary| put(lane, Quadratic { real: reals[lane], imaginary }));
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self { real: self.real.add(&other.real), imaginary: self.imaginary.add(&other.imaginary) }
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        Self { real: self.real.sub(&other.real), imaginary: self.imaginary.sub(&other.imaginary) }
    }

    #[inline(always)]
    fn settle(&self) -> Self {
        Self { real: self.real.settle(), imaginary: self.imaginary.settle() }
    }

    /// Karatsuba's three products.
    #[inline(always)]
    fn mul(&self, loose: &Self) -> Self {
        let other_sum = loose.real.add(&loose.imaginary).settle();
        let reals = self.real.mul(&loose.real);
        let imaginaries = self.imaginary.mul(&loose.imaginary);
        Self {
            imaginary: other_sum.mul_sub(&self.real.add(&self.imaginary), &reals.add(&imaginaries)),
            real: reals.sub(&imaginaries).settle(),
        }
    }

    #[inline(always)]
    fn square(&self) -> Self {
        let sum = self.real.add(&self.imaginary).settle();
        Self {
            imaginary: self.real.mul(&self.imaginary.twice()),
            real: sum.mul(&self.real.sub(&self.imaginary)),
        }
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        match self.real.zeros() {
            0 => 0,
            mask => mask & self.imaginary.zeros(),
        }
    }

    #[inline(always)]
    fn blend(&self, mask: Mask, other: &Self) -> Self {
        Self {
            real: self.real.blend(mask, &other.real),
            imaginary: self.imaginary.blend(mask, &other.imaginary),
        }
    }

    #[inline(always)]
    fn negate_where(&self, mask: Mask) -> Self {
        Self { real: self.real.negate_where(mask), imaginary: self.imaginary.negate_where(mask) }
    }
}

impl<F: Field> Field for Quadratic<F> {
    const ZERO: Self = Self { real: F::ZERO, imaginary: F::ZERO };
    const ONE: Self = Self { real: F::ONE, imaginary: F::ZERO };

    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    type Avx2 = Quadratic<F::Avx2>;
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    type Avx512 = Quadratic<F::Avx512>;

    fn inverse(&self) -> Self {
        let scale = self.real.square().add(&self.imaginary.square()).inverse();
        Self { real: self.real.mul(&scale), imaginary: self.imaginary.mul(&scale).neg() }
    }

    fn is_canonical(&self) -> bool {
        self.real.is_canonical() && self.imaginary.is_canonical()
    }
}
