//! Points in blst's types, which the tables take, and the engine's work on them.

use blst::{blst_fp, blst_p1, blst_p1_affine, blst_p2_affine};
use fixbase::bls12_381::G1;
use fixbase::encodings::{AnyCodec, Flaw};
use fixbase::{AnyCurve, AnyPoints, Curve, Encoding, Kernel};
use fixbase_arith::Field;
use fixbase_arith::primes::bls12_381::Fq;

use crate::types::Bytes48;

/// A point of G1 in Jacobian coordinates. The default is the identity.
pub(crate) type Point = blst_p1;

/// A point of G1 in affine coordinates. The default is the identity.
pub(crate) type Affine = blst_p1_affine;

/// A point of G2 in affine coordinates. The default is the identity.
pub(crate) type AffineG2 = blst_p2_affine;

/// The index of a point, and what is wrong with it.
pub(crate) type Fault = (usize, &'static str);

fn fault((index, flaw): (usize, Flaw)) -> Fault {
    match flaw {
        Flaw::OffCurve => (index, "this point is not on BLS12-381"),
        Flaw::OffSubgroup => (index, "this point is outside the subgroup of order r"),
        _ => (index, "these bytes are not a compressed point"),
    }
}

fn bases<C: Curve>(points: &AnyPoints) -> Vec<C::Affine> {
    points.to_bases::<C>().expect("the points are of this group")
}

pub(crate) fn generator<C: Curve>() -> C::Affine {
    bases::<C>(&AnyCurve::of::<C>().generator())[0]
}

/// Points of the curve, which may lie outside the subgroup.
pub(crate) fn decompress<C: Curve>(kernel: Kernel, bytes: &[C::Compressed]) -> Result<Vec<C::Affine>, Fault> {
    let points = AnyCodec::own(AnyCurve::of::<C>()).decode(kernel, bytemuck::cast_slice(bytes));
    Ok(bases::<C>(&points.map_err(fault)?))
}

/// Checks that each point is on the curve and in the subgroup.
pub(crate) fn check<C: Curve>(kernel: Kernel, points: &[C::Affine]) -> Result<(), Fault> {
    AnyPoints::from_bases::<C>(points).check_on(kernel).map_err(fault)
}

pub(crate) fn compress<C: Curve>(points: &[C::Affine]) -> Vec<C::Compressed> {
    bytemuck::pod_collect_to_vec(&AnyPoints::from_bases::<C>(points).encode(Encoding::Compressed))
}

/// Compresses sums with one inversion.
pub(crate) fn compress_sums(points: &[Point]) -> Vec<Bytes48> {
    compress::<G1>(&to_affine(points))
}

/// Converts all points with one inversion.
pub(crate) fn to_affine(points: &[Point]) -> Vec<Affine> {
    bases::<G1>(&AnyPoints::from_points::<G1>(points))
}

pub(crate) fn add(a: &Point, b: &Point) -> Point {
    G1::sum(&[*a, *b])
}

pub(crate) fn negate(point: Point) -> Point {
    Point { y: blst_fp { l: Fq::from_montgomery(point.y.l).neg().0 }, ..point }
}
