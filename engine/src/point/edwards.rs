//! The twisted Edwards form −u² + v² = 1 + d·u²v² of the curve y² = x³ + 1.
//!
//! From Botrel and El Housni, "EdMSM: Multi-Scalar-Multiplication for SNARKs and Faster Montgomery
//! multiplication". A stored entry adds in 7 products, against 10 in XYZZ form. With s = √3,
//!
//! ```text
//! u = t·(x + 1) / y      v = (x + 1 − s) / (x + 1 + s)      t = √(3 − 2s)      d = 7 + 4s
//! ```
//!
//! d is a square, so the addition law is complete only inside the prime-order subgroup.

use fixbase_arith::{Field, Lanes};

use super::pod::plain;
use super::{Affine, EdwardsForm, Jacobian, Projective, Weierstrass};

fn form<C: Weierstrass>() -> EdwardsForm<C::Base> {
    C::EDWARDS.expect("a layout has Edwards entries only on a curve with that form")
}

/// A point as a table stores it: v − u, v + u and 2d·uv.
pub type EdwardsEntry<F> = [F; 3];

plain! {
    /// The point (u/z, v/z), with uv = tz.
    pub struct Edwards { u, v, t, z }
}

impl<C: Weierstrass> Edwards<C> {
    /// Maps points of the subgroup to entries, with one inversion.
    #[cfg(feature = "std")]
    pub fn entries(points: &[Affine<C>]) -> impl Iterator<Item = EdwardsEntry<C::Base>> {
        let EdwardsForm { s, t, twice_d } = form::<C>();
        let denominator = |point: &Affine<C>| point.y.mul(&point.x.add(&C::Base::ONE).add(&s));
        // Only the identity has a zero denominator, unless a caller vouched for a stray base.
        let mut scales: Vec<C::Base> =
            points.iter().map(denominator).map(|d| d.blend(d.zeros(), &C::Base::ONE)).collect();
        fixbase_arith::invert_all(&mut scales, &mut vec![C::Base::ZERO; points.len()]);
        points.iter().zip(scales).map(move |(point, scale)| {
            if point.is_identity() {
                return [C::Base::ONE, C::Base::ONE, C::Base::ZERO];
            }
            let shifted = point.x.add(&C::Base::ONE);
            let u = t.mul(&shifted).mul(&shifted.add(&s)).mul(&scale);
            let v = shifted.sub(&s).mul(&point.y).mul(&scale);
            [v.sub(&u), v.add(&u), twice_d.mul(&u).mul(&v)]
        })
    }

    pub fn plus_entry(&self, [difference, sum, product]: &EdwardsEntry<C::Base>, negate: bool) -> Self {
        // Negating u swaps the difference with the sum, and negates the product.
        let (difference, sum) =
            ([difference, sum][usize::from(negate)], [sum, difference][usize::from(negate)]);
        if self.is_identity() {
            // An empty bucket takes the entry with one product, scaled by z = 4.
            let (twice_u, twice_v) = (sum.sub(difference), sum.add(difference));
            return Self::new(
                twice_u.twice(),
                twice_v.twice(),
                twice_u.mul(&twice_v),
                C::Base::ONE.twice().twice(),
            );
        }
        self.unified(difference, sum, &self.t.mul(product), &self.z, negate)
    }

    /// The unified addition of Hisil, Wong, Carter and Dawson, given the other point's v − u and
    /// v + u, ±2d·t₁t₂ and z₁z₂.
    #[inline(always)]
    fn unified(
        &self,
        difference: &C::Base,
        sum: &C::Base,
        tt: &C::Base,
        zz: &C::Base,
        negate_tt: bool,
    ) -> Self {
        let (a, b) = (self.v.sub(&self.u).mul(difference), self.v.add(&self.u).mul(sum));
        let (e, h, twice_zz) = (b.sub(&a), b.add(&a), zz.twice());
        let both = [twice_zz.sub(tt), twice_zz.add(tt)];
        let (f, g) = (&both[usize::from(negate_tt)], &both[usize::from(!negate_tt)]);
        Self::new(e.mul(f), g.mul(&h), e.mul(&h), f.mul(g))
    }

    /// The inverse map: x = s·(1 + v)/(1 − v) − 1 and y = t·(x + 1)/u.
    pub fn to_jacobian(self) -> Jacobian<C> {
        let EdwardsForm { s, t, .. } = form::<C>();
        let (above, below) = (s.mul(&self.z.add(&self.v)), self.z.sub(&self.v));
        let z = below.mul(&self.u);
        Jacobian::new(above.sub(&below).mul(&self.u).mul(&z), t.mul(&above).mul(&self.z).mul(&z.square()), z)
    }
}

impl<C: Weierstrass> Projective for Edwards<C> {
    const IDENTITY: Self = Self::new(C::Base::ZERO, C::Base::ONE, C::Base::ZERO, C::Base::ONE);

    fn is_identity(&self) -> bool {
        self.u.is_zero()
    }

    fn plus(&self, other: &Self) -> Self {
        let tt = self.t.mul(&other.t).mul(&form::<C>().twice_d);
        self.unified(&other.v.sub(&other.u), &other.v.add(&other.u), &tt, &self.z.mul(&other.z), false)
    }

    fn double(&self) -> Self {
        self.plus(self)
    }
}
