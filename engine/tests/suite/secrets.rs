//! Sums on secrets are right, and their work follows from their level alone.

use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyScalars, Budget, Encoding, Level, Table};

use crate::oracle::{Bases, Oracle, Random, kernels, on_threads};
use crate::ways::builders;

/// Random bits, of which `wide` at random places give way to full scalars.
fn mix<C: Oracle>(random: &mut Random, count: usize, wide: usize) -> Vec<C::Scalar> {
    let mut scalars = random.scalars::<C>(wide);
    scalars.extend((wide..count).map(|_| C::int(random.below(2) as i128)));
    (1..count).for_each(|index| scalars.swap(index, random.below(index + 1)));
    scalars
}

fn bytes<C: Oracle>(scalars: &[C::Scalar]) -> Vec<u8> {
    scalars.iter().flat_map(|scalar| C::bytes(scalar).as_ref().to_vec()).collect()
}

/// A third are the identity, and the others repeat and cancel.
fn awkward<C: Oracle>(random: &mut Random, count: usize) -> Bases<C> {
    let logs = random.scalars::<C>(4);
    let distinct = Bases::<C>::new([vec![C::int(0); 4], logs.iter().map(C::neg).collect(), logs].concat());
    distinct.select((0..count).map(|_| random.below(12)))
}

fn every_level_is_right<C: Oracle>() {
    let mut random = Random::new(40);
    let bases = awkward::<C>(&mut random, 300);
    let mut table = Table::<C>::build(&bases.points, Budget::table_bytes(0)).unwrap();
    for (level, kernel) in Level::all(300).zip(kernels().into_iter().cycle()) {
        table = table.with_kernel(kernel).unwrap();
        let scalars = mix::<C>(&mut random, 300, level.room().min(300));
        assert_eq!(AnyScalars::little_endian(&bytes::<C>(&scalars)).level(table.curve()).unwrap(), level);
        assert!(table.msm_secret(&scalars).unwrap() == bases.sum(&scalars), "{level:?} on {kernel}");
    }
    for length in [0, 1, 2, 9, 64, 65, 300] {
        for value in [0, 1, -1] {
            let scalars = vec![C::int(value); length];
            assert!(table.msm_secret(&scalars).unwrap() == bases.sum(&scalars), "{length} times {value}");
        }
    }
}

crate::on_every_group!(every_level_is_right);

fn check_methods<C: Oracle>(count: usize) {
    let mut random = Random::new(41);
    for bases in [awkward::<C>(&mut random, count), Bases::<C>::random(count)] {
        for builder in builders::<C>(count, 64 << 20) {
            let table = builder.build(&bases.points).unwrap();
            let starved = table.to_any().to_typed::<C>().unwrap().with_scratch_bytes(2 << 10).unwrap();
            for wide in [0, 12, count] {
                let scalars = mix::<C>(&mut random, count, wide);
                assert!(table.msm_secret(&scalars).unwrap() == bases.sum(&scalars), "{table:?}, {wide} wide");
            }
            let scalars = mix::<C>(&mut random, 20, 1);
            assert!(starved.msm_secret(&scalars).unwrap() == bases.sum(&scalars), "{starved:?}");
        }
    }
}

#[test]
fn every_method_is_right() {
    check_methods::<G1>(60);
    check_methods::<fixbase::ark06::Bls12_377>(60);
}

#[test]
fn ranges_indices_and_batches_are_right() {
    let mut random = Random::new(42);
    let bases = awkward::<G2>(&mut random, 200);
    let table = Table::<G2>::build(&bases.points, Budget::table_bytes(1 << 20)).unwrap();
    let scalars = mix::<G2>(&mut random, 150, 20);
    let (bytes, indices) = (bytes::<G2>(&scalars), (0..150).map(|_| random.below(200)).collect::<Vec<_>>());
    let (plain, least) = (AnyScalars::little_endian(&bytes), Level::all(150).next().unwrap());
    let sum = |at: &[usize]| G2::compressed(&bases.select(at.iter().copied()).sum(&scalars));
    let [from_7, from_50] = [7, 50].map(|first| sum(&(first..first + 150).collect::<Vec<_>>()));
    let (batch, expected): (Vec<_>, Vec<_>) = [
        (plain.at(7).secret_at(Level::FULL), &from_7),
        (plain.at(7), &from_7),
        (plain.at(50), &from_50),
        (plain.secret_at(Level::FULL).at(50), &from_50),
        (plain.secret_at(Level::FULL).at(50), &from_50),
        (plain.secret_at(least).at(50), &from_50),
        (plain.secret().at_indices(&indices), &sum(&indices)),
        (plain.secret_at(Level::FULL).at_indices(&indices), &sum(&indices)),
    ]
    .map(|(scalars, sum)| (scalars, sum.clone()))
    .into_iter()
    .unzip();
    assert_eq!(table.msm_batch_any(&batch).unwrap().encode(Encoding::Compressed), expected.concat());
    assert!(table.msm_any(plain.secret().at(51)).is_err());
    assert!(table.multiples_any(0, plain.secret()).unwrap_err().to_string().contains("secret"));
}

#[test]
fn levels_are_few_and_ordered() {
    for length in [0, 1, 9, 100, 62_000, usize::MAX] {
        let levels: Vec<_> = Level::all(length).collect();
        assert!(
            levels.len() <= 16 && levels.is_sorted_by(|a, b| a < b) && levels.last() == Some(&Level::FULL)
        );
    }
}

/// The least and the most additions, over lists that all fit `level`.
fn additions(table: &Table<G1>, bases: &Bases<G1>, level: Level) -> (u64, u64) {
    let (mut random, count) = (Random::new(43), bases.logs.len());
    let room = level.room().min(count);
    let in_front = |wide: &[_]| [wide, &vec![G1::int(0); count - room]].concat();
    let lists = [
        vec![G1::int(0); count],
        vec![G1::int(1); count],
        mix::<G1>(&mut random, count, 0),
        mix::<G1>(&mut random, count, room / 2),
        mix::<G1>(&mut random, count, room),
        in_front(&vec![G1::int(2); room]),
        in_front(&random.scalars::<G1>(1).repeat(room)),
    ];
    // The table keeps a public sum from its first call at the full level.
    table.msm_secret_at(level, &lists[0]).unwrap();
    let counts = lists.map(|scalars| {
        let (sum, profile) =
            table.profile_any(AnyScalars::little_endian(&bytes::<G1>(&scalars)).secret_at(level)).unwrap();
        assert_eq!(sum.encode(Encoding::Compressed), G1::compressed(&bases.sum(&scalars)));
        profile.additions.iter().sum::<u64>()
    });
    (*counts.iter().min().unwrap(), *counts.iter().max().unwrap())
}

#[test]
fn one_level_takes_the_same_additions_for_any_scalars() {
    const COUNT: usize = 12_000;
    let mut logs = Random::new(44).scalars::<G1>(COUNT);
    logs.iter_mut().step_by(4).for_each(|log| *log = G1::int(0));
    let (bases, levels) = (Bases::<G1>::new(logs), Level::all(COUNT).collect::<Vec<_>>());
    for (budget, threads) in [(0, 1), (0, 2), (16 << 20, 1)] {
        let table =
            Table::<G1>::builder(Budget::table_bytes(budget)).trust_bases().build(&bases.points).unwrap();
        for level in [levels[0], levels[3], levels[6], levels[9], Level::FULL] {
            let (least, most) = on_threads(threads, || additions(&table, &bases, level));
            assert!(100 * most <= 101 * least, "{table:?}, {level:?}, {threads} threads: {least} to {most}");
            assert!(level > levels[0] || most < COUNT as u64 * 9 / 8, "bits take {most} additions");
        }
    }
}

#[test]
fn the_shares_of_a_secret_have_its_level() {
    let table = Table::<G1>::build(&Bases::<G1>::random(500).points, Budget::table_bytes(0)).unwrap();
    let values = [[7_u8; 200].as_slice(), &[0; 800]].concat();
    let shares = AnyScalars::small(&values).secret().share_out(table.curve(), &[500, 500]).unwrap();
    let [wide, zeros] =
        [0, 1].map(|share| table.profile_any(shares[share]).unwrap().1.additions.iter().sum::<u64>());
    assert!(wide.abs_diff(zeros) < wide / 20, "{wide} and {zeros} additions");
}

#[test]
fn weighted_sums_that_are_given_are_used() {
    for count in [1, 40, 600] {
        let (bases, scalars) = (Bases::<G1>::random(count), Random::new(43).scalars::<G1>(count));
        let table = |points| Table::<G1>::build(points, Budget::table_bytes(0)).unwrap();
        let others = Bases::<G1>::new(vec![G1::int(5); count]).points;
        let [own, other] = [&bases.points, &others].map(|points| {
            let given =
                table(&bases.points).with_weighted_sums(&table(points).weighted_sums().unwrap()).unwrap();
            assert!(given.msm_secret(&scalars[1..]).unwrap() == bases.sum(&scalars[1..]));
            given.msm_secret(&scalars).unwrap()
        });
        assert!(own == bases.sum(&scalars) && other != own, "{count}");
    }
}
