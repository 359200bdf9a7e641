//! Provers' own files, in `provers/` under `FIXBASE_SAMPLES`. arkworks takes each apart again, and sums it.

use ark_bls12_381::Bls12_381;
use ark_bn254::{Bn254, Fq, Fr, G1Affine as ArkBn, G2Affine as ArkBnG2};
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, FftField, Field, PrimeField};
use ark_serialize::CanonicalDeserialize;
use fixbase::{AnyCurve, AnyScalars, Budget, Encoding};
use fixbase_tablegen::KeySection::{self, *};
use fixbase_tablegen::{AnyBases, Basis, Order, Selection, read_scalars_any};

use crate::common::*;

fn sample(name: &str) -> Vec<u8> {
    let folder = std::env::var("FIXBASE_SAMPLES").expect("FIXBASE_SAMPLES");
    std::fs::read(format!("{folder}/provers/{name}")).unwrap()
}

fn of(section: KeySection) -> Selection {
    Selection::default().section(section)
}

fn table_sum(file: &[u8], curve: &str, selection: Selection, scalars: &[u8]) -> Vec<u8> {
    let curve: AnyCurve = curve.parse().unwrap();
    let bases = AnyBases::read_any(curve, &input(file), selection).unwrap().to_points().unwrap();
    assert_eq!(bases.len() * 32, scalars.len());
    let table = curve.builder(Budget::table_bytes(0)).build_any(&bases).unwrap();
    table.msm_any(AnyScalars::little_endian(scalars)).unwrap().encode(Encoding::Compressed)
}

fn sum<P: AffineRepr>(points: &[P], scalars: impl Iterator<Item = P::ScalarField>) -> Vec<u8> {
    raw(&[points.iter().zip(scalars).map(|(&point, scalar)| point * scalar).sum::<P::Group>().into_affine()])
}

/// Compares the sums with the scalars 1, 2, 3 and so on.
#[track_caller]
fn assert_sum<P: AffineRepr>(file: &[u8], curve: &str, selection: Selection, points: &[P]) {
    let scalars = (1..=points.len() as u64).map(P::ScalarField::from);
    let bytes = Vec::from_iter(scalars.clone().flat_map(|scalar| scalar.into_bigint().to_bytes_le()));
    assert_eq!(table_sum(file, curve, selection, &bytes), sum(points, scalars), "{selection:?}");
}

fn from_montgomery<P: SWCurveConfig>(bytes: &[u8]) -> Vec<Affine<P>> {
    fn part<F: PrimeField>(bytes: &[u8]) -> F {
        F::from_le_bytes_mod_order(bytes) / F::from(256).pow([bytes.len() as u64])
    }
    let width = <P::BaseField as Field>::BasePrimeField::MODULUS_BIT_SIZE.div_ceil(8) as usize;
    let half = width * P::BaseField::extension_degree() as usize;
    let coordinate =
        |bytes: &[u8]| P::BaseField::from_base_prime_field_elems(bytes.chunks(width).map(part)).unwrap();
    let point = |bytes: &[u8]| match bytes.iter().all(|&byte| byte == 0) {
        true => Affine::identity(),
        false => Affine::new(coordinate(&bytes[..half]), coordinate(&bytes[half..])),
    };
    bytes.chunks(2 * half).map(point).collect()
}

/// gnark's compressed points are arkworks' backwards, with other flags.
fn from_gnark<P: AffineRepr>(bytes: &[u8]) -> Vec<P> {
    let point = |bytes: &[u8]| {
        let first = bytes[0] & 0x3f | [0xc0, 0x40, 0, 0x80][usize::from(bytes[0] >> 6)];
        P::deserialize_compressed(&Vec::from_iter(bytes[1..].iter().rev().copied().chain([first]))[..])
            .unwrap()
    };
    bytes.chunks(P::zero().compressed_size()).map(point).collect()
}

fn section(file: &[u8], id: u8) -> &[u8] {
    let mut rest = &file[12..];
    loop {
        let (section, after) =
            rest.split_at(12 + u64::from_le_bytes(rest[4..12].try_into().unwrap()) as usize);
        if section[0] == id {
            return &section[12..];
        }
        rest = after;
    }
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn snarkjs_keys_and_their_witnesses() {
    fn check<P: SWCurveConfig, Q: SWCurveConfig>(name: &str, [g1, g2]: [&str; 2]) {
        let [key, witness] = ["zkey", "wtns"].map(|end| sample(&format!("groth16-{name}-poseidon.{end}")));
        for (which, id) in [(A, 5), (B1, 6), (C, 8), (H, 9)] {
            assert_sum(&key, g1, of(which), &from_montgomery::<P>(section(&key, id)));
        }
        assert_sum(&key, g2, of(B2), &from_montgomery::<Q>(section(&key, 7)));
        let values = section(&witness, 2).chunks(32).map(P::ScalarField::from_le_bytes_mod_order);
        let scalars = read_scalars_any(g1.parse().unwrap(), &input(&witness), 215).unwrap();
        assert_eq!(
            table_sum(&key, g1, of(A), &scalars),
            sum(&from_montgomery::<P>(section(&key, 5)), values)
        );
    }
    check::<ark_bn254::g1::Config, ark_bn254::g2::Config>("bn254", ["bn254", "bn254-g2"]);
    check::<ark_bls12_381::g1::Config, ark_bls12_381::g2::Config>("bls12-381", ["g1", "g2"]);
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn arkworks_files() {
    type List = Vec<ArkBn>;
    type Key = ((ArkBn, [ArkBnG2; 3], List), [ArkBn; 2], (List, List, Vec<ArkBnG2>, List, List));
    let file = sample("ark06-bn254-mimc30.pk");
    let (_, _, (a, b1, b2, h, l)) = Key::deserialize_compressed(&file[..]).unwrap();
    for (which, points) in [(A, a), (B1, b1), (C, l), (H, h)] {
        assert_sum(&file, "bn254", of(which), &points);
    }
    assert_sum(&file, "bn254-g2", of(B2), &b2);

    let file = sample("g1-then-g2.bin");
    let (g1, g2) = <(Vec<ArkG1>, Vec<ArkG2>)>::deserialize_uncompressed(&file[..]).unwrap();
    assert_eq!(Bls12_381::pairing(g1[1], g2[0]), Bls12_381::pairing(g1[0], g2[1]));
    assert_sum(&file, "g1", Selection::default(), &g1);
    assert_sum(&file, "g2", Selection::default(), &g2);
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn gnarks_key() {
    fn spread<P: AffineRepr>(points: Vec<P>, mask: &[u8]) -> Vec<P> {
        let mut points = points.into_iter();
        mask.iter().map(|&flag| if flag == 1 { P::zero() } else { points.next().unwrap() }).collect()
    }
    let file = sample("gnark-groth16-bn254.pk");
    let mut rest = &file[169 + 3 * 32..];
    let mut slice = |skip: usize, width: usize| {
        let count = u32::from_be_bytes(rest[skip..][..4].try_into().unwrap()) as usize;
        let points;
        (points, rest) = rest[skip + 4..].split_at(count * width);
        points
    };
    let [a, b1, z, k] = [(); 4].map(|()| from_gnark::<ArkBn>(slice(0, 32)));
    let b2 = from_gnark::<ArkBnG2>(slice(2 * 64, 64));
    let (in_a, in_b) = rest[24..][..2 * 63].split_at(63);
    assert_eq!(Bn254::pairing(b1[9], ArkBnG2::generator()), Bn254::pairing(ArkBn::generator(), b2[9]));
    assert_sum(&file, "bn254-g2", of(B2), &spread(b2, in_b));
    let natural = blob_order(&[&z[..], &[ArkBn::zero()]].concat());
    assert_sum(&file, "bn254", of(H).order(Order::Natural), &natural[..63]);
    for (which, points) in [(A, spread(a, in_a)), (B1, spread(b1, in_b)), (C, k), (H, z)] {
        assert_sum(&file, "bn254", of(which), &points);
    }
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn gnarks_setups_match_their_secrets() {
    let powers = (0..16).map(|i| (ArkBn::generator() * Fr::from(123_456_789).pow([i])).into_affine());
    assert_sum(&sample("gnark-bn254.dump"), "bn254", Selection::default(), &Vec::from_iter(powers));
    let (file, basis) = (sample("gnark-bn254-lagrange.srs"), lagrange::<ArkBn>(128));
    assert_sum(&file, "bn254", Selection::default(), &basis);
    assert_sum(&file, "bn254", Selection::default().order(Order::BitReversed), &blob_order(&basis));
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn halo2s_params() {
    let file = sample("halo2-ezkl.srs");
    let g1 = from_montgomery::<ark_bn254::g1::Config>(&file[4..][..128 * 64]);
    assert_sum(&file, "bn254", in_basis(Basis::Monomial), &g1[..64]);
    assert_sum(&file, "bn254", Selection::default(), &g1[64..]);
    let g2 = from_montgomery::<ark_bn254::g2::Config>(&file[4 + 128 * 64..]);
    assert_sum(&file, "bn254-g2", Selection::default(), &g2);
    // On arkworks' roots, the values of X commit to τ.
    let root = Fr::get_root_of_unity(64).unwrap();
    let values = Vec::from_iter((0..64).flat_map(|i| root.pow([i]).into_bigint().to_bytes_le()));
    assert_eq!(table_sum(&file, "bn254", Selection::default().roots(5), &values), raw(&g1[1..2]));
}

#[test]
#[ignore = "needs FIXBASE_SAMPLES"]
fn eigendas_points() {
    let file = sample("eigenda-g1.point");
    assert_sum(&file, "bn254", Selection::default(), &from_gnark::<ArkBn>(&file));
    let text = String::from_utf8(sample("eigenda-lagrange64.txt")).unwrap();
    let pairs = text.lines().map(|line| line.split_once(',').unwrap());
    let points = Vec::from_iter(pairs.map(|(x, y)| ArkBn::new(x.parse::<Fq>().unwrap(), y.parse().unwrap())));
    assert_sum(text.as_bytes(), "bn254", Selection::default(), &points);
    assert_sum(&file, "bn254", Selection::default().domain(64), &points);
}
