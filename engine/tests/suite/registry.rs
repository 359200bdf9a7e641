//! The registry finds tables by their bases, and is right on any others.

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AdditiveGroup, AffineRepr, CurveGroup};
use ark_ff::{BitIteratorBE, Field, PrimeField};
use fixbase::ark06::{Bls12_377, Bls12_381, Bls12_381G2, Bn254G2};
use fixbase::bls12_381::G1;
use fixbase::{Budget, ErrorKind, Method, Registry, Table};

use crate::oracle::{Bases, Oracle, Random, kernels};
use crate::ways::unlimited;

crate::on_every_group!(any_mix_of_known_and_unknown_bases_is_right, a_point_off_the_curve_is_an_error);

fn any_mix_of_known_and_unknown_bases_is_right<C: Oracle>() {
    let random = &mut Random::new(40);
    let mut logs = random.scalars::<C>(90);
    // The last unknown base shares its x with a known one.
    (logs[7], logs[20], logs[89]) = (C::int(0), logs[3], C::neg(&logs[10]));
    let (bases, scalars, mut registry) =
        (Bases::<C>::new(logs), random.scalars::<C>(90), Registry::<C>::new());
    assert!(registry.msm(&bases.points, &scalars).unwrap() == bases.sum(&scalars));
    let second = unlimited::<C>().method(Method::Bgmw).window(9).rows(3);
    registry.insert(Table::build(&bases.points[..50], Budget::table_bytes(64 << 10)).unwrap());
    registry.insert(
        second
            .clone()
            .edwards(true)
            .build(&bases.points[50..70])
            .or_else(|_| second.build(&bases.points[50..70]))
            .unwrap(),
    );

    let shuffled: Vec<_> = (0..60).map(|_| random.below(90)).collect();
    for indices in [
        (0..50).collect(),
        (7..30).collect(),
        (20..60).collect(),
        (0..90).collect(),
        (70..90).collect(),
        vec![9, 89, 11],
        shuffled,
        vec![],
    ] {
        let (chosen, scalars) = (bases.select(indices), &scalars);
        let scalars = &scalars[..chosen.logs.len()];
        assert!(registry.msm(&chosen.points, scalars).unwrap() == chosen.sum(scalars));
        let projective: Vec<_> = chosen.logs.iter().map(C::times_generator).collect();
        assert!(registry.msm_projective(&projective, scalars).unwrap() == chosen.sum(scalars));
    }
    assert_eq!(registry.msm(&bases.points, &scalars[1..]).unwrap_err().kind(), ErrorKind::Length);
}

fn a_point_off_the_curve_is_an_error<C: Oracle>() {
    let (mut bases, scalars) = (Bases::<C>::random(6).points, Random::new(41).scalars::<C>(6));
    let mut registry = Registry::<C>::new();
    let parts = 2 * fixbase::AnyCurve::of::<C>().degree();
    // The second has y = 0, as the identity has.
    for y in [7, 0] {
        bases[4] = C::from_coordinates(&[vec![&[5][..]; parts / 2], vec![&[y][..]; parts / 2]].concat());
        assert_eq!(registry.msm(&bases, &scalars).unwrap_err().base_index(), Some(4));
        registry.insert(Table::build(&bases[..3], Budget::table_bytes(0)).unwrap());
    }
}

/// Double and add, which knows of no subgroup.
fn times<P: SWCurveConfig>(point: Affine<P>, integer: impl AsRef<[u64]>) -> Projective<P> {
    BitIteratorBE::new(integer)
        .fold(Projective::ZERO, |sum, bit| if bit { sum.double() + point } else { sum.double() })
}

/// Points of the curve with a small x, and their parts outside the subgroup. On BLS12-381 the first has order 3.
fn strays<P: SWCurveConfig>() -> Vec<Affine<P>> {
    let points = (0_u64..).filter_map(|x| Affine::<P>::get_point_from_x_unchecked(x.into(), true));
    points.take(4).flat_map(|point| [point, times(point, P::ScalarField::MODULUS).into_affine()]).collect()
}

fn strays_are_summed_as_integers<P, C>()
where
    P: SWCurveConfig,
    C: Oracle<Affine = Affine<P>, Point = Projective<P>, Scalar = P::ScalarField>,
{
    let (random, known) = (&mut Random::new(42), Bases::<C>::random(3).points);
    let pool = [strays::<P>(), known.clone(), vec![Affine::zero()]].concat();
    // These sizes and scratches reach every executor.
    for (count, scratch) in
        [(1, 1 << 26), (2, 1 << 26), (5, 1 << 26), (30, 1 << 26), (30, 2000), (300, 1 << 26)]
    {
        let bases: Vec<_> =
            (0..count).map(|index| if index == 0 { pool[0] } else { random.pick(&pool) }).collect();
        let mut scalars = random.scalars::<C>(count);
        scalars
            .iter_mut()
            .step_by(4)
            .zip([-1, 1, 0, 2, -2])
            .for_each(|(scalar, small)| *scalar = C::int(small));
        let expected: Projective<P> =
            bases.iter().zip(&scalars).map(|(&base, scalar)| times(base, scalar.into_bigint())).sum();
        let projective: Vec<_> = bases.iter().map(|base| base.into_group().double() - base).collect();
        for kernel in kernels() {
            let mut registry = Registry::<C>::new();
            let budget = Budget::table_bytes(0).with_scratch_bytes(scratch);
            registry.insert(Table::builder(budget).kernel(kernel).build(&known).unwrap());
            assert_eq!(registry.msm(&bases, &scalars).unwrap(), expected, "{count} bases on {kernel}");
            assert_eq!(registry.msm_projective(&projective, &scalars).unwrap(), expected);
        }
    }
}

#[test]
fn points_outside_the_subgroup_give_their_true_sum() {
    strays_are_summed_as_integers::<_, Bls12_381>();
    strays_are_summed_as_integers::<_, Bls12_381G2>();
    strays_are_summed_as_integers::<_, Bn254G2>();
}

#[test]
fn on_a_curve_of_even_order_they_are_an_error() {
    let order_two = Affine::new_unchecked(-ark_bls12_377::Fq::ONE, ark_bls12_377::Fq::ZERO);
    for stray in strays().into_iter().chain([order_two]).filter(|stray| !stray.is_zero()) {
        let sum = Registry::<Bls12_377>::new().msm(&[Affine::generator(), stray], &[Bls12_377::int(-5); 2]);
        assert_eq!(sum.unwrap_err().base_index(), Some(1));
    }
}

/// A table whose second row is wrong gives itself away whenever it is used.
#[test]
fn known_bases_are_summed_on_their_table() {
    let (bases, folder) = (Bases::<G1>::random(8), tempfile::tempdir().unwrap());
    let (path, builder) =
        (folder.path().join("table"), unlimited::<G1>().method(Method::Lookup).window(2).rows(2).glv(false));
    builder.build(&bases.points[..6]).unwrap().save(&path).unwrap();
    let mut file = std::fs::read(&path).unwrap();
    file[4096..].chunks_mut(4 * 96).for_each(|entries| entries[2 * 96..].fill(0));
    std::fs::write(&path, file).unwrap();
    let mut registry = Registry::<G1>::new();
    #[allow(unsafe_code)]
    // SAFETY: the file stays as it is.
    registry.insert(unsafe { Table::map_unchecked(&path) }.unwrap().with_settings_of(&builder).unwrap());

    let high = G1::scalar(&[[0; 16], [1; 16]].concat());
    for indices in [vec![2, 3, 4], vec![5, 0, 6, 1], vec![7, 6]] {
        let (chosen, scalars) = (bases.select(indices.clone()), vec![high; indices.len()]);
        let unknown = bases.select(indices.into_iter().filter(|&index| index >= 6)).sum(&scalars);
        assert_eq!(registry.msm(&chosen.points, &scalars).unwrap(), unknown);
        assert_eq!(
            registry
                .msm_projective(&chosen.logs.iter().map(G1::times_generator).collect::<Vec<_>>(), &scalars)
                .unwrap(),
            unknown
        );
    }
}
