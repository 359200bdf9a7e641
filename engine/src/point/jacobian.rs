//! Jacobian points: the form with the cheapest doubling, and that of results.

use fixbase_arith::{Field, Lanes, MOST_LANES, Mask};

use super::formulas::{chord, tangent};
use super::pod::plain;
use super::{Affine, Projective, Weierstrass, tangent_rise};

plain! {
    /// The point (x/z², y/z³), or one in each lane. The identity has z = 0.
    #[derive(Debug)]
    pub struct Jacobian { pub x, pub y, pub z }
}

impl<C: Weierstrass, L: Lanes<Element = C::Base>> Jacobian<C, L> {
    /// `absent` has the lanes in which `point` is the identity.
    #[inline(always)]
    pub fn from_affine(point: &Affine<C, L>, absent: Mask) -> Self {
        let z = L::splat(&C::Base::ONE).blend(absent, &L::splat(&C::Base::ZERO));
        Self::new(point.x, point.y, z)
    }

    /// Three products and four squares, if a = 0.
    #[inline(always)]
    pub fn doubled(&self) -> Self {
        L::apart(
            #[inline(always)]
            || {
                let twice_yy = self.y.square().twice().settle();
                let rise = tangent_rise::<C, L>(&self.x, || self.z.square());
                let z = self.z.mul(&self.y.twice());
                let [x, y] = tangent(&self.x, &rise, &twice_yy);
                Self::new(x, y, z)
            },
        )
    }

    /// Eight products and three squares. `absent` has the lanes in which `other` is the identity.
    #[inline(always)]
    pub fn plus_affine(&self, other: &Affine<C, L>, absent: Mask) -> Self {
        L::apart(
            #[inline(always)]
            || {
                let zz = self.z.square();
                let zzz = zz.mul(&self.z);
                let (run, rise) = (other.x.mul_sub(&zz, &self.x), other.y.mul_sub(&zzz, &self.y));
                // Opposite points need no care: their run is zero, and so is the sum's z.
                let z = self.z.mul(&run);
                let ([x, y], ..) = chord(&self.x, &self.y, &rise, &run);
                let mut sum = Self::new(x, y, z);
                if z.zeros() != 0 {
                    let empty = self.z.zeros();
                    let equal = run.zeros() & rise.zeros() & !empty;
                    if equal != 0 {
                        sum = sum.blend(equal, &self.doubled());
                    }
                    sum = sum.blend(empty, &Self::from_affine(other, absent));
                }
                if absent != 0 { sum.blend(absent, self) } else { sum }
            },
        )
    }

    #[inline(always)]
    fn blend(&self, mask: Mask, other: &Self) -> Self {
        Self::new(self.x.blend(mask, &other.x), self.y.blend(mask, &other.y), self.z.blend(mask, &other.z))
    }

    #[inline(always)]
    pub fn scatter(&self, mut put: impl FnMut(usize, Jacobian<C>)) {
        let mut zs = [C::Base::ZERO; MOST_LANES];
        self.z.scatter(|lane, z| zs[lane] = z);
        Affine::<C, L>::new(self.x, self.y)
            .scatter(&mut |lane, Affine { x, y, .. }| put(lane, Jacobian::new(x, y, zs[lane])));
    }
}

impl<C: Weierstrass> Jacobian<C> {
    pub fn to_affine(self) -> Affine<C> {
        let scale = self.z.inverse();
        let square = scale.square();
        Affine::new(self.x.mul(&square), self.y.mul(&square).mul(&scale))
    }

    pub fn negated(&self) -> Self {
        Self { y: self.y.neg(), ..*self }
    }

    /// The image under the GLV endomorphism.
    pub fn image(&self) -> Self {
        Self { x: self.x.mul(&C::BETA), ..*self }
    }
}

impl<C: Weierstrass> From<Affine<C>> for Jacobian<C> {
    fn from(point: Affine<C>) -> Self {
        Self::from_affine(&point, point.is_identity().into())
    }
}

impl<C: Weierstrass> Projective for Jacobian<C> {
    const IDENTITY: Self = Self::new(C::Base::ZERO, C::Base::ZERO, C::Base::ZERO);

    fn is_identity(&self) -> bool {
        self.z.is_zero()
    }

    fn plus(&self, other: &Self) -> Self {
        if self.is_identity() || other.is_identity() {
            return if self.is_identity() { *other } else { *self };
        }
        let (own_zz, other_zz) = (self.z.square(), other.z.square());
        let (x, y) = (self.x.mul(&other_zz), self.y.mul(&other.z).mul(&other_zz));
        let (run, rise) = (other.x.mul_sub(&own_zz, &x), other.y.mul(&self.z).mul_sub(&own_zz, &y));
        if run.is_zero() && rise.is_zero() {
            return self.double();
        }
        let ([x, y], ..) = chord(&x, &y, &rise, &run);
        Self::new(x, y, self.z.mul(&other.z).mul(&run))
    }

    fn double(&self) -> Self {
        self.doubled()
    }
}
