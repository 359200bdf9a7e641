//! `ark06::Any` against arkworks.

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup, VariableBaseMSM};
use ark_ed_on_bls12_381_bandersnatch::{self as bandersnatch, BandersnatchConfig};
use ark_ff::{AdditiveGroup, BigInteger, FftField, Field, PrimeField, UniformRand};
use ark_serialize::CanonicalSerialize;
use fixbase::ark06::Any;
use fixbase::{AnyCurve, AnyPoints, Budget, Curve, Encoding, Registry, Table};

use crate::configs::{short, wide};
use crate::ways::{check_every_way, kernels};

/// Checks all that depends on the curve, and says whether it has GLV.
fn check<P: SWCurveConfig>() -> bool
where
    Any<P>: Curve<Affine = Affine<P>, Scalar = P::ScalarField, Point = Projective<P>>,
{
    let (random, one) = (&mut ark_std::test_rng(), P::ScalarField::ONE);
    let mut scalars = Vec::from_iter((0..5).map(|_| P::ScalarField::rand(random)));
    let half = one.double().inverse().unwrap();
    scalars.extend([scalars[0], one, -one, half, -half, u128::MAX.into(), 0.into()]);
    let mut bases = Vec::from_iter(scalars.iter().map(|_| Affine::<P>::rand(random)));
    (bases[1], bases[5], bases[7]) = (Affine::identity(), bases[0], bases[6]);
    let expected = Projective::msm(&bases, &scalars).unwrap();
    let has_glv = check_every_way::<Any<P>>(&bases, &scalars, expected);

    // A single term has nothing to hide a wrong GLV half behind, and enough of them reach the longest halves.
    let table = Table::<Any<P>>::build(&bases, Budget::table_bytes(0)).unwrap();
    let many = Vec::from_iter((0..64).map(|_| P::ScalarField::rand(random)));
    assert_eq!(table.msm_sparse(&[0; 64], &many).unwrap(), bases[0] * many.iter().sum::<P::ScalarField>());
    assert_eq!(table.msm(&scalars[..1]).unwrap(), bases[0] * scalars[0]);
    assert_eq!(
        table.multiples(0, &scalars[..2]).unwrap(),
        [0, 1].map(|i| (bases[0] * scalars[i]).into_affine())
    );
    assert_eq!(table.msm_secret(&scalars).unwrap(), expected);
    let bytes = scalars.iter().map(|scalar| {
        let mut bytes = scalar.into_bigint().to_bytes_le();
        bytes.resize(table.curve().scalar_bytes(), 0);
        bytemuck::pod_read_unaligned(&bytes)
    });
    assert_eq!(table.msm_bytes(&Vec::from_iter(bytes)).unwrap(), expected);

    let mut registry = Registry::new();
    registry.insert(Table::<Any<P>>::build(&bases[..4], Budget::table_bytes(8 << 10)).unwrap());
    assert_eq!(registry.msm(&bases, &scalars).unwrap(), expected);

    let (curve, points) = (AnyCurve::of::<Any<P>>(), AnyPoints::from_bases::<Any<P>>(&bases));
    let (mut short, mut long) = (Vec::new(), Vec::new());
    for base in &bases {
        base.serialize_compressed(&mut short).unwrap();
        base.serialize_uncompressed(&mut long).unwrap();
    }
    assert_eq!(Any::<P>::compress(&bases[0].into()).as_ref(), &short[..short.len() / bases.len()]);
    for (encoding, bytes) in [(Encoding::Compressed, short), (Encoding::Uncompressed, long)] {
        assert_eq!(points.encode(encoding), bytes);
        assert_eq!(AnyPoints::decode(curve, encoding, &bytes).unwrap(), points);
    }
    assert_eq!(curve.generator().to_bases::<Any<P>>().unwrap(), [P::GENERATOR]);
    assert_eq!(P::ScalarField::from(curve.scalar_field().generator), P::ScalarField::GENERATOR);

    bases[3].y += P::BaseField::ONE;
    assert_eq!(Table::<Any<P>>::build(&bases, Budget::table_bytes(0)).unwrap_err().base_index(), Some(3));
    has_glv
}

#[test]
fn secp256k1() {
    assert!(check::<ark_secp256k1::Config>());
}

#[test]
fn p256() {
    assert!(!check::<ark_secp256r1::Config>());
}

#[test]
fn bandersnatch() {
    assert!(!check::<BandersnatchConfig>());
}

#[test]
fn a_short_prime() {
    assert!(check::<short::Config>());
}

#[test]
fn a_wide_order() {
    assert!(!check::<wide::Config>());
}

#[test]
fn points_outside_the_subgroup_of_bandersnatch_are_refused() {
    type Point = Affine<BandersnatchConfig>;
    let on_curve = (0_u64..).filter_map(|x| Point::get_point_from_x_unchecked(x.into(), true));
    let strays = on_curve.filter(|point| !point.is_in_correct_subgroup_assuming_on_curve()).take(3);
    // Each comes with its part of order 2, whose y is that of our identity.
    let strays = strays.flat_map(|point| [point, point.mul_bigint(bandersnatch::Fr::MODULUS).into_affine()]);
    for (stray, kernel) in strays.zip(kernels().cycle()) {
        let bases = [Point::generator(), stray, Point::generator()];
        let error = Table::<Any<BandersnatchConfig>>::builder(Budget::table_bytes(0))
            .kernel(kernel)
            .build(&bases)
            .unwrap_err();
        assert!(error.to_string().starts_with("base 1 is on the curve, but not in"), "{error}");
        let sum = Registry::<Any<BandersnatchConfig>>::new().msm(&bases, &[5.into(); 3]);
        assert_eq!(sum.unwrap_err().base_index(), Some(1));
    }
}

/// Its derivation is the longest, and the compiler must not give up on it.
#[test]
fn a_prime_of_381_bits_with_an_endomorphism_is_derived_in_time() {
    const NAME: &str = <Any<ark_bls12_381::g1::Config> as fixbase::Group>::NAME;
    assert!(NAME.starts_with("any-") && NAME != <Any<BandersnatchConfig> as fixbase::Group>::NAME);
}
