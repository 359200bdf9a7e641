//! Random layouts, budgets and scalars.

use fixbase::{Budget, Method, Table, msm_many};

use crate::oracle::{Bases, Oracle, Random, kernels, on_threads};
use crate::ways::{check_every_way, unlimited};

crate::on_every_group!(
    agrees_with_the_librarys_own_msm,
    random_layouts_and_budgets,
    a_few_bare_bases_with_scalars_of_any_width,
    many_small_tables_at_once,
    multiplying_each_point,
);

/// Full, short, sparse, constant or mixed scalars.
fn skewed<C: Oracle>(random: &mut Random, count: usize) -> Vec<C::Scalar> {
    let (kind, constant, bytes) = (random.below(7), random.scalars::<C>(1)[0], 1 + random.below(20));
    let mut one = || match if kind == 6 { random.below(6) } else { kind } {
        0 | 1 => random.scalars::<C>(1)[0],
        2 => C::scalar(&random.bytes(bytes)),
        3 => C::int(random.below(3) as i128 - 1),
        4 if random.below(10) > 0 => C::int(0),
        _ => constant,
    };
    (0..count).map(|_| one()).collect()
}

fn agrees_with_the_librarys_own_msm<C: Oracle>() {
    let (bases, scalars) = (Bases::<C>::random(150), Random::new(6).scalars::<C>(150));
    let expected = C::library_msm(&bases.points, &scalars);
    assert!(expected == bases.sum(&scalars));
    for point in [expected, bases.sum(&[]), bases.sum(&[C::int(1)]), bases.sum(&[C::int(-1)])] {
        assert_eq!(C::compress(&point).as_ref(), C::compressed(&point));
    }
    assert!(
        C::sum(&[expected; 2])
            == bases.sum(&scalars.iter().map(|k| C::mul_add(k, &C::int(1), k)).collect::<Vec<_>>())
    );
    check_every_way(&bases, &[scalars]);
}

fn random_layouts_and_budgets<C: Oracle>() {
    let pool =
        Bases::<C>::new([Random::new(7).scalars::<C>(200), vec![C::int(0), C::int(1), C::int(-1)]].concat());
    let mut built = 0;
    for seed in 0..80 {
        let mut random = Random::new(seed);
        let most = random.pick(&[4, 40, 200, 1200]);
        let count = 1 + random.below(most);
        let bases = pool.select((0..count).map(|_| random.below(203)));
        let budget = Budget::table_bytes(192 * count as u64 + (1 << random.below(22)));
        let scratch = random.pick(&[2 << 10, 40 << 10, 100 << 10, 300 << 10, 64 << 20, 64 << 20]);
        let mut builder =
            Table::<C>::builder(budget.with_scratch_bytes(scratch)).kernel(random.pick(&kernels()));
        if random.below(4) > 0 {
            builder = builder.method(random.pick(Method::ALL));
        }
        if random.below(2) > 0 {
            builder = builder.window(3 + random.below(if scratch > 2 << 10 { 10 } else { 4 }) as u32);
        }
        let Ok(table) = builder.trust_bases().build(&bases.points) else { continue };
        assert!(table.table_bytes() <= budget.table_limit());
        built += 1;

        let lengths = [count, random.below(count + 1), count];
        let batch: Vec<_> =
            lengths[..1 + random.below(3)].iter().map(|&length| skewed::<C>(&mut random, length)).collect();
        let sums = on_threads(random.pick(&[1, 2, 3, 64]), || {
            table.msm_batch(&batch.iter().map(Vec::as_slice).collect::<Vec<_>>())
        });
        assert!(
            sums.unwrap().into_iter().eq(batch.iter().map(|scalars| bases.sum(scalars))),
            "seed {seed}: {table:?}"
        );
    }
    assert!(built > 40);
}

fn a_few_bare_bases_with_scalars_of_any_width<C: Oracle>() {
    let (mut random, distinct) =
        (Random::new(11), Bases::<C>::new([0, 1, -1, 2, 3, 1 << 70].map(C::int).to_vec()));
    for case in 0..60 {
        let bases = distinct.select((0..1 + case % 9).map(|_| random.below(6)));
        let bytes = random.pick(&[1, 1, 4, 16, 48]);
        let scalars: Vec<_> = bases.logs.iter().map(|_| C::scalar(&random.bytes(bytes))).collect();
        let budget = Budget::table_bytes(0).with_scratch_bytes(random.pick(&[400, 2000, 1 << 20]));
        let table = Table::<C>::builder(budget).trust_bases().build(&bases.points).unwrap();
        assert!(table.msm(&scalars).unwrap() == bases.sum(&scalars), "case {case}, {table:?}");
    }
}

fn many_small_tables_at_once<C: Oracle>() {
    let (bases, scalars) = (Bases::<C>::random(100), Random::new(8).scalars::<C>(100));
    let runs: Vec<_> = (0..100).step_by(8).map(|start| bases.select(start..100.min(start + 8))).collect();
    let expected: Vec<_> =
        runs.iter().zip(scalars.chunks(8)).map(|(run, scalars)| run.sum(scalars)).collect();
    let projective: Vec<_> = bases.logs.iter().map(C::times_generator).collect();
    for &method in Method::ALL {
        let builder = unlimited::<C>().method(method).window(5);
        let builder = match method {
            Method::Pairs => builder.chunks(1),
            Method::Cosets => builder.rows(46),
            _ => builder.rows(1),
        };
        let whole = builder.clone().split(8).build_projective(&projective).unwrap();
        assert!(whole.msm_split(&scalars, 8).unwrap() == expected, "{whole:?}");
        assert!(whole.msm_split(&scalars, 0).is_err());

        let tables: Vec<_> = runs.iter().map(|run| builder.build(&run.points).unwrap()).collect();
        let msms: Vec<_> = tables.iter().zip(scalars.chunks(8)).collect();
        assert!(on_threads(3, || msm_many(&msms)).unwrap() == expected, "{method}");
    }
}

fn multiplying_each_point<C: Oracle>() {
    let mut random = Random::new(9);
    let logs = [random.scalars::<C>(9), vec![C::int(0), C::int(1), C::int(1)]].concat();
    let scalars = [[0, 1, -1, 16, 17].map(C::int).to_vec(), random.scalars::<C>(7)].concat();
    for kernel in kernels() {
        let mut points: Vec<_> = logs.iter().map(C::times_generator).collect();
        C::multiply_blocks(kernel, &mut points, &scalars, 1);
        let products = logs
            .iter()
            .zip(&scalars)
            .map(|(log, scalar)| C::times_generator(&C::mul_add(log, scalar, &C::int(0))));
        assert!(points.into_iter().eq(products), "{kernel}");
    }
}
