//! The one question that a setup's check asks of a pairing.

mod bn254;

use blst::blst_fp12;
use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyCurve, AnyPoints, Encoding};

use crate::error::Result;

/// Whether the second of two points is the same multiple of the first in both groups of BLS12-381 or of BN254.
pub(crate) fn have_one_ratio(a: &AnyPoints, b: &AnyPoints) -> Result<bool> {
    let (g1, g2) = if a.curve().degree() == 1 { (a, b) } else { (b, a) };
    // A secret of 0 makes no setup.
    if g1.identities() + g2.identities() > 0 {
        return Ok(false);
    } else if g1.curve() != AnyCurve::of::<G1>() {
        return Ok(bn254::have_one_ratio(
            &g1.encode(Encoding::Coordinates),
            &g2.encode(Encoding::Coordinates),
        ));
    }
    let (p, q) = (g1.to_bases::<G1>()?, g2.to_bases::<G2>()?);
    Ok(blst_fp12::finalverify(&blst_fp12::miller_loop(&q[0], &p[1]), &blst_fp12::miller_loop(&q[1], &p[0])))
}
