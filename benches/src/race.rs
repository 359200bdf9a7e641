//! Timing in turn, and the table of ratios.

use std::fmt::Debug;
use std::time::{Duration, Instant};

/// A race goes on for this long, unless it is short of rounds.
const DURATION: Duration = Duration::from_millis(1500);
const FEWEST_ROUNDS: usize = 3;
/// A turn repeats a short job until it lasts about this long.
const SHORTEST_TURN: Duration = Duration::from_millis(2);

/// The seconds that a job took in each round.
#[derive(Clone, Debug, Default)]
pub struct Times(Vec<f64>);

impl Times {
    /// The least time, which is the one least disturbed by the rest of the machine.
    pub fn best(&self) -> f64 {
        self.0.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// The median, over the rounds, of how many times as long `peer` took.
    pub fn median_ratio(&self, peer: &Self) -> f64 {
        let mut ratios: Vec<f64> = peer.0.iter().zip(&self.0).map(|(peer, own)| peer / own).collect();
        ratios.sort_by(f64::total_cmp);
        ratios[ratios.len() / 2]
    }
}

/// Runs the jobs in turn, round after round, once they are warm.
///
/// A job is given a counter, by which it picks fresh input. For equal counters all jobs must give
/// equal results, or this panics.
pub fn race<T: PartialEq + Debug>(jobs: &mut [&mut dyn FnMut(usize) -> T]) -> Vec<Times> {
    race_for(DURATION, jobs)
}

/// [`race`], for a time of the caller's choice.
pub fn race_for<T: PartialEq + Debug>(
    duration: Duration,
    jobs: &mut [&mut dyn FnMut(usize) -> T],
) -> Vec<Times> {
    let mut counter = 0;
    let mut round = |repeats: usize| -> Vec<Duration> {
        let mut expected = None;
        let turns = jobs.iter_mut().map(|job| {
            let start = Instant::now();
            let results: Vec<T> = (counter..counter + repeats).map(job).collect();
            let elapsed = start.elapsed();
            match &expected {
                Some(expected) => assert_eq!(&results, expected, "the results differ"),
                None => expected = Some(results),
            }
            elapsed
        });
        let turns = turns.collect();
        counter += repeats;
        turns
    };
    let warm_up = round(1);
    let quickest = warm_up.iter().min().map_or(1, |turn| turn.as_nanos().max(1));
    let repeats = (SHORTEST_TURN.as_nanos() / quickest).max(1) as usize;

    let (mut times, start) = (vec![Times::default(); warm_up.len()], Instant::now());
    while times[0].0.len() < FEWEST_ROUNDS || start.elapsed() < duration {
        for (times, turn) in times.iter_mut().zip(round(repeats)) {
            times.0.push(turn.as_secs_f64() / repeats as f64);
        }
    }
    times
}

/// A time in the unit that suits it.
pub fn format_seconds(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// Starts a Markdown table for [`row`].
pub fn heading(title: &str) {
    println!(
        "\n### {title}\n\n| Work | fixbase | Against | Its time | Ratio | Median ratio |\n|---|--:|---|--:|--:|--:|"
    );
}

/// Prints the best times, their ratio, and the median of the rounds' ratios.
pub fn row(work: &str, ours: &Times, peer_name: &str, peer: &Times) {
    let (own_time, peer_time) = (format_seconds(ours.best()), format_seconds(peer.best()));
    let (ratio, median) = (peer.best() / ours.best(), ours.median_ratio(peer));
    println!("| {work} | {own_time} | {peer_name} | {peer_time} | {ratio:.2}× | {median:.2}× |");
}

/// Runs `work` in a pool of `threads` threads. Their stacks are large enough for blst's `wbits`.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(256 << 20).build();
    pool.expect("the system can start threads").install(work)
}
