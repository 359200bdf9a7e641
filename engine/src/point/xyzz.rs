//! Extended Jacobian points: the Weierstrass form with the cheapest additions and no inversion.

use fixbase_arith::{Field, Lanes};

use super::formulas::{chord, tangent};
use super::pod::plain;
use super::{Affine, Jacobian, Projective, Weierstrass, tangent_rise};

plain! {
    /// The point (x/zz, y/zzz), where zz³ = zzz². The identity has zz = 0.
    pub struct Xyzz { x, y, zz, zzz }
}

impl<C: Weierstrass> Xyzz<C> {
    /// Eight products and two squares.
    pub fn plus_affine(&self, other: &Affine<C>) -> Self {
        if other.is_identity() {
            return *self;
        }
        if self.is_identity() {
            return Self::new(other.x, other.y, C::Base::ONE, C::Base::ONE);
        }
        self.plus_scaled(&other.x.mul(&self.zz), &other.y.mul(&self.zzz))
    }

    /// The sum with the point (x/zz, y/zzz).
    #[inline(always)]
    fn plus_scaled(&self, x: &C::Base, y: &C::Base) -> Self {
        let (run, rise) = (x.sub(&self.x), y.sub(&self.y));
        if run.is_zero() && rise.is_zero() {
            return self.double();
        }
        let ([x, y], square, cube) = chord(&self.x, &self.y, &rise, &run);
        Self::new(x, y, self.zz.mul(&square), self.zzz.mul(&cube))
    }

    pub fn to_jacobian(self) -> Jacobian<C> {
        Jacobian::new(self.x.mul(&self.zz), self.y.mul(&self.zzz), self.zz)
    }
}

impl<C: Weierstrass> Projective for Xyzz<C> {
    const IDENTITY: Self = Self::new(C::Base::ZERO, C::Base::ZERO, C::Base::ZERO, C::Base::ZERO);

    fn is_identity(&self) -> bool {
        self.zz.is_zero()
    }

    fn plus(&self, other: &Self) -> Self {
        if self.is_identity() || other.is_identity() {
            return if self.is_identity() { *other } else { *self };
        }
        let (zz, zzz) = (&other.zz, &other.zzz);
        let scaled = Self::new(self.x.mul(zz), self.y.mul(zzz), self.zz.mul(zz), self.zzz.mul(zzz));
        scaled.plus_scaled(&other.x.mul(&self.zz), &other.y.mul(&self.zzz))
    }

    fn double(&self) -> Self {
        let twice_yy = self.y.square().twice();
        let [x, y] = tangent(&self.x, &tangent_rise::<C, _>(&self.x, || self.zz), &twice_yy);
        let square = twice_yy.twice();
        Self::new(x, y, self.zz.mul(&square), self.zzz.mul(&square).mul(&self.y.twice()))
    }
}
