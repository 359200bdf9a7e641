//! The quadratic extension by i = √−1, over single elements or lanes alike.

use super::{Field, Lanes, MOST_LANES, Mask, PrimeLanes};

/// `real + imaginary · i`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
pub struct Quadratic<L> {
    /// The coefficient of 1.
    pub real: L,
    /// The coefficient of i.
    pub imaginary: L,
}

/// The three products of Karatsuba's method. They take two reductions.
struct Products<L: PrimeLanes> {
    reals: L::Unreduced,
    imaginaries: L::Unreduced,
    sums: L::Unreduced,
}

impl<L: PrimeLanes> Products<L> {
    #[inline(always)]
    fn new(tight: &Quadratic<L>, loose: &Quadratic<L>) -> Self {
        Self {
            reals: tight.real.unreduced(&loose.real),
            imaginaries: tight.imaginary.unreduced(&loose.imaginary),
            sums: L::unreduced_of_sums([&tight.real, &tight.imaginary], [&loose.real, &loose.imaginary]),
        }
    }

    #[inline(always)]
    fn reduce_to(&self, target: &mut Quadratic<L>, take_target: bool) {
        target.real.set_reduced(&self.reals, (&self.imaginaries, None), take_target);
        target.imaginary.set_reduced(&self.sums, (&self.reals, Some(&self.imaginaries)), take_target);
    }
}

impl<L: PrimeLanes<Element: PrimeLanes>> Lanes for Quadratic<L> {
    type Element = Quadratic<L::Element>;
    const COUNT: usize = L::COUNT;

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        L::apart(work)
    }

    #[inline(always)]
    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self {
        Self {
            real: L::gather(|lane| &element(lane).real),
            imaginary: L::gather(|lane| &element(lane).imaginary),
        }
    }

    #[inline(always)]
    fn scatter(&self, mut put: impl FnMut(usize, Self::Element)) {
        let mut reals = [L::Element::ZERO; MOST_LANES];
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

    #[inline(always)]
    fn mul(&self, loose: &Self) -> Self {
        L::apart(
            #[inline(always)]
            || {
                let mut product = *self;
                Products::new(self, loose).reduce_to(&mut product, false);
                product
            },
        )
    }

    #[inline(always)]
    fn mul_sub(&self, loose: &Self, minus: &Self) -> Self {
        let mut difference = *minus;
        difference.take_from_product(self, loose);
        difference
    }

    #[inline(always)]
    fn square(&self) -> Self {
        self.square_sub(&bytemuck::Zeroable::zeroed())
    }

    #[inline(always)]
    fn square_sub(&self, minus: &Self) -> Self {
        let mut difference = *minus;
        difference.take_from_square(self);
        difference
    }

    #[inline(always)]
    fn chain(&mut self, denominator: &Self, numerator: &mut Self) {
        L::apart(
            #[inline(always)]
            || {
                Products::new(self, numerator).reduce_to(numerator, false);
                Products::new(self, denominator).reduce_to(self, false);
            },
        );
    }

    #[inline(always)]
    fn take_from_product(&mut self, tight: &Self, loose: &Self) {
        L::apart(
            #[inline(always)]
            || Products::new(tight, loose).reduce_to(self, true),
        );
    }

    #[inline(always)]
    fn take_from_square(&mut self, Self { real, imaginary }: &Self) {
        L::apart(
            #[inline(always)]
            || {
                self.real.take_from_product(&real.add(imaginary).settle(), &real.sub(imaginary));
                self.imaginary.take_from_product(real, &imaginary.twice());
            },
        );
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        match self.real.zeros() {
            0 => 0,
            mask => mask & self.imaginary.zeros(),
        }
    }

    #[inline(always)]
    fn gathered_zeros(&self) -> Mask {
        self.real.gathered_zeros() & self.imaginary.gathered_zeros()
    }

    #[inline(always)]
    fn signed_sub(&self, negated: Mask, other: &Self) -> Self {
        Self {
            real: self.real.signed_sub(negated, &other.real),
            imaginary: self.imaginary.signed_sub(negated, &other.imaginary),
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

impl<F: Field + PrimeLanes> Field for Quadratic<F> {
    const ZERO: Self = Self { real: F::ZERO, imaginary: F::ZERO };
    const ONE: Self = Self { real: F::ONE, imaginary: F::ZERO };

    type Prime = F::Prime;

    fn inverse(&self) -> Self {
        let scale = self.real.square().add(&self.imaginary.square()).inverse();
        Self { real: self.real.mul(&scale), imaginary: self.imaginary.mul(&scale).neg() }
    }

    fn is_canonical(&self) -> bool {
        self.real.is_canonical() && self.imaginary.is_canonical()
    }
}
