//! Figures from the papers, their errata, and counted work.

use fixbase::baseline::{Phase, Profile};
use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Kernel, Method, Table};

use crate::oracle::{Bases, Oracle, Random, on_threads};
use crate::ways::unlimited;

/// `count` bases at one addition each. Sums of a few of them are as unlikely to meet as random ones.
pub fn many_bases(count: usize) -> Bases<G1> {
    let (steps, mut random) = (Bases::<G1>::random(256), Random::new(9));
    let (mut log, mut point, one) = (G1::int(0), blst::blst_p1::default(), G1::int(1));
    let walk = (0..count).map(|_| {
        let step = random.below(256);
        log = G1::mul_add(&steps.logs[step], &one, &log);
        point = crate::oracle::plus(&point, &steps.points[step]);
        (log, point)
    });
    let (logs, points): (Vec<_>, Vec<_>) = walk.unzip();
    Bases { logs, points: blst::p1_affines::from(&points).as_slice().to_vec() }
}

fn counted(table: &Table<G1>, bases: &Bases<G1>, scalars: &[blst::blst_fr], threads: usize) -> Profile {
    let (sum, profile) = on_threads(threads, || table.profile(scalars)).unwrap();
    assert_eq!(sum, bases.sum(scalars));
    profile
}

fn total(profile: &Profile) -> f64 {
    profile.additions.iter().sum::<u64>() as f64
}

fn build(builder: Builder<G1>, bases: &Bases<G1>) -> Table<G1> {
    builder.trust_bases().build(&bases.points).unwrap()
}

#[test]
fn tables_of_pair_sums_have_the_papers_sizes() {
    for (count, window, chunks, bytes) in [
        (2, 3, 50, 723_360),
        (4, 4, 64, 3_158_016),
        (8, 4, 30, 5_603_328),
        (16, 5, 19, 10_987_776),
        (32, 6, 28, 49_660_416),
    ] {
        let plan = unlimited::<G1>().window(window).chunks(chunks).plan(count).unwrap();
        assert_eq!(plan.chosen().layout().table_bytes(), bytes);
    }
}

#[test]
fn pair_sums_in_one_chunk_spare_nearly_half_the_additions() {
    let (bases, scalars) = (Bases::<G1>::random(4), Random::new(1).scalars::<G1>(4));
    let table = build(unlimited().window(4).chunks(64), &bases);
    // 240 nonzero digits make 120 pairs, and about half of the 15 buckets have one left over.
    let additions = counted(&table, &bases, &scalars, 1).additions[Phase::Accumulate as usize];
    assert!((100..=120).contains(&additions), "{additions}");
}

#[test]
fn lfg_takes_the_additions_of_the_papers_formulas() {
    let (n, bases, scalars) = (2048.0, many_bases(2048), Random::new(2).scalars::<G1>(2048));
    let lfg =
        |window, rows| build(unlimited().method(Method::Lfg).glv(false).window(window).rows(rows), &bases);

    let (full, h, q) = (lfg(13, 20), 20.0, 8192.0);
    assert_eq!(full.table_bytes() as f64, 3.0 * n * h * 96.0);
    let share = total(&counted(&full, &bases, &scalars, 1)) / (n * h + 0.21 * q);
    assert!((0.98..1.01).contains(&share), "{share} of nh + 0.21q");

    let (small, h, q) = (lfg(10, 1), 26.0, 1024.0);
    assert_eq!(small.table_bytes() as f64, 3.0 * n * 96.0);
    let share = total(&counted(&small, &bases, &scalars, 1)) / (h * (n + 0.21 * q));
    assert!((0.98..1.02).contains(&share), "{share} of h(n + 0.21q)");
}

/// A streaming table with unsigned digits, and room for `buckets` buckets.
fn adaptive(bases: &Bases<G1>, window: u32, buckets: u64) -> Table<G1> {
    let builder = Table::builder(Budget::table_bytes(0).with_scratch_bytes(192 * buckets));
    build(builder.window(window).glv(false), bases).streaming(false)
}

#[test]
fn adaptive_set_bucket_gives_three_for_three() {
    // The paper's Algorithm 4, as printed, gives 2P.
    let bases = Bases::<G1>::random(1);
    assert_eq!(adaptive(&bases, 2, 2).msm(&[G1::int(3)]).unwrap(), bases.sum(&[G1::int(3)]));
}

#[test]
fn a_gap_wider_than_six_is_summed_right() {
    // The thesis's guard drops a term, and gives 2P for 9P.
    let (bases, scalars) = (Bases::<G1>::random(1).select([0, 0]), [G1::int(1), G1::int(8)]);
    assert_eq!(adaptive(&bases, 4, 16).msm(&scalars).unwrap(), bases.sum(&[G1::int(9)]));
}

#[test]
fn the_gap_aware_reduction_takes_2m_plus_d_minus_3_additions() {
    let weights = [1, 4, 5, 7, 9, 13, 16];
    let (bases, scalars) = (Bases::<G1>::random(7), weights.map(G1::int));
    let profile = counted(&adaptive(&bases, 5, 32), &bases, &scalars, 1);
    assert_eq!(profile.additions[Phase::Reduce as usize], 2 * 7 + 4 - 3);
}

#[test]
fn short_and_sparse_scalars_cost_in_proportion() {
    let (bases, full) = (many_bases(4096), Random::new(3).scalars::<G1>(4096));
    let table = build(Table::builder(Budget::table_bytes(4 << 20)), &bases);
    let share = |scalars: &[blst::blst_fr]| total(&counted(&table, &bases, scalars, 1));
    let (whole, mut random) = (share(&full), Random::new(4));
    let bits: Vec<_> = (0..4096).map(|_| G1::int(random.below(2) as i128)).collect();
    let words: Vec<_> = (0..4096).map(|_| G1::scalar(&random.bytes(4))).collect();
    let sparse: Vec<_> =
        full.iter().map(|&scalar| if random.below(16) == 0 { scalar } else { G1::int(0) }).collect();
    assert!(share(&bits) < 2200.0);
    assert!(share(&words) < whole / 4.0);
    // Fewer scalars take a narrower window, and so up to twice the digits each.
    for sixteenth in [&sparse, &full[..256]] {
        let part = share(sixteenth) / whole;
        assert!(part < 2.0 / 16.0, "a sixteenth of the scalars take {part} of the additions");
    }
}

/// The most additions on 64 threads, over those on one. On the scalar kernel, many threads take another schedule.
fn most_repeated(table: &Table<G1>) -> f64 {
    if table.kernel() == Kernel::Scalar { 1.06 } else { 1.03 }
}

#[test]
fn work_divides_among_64_threads() {
    let (bases, random) = (many_bases(16384), Random::new(5).scalars::<G1>(16384));
    for budget in [0, 64 << 20] {
        let table = build(Table::builder(Budget::table_bytes(budget)), &bases);
        for scalars in [&random, &vec![random[0]; 16384]] {
            let (one, many) = (counted(&table, &bases, scalars, 1), counted(&table, &bases, scalars, 64));
            let (busiest, serial) = many.critical_path(64);
            let speed_up = total(&one) / (busiest + serial) as f64;
            assert!(total(&many) < most_repeated(&table) * total(&one), "{table:?} repeats work");
            assert!(speed_up > 40.0, "{table:?} is only {speed_up} times as fast");
        }
    }
}

#[test]
fn more_threads_than_a_call_can_use_add_no_work() {
    let (bases, scalars) = (many_bases(4096), Random::new(6).scalars::<G1>(4096));
    let table = build(Table::builder(Budget::table_bytes(16 << 20)), &bases);
    let [one, many] = [1, 64].map(|threads| total(&counted(&table, &bases, &scalars, threads)));
    assert!(many < most_repeated(&table) * one, "{one} additions became {many}");
}
