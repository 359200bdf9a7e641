//! The setups of provers, and the order and roots of Lagrange points.

use ark_bn254::{G1Affine as ArkBn, G2Affine as ArkBnG2};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField};
use ark_pallas::Affine as ArkPallas;
use ark_serialize::Compress;
use fixbase::ark06::{Bn254, Pallas};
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
    assert_eq!(
        read_with::<Bn254>(gnark, in_order(BitReversed)).unwrap(),
        raw(&blob_order(&lagrange::<ArkBn>(8)))
    );
}

#[test]
fn a_list_is_taken_to_be_in_natural_order_on_the_roots_that_are_named() {
    let (basis, powers) = (lagrange_on::<ArkBn>(N, 7), monomial::<ArkBn>(N));
    let take = |points: &[ArkBn], selection: Selection| {
        read_input::<Bn254>(&named(Format::Arkworks, lines(points)), selection.roots(7))
    };
    assert_eq!(take(&basis, in_order(Natural)).unwrap(), raw(&basis));
    assert_eq!(take(&basis, in_order(BitReversed)).unwrap(), raw(&blob_order(&basis)));
    assert_eq!(take(&basis, in_basis(Monomial).order(Natural)).unwrap(), raw(&powers));
    assert_eq!(take(&powers, in_order(Natural).basis(Lagrange)).unwrap(), raw(&basis));
    // An order alone converts nothing.
    assert_eq!(take(&powers, in_order(Natural)).unwrap(), raw(&powers));
    assert_refused(take(&powers, in_order(BitReversed)), "give --basis lagrange");
    assert_refused(take(&powers[1..9], in_order(BitReversed)), "neither monomial nor Lagrange");

    let plain: Vec<_> =
        basis.iter().flat_map(|p| [p.x, p.y]).flat_map(|c| c.into_bigint().to_bytes_le()).collect();
    assert_eq!(
        read_input::<Bn254>(&named(Format::Halo2, plain), in_basis(Monomial).order(Natural)).unwrap(),
        raw(&powers)
    );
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
    assert_refused(read::<Bn254>(halo2(&others)), "do not match its secret in G2");
    assert_refused(read::<Bn254>(&file[..5000]), "byte 4100: this halo2 ParamsKZG needs 4096 bytes");
    assert_refused(read::<Bn254>(patched(&file, 0, &[40])), "claims 1099511627776 points");

    for sign_bit in [7, 6] {
        let g1 = by_parity(&[monomial(N), basis.clone()].concat(), sign_bit);
        let file = [&file[..4], &g1, &by_parity(&monomial::<ArkBnG2>(2), sign_bit)].concat();
        assert_eq!(read::<Bn254>(&file).unwrap(), raw(&basis));
        assert_refused(read::<Bn254>(&file[..file.len() - 64]), "halo2 ParamsKZG needs 128 bytes");
    }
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
    assert_refused(read::<G1>(other_secret), "its secret in G2");
}

#[test]
fn halo2s_params_for_inner_products_have_any_generator() {
    let times_3 = |points: Vec<ArkPallas>| {
        Vec::from_iter(points.iter().map(|&point| (point + point + point).into_affine()))
    };
    let (g, basis) = (times_3(monomial(8)), times_3(lagrange(8)));
    let file =
        |basis: &[ArkPallas]| [&[3, 0, 0, 0], &by_parity(&[&g, basis, &g[..2]].concat(), 7)[..]].concat();
    assert_eq!(read::<Pallas>(file(&basis)).unwrap(), raw(&basis));
    assert_eq!(
        read_with::<Pallas>(file(&basis), select(None, Some(4), None)).unwrap(),
        raw(&times_3(lagrange(4)))
    );
    assert_eq!(read_with::<Pallas>(file(&g), in_basis(Monomial)).unwrap(), raw(&g));
    assert_refused(read::<Pallas>(file(&blob_order(&basis))), "do not match its monomial points");
}
