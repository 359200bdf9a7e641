//! Single points and pairings: a safe face on blst's arithmetic.
#![allow(unsafe_code)]

use std::ptr::null;

use blst::{BLST_ERROR, blst_fp12, blst_p1, blst_p1_affine, blst_p2_affine, blst_scalar};

use crate::Bytes48;
use crate::field::Scalar;

/// A point of G1 in Jacobian coordinates. The default is the identity.
pub(crate) type Point = blst_p1;

/// A point of G1 in affine coordinates. The default is the identity.
pub(crate) type Affine = blst_p1_affine;

/// A point of G2 in affine coordinates. The default is the identity.
pub(crate) type AffineG2 = blst_p2_affine;

pub(crate) const NOT_ON_CURVE: &str = "this point is not on BLS12-381";
pub(crate) const OUTSIDE_SUBGROUP: &str = "this point is outside the subgroup of order r";

pub(crate) fn generator() -> Affine {
    // SAFETY: blst returns the address of a constant.
    unsafe { *blst::blst_p1_affine_generator() }
}

pub(crate) fn generator_g2() -> AffineG2 {
    // SAFETY: blst returns the address of a constant.
    unsafe { *blst::blst_p2_affine_generator() }
}

/// Decompresses a point of the curve, which may lie outside the subgroup.
pub(crate) fn decompress(bytes: &Bytes48) -> Result<Affine, &'static str> {
    let mut point = Affine::default();
    // SAFETY: blst reads 48 bytes.
    let status = unsafe { blst::blst_p1_uncompress(&mut point, bytes.as_ptr()) };
    decompressed(point, status)
}

pub(crate) fn decompress_g2(bytes: &[u8; 96]) -> Result<AffineG2, &'static str> {
    let mut point = AffineG2::default();
    // SAFETY: blst reads 96 bytes.
    let status = unsafe { blst::blst_p2_uncompress(&mut point, bytes.as_ptr()) };
    decompressed(point, status)
}

fn decompressed<P>(point: P, status: BLST_ERROR) -> Result<P, &'static str> {
    match status {
        BLST_ERROR::BLST_SUCCESS => Ok(point),
        BLST_ERROR::BLST_POINT_NOT_ON_CURVE => Err(NOT_ON_CURVE),
        BLST_ERROR::BLST_POINT_NOT_IN_GROUP => Err(OUTSIDE_SUBGROUP),
        _ => Err("these bytes are not a compressed point"),
    }
}

pub(crate) fn compress(point: &Affine) -> Bytes48 {
    let mut bytes = [0; 48];
    // SAFETY: blst writes 48 bytes.
    unsafe { blst::blst_p1_affine_compress(bytes.as_mut_ptr(), point) };
    bytes
}

pub(crate) fn compress_g2(point: &AffineG2) -> [u8; 96] {
    let mut bytes = [0; 96];
    // SAFETY: blst writes 96 bytes.
    unsafe { blst::blst_p2_affine_compress(bytes.as_mut_ptr(), point) };
    bytes
}

/// Compresses all points with one inversion.
pub(crate) fn compress_all(points: &[Point]) -> Vec<Bytes48> {
    to_affine_all(points).iter().map(compress).collect()
}

pub(crate) fn is_on_curve(point: &Affine) -> bool {
    // SAFETY: the pointer is a reference.
    unsafe { blst::blst_p1_affine_on_curve(point) }
}

pub(crate) fn is_on_curve_g2(point: &AffineG2) -> bool {
    // SAFETY: the pointer is a reference.
    unsafe { blst::blst_p2_affine_on_curve(point) }
}

pub(crate) fn is_in_subgroup(point: &Affine) -> bool {
    // SAFETY: the pointer is a reference.
    unsafe { blst::blst_p1_affine_in_g1(point) }
}

pub(crate) fn is_in_subgroup_g2(point: &AffineG2) -> bool {
    // SAFETY: the pointer is a reference.
    unsafe { blst::blst_p2_affine_in_g2(point) }
}

pub(crate) fn from_affine(point: &Affine) -> Point {
    let mut result = Point::default();
    // SAFETY: the pointers are references.
    unsafe { blst::blst_p1_from_affine(&mut result, point) };
    result
}

pub(crate) fn to_affine(point: &Point) -> Affine {
    let mut result = Affine::default();
    // SAFETY: the pointers are references.
    unsafe { blst::blst_p1_to_affine(&mut result, point) };
    result
}

/// Converts all points with one inversion.
pub(crate) fn to_affine_all(points: &[Point]) -> Vec<Affine> {
    let mut result = vec![Affine::default(); points.len()];
    // SAFETY: a null second pointer tells blst that the points follow the first one, and both
    // buffers hold `points.len()` points.
    unsafe {
        blst::blst_p1s_to_affine(result.as_mut_ptr(), [points.as_ptr(), null()].as_ptr(), points.len())
    };
    result
}

pub(crate) fn add(a: &Point, b: &Point) -> Point {
    let mut sum = Point::default();
    // SAFETY: the pointers are references.
    unsafe { blst::blst_p1_add_or_double(&mut sum, a, b) };
    sum
}

pub(crate) fn negate(mut point: Point) -> Point {
    // SAFETY: the pointer is a reference.
    unsafe { blst::blst_p1_cneg(&mut point, true) };
    point
}

/// The multiple of a point of the subgroup.
pub(crate) fn multiply(point: &Affine, scalar: Scalar) -> Point {
    let point = from_affine(point);
    if scalar == Scalar::ONE {
        return point;
    }
    let (mut bytes, mut product) = (blst_scalar::default(), Point::default());
    // SAFETY: `bytes` holds the 255 bits that blst reads, and the other pointers are references.
    unsafe {
        blst::blst_scalar_from_fr(&mut bytes, &Scalar::as_blst(&[scalar])[0]);
        blst::blst_p1_mult(&mut product, &point, bytes.b.as_ptr(), 255);
    }
    product
}

/// Whether `multiple` = s · `point`, where `secret` is s times the generator of G2 and s ≠ 0.
pub(crate) fn is_secret_multiple(multiple: &Point, point: &Point, secret: &AffineG2) -> bool {
    let g1 = to_affine_all(&[negate(*multiple), *point]);
    // blst's joint Miller loop does not take the identity.
    if g1.contains(&Affine::default()) {
        return g1[0] == g1[1];
    }
    let g2 = [generator_g2(), *secret];
    let (mut miller, mut product) = (blst_fp12::default(), blst_fp12::default());
    // SAFETY: a null second pointer tells blst that the points follow the first one, and there are
    // two of each group.
    unsafe {
        blst::blst_miller_loop_n(
            &mut miller,
            [g2.as_ptr(), null()].as_ptr(),
            [g1.as_ptr(), null()].as_ptr(),
            2,
        );
        blst::blst_final_exp(&mut product, &miller);
        blst::blst_fp12_is_one(&product)
    }
}
