//! Times rust_eth_kzg and its replacement in turn on one core, and compares their results. Then it starts a
//! process for each, for the time of its start and its resident memory. It needs Linux.
//!
//! ```sh
//! cargo bench -p fixbase-rust-eth-kzg-differential --no-run
//! taskset -c 0 cargo bench -p fixbase-rust-eth-kzg-differential
//! ```

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use fastrand::Rng;

const BLOBS: usize = 6;
const TIME_FOR_EACH: Duration = Duration::from_secs(4);

type Blob = [u8; 131072];

/// A library's context, as Lighthouse makes it.
macro_rules! start {
    ($library:ident) => {
        $library::DASContext::new(&$library::TrustedSetup::default(), $library::UsePrecomp::Yes { width: 8 })
    };
}

fn blob(seed: usize) -> Box<Blob> {
    let mut rng = Rng::with_seed(seed as u64);
    Box::new(std::array::from_fn(|at| if at % 32 == 0 { rng.u8(..0x73) } else { rng.u8(..) }))
}

/// Prints a row: the best times, and the median of the rounds' ratios.
fn race<T: PartialEq>(name: &str, real: impl Fn(usize) -> T, ours: impl Fn(usize) -> T) {
    let timed = |call: &dyn Fn(usize) -> T, round: usize| {
        let start = Instant::now();
        (call(round % BLOBS), start.elapsed().as_secs_f64() * 1e3)
    };
    let (start, mut best, mut ratios) = (Instant::now(), [f64::MAX; 2], Vec::new());
    while ratios.len() < BLOBS || start.elapsed() < TIME_FOR_EACH {
        let ((expected, theirs), (found, own)) = (timed(&real, ratios.len()), timed(&ours, ratios.len()));
        assert!(found == expected, "{name}: the results differ");
        best = [best[0].min(theirs), best[1].min(own)];
        ratios.push(theirs / own);
    }
    ratios.sort_by(f64::total_cmp);
    println!("| {name} | {:.2} ms | {:.2} ms | {:.2}× |", best[0], best[1], ratios[ratios.len() / 2]);
}

fn race_calls() {
    let (real, ours) = (start!(rust_eth_kzg), start!(our_eth_kzg));
    macro_rules! row {
        ($name:literal, |$kzg:ident, $at:pat_param| $call:expr) => {
            race(
                $name,
                |$at| {
                    let $kzg = &real;
                    $call.unwrap()
                },
                |$at| {
                    let $kzg = &ours;
                    $call.unwrap()
                },
            )
        };
    }
    let blobs: [Box<Blob>; BLOBS] = std::array::from_fn(blob);
    let blobs: [&Blob; BLOBS] = blobs.each_ref().map(Box::as_ref);
    let commitments = blobs.map(|blob| real.blob_to_kzg_commitment(blob).unwrap());
    let proofs: [[u8; 48]; BLOBS] =
        std::array::from_fn(|at| real.compute_blob_kzg_proof(blobs[at], &commitments[at]).unwrap());
    let extended = blobs.map(|blob| real.compute_cells_and_kzg_proofs(blob).unwrap());
    let cells = |at: usize| Vec::from_iter(extended[at].0.iter().map(Box::as_ref));
    let indices = Vec::from_iter(0..128);

    row!("`blob_to_kzg_commitment`", |kzg, at| kzg.blob_to_kzg_commitment(blobs[at]));
    row!("`compute_blob_kzg_proof`", |kzg, at| kzg.compute_blob_kzg_proof(blobs[at], &commitments[at]));
    row!("`verify_blob_kzg_proof_batch`, 6 blobs", |kzg, _| kzg.verify_blob_kzg_proof_batch(
        blobs.into(),
        commitments.iter().collect(),
        proofs.iter().collect()
    ));
    row!("`compute_cells`", |kzg, at| kzg.compute_cells(blobs[at]));
    row!("`compute_cells_and_kzg_proofs`", |kzg, at| kzg.compute_cells_and_kzg_proofs(blobs[at]));
    row!("`recover_cells_and_kzg_proofs`, 64 cells", |kzg, at| kzg
        .recover_cells_and_kzg_proofs(indices[64..].into(), cells(at).split_off(64)));
    row!("`verify_cell_kzg_proof_batch`, 128 cells", |kzg, at| kzg.verify_cell_kzg_proof_batch(
        vec![&commitments[at]; 128],
        &indices,
        cells(at),
        extended[at].1.iter().collect()
    ));
}

/// Starts, commits, proves cells, and prints what that has cost the process.
macro_rules! footprint {
    ($library:ident) => {{
        let (clock, kzg) = (Instant::now(), start!($library));
        let seconds: f64 = clock.elapsed().as_secs_f64();
        kzg.blob_to_kzg_commitment(&blob(0)).and(kzg.compute_cells_and_kzg_proofs(&blob(0))).unwrap();
        format!(
            "starts in {seconds:.2} s; {} MiB resident, {} at most",
            mebibytes("VmRSS:"),
            mebibytes("VmHWM:")
        )
    }};
}

fn mebibytes(field: &str) -> u64 {
    let status: String = fs::read_to_string("/proc/self/status").unwrap();
    let value: &str = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    value.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10
}

fn main() {
    match env::args().nth(1).as_deref() {
        Some("real") => println!("rust_eth_kzg {}", footprint!(rust_eth_kzg)),
        Some("ours") => println!("the replacement {}", footprint!(our_eth_kzg)),
        Some("--bench") => {
            // With more, blst would spread the real crate's MSMs over them.
            assert_eq!(thread::available_parallelism().unwrap().get(), 1, "run this under `taskset -c 0`");
            println!(
                "kernel {}\n\n| Call | rust_eth_kzg | Replaced | Gain |\n|---|--:|--:|--:|",
                fixbase_kzg::Kernel::detect()
            );
            race_calls();
            for side in ["real", "ours"] {
                assert!(Command::new(env::current_exe().unwrap()).arg(side).status().unwrap().success());
            }
        }
        _ => println!("skipped: the race runs under `cargo bench`"),
    }
}
