//! Srazali's thesis: ten classical algorithms on MNT4-298, over the window, the number of bases and
//! the width of the scalars (Appendix B.1), and the phases of Pippenger's method (Table 6.1).

use fixbase::Kernel;
use fixbase::ark06::Mnt4_298 as C;
use fixbase::baseline::{Baseline, Phase, Refinements};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::race::{format_seconds, on_threads, race_for};
use fixbase_benches::tables::{builder, job};

use crate::{Options, ROW_DURATION, heading, percent, row, time};

const LARGEST_BY_DEFAULT: usize = 10_000;
/// The place of plain Pippenger in [`algorithms`].
const PLAIN: usize = 2;

/// In the order of the published times.
fn algorithms() -> Vec<Baseline> {
    [Baseline::Naive, Baseline::DoubleAndAdd]
        .into_iter()
        .chain(Refinements::all().map(Baseline::Pippenger))
        .collect()
}

pub fn run(Options { kernel, full }: Options) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    println!(
        "\nSpeeds as multiples of plain Pippenger's, with the thesis's in brackets. Threads: {threads}."
    );
    on_threads(threads, || {
        sweep_heading("Windows, for 1000 scalars of 32 bits", "Window");
        for (window, published) in BY_WINDOW {
            measure(kernel, window.to_string(), (window, 1000, 32), &published);
        }
        sweep_heading("Sizes, for scalars of 32 bits at window 8", "n");
        for (count, published) in
            BY_SIZE.into_iter().filter(|&(count, _)| full || count <= LARGEST_BY_DEFAULT)
        {
            measure(kernel, count.to_string(), (8, count, 32), &published);
        }
        sweep_heading("Widths, for 1000 scalars at window 2", "Bits");
        for (bits, published) in BY_WIDTH {
            measure(kernel, bits.to_string(), (2, 1000, bits), &published);
        }
    });
    phases();
}

fn sweep_heading(title: &str, swept: &str) {
    let names: Vec<_> =
        algorithms().iter().map(|algorithm| algorithm.to_string().replace("pippenger+", "+")).collect();
    let mut columns: Vec<_> = names.iter().map(String::as_str).collect();
    columns.remove(PLAIN);
    heading(title, &[&[swept, "Pippenger's time"], &columns[..], &["Planner, no table"]].concat());
}

fn measure(kernel: Kernel, label: String, (window, count, bits): (u32, usize, u32), published: &[f64; 10]) {
    let (bases, inputs) = (&C::bases(count), &Inputs::<C>::with_bits(count, bits as usize));
    let table = builder::<C>(kernel, 0).scalar_bits(bits).single_threaded().build(bases).unwrap();
    let mut classical: Vec<_> = (algorithms().into_iter())
        .map(|algorithm| move |counter| algorithm.msm::<C>(window, bases, inputs.scalars(counter)))
        .collect();
    let mut planned = job(&table, inputs);
    let mut jobs: Vec<&mut dyn FnMut(usize) -> _> = classical.iter_mut().map(|job| job as _).collect();
    jobs.push(&mut planned);
    let times = race_for(ROW_DURATION, &mut jobs);

    let mut cells =
        vec![label, format!("{} ({})", time(&times[PLAIN]), format_seconds(published[PLAIN] / 1e3))];
    cells.extend((0..times.len()).filter(|&index| index != PLAIN).map(|index| {
        let ours = times[PLAIN].best() / times[index].best();
        match published.get(index) {
            Some(theirs) => format!("{ours:.2} ({:.2})", published[PLAIN] / theirs),
            None => format!("{ours:.2}"),
        }
    }));
    row(&cells);
}

fn phases() {
    let (bases, inputs) = (C::bases(1000), Inputs::<C>::with_bits(1000, 32));
    let profiles =
        (0..20).map(|counter| algorithms()[PLAIN].profile::<C>(8, &bases, inputs.scalars(counter)).1);
    let profile = profiles.min_by_key(|profile| profile.time.iter().sum::<std::time::Duration>()).unwrap();
    let seconds = profile.time.map(|time| time.as_secs_f64());

    heading(
        "Phases, for 1000 scalars of 32 bits at window 8",
        &["Phase", "Additions", "Share of time", "Published"],
    );
    // The thesis's partition; its bucketing; and its subsums with their combining.
    for (phase, published) in [(Phase::Recode, 0.708), (Phase::Accumulate, 3.168), (Phase::Reduce, 96.124)] {
        row(&[
            phase.to_string(),
            profile.additions[phase as usize].to_string(),
            percent(100.0 * seconds[phase as usize] / seconds.iter().sum::<f64>()),
            percent(published),
        ]);
    }
}

/// The published mean times in milliseconds, to four figures.
const BY_WINDOW: [(u32, [f64; 10]); 8] = [
    (2, [319.4, 321.6, 109.8, 115.8, 106.7, 114.3, 18.65, 20.07, 18.58, 20.47]),
    (3, [319.4, 318.6, 86.18, 89.58, 86.15, 88.72, 16.32, 16.64, 16.51, 16.69]),
    (4, [316.2, 314.9, 68.03, 72.78, 68.06, 72.6, 14.9, 15.28, 14.97, 15.29]),
    (6, [318.1, 317.6, 54.13, 53.92, 54.3, 54.47, 10.59, 11.03, 11.14, 10.94]),
    (8, [318.3, 317.9, 45.76, 45.71, 45.56, 46.09, 12.29, 11.32, 12.35, 11.27]),
    (10, [317.3, 314.7, 62.24, 49.45, 51.82, 47.72, 19.65, 15.39, 16.24, 14.38]),
    (12, [317.2, 316.4, 104.7, 67.61, 47.11, 45.22, 48.35, 30.89, 18.7, 17.84]),
    (16, [315.9, 315.6, 1172.0, 605.7, 45.03, 45.18, 606.3, 338.3, 23.81, 21.4]),
];
const BY_SIZE: [(usize, [f64; 10]); 7] = [
    (10, [6.399, 5.634, 13.78, 6.541, 4.31, 2.778, 4.097, 2.126, 1.44, 1.024]),
    (100, [32.22, 31.79, 12.84, 8.88, 7.255, 7.047, 3.621, 2.591, 2.153, 1.998]),
    (1000, [322.6, 321.6, 46.46, 46.06, 46.21, 46.29, 12.45, 11.37, 12.3, 11.25]),
    (10_000, [3214.0, 3206.0, 372.5, 421.4, 381.4, 425.3, 97.94, 100.2, 100.2, 100.3]),
    (100_000, [31830.0, 31870.0, 3680.0, 4173.0, 3723.0, 4214.0, 986.4, 984.9, 977.9, 991.3]),
    (1_000_000, [325400.0, 322900.0, 37010.0, 42080.0, 37630.0, 42550.0, 9621.0, 9802.0, 9776.0, 9914.0]),
    (
        10_000_000,
        [3211000.0, 3166000.0, 370500.0, 421100.0, 376000.0, 424700.0, 95480.0, 97380.0, 97230.0, 99050.0],
    ),
];
const BY_WIDTH: [(u32, [f64; 10]); 12] = [
    (10, [95.24, 95.0, 33.87, 40.29, 33.49, 39.87, 7.817, 8.332, 7.662, 8.235]),
    (12, [115.6, 115.8, 40.55, 47.0, 40.35, 46.91, 7.969, 11.88, 8.352, 11.65]),
    (14, [136.0, 134.6, 46.94, 53.32, 46.33, 52.78, 11.89, 12.43, 11.62, 12.29]),
    (16, [154.7, 154.1, 53.55, 59.84, 53.24, 59.68, 12.09, 12.69, 12.16, 12.64]),
    (18, [174.7, 173.9, 60.27, 67.0, 59.75, 66.19, 12.23, 12.97, 12.18, 12.52]),
    (20, [195.4, 193.7, 66.39, 72.91, 65.62, 72.61, 12.45, 14.36, 12.03, 14.17]),
    (22, [214.8, 216.9, 73.14, 79.95, 72.69, 79.51, 13.88, 14.69, 14.04, 14.73]),
    (24, [234.4, 233.4, 81.35, 86.43, 79.13, 86.55, 16.55, 15.9, 14.47, 15.58]),
    (26, [254.4, 253.0, 86.15, 92.78, 85.33, 92.34, 15.46, 16.88, 15.59, 16.88]),
    (28, [273.6, 277.0, 93.42, 100.0, 92.36, 99.42, 16.41, 17.67, 15.95, 17.71]),
    (30, [297.3, 292.2, 99.67, 109.4, 98.58, 105.4, 17.17, 18.69, 17.5, 18.61]),
    (32, [313.9, 313.0, 106.6, 112.7, 105.6, 112.6, 18.25, 20.14, 18.79, 20.21]),
];
