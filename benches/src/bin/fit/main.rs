//! Races the planner's choice against forced plans, and fits the cost model's prices to the times.
//!
//! ```text
//! cargo run --release -p fixbase-benches --bin fit -- [KERNEL]
//! ```
//!
//! Copy the prices that it prints to `engine/src/cost/prices.rs`. Streaming is priced, and so fitted,
//! with the scalar kernel. It takes a few minutes, and 6 GiB of memory.

mod least_squares;

use std::time::{Duration, Instant};

use fixbase::baseline::{Count, Phase, Prediction};
use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Kernel, Layout, Method, Table};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::race::on_threads;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const AMPLE: u64 = Budget::DEFAULT_SCRATCH_BYTES;

/// Tables for so many bases take a while to build, so only one window of each method is raced.
const LARGE: usize = 1 << 18;

/// Bases, MSMs in a batch, scratch, and table budgets.
const SETTINGS: &[(usize, usize, u64, &[u64])] = &[
    (1, 1, AMPLE, &[0, 16 * KIB, MIB]),
    (3, 1, AMPLE, &[0, 8 * KIB, 256 * KIB, 16 * MIB]),
    (16, 1, AMPLE, &[0, 32 * KIB, MIB, 32 * MIB]),
    (64, 1, AMPLE, &[0, 128 * KIB, 2 * MIB, 32 * MIB]),
    (64, 32, AMPLE, &[0, 256 * KIB, 8 * MIB]),
    (256, 1, AMPLE, &[0, 512 * KIB, 16 * MIB]),
    (1024, 1, AMPLE, &[0, MIB, 64 * MIB]),
    (1024, 1, 2 * KIB, &[0, MIB]),
    (1024, 1, 16 * KIB, &[0, 4 * MIB]),
    (1024, 1, 128 * KIB, &[0, 4 * MIB]),
    (4096, 1, AMPLE, &[0, 2 * MIB, 8 * MIB, 64 * MIB]),
    (16384, 1, AMPLE, &[0, 8 * MIB, 96 * MIB]),
    (LARGE, 1, AMPLE, &[128 * MIB, 2048 * MIB]),
];

/// A plan that is predicted to take this many times as long as the choice is not raced.
const HOPELESS: f64 = 1.4;

/// One timed call.
struct Sample {
    counts: Vec<f64>,
    /// Its time, as a multiple of the yardstick's.
    yardsticks: f64,
}

fn main() {
    let kernel =
        std::env::args().nth(1).map_or(Kernel::detect(), |name| name.parse().expect("a kernel's name"));
    let (mut samples, mut yardstick_seconds) = (Vec::new(), f64::INFINITY);
    println!("| Bases | Batch | Scratch | Budget | Choice | Best forced plan | Choice's time |");
    println!("|--:|--:|--:|--:|---|---|--:|");
    for &(count, batch, scratch, budgets) in SETTINGS {
        for &bytes in budgets {
            print!("| {count} | {batch} | {scratch} | {bytes} ");
            let budget = Budget::table_bytes(bytes).with_scratch_bytes(scratch);
            let builder = Table::builder(budget).kernel(kernel).batch_size(batch).trust_bases();
            let seconds = race_rivals(&rivals(&builder, count), count, batch, &mut samples);
            yardstick_seconds = yardstick_seconds.min(seconds);
        }
    }
    let relative = |sample: &Sample| -> Vec<f64> {
        sample.counts.iter().map(|count| count / (sample.yardsticks * yardstick_seconds * 1e9)).collect()
    };
    let rows: Vec<_> = samples.iter().map(relative).collect();
    // Nearly every digit is also an addition, so whole calls cannot tell the two prices apart.
    let mut anchor = vec![0.0; rows[0].len()];
    anchor[Count::SortedDigits as usize] = 1.0 / nanoseconds_per_digit(kernel);
    let prices = least_squares::fit(&[rows.clone(), vec![anchor; rows.len()]].concat());
    let error = 100.0 * least_squares::error(&rows, &prices);
    println!("\nPrices on {kernel}, within {error:.1}% of {} calls: {prices:.1?}", rows.len());
}

/// The time to recode and sort a digit, from the phases of a typical call.
fn nanoseconds_per_digit(kernel: Kernel) -> f64 {
    let builder = Table::<G1>::builder(Budget::table_bytes(8 * MIB)).kernel(kernel).single_threaded();
    let (table, inputs) = (builder.build(&G1::bases(4096)).unwrap(), Inputs::<G1>::new(4096));
    let times = (0..20).map(|counter| table.profile(inputs.scalars(counter)).unwrap().1.time);
    let best = times.map(|time| time[Phase::Recode as usize] + time[Phase::Sort as usize]).min().unwrap();
    best.as_nanos() as f64 / builder.predict(table.layout()).counts[Count::SortedDigits as usize]
}

/// The planner's choice, then the best plan of each method with and without GLV, at the window that
/// the planner would give it and at those beside it.
fn rivals(builder: &Builder<G1>, count: usize) -> Vec<(Builder<G1>, Layout)> {
    let plan = |builder: &Builder<G1>| builder.plan(count).ok().map(|plan| *plan.chosen());
    let choice = plan(builder).expect("every setting has a plan");
    let mut rivals = vec![(builder.clone(), *choice.layout())];
    for (&method, glv) in Method::ALL.iter().flat_map(|method| [(method, false), (method, true)]) {
        let family = builder.clone().method(method).glv(glv);
        let Some(window) = plan(&family).map(|best| best.layout().window()) else { continue };
        let beside = u32::from(count < LARGE);
        for forced in (window - beside..=window + beside).map(|window| family.clone().window(window)) {
            let hopeful = plan(&forced).filter(|plan| plan.seconds() < HOPELESS * choice.seconds());
            rivals.extend(hopeful.map(|plan| (forced, *plan.layout())));
        }
    }
    rivals
}

/// Finishes a row of the report, and returns the yardstick's best time.
///
/// The yardstick is the same small MSM in every race. Timing against it takes out changes in the
/// speed of the machine from one race to the next.
fn race_rivals(
    rivals: &[(Builder<G1>, Layout)],
    count: usize,
    batch: usize,
    samples: &mut Vec<Sample>,
) -> f64 {
    let (bases, inputs, few) = (G1::bases(count.max(256)), Inputs::<G1>::new(count), Inputs::<G1>::new(256));
    let tables: Vec<_> = rivals.iter().map(|(builder, _)| builder.build(&bases[..count]).unwrap()).collect();
    let yardstick =
        Table::<G1>::builder(Budget::table_bytes(0)).window(6).glv(true).kernel(tables[0].kernel());
    let yardstick = yardstick.build(&bases[..256]).unwrap();
    let run = |table: &Table<G1>, counter: usize| {
        table
            .msm_batch(&(0..batch).map(|job| inputs.scalars(counter * batch + job)).collect::<Vec<_>>())
            .unwrap()
    };
    let expected = G1::peer_msm(&bases[..count], &inputs)(0);
    assert!(tables.iter().all(|table| run(table, 0)[0] == expected));

    let (mut ratios, mut yardstick_seconds) = (vec![Vec::new(); tables.len()], f64::INFINITY);
    on_threads(1, || {
        let mut measure = |counter| {
            let seconds = seconds_each(counter, |counter| _ = yardstick.msm(few.scalars(counter)));
            yardstick_seconds = yardstick_seconds.min(seconds);
            seconds
        };
        let mut before = measure(0);
        for round in 0..if count > 1024 { 5 } else { 7 } {
            for (table, ratios) in tables.iter().zip(&mut ratios) {
                let (seconds, after) =
                    (seconds_each(round, |counter| _ = run(table, counter)), measure(round));
                ratios.push(2.0 * seconds / (std::mem::replace(&mut before, after) + after));
            }
        }
    });
    let median = |mut ratios: Vec<f64>| {
        ratios.sort_by(f64::total_cmp);
        ratios[ratios.len() / 2]
    };
    let times: Vec<f64> = ratios.into_iter().map(median).collect();

    let best = (0..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap();
    println!("| {} | {} | {:+.0}% |", rivals[0].1, rivals[best].1, 100.0 * (times[0] / times[best] - 1.0));
    for ((builder, layout), yardsticks) in rivals.iter().zip(times) {
        let Prediction { counts, uses_kernel } = builder.predict(layout);
        if uses_kernel || tables[0].kernel() == Kernel::Scalar {
            samples.push(Sample { counts, yardsticks });
        }
    }
    yardstick_seconds
}

/// The mean time of as many calls as fill a millisecond.
fn seconds_each(round: usize, mut call: impl FnMut(usize)) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_millis(1) {
        call(round * 1001 + calls);
        calls += 1;
    }
    start.elapsed().as_secs_f64() / calls as f64
}
