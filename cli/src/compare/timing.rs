//! Fair timing: warm, in turn, on fresh input, and with every result checked. The benchmarks use
//! this file too.

use std::time::{Duration, Instant};

const FEWEST_ROUNDS: usize = 3;
/// A turn repeats a short job until it lasts about this long.
const SHORTEST_TURN: Duration = Duration::from_millis(2);

/// Timing ends after this time or this many rounds, but not before three rounds.
#[derive(Clone, Copy)]
pub struct Length {
    pub time: Duration,
    pub rounds: usize,
}

/// The seconds that a job took in each round.
#[derive(Clone, Debug, Default)]
pub struct Times(pub(crate) Vec<f64>);

impl Times {
    /// The lower quartile. Other work on the machine only ever adds time, often to half the rounds.
    pub fn typical(&self) -> f64 {
        self.quantile(0.25)
    }

    /// Half the distance between the quartiles, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.quantile(0.75) - self.quantile(0.25)) / 2.0 / self.quantile(0.5)
    }

    fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = share * (sorted.len() - 1) as f64;
        let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
        below + (above - below) * rank.fract()
    }
}

/// Runs the jobs in turn, once to warm up and then round after round.
///
/// A job is given a counter, by which it picks fresh input. For equal counters all jobs must give
/// equal results: the error is the index of one that differs from the first. Between turns,
/// `progress` hears what share of the work is done.
pub fn in_turn<T: PartialEq>(
    length: Length,
    jobs: &mut [&mut dyn FnMut(usize) -> T],
    progress: &dyn Fn(f64),
) -> Result<Vec<Times>, usize> {
    let [fewest_turns, most_turns] =
        [FEWEST_ROUNDS, length.rounds].map(|rounds| jobs.len() as f64 * (rounds as f64 + 1.0));
    let (mut counter, mut turns_taken, start) = (0, 0.0, Instant::now());
    let mut round = |repeats: usize| -> Result<Vec<Duration>, usize> {
        let (mut expected, mut turns) = (None, Vec::new());
        for (index, job) in jobs.iter_mut().enumerate() {
            let before = Instant::now();
            let results: Vec<T> = (counter..counter + repeats).map(job).collect();
            turns.push(before.elapsed());
            match &expected {
                Some(expected) if *expected != results => return Err(index),
                Some(_) => {}
                None => expected = Some(results),
            }
            turns_taken += 1.0;
            let share = start.elapsed().div_duration_f64(length.time).max(turns_taken / most_turns);
            progress(share.min(turns_taken / fewest_turns).min(1.0));
        }
        counter += repeats;
        Ok(turns)
    };
    let warm_up = round(1)?;
    let quickest = warm_up.iter().min().map_or(1, |turn| turn.as_nanos().max(1));
    let repeats = (SHORTEST_TURN.as_nanos() / quickest).max(1) as usize;

    let mut times = vec![Times::default(); warm_up.len()];
    while times[0].0.len() < FEWEST_ROUNDS
        || times[0].0.len() < length.rounds && start.elapsed() < length.time
    {
        for (times, turn) in times.iter_mut().zip(round(repeats)?) {
            times.0.push(turn.as_secs_f64() / repeats as f64);
        }
    }
    Ok(times)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHORT: Length = Length { time: Duration::ZERO, rounds: 0 };

    #[test]
    fn a_job_that_goes_wrong_after_the_warm_up_is_caught() {
        let (mut right, mut also_right, mut wrong) = (|n| n, |n| n, |n: usize| n.min(1));
        assert_eq!(in_turn(SHORT, &mut [&mut right, &mut also_right], &|_| ()).unwrap().len(), 2);
        let jobs: &mut [&mut dyn FnMut(usize) -> usize] = &mut [&mut right, &mut also_right, &mut wrong];
        assert_eq!(in_turn(SHORT, jobs, &|_| ()).unwrap_err(), 2);
    }

    #[test]
    fn one_slow_round_moves_neither_time_nor_spread() {
        let times = Times(vec![10.0, 500.0, 9.0, 8.0, 11.0]);
        assert_eq!((times.typical(), times.spread()), (9.0, 0.1));
    }
}
