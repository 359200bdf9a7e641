//! Affine points, the form of table entries.

use crate::curve::Coordinate;
use crate::field::{Field, Lanes, Mask};

/// A point (x, y), or one in each lane. The identity is (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Affine<L> {
    pub x: L,
    pub y: L,
}

impl<L: Lanes> Affine<L> {
    #[inline(always)]
    pub fn negate_where(&self, mask: Mask) -> Self {
        Self { x: self.x, y: self.y.negate_where(mask) }
    }

    #[inline(always)]
    pub fn blend(&self, mask: Mask, other: &Self) -> Self {
        Self { x: self.x.blend(mask, &other.x), y: self.y.blend(mask, &other.y) }
    }

    #[inline(always)]
    pub fn scatter(&self, mut put: impl FnMut(usize, Affine<L::Element>)) {
        let mut xs = [L::Element::ZERO; 8];
        self.x.scatter(|lane, x| xs[lane] = x);
        self.y.scatter(|lane, y| put(lane, Affine { x: xs[lane], y }));
    }
}

impl<F: Field> Affine<F> {
    pub const IDENTITY: Self = Self { x: F::ZERO, y: F::ZERO };

    #[inline(always)]
    pub fn is_identity(&self) -> bool {
        // Only y need be read: a table has no other point with y = 0.
        self.y.is_zero()
    }
}

impl<F: Coordinate> Affine<F> {
    /// Whether coordinates from outside are the identity, or canonical and on the curve.
    pub fn is_on_curve(&self) -> bool {
        let right_side = || self.x.square().add(&F::A.unwrap_or(F::ZERO)).mul(&self.x).add(&F::B);
        *self == Self::IDENTITY
            || self.x.is_canonical() && self.y.is_canonical() && self.y.square() == right_side()
    }

    /// The image under the GLV endomorphism.
    pub fn image(&self) -> Self {
        Self { x: self.x.mul(&F::BETA), y: self.y }
    }
}
