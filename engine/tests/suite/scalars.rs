//! Ranges, lists, small integers and plain sums, in every way, and what they cost.

use fixbase::bls12_381::G1;
use fixbase::{AnyCurve, AnyScalars, Budget, ErrorKind, Method, SmallScalar, Table};

use crate::hard_inputs::edges;
use crate::known_answers::many_bases;
use crate::oracle::{Bases, Oracle, Random, kernels, on_threads};
use crate::ways::{builders, unlimited};

crate::on_every_group!(
    every_kind_of_call_is_right_on_every_table,
    multiples_of_one_base_are_the_librarys,
    big_endian_scalars_are_checked
);

/// Values of `T` with its extremes, zeros and ones among them, and the same as field elements.
fn integers<C: Oracle, T: Copy + Into<i128> + bytemuck::Pod>(
    random: &mut Random,
    edges: [T; 4],
) -> (Vec<T>, Vec<C::Scalar>) {
    let mut value = |_| {
        if random.below(3) == 0 {
            random.pick(&edges)
        } else {
            bytemuck::pod_read_unaligned(&random.bytes(size_of::<T>()))
        }
    };
    let values: Vec<T> = (0..150).map(&mut value).collect();
    (values.clone(), values.into_iter().map(|value| C::int(value.into())).collect())
}

fn every_kind_of_call_is_right_on_every_table<C: Oracle>() {
    type Case<'a, C> = (
        &'static str,
        Box<dyn Fn(&Table<C>) -> <C as fixbase::Curve>::Point + Sync + 'a>,
        <C as fixbase::Curve>::Point,
    );
    fn small<'a, C: Oracle, T: SmallScalar + Sync + 'a>(
        bases: &Bases<C>,
        (values, scalars): (Vec<T>, Vec<C::Scalar>),
    ) -> Case<'a, C> {
        (
            std::any::type_name::<T>(),
            Box::new(move |table| table.msm_small(&values).unwrap()),
            bases.sum(&scalars),
        )
    }
    let random = &mut Random::new(20);
    let mut logs = random.scalars::<C>(150);
    (0..150)
        .filter(|index| index % 5 == 2 || (64..80).contains(index))
        .for_each(|index| logs[index] = C::int(0));
    let (bases, full) = (Bases::<C>::new(logs), random.scalars::<C>(90));
    let (bits, indices): (Vec<bool>, Vec<usize>) =
        (0..90).map(|_| (random.below(2) == 1, random.below(150))).unzip();
    let mixed: Vec<_> = (0..90)
        .map(|i| random.pick(&[C::int(0), C::int(1), C::int(1), C::int(-1), C::int(300), full[i]]))
        .collect();
    let (listed, from_60) = (bases.select(indices.iter().copied()), bases.select(60..150));
    let cases: Vec<Case<'_, C>> = vec![
        ("a range", Box::new(|table| table.msm_at(60, &mixed).unwrap()), from_60.sum(&mixed)),
        (
            "the last base",
            Box::new(|table| table.msm_at(149, &full[..1]).unwrap()),
            bases.select([149]).sum(&full),
        ),
        ("no base", Box::new(|table| table.msm_at(150, &[]).unwrap()), bases.sum(&[])),
        ("a list", Box::new(|table| table.msm_sparse(&indices, &mixed).unwrap()), listed.sum(&mixed)),
        (
            "a repeat",
            Box::new(|table| table.msm_sparse(&[9, 9, 8], &full[..3]).unwrap()),
            bases.select([9, 9, 8]).sum(&full),
        ),
        ("a plain sum", Box::new(|table| table.sum_of(&indices).unwrap()), listed.sum(&[C::int(1); 90])),
        small(&bases, (bits.clone(), bits.iter().map(|&bit| C::int(bit.into())).collect())),
        small(&bases, integers::<C, _>(random, [0, 1, 2, u8::MAX])),
        small(&bases, integers::<C, _>(random, [0, 1, 2, u16::MAX])),
        small(&bases, integers::<C, _>(random, [0, 1, 2, u32::MAX])),
        small(&bases, integers::<C, _>(random, [0, 1, 1 << 63, u64::MAX])),
        small(&bases, integers::<C, _>(random, [0, -1, i8::MIN, i8::MAX])),
        small(&bases, integers::<C, _>(random, [0, -1, i16::MIN, i16::MAX])),
        small(&bases, integers::<C, _>(random, [1, -1, i32::MIN, i32::MAX])),
        small(&bases, integers::<C, _>(random, [1, -1, i64::MIN, i64::MAX])),
    ];
    let check = |table: &Table<C>, way: &str| {
        cases.iter().for_each(|(name, call, sum)| assert!(call(table) == *sum, "{name} on {table:?}, {way}"));
    };
    let folder = tempfile::tempdir().unwrap();
    for (builder, kernel) in builders::<C>(150, 4 << 20).into_iter().zip(kernels().into_iter().cycle()) {
        let table = builder.kernel(kernel).trust_bases().build(&bases.points).unwrap();
        assert_eq!(table.layout().identities(), 43);
        assert!(table.bases(0..150).unwrap().to_bases::<C>().unwrap() == bases.points, "{table:?}");
        check(&table, "as built");
        // A table from a file is free to choose any schedule.
        table.save(folder.path().join("table")).unwrap();
        let table = Table::<C>::load(folder.path().join("table")).unwrap().with_kernel(kernel).unwrap();
        on_threads(3, || check(&table, "opened"));
    }
    let subsets = unlimited::<C>().method(Method::Subsets).window(3).build(&bases.points).unwrap();
    check(&subsets.with_scratch_bytes(2000).unwrap(), "in little scratch");
}

fn multiples_of_one_base_are_the_librarys<C: Oracle>() {
    let bases = Bases::<C>::new(vec![C::int(0), C::int(-77)]);
    let scalars = [edges::<C>(), Random::new(21).scalars::<C>(40)].concat();
    let expected: Vec<_> =
        scalars.iter().map(|scalar| C::affine(&bases.sum(&[C::int(0), *scalar]))).collect();
    for (kernel, scratch) in kernels().into_iter().cycle().zip([1 << 26, 200_000, 1 << 26, 1000]) {
        let budget = Budget::table_bytes(0).with_scratch_bytes(scratch);
        let table = Table::<C>::builder(budget).kernel(kernel).build(&bases.points).unwrap();
        assert!(
            on_threads(3, || table.multiples(1, &scalars)).unwrap() == expected,
            "{kernel} in {scratch} bytes"
        );
        assert!(table.multiples(1, &scalars[..2]).unwrap() == expected[..2]);
        assert!(table.multiples(0, &scalars[..9]).unwrap() == [bases.points[0]; 9]);
    }
}

fn big_endian_scalars_are_checked<C: Oracle>() {
    let (bases, scalars) = (Bases::<C>::random(3), [C::int(-1), C::int(1), C::int(1 << 70)]);
    let table = Table::<C>::build(&bases.points, Budget::table_bytes(0)).unwrap();
    let mut bytes = scalars.map(|scalar| C::bytes(&scalar));
    bytes.iter_mut().for_each(|bytes| bytes.as_mut().reverse());
    assert!(table.msm_be_bytes(&bytes).unwrap() == bases.sum(&scalars));
    bytes[2].as_mut().copy_from_slice(AnyCurve::of::<C>().order());
    bytes[2].as_mut().reverse();
    let error = table.msm_be_bytes(&bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Scalar);
    assert!(error.to_string().starts_with(&format!("scalar 2 is not below the order of {};", C::NAME)));
}

#[test]
fn bad_places_are_named() {
    let (table, two) = (
        Table::<G1>::build(&Bases::<G1>::random(5).points, Budget::table_bytes(0)).unwrap(),
        [G1::int(3); 2],
    );
    for (error, message) in [
        (table.msm_at(4, &two).err(), "2 scalars from base 4 on go past the end of the 5 bases"),
        (table.msm_at(6, &[]).err(), "0 scalars from base 6 on go past the end of the 5 bases"),
        (table.msm_at(usize::MAX, &two).err(), "go past the end of the 5 bases"),
        (
            table.msm_sparse(&[0, 5], &two).err(),
            "the index 5, at place 1 of its list, is past the end of the 5 bases",
        ),
        (table.msm_sparse(&[0], &two).err(), "there are 2 scalars for 1 indices"),
        (table.sum_of(&[usize::MAX]).err(), "at place 0 of its list, is past the end of the 5 bases"),
        (table.msm_small(&[false; 6]).err(), "there are 6 scalars, but only 5 bases"),
        (table.multiples(5, &two).err(), "there is no base 5 among the 5 bases"),
        (table.bases(3..9).err(), "there is no base 8 among the 5 bases"),
        (
            table.msm_any(AnyScalars::little_endian(&[0; 33])).err(),
            "33 bytes are not a whole number of scalars of 32 bytes",
        ),
    ] {
        let error = error.expect(message);
        assert!(error.kind() == ErrorKind::Length && error.to_string().ends_with(message), "{error}");
    }
}

fn additions(table: &Table<G1>, scalars: AnyScalars<'_>) -> u64 {
    on_threads(1, || table.profile_any(scalars)).unwrap().1.additions.iter().sum()
}

#[test]
fn a_call_costs_its_own_digits_whatever_the_table() {
    let (bases, random) = (many_bases(8192), &mut Random::new(22));
    let (full, indices): (Vec<_>, Vec<_>) =
        (0..16).map(|_| (G1::bytes(&random.scalars::<G1>(1)[0]), random.below(8192))).unzip();
    let (bits, bytes): (Vec<_>, Vec<_>) =
        (0..8192).map(|_| (random.below(2) == 1, random.below(256) as u8)).unzip();
    let ones = bits.iter().filter(|&&bit| bit).count() as u64;
    for &method in &[Method::Bare, Method::Bgmw, Method::Lfg, Method::Subsets] {
        let builder = Table::<G1>::builder(Budget::table_bytes(8 << 20)).method(method).trust_bases();
        let table = builder
            .scalar_bits(if method == Method::Subsets { 1 } else { 256 })
            .build(&bases.points)
            .unwrap();
        let share = if method == Method::Subsets { 0.4 } else { 1.01 };
        assert!((additions(&table, AnyScalars::small(&bits)) as f64) < share * ones as f64, "{table:?}");
        assert!(additions(&table, AnyScalars::small(&bytes)) < 8192 + 600, "{table:?}");
        assert!(additions(&table, AnyScalars::ones(&indices)) < 20, "{table:?}");
        let scattered = AnyScalars::little_endian(full.as_flattened()).at_indices(&indices);
        assert!(additions(&table, scattered) < 16 * 110, "{table:?}");
    }
}

#[test]
fn wide_scalars_are_seen_wherever_they_lie() {
    let (bases, random) = (many_bases(16384), &mut Random::new(23));
    let table = Table::<G1>::builder(Budget::table_bytes(0)).trust_bases().build(&bases.points).unwrap();
    let full = random.scalars::<G1>(512);
    let placings: [fn(usize) -> usize; 4] = [|i| i, |i| 16383 - i, |i| 32 * i + 7, |i| 9000 + i];
    for filler in [0, 1, 3] {
        let costs = placings.map(|place| {
            let mut scalars = vec![G1::int(filler); 16384];
            (0..512).for_each(|i| scalars[place(i)] = full[i]);
            let (sum, profile) = on_threads(1, || table.profile(&scalars)).unwrap();
            assert_eq!(sum, bases.sum(&scalars));
            profile.additions.iter().sum::<u64>()
        });
        // 512 full scalars alone take about 40 additions each.
        assert!(
            costs.iter().all(|&cost| cost < 16384 * u64::from(filler > 0) + 512 * 46),
            "{filler}: {costs:?}"
        );
    }
}

#[test]
fn buckets_that_are_kept_across_tiles_are_reduced_once() {
    let (bases, random) = (many_bases(30_000), Random::new(24).scalars::<G1>(30_000));
    let mut skewed = vec![random[0]; 30_000];
    skewed[..3000].copy_from_slice(&random[..3000]);
    skewed[26_000..].fill(G1::int(0));
    for (method, glv) in [(Method::Bgmw, false), (Method::Lfg, true)] {
        let builder =
            unlimited::<G1>().method(method).window(11).rows(if glv { 1 } else { 4 }).glv(glv).trust_bases();
        let whole = builder.build(&bases.points).unwrap();
        let reductions = |table: &Table<G1>, scalars, threads| {
            let (sum, profile) = on_threads(threads, || table.profile(scalars)).unwrap();
            assert_eq!(sum, bases.sum(scalars), "{table:?}");
            profile.additions[fixbase::baseline::Phase::Reduce as usize]
        };
        let (once, mut tiled) = (reductions(&whole, &random, 1), whole);
        // The digits alone take 5.5 MiB. Whether to keep the buckets in less is the cost model's choice.
        let keeps = [5, 4, 3, 6].into_iter().any(|mib| {
            tiled = tiled.to_typed().unwrap().with_scratch_bytes(mib << 20).unwrap();
            reductions(&tiled, &random, 1) < once + once / 10
        });
        assert!(keeps, "{tiled:?}");
        reductions(&tiled, &skewed, 1);
        reductions(&tiled, &skewed, 3);
    }
}
