//! Generates, verifies and uses one large table of BLS12-381 G1, and prints what each step costs.
//!
//! ```text
//! cargo run --release -p fixbase-tablegen --example scale -- POINTS ROWS SCRATCH
//! ```
//!
//! The table is BGMW with GLV and ROWS rows, so that runs of different sizes can be compared.
//! Base i is (i + 1)·G, so the sum is checked with one multiplication. The files go in `TMPDIR`.

#![allow(unsafe_code)]

#[path = "../../engine/tests/heap/mod.rs"]
mod heap;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use ark_bls12_381::{Fr, G1Affine, G1Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::PrimeField;
use ark_serialize::CanonicalSerialize;
use fixbase::{Budget, Curve, Kernel, Method, Table, bls12_381::G1};
use fixbase_formats::{format_size, parse_count, parse_size};
use fixbase_tablegen::{Bases, Generation, Input, Selection, Verification};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, points, rows, scratch] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: scale POINTS ROWS SCRATCH, such as 2^20 7 16MiB".into());
    };
    let (points, scratch) = (parse_count(points)?, parse_size(scratch)?);
    let budget = Budget::table_bytes(u64::MAX).with_scratch_bytes(scratch);
    let builder = Table::<G1>::builder(budget).method(Method::Bgmw).glv(true).rows(rows.parse()?);
    let folder = tempfile::tempdir()?;
    let [list, path] = ["bases.bin", "table.fxb"].map(|name| folder.path().join(name));
    write_bases(&list, points)?;

    let bases = Bases::<G1>::read(&Input::open(list)?, Selection::default())?;
    let layout = *builder.plan(points)?.chosen().layout();
    let (size, kernel, threads) =
        (format_size(layout.table_bytes()), Kernel::detect(), rayon::current_num_threads());
    println!("{points} bases: {layout}; {size}; {kernel} kernel, {threads} threads");

    measure("generate", || Generation::new(builder, &bases).write(&path))?;
    println!("peak resident memory so far: {}", status("VmHWM:").unwrap_or("unknown".into()));
    // SAFETY: the file is ours, and does not change.
    measure("open unchecked", || unsafe { Table::<G1>::map_unchecked(&path) })?;
    // SAFETY: as above.
    let table = measure("open", || unsafe { Table::<G1>::map(&path) })?.with_scratch_bytes(scratch)?;
    measure("verify", || Verification::new(&table).bases(&bases).run())?;

    let scalars: Vec<[u8; 32]> = (0..points).map(|i| blake3::hash(&i.to_le_bytes()).into()).collect();
    let sum = measure("msm", || table.msm_reduced(&scalars))?;
    let logarithm: Fr =
        (1u64..).zip(&scalars).map(|(i, k)| Fr::from(i) * Fr::from_le_bytes_mod_order(k)).sum();
    let expected = compressed(&(G1Affine::generator() * logarithm));
    if G1::compress(&sum)[..] == expected[..] { Ok(()) } else { Err("the sum differs from arkworks'".into()) }
}

fn compressed(point: &impl CanonicalSerialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    point.serialize_compressed(&mut bytes).expect("a Vec takes any bytes");
    bytes
}

fn write_bases(path: &Path, points: usize) -> Result<()> {
    let (mut file, generator) = (BufWriter::new(File::create(path)?), G1Affine::generator());
    let mut multiples =
        std::iter::successors(Some(generator.into_group()), |&p| Some(p + generator)).take(points);
    while let block @ [_, ..] = &multiples.by_ref().take(4096).collect::<Vec<_>>()[..] {
        G1Projective::normalize_batch(block).iter().try_for_each(|base| file.write_all(&compressed(base)))?;
    }
    Ok(file.flush()?)
}

fn measure<T>(step: &str, work: impl FnOnce() -> T) -> T {
    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    let (result, peak) = heap::peak_of(work);
    let cpu =
        cpu_seconds().zip(cpu_before).map_or("?".into(), |(after, before)| format!("{:.2}", after - before));
    let (wall, peak) = (start.elapsed().as_secs_f64(), format_size(peak as u64));
    println!("{step:15} {wall:11.5} s wall {cpu:>8} s CPU {peak:>10} of heap");
    result
}

/// User and system time of all threads, on Linux.
fn cpu_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    stat.rsplit(") ")
        .next()?
        .split(' ')
        .skip(11)
        .take(2)
        .map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0))
        .sum()
}

fn status(key: &str) -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status.split(key).nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(format_size(kibibytes << 10))
}
