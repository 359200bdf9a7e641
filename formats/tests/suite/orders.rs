//! The setups of provers, and the order and roots of Lagrange points.

use ark_bn254::{G1Affine as ArkBn, G2Affine as ArkBnG2};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField};
use ark_serialize::Compress;
use fixbase::ark06::Bn254;
use fixbase::bls12_381::{G1, G2};
use fixbase_tablegen::Basis::{Lagrange, Monomial};
use fixbase_tablegen::Order::{BitReversed, Natural};
use fixbase_tablegen::{AnyBases, Format, Order, Selection};

use crate::common::*;
use crate::prover_files::*;

/// On BN254 the roots from 5 and from 7 differ from this size up.
const N: usize = 64;

/// As [`lagrange`], on the roots of unity from `generator`.
fn lagrange_on<A: AffineRepr>(n: usize, generator: u64) -> Vec<A> {
    let (secret, size) = (A::ScalarField::from(SECRET), A::ScalarField::from(n as u64));
    let root = A::ScalarField::from(generator).pow(A::ScalarField::MODULUS >> n.ilog2());
    let scale = (secret.pow([n as u64]) - A::ScalarField::ONE) / size;
    let point = |x: A::ScalarField| (A::generator() * (x * scale / (secret - x))).into_affine();
    (0..n as u64).map(|i| point(root.pow([i]))).collect()
}

fn in_g2(file: &[u8]) -> Vec<u8> {
    let bases = AnyBases::read_any("bn254-g2".parse().unwrap(), &input(file), Selection::default());
    bases.unwrap().to_points().unwrap().encode(fixbase::Encoding::Compressed)
}

fn in_order(order: Order) -> Selection {
    Selection::default().order(order)
}

fn halo2(lagrange: &[ArkBn]) -> Vec<u8> {
    let g1 = [montgomery(&monomial::<ArkBn>(N)), montgomery(lagrange)].concat();
    [&N.ilog2().to_le_bytes()[..], &g1, &montgomery(&monomial::<ArkBnG2>(2))].concat()
}

#[test]
fn a_setup_comes_in_either_order_and_on_any_roots() {
    let only_monomial = format!("8\n3\n{}{}", lines(&monomial::<ArkG1>(8)), lines(&monomial::<ArkG2>(3)));
    for file in [setup_text(), only_monomial] {
        for roots in [7, 5, 10] {
            let basis = lagrange_on::<ArkG1>(8, roots);
            assert_eq!(read_with::<G1>(&file, in_order(Natural).roots(roots)).unwrap(), raw(&basis));
            assert_eq!(
                read_with::<G1>(&file, Selection::default().roots(roots)).unwrap(),
                raw(&blob_order(&basis))
            );
        }
        assert_refused(read_with::<G1>(&file, Selection::default().roots(4)), "4 is a square");
        assert_refused(
            read_with::<G1>(&file, in_order(BitReversed).basis(Monomial)),
            "only their natural order",
        );
    }
    assert_ne!(lagrange_on::<ArkG1>(8, 5), lagrange::<ArkG1>(8));

    let gnark = include_bytes!("../../../tablegen/tests/data/bn254-lagrange.pk");
    assert_eq!(read_with::<Bn254>(gnark, in_order(Natural)).unwrap(), raw(&lagrange::<ArkBn>(8)));
    assert_eq!(read::<Bn254>(gnark).unwrap(), raw(&blob_order(&lagrange::<ArkBn>(8))));
}

#[test]
fn a_list_is_taken_to_be_in_natural_order_on_the_roots_that_are_named() {
    let (basis, powers) = (lagrange_on::<ArkBn>(N, 7), monomial::<ArkBn>(N));
    let take = |points: &[ArkBn], selection: Selection| read_with::<Bn254>(lines(points), selection.roots(7));
    assert_eq!(take(&basis, in_order(Natural)).unwrap(), raw(&basis));
    assert_eq!(take(&basis, in_order(BitReversed)).unwrap(), raw(&blob_order(&basis)));
    assert_eq!(take(&basis, in_basis(Monomial)).unwrap(), raw(&powers));
    assert_eq!(take(&powers, in_order(Natural).basis(Lagrange)).unwrap(), raw(&basis));
    // An order alone converts nothing.
    assert_eq!(take(&powers, in_order(Natural)).unwrap(), raw(&powers));
    assert_refused(take(&powers, in_order(BitReversed)), "give --basis lagrange");
    assert_refused(take(&powers[1..9], in_order(BitReversed)), "neither monomial nor Lagrange");

    let plain: Vec<_> =
        basis.iter().flat_map(|p| [p.x, p.y]).flat_map(|c| c.into_bigint().to_bytes_le()).collect();
    assert_eq!(read_input::<Bn254>(&named(Format::Halo2, plain), in_basis(Monomial)).unwrap(), raw(&powers));
}

#[test]
fn halo2s_params_have_its_order_and_roots() {
    let (basis, others) = (lagrange_on::<ArkBn>(N, 7), lagrange::<ArkBn>(N));
    assert_ne!(basis, others);
    let file = halo2(&basis);
    let take = |selection| read_with::<Bn254>(&file, selection).unwrap();
    assert_eq!(take(Selection::default()), raw(&basis));
    assert_eq!(read_input::<Bn254>(&named(Format::Halo2, &file), in_order(Natural)).unwrap(), raw(&basis));
    assert_eq!(take(in_order(BitReversed)), raw(&blob_order(&basis)));
    assert_eq!(take(Selection::default().roots(5)), raw(&others));
    assert_eq!(take(Selection::default().domain(16)), raw(&lagrange_on::<ArkBn>(16, 7)));
    assert_eq!(take(in_basis(Monomial)), raw(&monomial::<ArkBn>(N)));
    assert_eq!(in_g2(&file), raw(&monomial::<ArkBnG2>(2)));

    assert_refused(read::<G1>(&file), "is on the curve bn254");
    assert_refused(read::<Bn254>(halo2(&others)), "do not match its monomial points");
    assert_refused(read::<Bn254>(&file[..5000]), "byte 4100: this halo2 ParamsKZG needs 4096 bytes");
    assert_refused(read::<Bn254>(patched(&file, 0, &[40])), "claims 1099511627776 points");

    let compress = |point: &ArkBn| {
        let mut bytes = point.x.into_bigint().to_bytes_le();
        bytes[31] |= u8::from(point.y.into_bigint().is_odd()) << 7;
        bytes
    };
    let g1 = Vec::from_iter(monomial(N).iter().chain(&basis).flat_map(compress));
    assert_eq!(read::<Bn254>([&file[..4], &g1, &[0; 128]].concat()).unwrap(), raw(&basis));
}

#[test]
fn a_dump_of_gnarks_setup_keeps_its_basis() {
    let (g1, g2) = (monomial::<ArkBn>(8), monomial::<ArkBnG2>(2));
    let dump = |points: &[ArkBn]| {
        [gnark(&g2, false), gnark(&g1[..1], false), vec![7; 66 * 4 * 128], MARKER.into(), dumped(points)]
            .concat()
    };
    let file = dump(&g1);
    assert_eq!(read::<Bn254>(&file).unwrap(), raw(&g1));
    assert_eq!(in_g2(&file), raw(&g2));
    assert_eq!(read_with::<Bn254>(&file, in_basis(Lagrange)).unwrap(), raw(&lagrange::<ArkBn>(8)));
    assert_refused(read::<G1>(&file), "is on the curve bn254");
    assert_refused(read::<Bn254>(&file[..file.len() - 64]), "needs 512 bytes for the 8 points");

    let file = dump(&lagrange(N));
    assert_eq!(read::<Bn254>(&file).unwrap(), raw(&lagrange::<ArkBn>(N)));
    assert_eq!(
        read_with::<Bn254>(&file, Selection::default().roots(7)).unwrap(),
        raw(&lagrange_on::<ArkBn>(N, 7))
    );
}

#[test]
fn a_vec_of_g1_may_have_one_of_g2_after_it() {
    let (g1, g2) = (monomial::<ArkG1>(8), monomial::<ArkG2>(3));
    for mode in [Compress::Yes, Compress::No] {
        let file = serialized(&(g1.clone(), g2.clone()), mode);
        assert_eq!((read::<G1>(&file).unwrap(), read::<G2>(&file).unwrap()), (raw(&g1), raw(&g2)));
        assert_eq!(read_with::<G1>(&file, in_basis(Lagrange)).unwrap(), raw(&lagrange::<ArkG1>(8)));
        assert_refused(read::<Bn254>(&file), "is on the curve bls12-381-g1");
        assert_refused(read::<G1>(&file[..file.len() - 1]), "bytes follow the 8 points");
    }
    let other_secret = serialized(&(g1, vec![g2[0], g2[2]]), Compress::Yes);
    assert_refused(read_with::<G1>(other_secret, in_basis(Lagrange)), "its secret in G2");
}
