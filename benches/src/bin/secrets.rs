//! Prints the times of sums on secrets, as Markdown: one row for each level, on one thread.
//!
//! ```text
//! cargo run --release -p fixbase-benches --features ark06 --bin secrets -- [CURVE [KERNEL [BASES [TABLE_MIB]]]]
//! ```

use std::error::Error;
use std::time::Duration;

use fixbase::{AnyCurve, AnyScalars, AnyTable, Budget, Kernel, Level};
use fixbase_benches::race::{Times, format_seconds, race_for};

/// The scalars of one MSM, as bytes.
struct Lists {
    curve: AnyCurve,
    count: usize,
    random: blake3::OutputReader,
}

impl Lists {
    fn constant(&self, value: u8) -> Vec<u8> {
        [&[value], &[0; 40][1..self.curve.scalar_bytes()]].concat().repeat(self.count)
    }

    /// Random bits, with `wide` full scalars evenly among them.
    fn mixed(&mut self, wide: usize) -> Vec<u8> {
        let (mut bytes, width) = (self.constant(0), self.curve.scalar_bytes());
        let top = self.curve.order().iter().rposition(|&byte| byte != 0).expect("an order is not zero");
        for (index, scalar) in bytes.chunks_mut(width).enumerate() {
            let is_wide = (index + 1) * wide / self.count > index * wide / self.count;
            let last = if is_wide { top } else { 0 };
            self.random.fill(&mut scalar[..=last]);
            scalar[last] %= if is_wide { self.curve.order()[top] } else { 2 };
        }
        bytes
    }
}

fn row(table: &AnyTable, lists: &mut Lists, level: Level) -> Result<(), fixbase::Error> {
    let room = level.room().min(lists.count);
    let inputs = [lists.constant(0), lists.constant(1), lists.mixed(0), lists.mixed(room)];
    let plain = inputs.each_ref().map(|bytes| AnyScalars::little_endian(bytes));
    let secret = plain.map(|scalars| scalars.secret_at(level));
    let mut additions = Vec::new();
    for (plain, secret) in plain.into_iter().zip(secret) {
        assert!(table.msm_any(plain)? == table.msm_any(secret)?, "the sums differ");
        additions.push(table.profile_any(secret)?.1.additions.iter().sum::<u64>() as f64);
    }

    // A table keeps one public sum from a call at the full level, so a call on another range is as a first one.
    let shorter = AnyScalars::little_endian(&inputs[3][lists.curve.scalar_bytes()..]).secret_at(level);
    let mut jobs = [secret[0], secret[1], secret[2], secret[3], plain[3]]
        .map(|scalars| move |_| table.msm_any(scalars).is_ok());
    let mut jobs: Vec<_> = jobs.iter_mut().map(|job| job as &mut dyn FnMut(usize) -> bool).collect();
    let times = race_for(Duration::from_secs(if level == Level::FULL { 24 } else { 3 }), &mut jobs);
    let best: Vec<_> = times.iter().map(Times::best).collect();
    let name = if level == Level::FULL { "full".into() } else { format!("{room} wide") };
    let cells: Vec<_> = best.iter().map(|&seconds| format_seconds(seconds)).collect();
    let relative: Vec<_> = times[..4].iter().map(|other| times[0].median_ratio(other)).collect();
    println!("| {name} | {} | {:.1}% | {:.2}% |", cells.join(" | "), spread(&relative), spread(&additions));

    if level == Level::FULL {
        let mut turn = 0;
        let mut first = |_| {
            turn ^= 1;
            table.msm_any(shorter.at(turn)).is_ok()
        };
        let times =
            race_for(Duration::from_secs(3), &mut [&mut first, &mut |_| table.msm_any(plain[3]).is_ok()]);
        println!(
            "\nA table's first call at the full level takes {:.3} times the plain one.",
            times[1].median_ratio(&times[0])
        );
    }
    Ok(())
}

/// By how many percent the greatest is above the least.
fn spread(values: &[f64]) -> f64 {
    100.0
        * (values.iter().copied().fold(0.0, f64::max) / values.iter().copied().fold(f64::INFINITY, f64::min)
            - 1.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let (curve, kernel): (AnyCurve, Kernel) =
        (argument(1, "bn254").parse()?, argument(2, &Kernel::detect().to_string()).parse()?);
    let (count, mib): (usize, u64) = (argument(3, "62000").parse()?, argument(4, "0").parse()?);

    let mut lists = Lists { curve, count, random: blake3::Hasher::new().finalize_xof() };
    let generator = curve.builder(Budget::table_bytes(0)).build_any(&curve.generator())?;
    let bases = generator.multiples_any(0, AnyScalars::little_endian(&lists.mixed(count)))?;
    let builder = curve.builder(Budget::table_bytes(mib << 20)).trust_bases();
    let table = builder.kernel(kernel).build_any(&bases)?.single_threaded();

    println!("### {count} bases of {curve} on {kernel}: {}\n", table.layout());
    println!(
        "| Level | Zeros | Ones | Bits | The most wide | The same, not secret | Spread of times | Of additions |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    Ok(Level::all(count)
        .step_by(4)
        .filter(|&level| level < Level::FULL)
        .chain([Level::FULL])
        .try_for_each(|level| row(&table, &mut lists, level))?)
}
