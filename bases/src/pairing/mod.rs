//! The one question that a setup's check and a proof's ask of a pairing.

mod bn254;

use blst::blst_fp12;
use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyCurve, AnyPoints, AnyScalars, Budget, Encoding};

use crate::error::Result;

/// Whether the product of e(Pᵢ, Qᵢ) is 1, for as many points in each group of BLS12-381 or of BN254. The
/// answer is no if one of them is the identity, which no true setup or proof has.
pub fn is_product_one(g1: &AnyPoints, g2: &AnyPoints) -> Result<bool> {
    if g1.identities() + g2.identities() > 0 {
        return Ok(false);
    } else if g1.curve() != AnyCurve::of::<G1>() {
        let [g1, g2] = [g1, g2].map(|points| points.encode(Encoding::Coordinates));
        return Ok(bn254::is_product_one(&g1, &g2));
    }
    let (p, q, one) = (g1.to_bases::<G1>()?, g2.to_bases::<G2>()?, blst_fp12::default());
    // blst's own loop over several pairs would start threads.
    let product = p.iter().zip(&q).fold(one, |product, (p, q)| product * blst_fp12::miller_loop(q, p));
    Ok(product.final_exp() == one)
}

/// Whether the second of two points is the same multiple of the first in both groups.
pub(crate) fn have_one_ratio(a: &AnyPoints, b: &AnyPoints) -> Result<bool> {
    let (g1, g2) = if a.curve().degree() == 1 { (a, b) } else { (b, a) };
    let swapped = [AnyScalars::small(&[0_i8, 1]), AnyScalars::small(&[-1_i8])];
    let builder = g1.curve().builder(Budget::table_bytes(0)).trust_bases().single_threaded();
    is_product_one(&builder.build_any(g1)?.msm_batch_any(&swapped)?, g2)
}
