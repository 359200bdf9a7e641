//! Affine points, the form of table entries.

use fixbase_arith::{Field, Lanes, MOST_LANES, Mask};

use super::Weierstrass;
use super::pod::plain;

plain! {
    /// A point (x, y), or one in each lane. The identity is (0, 0).
    #[derive(Debug, PartialEq, Eq)]
    pub struct Affine { pub x, pub y }
}

impl<C: Weierstrass, L: Lanes<Element = C::Base>> Affine<C, L> {
    #[inline(always)]
    pub fn negate_where(&self, mask: Mask) -> Self {
        Self::new(self.x, self.y.negate_where(mask))
    }

    #[inline(always)]
    pub fn blend(&self, mask: Mask, other: &Self) -> Self {
        Self::new(self.x.blend(mask, &other.x), self.y.blend(mask, &other.y))
    }

    #[inline(always)]
    pub fn scatter(&self, put: &mut dyn FnMut(usize, Affine<C>)) {
        L::apart(
            #[inline(always)]
            || {
                let mut xs = [L::Element::ZERO; MOST_LANES];
                self.x.scatter(|lane, x| xs[lane] = x);
                self.y.scatter(|lane, y| put(lane, Affine::new(xs[lane], y)));
            },
        );
    }
}

impl<C: Weierstrass> Affine<C> {
    pub const IDENTITY: Self = Self::new(C::Base::ZERO, C::Base::ZERO);
    pub const GENERATOR: Self = Self::new(C::GENERATOR[0], C::GENERATOR[1]);

    #[inline(always)]
    pub fn is_identity(&self) -> bool {
        // Only y need be read: a table has no other point with y = 0.
        self.y.is_zero()
    }

    /// The right side of the curve's equation.
    pub fn y_squared(x: &C::Base) -> C::Base {
        x.square().add(&C::A.unwrap_or(C::Base::ZERO)).mul(x).add(&C::B)
    }

    /// Whether coordinates from outside are the identity, or canonical and on the curve.
    pub fn is_on_curve(&self) -> bool {
        *self == Self::IDENTITY
            || self.x.is_canonical() && self.y.is_canonical() && self.y.square() == Self::y_squared(&self.x)
    }

    /// The image under the GLV endomorphism.
    pub fn image(&self) -> Self {
        Self::new(self.x.mul(&C::BETA), self.y)
    }
}
