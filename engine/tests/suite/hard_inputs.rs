//! Inputs that have broken other libraries.

use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyScalars, Budget, ErrorKind, Method, Table};

use crate::oracle::{Bases, Oracle, Random, kernels, on_threads};
use crate::ways::{builders, check_every_way, unlimited};

crate::on_every_group!(
    identity_bases_add_nothing,
    opposite_bases_cancel_and_equal_ones_double,
    thousands_of_repeated_bases_take_linear_work,
    edge_scalars,
    edge_scalars_at_every_window,
    streamed_bytes_are_read_in_place_at_every_window,
    scalars_near_a_cube_root_of_unity,
    every_small_size,
    bytes_are_reduced_only_when_asked,
    the_largest_window_runs_on_a_small_stack,
    a_base_off_the_curve_is_refused_with_its_index,
);

fn identity_bases_add_nothing<C: Oracle>() {
    let mut random = Random::new(1);
    let known = Bases::<C>::new(vec![C::int(0), C::int(1), C::int(2), random.scalars::<C>(1)[0]]);
    check_every_way(&known.select([1, 0, 2]), &[random.scalars::<C>(3), vec![C::int(1); 3]]);
    check_every_way(&known.select([0; 9]), &[random.scalars::<C>(9)]);
    // An identity at every ninth place falls in each lane in turn.
    let mut bases = Bases::<C>::random(72);
    for index in (0..72).step_by(9) {
        (bases.logs[index], bases.points[index]) = (known.logs[0], known.points[0]);
    }
    check_every_way(&bases, &[random.scalars::<C>(72)]);
}

fn opposite_bases_cancel_and_equal_ones_double<C: Oracle>() {
    let mut random = Random::new(2);
    let mut logs = random.scalars::<C>(40);
    (logs[1], logs[2], logs[3], logs[30]) = (C::neg(&logs[0]), logs[0], logs[0], C::neg(&logs[20]));
    let mut scalars = random.scalars::<C>(40);
    (scalars[1], scalars[2], scalars[3], scalars[30]) = (scalars[0], scalars[0], scalars[0], scalars[20]);
    let doubling = vec![C::int(0), C::int(0), scalars[0], scalars[0]];
    check_every_way(
        &Bases::<C>::new(logs),
        &[scalars[..2].to_vec(), doubling, vec![scalars[5]; 40], scalars],
    );
}

fn thousands_of_repeated_bases_take_linear_work<C: Oracle>() {
    let mut random = Random::new(3);
    let log = random.scalars::<C>(1)[0];
    let bases =
        Bases::<C>::new(vec![log, C::neg(&log), C::int(0)]).select((0..8192).map(|_| random.below(3)));
    let mut table = Table::<C>::builder(Budget::table_bytes(0)).trust_bases().build(&bases.points).unwrap();
    let batch = [random.scalars::<C>(8192), vec![log; 8192], vec![C::int(1); 8192]];
    for kernel in kernels() {
        table = table.with_kernel(kernel).unwrap();
        for scalars in &batch {
            let (sum, profile) = table.profile(scalars).unwrap();
            assert!(sum == bases.sum(scalars), "{kernel}");
            assert!(profile.additions.iter().sum::<u64>() < 40 * 8192);
        }
    }
}

/// r − 1, λ and its neighbours, the two sides of r/2, and digits of 0x80 and 0x8000.
pub fn edges<C: Oracle>() -> Vec<C::Scalar> {
    let order_less_one = C::bytes(&C::int(-1));
    let bytes = order_less_one.as_ref();
    let half: Vec<u8> =
        (0..bytes.len()).map(|i| bytes[i] >> 1 | bytes.get(i + 1).map_or(0, |next| next << 7)).collect();
    let lambdas = [0xac45_a401_0001_a402_0000_0000_ffff_ffff_u128, 0x4522_17cc_9000_0001_0a11_8000_0000_0000];
    let mut scalars = vec![C::int(-1), C::int(0), C::int(1), C::scalar(&half), C::neg(&C::scalar(&half))];
    for value in lambdas.into_iter().flat_map(|lambda| [lambda, lambda + 1, lambda / 2, lambda / 2 + 1]) {
        scalars.push(C::scalar(&value.to_le_bytes()));
    }
    scalars.extend(
        [[0x80, 0x80], [0, 0x80], [0xff, 0xff], [0xff, 0x7f]].map(|digit| C::scalar(&digit.repeat(15))),
    );
    scalars.extend([0x80, 0x8000, i128::MAX].map(C::int));
    scalars
}

fn edge_scalars<C: Oracle>() {
    let edges = edges::<C>();
    check_every_way(&Bases::<C>::random(edges.len()), &[vec![C::int(-1)], vec![C::int(0); 3], edges]);
}

fn edge_scalars_at_every_window<C: Oracle>() {
    let edges = edges::<C>();
    let bases = Bases::<C>::random(edges.len());
    for (window, glv) in (1..=17).flat_map(|window| [(window, false), (window, true)]) {
        for (method, rows) in [(Method::Bgmw, 1), (Method::Bgmw, 7), (Method::Lfg, 7)] {
            let Ok(table) =
                unlimited::<C>().method(method).window(window).rows(rows).glv(glv).build(&bases.points)
            else {
                assert!(glv && C::NAME == "mnt4-298");
                continue;
            };
            for scalars in [&edges[..1], &edges] {
                assert!(
                    on_threads(1 + window as usize % 2, || table.msm(scalars)).unwrap() == bases.sum(scalars),
                    "{table:?}"
                );
            }
        }
    }
}

fn streamed_bytes_are_read_in_place_at_every_window<C: Oracle>() {
    let mut bytes: Vec<_> = edges::<C>().iter().cycle().take(70).map(C::bytes).collect();
    bytes[65].as_mut().fill(0xff);
    let scalars: Vec<_> = bytes.iter().map(|bytes| C::scalar(bytes.as_ref())).collect();
    let known = Bases::<C>::new([vec![C::int(0)], Random::new(5).scalars::<C>(8)].concat());
    let bases = known.select((1..=70).map(|base| base % 9));
    for window in 1..=11 {
        let build = |method| {
            let builder = unlimited::<C>().method(method).window(window).rows(1).glv(false).trust_bases();
            builder.build(&bases.points).unwrap().with_scratch_bytes(2000).unwrap()
        };
        let [unsigned, signed] = [false, true].map(|signed| build(Method::Bare).streaming(signed));
        for table in [unsigned, signed, build(Method::Lookup)] {
            assert!(table.msm_reduced(&bytes).unwrap() == bases.sum(&scalars), "{table:?}");
        }
    }
}

fn every_small_size<C: Oracle>() {
    let (bases, scalars) = (Bases::<C>::random(70), Random::new(4).scalars::<C>(71));
    check_every_way(&bases.select([]), &[vec![]]);
    check_every_way(&bases.select([0]), &[vec![], scalars[..1].to_vec()]);
    let whole = Table::<C>::build(&bases.points, Budget::table_bytes(1 << 20)).unwrap();
    for count in 0..=70 {
        let kernel = kernels()[count % kernels().len()];
        let builder = Table::<C>::builder(Budget::table_bytes(256 << 10)).kernel(kernel);
        let (points, scalars, expected) =
            (&bases.points[..count], &scalars[..count], bases.sum(&scalars[..count]));
        assert!(builder.build(points).unwrap().msm(scalars).unwrap() == expected, "{count} bases");
        assert!(
            builder.trust_bases().msm(points, scalars).unwrap() == expected,
            "{count} bases and no table"
        );
        assert!(whole.msm(scalars).unwrap() == expected, "a prefix of {count}");
    }
    assert_eq!(whole.msm(&scalars).unwrap_err().to_string(), "there are 71 scalars, but only 70 bases");
}

fn bytes_are_reduced_only_when_asked<C: Oracle>() {
    let [mut order, mut top_bit, mut all_ones] = [-1, 0, 0].map(|value| C::bytes(&C::int(value)));
    order.as_mut()[0] += 1;
    *top_bit.as_mut().last_mut().unwrap() = 0x80;
    all_ones.as_mut().fill(0xff);
    let (bases, bytes) = (Bases::<C>::random(3), [order, top_bit, all_ones]);
    let expected = bases.sum(&bytes.map(|bytes| C::scalar(bytes.as_ref())));
    for builder in builders::<C>(3, u64::MAX) {
        let table = builder.build(&bases.points).unwrap();
        let batch = [&bytes[..], &bytes[..1]]
            .map(|bytes| AnyScalars::little_endian(bytemuck::cast_slice(bytes)).reduced());
        assert!(
            table.msm_batch_any(&batch).unwrap().to_points::<C>().unwrap() == [expected, bases.sum(&[])],
            "{table:?}"
        );
        assert!(table.with_scratch_bytes(1024).unwrap().msm_reduced(&bytes).unwrap() == expected);
    }

    let table = Table::<C>::build(&bases.points, Budget::table_bytes(0)).unwrap();
    let file: Vec<u64> = bytemuck::pod_collect_to_vec(&crate::files::bytes_of(&table));
    let view = fixbase::TableView::<C>::new(bytemuck::cast_slice(&file)).unwrap();
    assert_eq!(view.msm_reduced(&bytes, &mut [0; 1024]).unwrap().as_ref(), C::compressed(&expected));
    for large in bytes {
        let list = [C::bytes(&C::int(-1)), large];
        let mut mirrored = list;
        mirrored.iter_mut().for_each(|bytes| bytes.as_mut().reverse());
        let any = AnyScalars::little_endian(bytemuck::cast_slice(&list));
        assert_eq!(format!("{any:?}"), "AnyScalars { .. }");
        for error in [
            table.msm_bytes(&list).err(),
            table.msm_be_bytes(&mirrored).err(),
            table.msm_batch_any(&[AnyScalars::ones(&[0]), any.at_indices(&[2, 0])]).err(),
            table.multiples_any(0, any).err(),
            view.msm(&list, &mut [0; 1024]).err(),
        ] {
            let error = error.expect("the second scalar is too large");
            assert!(
                error.kind() == ErrorKind::Scalar && error.to_string().starts_with("scalar 1 "),
                "{error}"
            );
        }
        let reduced = table.msm_any(AnyScalars::big_endian(bytemuck::cast_slice(&mirrored)).reduced());
        assert_eq!(reduced.unwrap(), table.msm_any(any.reduced()).unwrap());
    }
}

fn the_largest_window_runs_on_a_small_stack<C: Oracle>() {
    let (bases, scalars) = (Bases::<C>::random(5), Random::new(5).scalars::<C>(5));
    for kernel in kernels() {
        let builder = unlimited::<C>().kernel(kernel).method(Method::Bgmw).window(24);
        // The pool has one thread, with a stack of 256 KiB.
        assert!(
            on_threads(1, || builder.build(&bases.points)?.msm(&scalars)).unwrap() == bases.sum(&scalars)
        );
    }
}

fn a_base_off_the_curve_is_refused_with_its_index<C: Oracle>() {
    let mut points = Bases::<C>::random(1).select([0; 700]).points;
    let stray = C::from_coordinates(&[&[5], &[7], &[9], &[11]]);
    (points[300], points[650]) = (stray, stray);
    let error = on_threads(4, || Table::<C>::build(&points, Budget::table_bytes(0))).unwrap_err();
    assert_eq!((error.kind(), error.base_index()), (ErrorKind::Base, Some(300)));
    assert_eq!(error.to_string(), format!("base 300 is not on the curve of {}", C::NAME));
}

fn refuses_outside_the_subgroup<C: Oracle>(stray: C::Affine) {
    let mut points = Bases::<C>::random(9).points;
    for (index, kernel) in (0..9).flat_map(|index| kernels().into_iter().map(move |kernel| (index, kernel))) {
        let good = std::mem::replace(&mut points[index], stray);
        let builder = Table::<C>::builder(Budget::table_bytes(64 << 10)).kernel(kernel);
        let error = builder.build(&points).unwrap_err();
        assert_eq!(error.base_index(), Some(index));
        assert!(error.to_string().contains("not in the prime-order subgroup"), "{error}");
        assert!(builder.trust_bases().build(&points).is_ok());
        points[index] = good;
    }
    // So many share a check, and three equal strays of order 3 cancel in their plain sum.
    let mut many: Vec<_> = points.iter().copied().cycle().take(4300).collect();
    [4150, 4151, 4299].into_iter().for_each(|index| many[index] = stray);
    let builder = Table::<C>::builder(Budget::table_bytes(0)).single_threaded();
    assert_eq!(builder.build(&many).unwrap_err().base_index(), Some(4150));
}

#[test]
fn points_outside_the_subgroup_are_refused() {
    // (0, 2) has order 3.
    refuses_outside_the_subgroup::<G1>(G1::from_coordinates(&[&[0], &[2]]));
    // Decompression checks only that a point is on the curve.
    let compressed = |length: usize, x: u8| [vec![0x80], vec![0; length - 2], vec![x]].concat();
    let on_g1 = (1..).find_map(|x| blst::min_pk::PublicKey::uncompress(&compressed(48, x)).ok());
    refuses_outside_the_subgroup::<G1>(on_g1.unwrap().into());
    let on_g2 = (1..).find_map(|x| blst::min_pk::Signature::uncompress(&compressed(96, x)).ok());
    refuses_outside_the_subgroup::<G2>(on_g2.unwrap().into());
}

#[cfg(feature = "ark06")]
#[test]
fn points_of_small_order_on_bls12_377_are_refused() {
    use fixbase::ark06::Bls12_377;
    refuses_outside_the_subgroup::<Bls12_377>(Bls12_377::from_coordinates(&[&[0], &[1]]));
    refuses_outside_the_subgroup::<Bls12_377>(Bls12_377::from_coordinates(&[&[2], &[3]]));
    // This one has order 2, and the y that marks our identity.
    refuses_outside_the_subgroup::<Bls12_377>(ark_bls12_377::G1Affine::new_unchecked((-1).into(), 0.into()));
}

#[test]
fn points_outside_the_subgroup_of_bn254_g2_are_refused() {
    use ark_bn254::{Fr, G2Affine, g2::Config};
    use ark_ec::{AffineRepr, CurveConfig, CurveGroup};
    use ark_ff::PrimeField;

    let any = (1..).find_map(|x: u64| G2Affine::get_point_from_x_unchecked(x.into(), true)).unwrap();
    let torsion = any.mul_bigint(Fr::MODULUS).into_affine();
    // The cofactor's least prime factor is 10069.
    let (mut rest, mut remainder) = (Config::COFACTOR.to_vec(), 0);
    for word in rest.iter_mut().rev() {
        let dividend = remainder << 64 | u128::from(*word);
        (*word, remainder) = ((dividend / 10069) as u64, dividend % 10069);
    }
    let small = torsion.mul_bigint(rest).into_affine();
    assert!(!small.is_zero() && small.mul_bigint([10069]).into_affine().is_zero());
    for stray in [any, torsion, small, (small + G2Affine::generator()).into_affine()] {
        refuses_outside_the_subgroup::<fixbase::ark06::Bn254G2>(stray);
    }
}

/// The GLV split of a scalar near the endomorphism's own factor has a half near zero.
fn scalars_near_a_cube_root_of_unity<C: Oracle>() {
    let (one, zero) = (C::int(1), C::int(0));
    let (mut third, mut remainder) = (C::bytes(&C::int(-1)), 0);
    for byte in third.as_mut().iter_mut().rev() {
        let dividend = remainder << 8 | u32::from(*byte);
        (*byte, remainder) = ((dividend / 3) as u8, dividend % 3);
    }
    let bits = || third.as_ref().iter().rev().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let to_the_third = |base| {
        bits().fold(one, |power, bit| {
            C::mul_add(&C::mul_add(&power, &power, &zero), &[one, base][usize::from(bit)], &zero)
        })
    };
    let root = (2..).map(C::int).map(to_the_third).find(|power| *power != one).unwrap();
    let roots = [root, C::mul_add(&root, &root, &zero)];
    assert!(C::mul_add(&roots[0], &roots[1], &zero) == one);
    let near = |(root, sign)| [-1, 0, 1].map(|step| C::mul_add(&root, &C::int(sign), &C::int(step)));
    let scalars: Vec<_> = roots.iter().flat_map(|&root| [(root, 1), (root, -1)]).flat_map(near).collect();
    // Bases that are each other's images meet in the buckets.
    check_every_way(&Bases::<C>::new(scalars.iter().rev().copied().collect()), &[vec![root; 12], scalars]);
}
