//! Noël and Plantard: AdaptiveSetBucket against Pippenger's method in the same memory, on 2^13 bases
//! with unsigned digits (Table 2). Both run on the streaming executor, so only the window differs.

use std::time::Duration;

use fixbase::bls12_381::G1;
use fixbase::{Budget, Table};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::race::race_for;

use crate::{Options, cut, heading, percent, row, time};

const BASES: usize = 1 << 13;
/// A bucket in XYZZ form. The paper's take 144 bytes.
const BUCKET_BYTES: u64 = 192;

/// KiB of scratch, and the published window and cut in time, in percent.
/// The first row is from the abstract, which gives no window.
const SETTINGS: [(u64, u32, f64); 10] = [
    (1, 7, 40.0),
    (9, 8, 26.70),
    (15, 9, 19.91),
    (20, 9, 10.35),
    (35, 10, 13.50),
    (50, 10, 5.81),
    (70, 10, 6.17),
    (100, 10, 1.67),
    (140, 10, 2.45),
    (175, 10, -0.02),
];

pub fn run(Options { kernel, .. }: Options) {
    heading(
        "AdaptiveSetBucket against Pippenger",
        &[
            "KiB",
            "Buckets",
            "Windows",
            "Pippenger",
            "AdaptiveSetBucket",
            "Cut",
            "Published",
            "Planner's choice",
        ],
    );
    let (bases, inputs) = (G1::bases(BASES), Inputs::<G1>::new(BASES));
    for (kib, window, published) in SETTINGS {
        let budget = Budget::table_bytes(0).with_scratch_bytes(kib << 10);
        let builder = || Table::<G1>::builder(budget).kernel(kernel).trust_bases();
        let unsigned = |window| builder().window(window).glv(false).build(&bases).unwrap().streaming(false);
        // Pippenger's method needs a bucket for every digit but zero.
        let buckets = (kib << 10) / BUCKET_BYTES;
        let narrow = (buckets + 1).ilog2();
        // Our buckets are larger than the paper's, and so fewer, which can favour the next window down.
        let tables =
            [unsigned(narrow), unsigned(window), unsigned(window - 1), builder().build(&bases).unwrap()];

        // Scalars are plain integers, as in the paper: every pass would convert a field element again.
        let [a, b, c, d] = &mut tables
            .each_ref()
            .map(|table| |counter| table.msm_bytes(inputs.bytes(counter).as_chunks().0).unwrap());
        let times = race_for(Duration::from_secs(5), &mut [a, b, c, d]);
        let adaptive = if window - 1 > narrow && times[2].best() < times[1].best() { 2 } else { 1 };
        row(&[
            kib.to_string(),
            buckets.to_string(),
            format!("{narrow}, {}", tables[adaptive].layout().window()),
            time(&times[0]),
            time(&times[adaptive]),
            cut(&times[adaptive], &times[0]),
            percent(published),
            time(&times[3]),
        ]);
    }
}
