//! Timing in turn, and the table of ratios.

#[path = "../../cli/src/compare/timing.rs"]
mod timing;

use std::time::Duration;

pub use timing::Times;

/// A race goes on for this long, unless it is short of rounds.
const DURATION: Duration = Duration::from_secs(4);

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
pub fn race<T: PartialEq>(jobs: &mut [&mut dyn FnMut(usize) -> T]) -> Vec<Times> {
    race_for(DURATION, jobs)
}

/// [`race`], for a time of the caller's choice.
pub fn race_for<T: PartialEq>(duration: Duration, jobs: &mut [&mut dyn FnMut(usize) -> T]) -> Vec<Times> {
    let length = timing::Length { time: duration, rounds: usize::MAX };
    timing::in_turn(length, jobs, &|_| ()).unwrap_or_else(|job| panic!("job {job} differs from job 0"))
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
