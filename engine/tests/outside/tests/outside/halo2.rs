//! The `Registry` on the types of each halo2, against the MSM that its prover calls.

macro_rules! on_library {
    ($($test:ident: $group:ident, $affine:ty, $msm:path, { $($traits:tt)+ })+) => {$(
        #[test]
        fn $test() {
            use fixbase::{Budget, Registry, Table};
            use $($traits)+;

            fixbase::adapt_halo2!(Adapted: fixbase::groups::$group, $affine);
            type Scalar = <$affine as CurveAffine>::ScalarExt;

            let mut scalars = Vec::from_iter((0..24).map(|i| Scalar::DELTA * Scalar::from(i)));
            (scalars[3], scalars[4]) = (Scalar::from(1), -Scalar::from(1));
            let generator = fixbase::AnyCurve::of::<Adapted>().generator().to_points::<Adapted>().unwrap()[0];
            let points = Vec::from_iter((0..24).map(|i| generator * Scalar::from((i + 22) % 24)));
            let bases = Vec::from_iter(points.iter().map(|&point| <$affine>::from(point)));

            let mut registry = Registry::<Adapted>::new();
            registry.insert(Table::build(&bases[..16], Budget::table_bytes(16 << 10)).unwrap());
            // Known bases with the identity among them, a run of them, unknown ones, both, and a sum that is the identity.
            for run in [0..16, 5..9, 16..24, 0..24, 0..1] {
                let (scalars, expected) = (&scalars[run.clone()], $msm(&scalars[run.clone()], &bases[run.clone()]));
                let sum = registry.msm(&bases[run.clone()], scalars).unwrap();
                assert_eq!((sum, sum + generator), (expected, expected + generator), "{run:?}");
                assert_eq!(registry.msm_projective(&points[run], scalars).unwrap(), expected);
            }
        }
    )+};
}

on_library! {
    pasta_curves_05: Vesta, pasta_curves::EqAffine, halo2_proofs::arithmetic::best_multiexp,
    { pasta_curves::{arithmetic::{CurveAffine, CurveExt}, group::ff::PrimeField} }

    pasta_curves_06: Vesta, pasta_curves_06::EqAffine, halo2_proofs_04::arithmetic::best_multiexp,
    { pasta_curves_06::{arithmetic::{CurveAffine, CurveExt}, group::ff::PrimeField} }

    halo2curves_07: Bn254, halo2curves::bn256::G1Affine, halo2curves::msm::msm_best,
    { halo2curves::{CurveAffine, CurveExt, ff::PrimeField} }

    halo2curves_axiom: Bn254, halo2curves_axiom::bn256::G1Affine, halo2curves_axiom::msm::msm_best,
    { halo2curves_axiom::{CurveAffine, CurveExt, ff::PrimeField} }
}

#[test]
fn a_point_off_the_curve_is_an_error() {
    use halo2curves::bn256::G1Affine;
    use halo2curves::{CurveAffine, CurveExt, ff::PrimeField};
    fixbase::adapt_halo2!(Bn254: fixbase::groups::Bn254, G1Affine);

    let bases = [G1Affine::generator(), G1Affine { x: 5.into(), y: 7.into() }];
    let error = fixbase::Registry::<Bn254>::new().msm(&bases, &[3.into(); 2]).unwrap_err();
    assert_eq!(error.to_string(), "base 1 is not on the curve of bn254");
}
