//! Where an MSM's time goes, how far it is from the arithmetic limit, and how it divides.
#![allow(unsafe_code)]

use blst::{blst_fp, blst_fp_mul, blst_fr};
use fixbase::baseline::Profile;
use fixbase::bls12_381::G1;
use fixbase::{Kernel, Table};
use fixbase_arith::primes::bls12_381::Fq;
use fixbase_arith::{Lanes, Task};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::race::{format_seconds, on_threads, race};
use fixbase_benches::tables::builder;

const MIB: u64 = 1 << 20;
const STEPS: usize = 1000;

/// The seconds of one field product on `kernel`, and on blst.
fn product_seconds(kernel: Kernel) -> (f64, f64) {
    let base = G1::bases(1)[0];
    let mut theirs = |_| {
        let [mut power, mut product]: [blst_fp; 2] = [base.x, base.y];
        let (power, out) = (&raw mut power, &raw mut product);
        for _ in 0..STEPS {
            // SAFETY: every pointer is valid, and blst lets a result overwrite a factor.
            unsafe {
                blst_fp_mul(out, out, power);
                blst_fp_mul(power, power, &base.x);
            }
        }
        product
    };
    let mut ours = |_| blst_fp { l: kernel.run(Products([base.x.l, base.y.l].map(Fq::from_montgomery))).0 };
    let times = race(&mut [&mut ours, &mut theirs]);
    (times[0].best() / (2 * STEPS * kernel.lanes()) as f64, times[1].best() / (2 * STEPS) as f64)
}

/// The second element times the first [`STEPS`] powers of the first, at two products a step in every lane.
struct Products([Fq; 2]);

impl Task<Fq> for Products {
    type Output = Fq;

    #[inline(always)]
    fn run<L: Lanes<Element = Fq>>(self) -> Fq {
        let [base, mut last] = self.0;
        let (factor, mut power, mut product) = (L::splat(&base), L::splat(&base), L::splat(&last));
        for _ in 0..STEPS {
            power.chain(&factor, &mut product);
        }
        product.scatter(|_, element| last = element);
        last
    }
}

fn profile(table: &Table<G1>, scalars: &[blst_fr]) -> Profile {
    table.profile(scalars).unwrap().1
}

fn additions(profile: &Profile) -> u64 {
    profile.additions.iter().sum()
}

pub fn phases(kernel: Kernel) {
    let (product, blst) = product_seconds(kernel);
    println!(
        "\n### Phases\n\nA field product takes {:.1} ns, and blst's {:.1} ns.\n",
        product * 1e9,
        blst * 1e9
    );
    println!("| Work | Recode | Sort | Accumulate | Reduce | Additions | Limit | Time | Over the limit |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (count, mib, calls) in [(256, 16, 500), (4096, 0, 50), (4096, 64, 80), (65536, 512, 10)] {
        let (table, inputs) =
            (builder::<G1>(kernel, mib * MIB).build(&G1::bases(count)).unwrap(), Inputs::<G1>::new(count));
        let seconds = |profile: &Profile| profile.time.iter().map(|time| time.as_secs_f64()).sum::<f64>();
        let profiles = (0..calls).map(|counter| profile(&table, inputs.scalars(counter)));
        let best = profiles.min_by(|a, b| seconds(a).total_cmp(&seconds(b))).unwrap();
        let (total, limit) = (seconds(&best), additions(&best) as f64 * 6.0 * product);
        let shares = best.time.map(|time| format!("{:.0}%", 100.0 * time.as_secs_f64() / total)).join(" | ");
        let times = [limit, total].map(format_seconds).join(" | ");
        println!(
            "| n = {count}, {mib} MiB | {shares} | {} | {times} | {:.2}× |",
            additions(&best),
            total / limit
        );
    }
}

/// Counts work, and so needs no more cores than there are.
pub fn tasks(kernel: Kernel) {
    println!("\n### Counted additions on 64 threads\n");
    println!("| Work | One thread | 64 threads, in all | Tasks | Busiest thread | Serial | Speed-up |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (count, mib) in [(4096, 64), (65536, 0), (65536, 128)] {
        let (table, inputs) =
            (builder::<G1>(kernel, mib * MIB).build(&G1::bases(count)).unwrap(), Inputs::<G1>::new(count));
        for (name, scalars) in [("random", inputs.scalars(0)), ("equal", &vec![inputs.scalars(0)[0]; count])]
        {
            let (one, many) =
                (additions(&profile(&table, scalars)), on_threads(64, || profile(&table, scalars)));
            let (all, tasks) = (additions(&many), many.tasks.len());
            let (busiest, serial) = many.critical_path(64);
            let speed_up = one as f64 / (busiest + serial) as f64;
            println!(
                "| n = {count}, {mib} MiB, {name} scalars | {one} | {all} | {tasks} | {busiest} | {serial} | {speed_up:.0}× |"
            );
        }
    }
}
