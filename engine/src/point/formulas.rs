//! The chord and the tangent, which all projective forms share.

use fixbase_arith::Lanes;

use super::Weierstrass;

/// A form in which points add with no inversion, whatever they are.
pub trait Projective: Copy {
    const IDENTITY: Self;

    fn is_identity(&self) -> bool;
    fn plus(&self, other: &Self) -> Self;
    fn double(&self) -> Self;

    /// `2^doublings · self`.
    fn shifted(&self, doublings: u32) -> Self {
        if self.is_identity() { *self } else { (0..doublings).fold(*self, |point, _| point.double()) }
    }
}

/// 3x² + a·z⁴, the numerator of the tangent's slope. `zz` gives z², and is called only if a ≠ 0.
#[inline(always)]
pub fn tangent_rise<C: Weierstrass, L: Lanes<Element = C::Base>>(x: &L, zz: impl FnOnce() -> L) -> L {
    let xx = x.square();
    match C::A {
        None => xx.twice().add(&xx).settle(),
        Some(a) => xx.twice().add(&xx.add(&zz().square().mul(&L::splat(&a)))).settle(),
    }
}

/// The third point on a chord, mirrored. It starts from (x, y), has the slope `rise / run`, and
/// comes out scaled by `run`² and `run`³, which are returned with it.
#[inline(always)]
pub fn chord<L: Lanes>(x: &L, y: &L, rise: &L, run: &L) -> ([L; 2], L, L) {
    let square = run.square();
    let (cube, scaled_x) = (square.mul(run), square.mul(x));
    let scaled_y = cube.mul(y);
    let x = rise.square_sub(&scaled_x.twice().settle().add(&cube));
    ([x, rise.mul_sub(&scaled_x.sub(&x), &scaled_y)], square, cube)
}

/// The double of (x, y), scaled by the square and cube of 2y, given the tangent's `rise` and 2y².
#[inline(always)]
pub fn tangent<L: Lanes>(x: &L, rise: &L, twice_yy: &L) -> [L; 2] {
    let scaled_x = twice_yy.mul(&x.twice());
    let scaled_y = twice_yy.square().twice();
    let x = rise.square_sub(&scaled_x.twice());
    [x, rise.mul_sub(&scaled_x.sub(&x), &scaled_y)]
}
