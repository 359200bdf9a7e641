//! The classical algorithms.

use fixbase::baseline::{Baseline, Phase, Refinements};
use fixbase::bls12_381::G1;

use crate::hard_inputs::edges;
use crate::oracle::{Bases, Oracle, Random, on_threads};

crate::on_every_group!(every_baseline_agrees_with_the_oracle);

const PLAIN: Refinements = Refinements { signed: false, gaps: false, parallel: false };

fn check<C: Oracle>(bases: &Bases<C>, scalars: &[C::Scalar], windows: &[u32]) {
    let expected = bases.sum(scalars);
    for baseline in Baseline::all() {
        for &window in if baseline.windows().is_some() { windows } else { &[0] } {
            let sum = baseline.msm::<C>(window, &bases.points[..scalars.len()], scalars);
            assert!(sum == expected, "{baseline}, window {window}, {} bases", scalars.len());
        }
    }
}

fn every_baseline_agrees_with_the_oracle<C: Oracle>() {
    let mut random = Random::new(1);
    let logs = random.scalars::<C>(3);
    // The identity, and bases that are equal or opposite.
    let awkward = Bases::<C>::new(vec![logs[0], C::neg(&logs[0]), C::int(0), logs[1], logs[1], logs[2]]);
    on_threads(2, || {
        check(&awkward, &[], &[1, 4]);
        check(&awkward, &[C::int(0); 6], &[1, 4]);
        check(&awkward, &[logs[2]; 2], &[3]);
        check(&awkward, &[logs[2]; 6], &[2]);
        check(&awkward, &random.scalars::<C>(6), &[1, 4, 7]);
        // Bos and Coster's subtractions alone would never end.
        check(&awkward, &[C::int(-1), C::int(1)], &[3, 5]);
        check(&Bases::<C>::random(edges::<C>().len()), &edges::<C>(), &[4]);
    });
}

/// The additions in each phase, on the first of some unrelated bases.
fn additions(baseline: Baseline, window: u32, scalars: &[i128]) -> [u64; 4] {
    let (bases, scalars) = (Bases::<G1>::random(scalars.len()), scalars.iter().map(|&k| G1::int(k)));
    let scalars: Vec<_> = scalars.collect();
    let (sum, profile) = baseline.profile::<G1>(window, &bases.points, &scalars);
    assert_eq!(sum, bases.sum(&scalars), "{baseline}");
    profile.additions
}

#[test]
fn worst_cases_take_the_textbooks_additions() {
    let total = |baseline, window| additions(baseline, window, &[(1 << 32) - 1; 4]).iter().sum::<u64>();
    assert_eq!(total(Baseline::Naive, 0), 4 * 2 * 31 + 3);
    assert_eq!(total(Baseline::DoubleAndAdd, 0), 4 * 2 * 31 + 3);
    assert_eq!(total(Baseline::Ladder, 0), 4 * (2 * 32 - 1) + 3);
    assert_eq!(total(Baseline::FixedWindow, 4), 4 * (14 + 7 + 28) + 3);
    assert_eq!(total(Baseline::SlidingWindow, 4), 4 * (8 + 7 + 28) + 3);
    assert_eq!(total(Baseline::Shamir, 2), 2 + (2 * 32 - 1) + 31);
    assert_eq!(total(Baseline::Straus, 4), 4 * 14 + (4 * 8 - 1) + 28);

    // Equation 4.12 of the thesis, with every bucket of both places in use.
    let scalars: Vec<_> = (0..30).map(|index| (index % 15 + 1) * 0x11).collect();
    let pippenger: u64 = additions(Baseline::Pippenger(PLAIN), 4, &scalars).iter().sum();
    assert_eq!(pippenger, 2 * (30 + 16 - 3) + (4 + 1));
}

#[test]
fn the_gap_aware_reduction_skips_empty_buckets() {
    let reduction = |gaps, weights: &[i128]| {
        additions(Baseline::Pippenger(Refinements { gaps, ..PLAIN }), 8, weights)[Phase::Reduce as usize]
    };
    // 2m + d − 3, for m weights at most d apart.
    let weights: Vec<_> = (1..=40).map(|index| 6 * index).collect();
    assert_eq!(reduction(true, &weights), 2 * 40 + 6 - 3);
    assert_eq!(reduction(false, &weights), 39 + 239);
    // The thesis's code loses a term to a gap above d.
    assert!(reduction(true, &[1, 8]) <= reduction(false, &[1, 8]));
}
