//! Field arithmetic, one element at a time or several in the lanes of a vector.

#[cfg(feature = "std")]
pub mod blst;
mod inverse;
mod prime;
mod quadratic;

use core::fmt::Debug;

#[cfg(target_arch = "x86_64")]
pub use prime::LIMB_BITS;
pub use prime::{Fp, Prime};
pub use quadratic::Quadratic;

/// One bit for each lane, lane 0 lowest.
pub type Mask = u32;

/// The mask of those among `count` lanes that pass `test`.
#[inline(always)]
pub fn mask_of(count: usize, test: impl Fn(usize) -> bool) -> Mask {
    (0..count).fold(0, |mask, lane| mask | Mask::from(test(lane)) << lane)
}

/// `COUNT` field elements that go through each operation together.
///
/// Sums are lazy. A value is *tight* when it comes from anything but [`add`](Self::add) and
/// [`sub`](Self::sub), and *loose* when it is the sum or difference of two tight values. Operands
/// are tight unless a method says otherwise. `docs/kernels.md` derives each kernel's bounds.
pub trait Lanes: Copy {
    /// What one lane holds, in the form that tables store.
    type Element: Field;
    const COUNT: usize;
    const ALL: Mask = (1 << Self::COUNT) - 1;

    fn gather<'a>(element: impl Fn(usize) -> &'a Self::Element) -> Self;
    fn scatter(&self, put: impl FnMut(usize, Self::Element));

    /// Operands may be loose if the result goes straight to [`settle`](Self::settle).
    fn add(&self, other: &Self) -> Self;
    fn sub(&self, other: &Self) -> Self;
    /// Makes the sum of up to two loose values tight.
    fn settle(&self) -> Self;
    fn mul(&self, loose: &Self) -> Self;
    fn square(&self) -> Self;

    /// The lanes that hold zero; `self` may be loose.
    fn zeros(&self) -> Mask;
    /// `self`, but with the lanes in `mask` taken from `other`. Either may be loose.
    fn blend(&self, mask: Mask, other: &Self) -> Self;
    fn negate_where(&self, mask: Mask) -> Self;

    /// A step of Montgomery's trick: multiplies `numerator` by `self`, and then `self` by
    /// `denominator`. Both may be loose.
    #[inline(always)]
    fn chain(&mut self, denominator: &Self, numerator: &mut Self) {
        *numerator = self.mul(numerator);
        *self = self.mul(denominator);
    }

    /// `self · loose − minus`, where `minus` may be loose too.
    #[inline(always)]
    fn mul_sub(&self, loose: &Self, minus: &Self) -> Self {
        self.mul(loose).sub(&minus.settle()).settle()
    }

    /// `self² − minus`, where `minus` may be loose.
    #[inline(always)]
    fn square_sub(&self, minus: &Self) -> Self {
        self.square().sub(&minus.settle()).settle()
    }

    #[inline(always)]
    fn splat(element: &Self::Element) -> Self {
        Self::gather(|_| element)
    }

    /// `2 · self`, loose.
    #[inline(always)]
    fn twice(&self) -> Self {
        self.add(self)
    }
}

/// A canonical field element. It is also a vector of one lane, whose sums are never lazy.
pub trait Field: Lanes<Element = Self> + bytemuck::Pod + Eq + Debug + Send + Sync {
    const ZERO: Self;
    const ONE: Self;

    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    type Avx2: Lanes<Element = Self>;
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    type Avx512: Lanes<Element = Self>;

    /// The inverse, or zero for zero.
    fn inverse(&self) -> Self;

    /// Whether the words are below the modulus, as those from outside need not be.
    fn is_canonical(&self) -> bool;

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.zeros() != 0
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        Self::ZERO.sub(self)
    }
}

/// Inverts nonzero `values` with one inversion (Montgomery's trick). `prefixes` is as long.
#[cfg(feature = "std")]
pub fn invert_all<F: Field>(values: &mut [F], prefixes: &mut [F]) {
    let Some((first, values)) = values.split_first_mut() else { return };
    let mut product = *first;
    for (value, prefix) in values.iter().zip(prefixes.iter_mut()) {
        (*prefix, product) = (product, product.mul(value));
    }
    let mut inverse = product.inverse();
    for (value, prefix) in values.iter_mut().zip(prefixes.iter()).rev() {
        (*value, inverse) = (inverse.mul(prefix), inverse.mul(value));
    }
    *first = inverse;
}
