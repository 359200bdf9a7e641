//! The engine against its peers.
#![allow(unsafe_code)]

use std::time::Duration;

use fixbase::bls12_381::{G1, G2};
use fixbase::{Budget, Builder, Kernel, Method, Table};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::race::{heading, race, race_for, row};
use fixbase_benches::tables::{builder, job};
use fixbase_benches::wbits::blst_wbits;

const MIB: u64 = 1 << 20;

fn describe<C: Peer>(table: &Table<C>) -> String {
    format!("{}; {:.1} MiB", table.layout(), table.table_bytes() as f64 / MIB as f64)
}

/// Long enough for about ten rounds on `count` bases.
fn duration(count: usize) -> Duration {
    Duration::from_secs(4 + count as u64 / 10_000)
}

/// Races the tables of some builders for `count` bases against the group's peer.
fn against_peer<C: Peer>(count: usize, builders: &[(&str, Builder<C>)]) {
    let (bases, inputs) = (C::bases(count), Inputs::<C>::new(count));
    for (name, builder) in builders {
        let table = builder.build(&bases).unwrap();
        let times =
            race_for(duration(count), &mut [&mut job(&table, &inputs), &mut C::peer_msm(&bases, &inputs)]);
        row(&format!("n = {count}, {name} ({})", describe(&table)), &times[0], C::PEER, &times[1]);
    }
}

pub fn tables(kernel: Kernel) {
    heading("BLS12-381 G1");
    let within = |mib| builder::<G1>(kernel, mib * MIB);
    against_peer(256, &[("16 MiB", within(16))]);
    against_peer(1024, &[("64 MiB", within(64))]);
    let full_lfg = within(64).method(Method::Lfg).glv(false).window(14).rows(19);
    let scalar = builder(Kernel::Scalar, 8 * MIB);
    against_peer(
        4096,
        &[
            ("no table", within(0)),
            ("8 MiB", within(8)),
            ("32 MiB", within(32)),
            ("64 MiB", within(64)),
            ("128 MiB", within(128)),
            ("all of LFG", full_lfg),
            ("scalar kernel", scalar),
        ],
    );
    against_peer(65536, &[("no table", within(0)), ("128 MiB", within(128)), ("512 MiB", within(512))]);
}

/// Every kernel that this CPU has, in one race, each on the table that the planner gives it.
pub fn kernels(_: Kernel) {
    heading("The kernels");
    let kernels = Vec::from_iter(Kernel::ALL.iter().copied().filter(|kernel| kernel.is_available()));
    for (count, mib) in [(4096, 0), (4096, 64), (65536, 0), (65536, 128)] {
        let (bases, inputs) = (G1::bases(count), Inputs::<G1>::new(count));
        let build = |kernel: &Kernel| builder::<G1>(*kernel, mib * MIB).build(&bases).unwrap();
        let tables = Vec::from_iter(kernels.iter().map(build));
        let mut ours = Vec::from_iter(tables.iter().map(|table| job(table, &inputs)));
        let mut peer = G1::peer_msm(&bases, &inputs);
        let mut jobs: Vec<&mut dyn FnMut(usize) -> _> = ours.iter_mut().map(|job| job as _).collect();
        jobs.push(&mut peer);
        let times = race_for(duration(count) * 3 / 2, &mut jobs);
        for ((kernel, table), own) in kernels.iter().zip(&tables).zip(&times) {
            let work = format!("n = {count}, {mib} MiB, {kernel} ({})", describe(table));
            row(&work, own, G1::PEER, &times[kernels.len()]);
        }
    }
}

pub fn large(kernel: Kernel) {
    heading("A million bases");
    against_peer::<G1>(1 << 20, &[("2 GiB", builder(kernel, 2048 * MIB))]);
}

/// The best settings of the paper on pair sums: bases, table bytes, and blst's window.
const PAIR_SUMS: [(usize, u64, usize); 6] = [
    (2, 723_360, 14),
    (4, 3_158_016, 15),
    (8, 5_603_328, 14),
    (16, 10_987_776, 14),
    (32, 49_660_416, 15),
    (64, 25_000_000, 13),
];

pub fn small(kernel: Kernel) {
    heading("A few bases");
    for (count, bytes, wbits) in PAIR_SUMS {
        let (bases, inputs) = (G1::bases(count), Inputs::<G1>::new(count));
        let table = builder::<G1>(kernel, bytes).build(&bases).unwrap();
        let times = race(&mut [&mut job(&table, &inputs), &mut blst_wbits(&bases, wbits, &inputs)]);
        let peer = format!("blst's wbits {wbits}");
        row(&format!("n = {count} ({})", describe(&table)), &times[0], &peer, &times[1]);
    }
}

pub fn threads(kernel: Kernel) {
    heading("Two threads");
    for (count, mib) in [(4096, 8), (4096, 64), (65536, 512)] {
        let (bases, inputs) = (G1::bases(count), Inputs::<G1>::new(count));
        let times = fixbase_benches::race::on_threads(2, || {
            let two = builder::<G1>(kernel, mib * MIB).build(&bases).unwrap();
            let one = builder::<G1>(kernel, mib * MIB).build(&bases).unwrap().single_threaded();
            race_for(duration(count), &mut [&mut job(&two, &inputs), &mut job(&one, &inputs)])
        });
        row(&format!("n = {count}, {mib} MiB"), &times[0], "one thread", &times[1]);
    }
}

pub fn files(kernel: Kernel) {
    heading("Building and mapping");
    let (bases, inputs) = (G1::bases(4096), Inputs::<G1>::new(4096));
    let checked = Table::<G1>::builder(Budget::table_bytes(8 * MIB))
        .kernel(kernel)
        .method(Method::Bgmw)
        .window(13)
        .rows(20)
        .glv(false);
    let mut build_and_sum = |counter| checked.build(&bases).unwrap().msm(inputs.scalars(counter)).unwrap();
    let times = race(&mut [&mut build_and_sum, &mut G1::peer_msm(&bases, &inputs)]);
    row("n = 4096: check the bases, build 20 rows, and one MSM", &times[0], "one MSM of blst's", &times[1]);

    let once = Table::<G1>::builder(Budget::table_bytes(0)).kernel(kernel);
    let (mut with_check, trusting) =
        (|counter| once.msm(&bases, inputs.scalars(counter)).unwrap(), once.clone().trust_bases());
    let times =
        race(&mut [&mut |counter| trusting.msm(&bases, inputs.scalars(counter)).unwrap(), &mut with_check]);
    row("n = 4096: one MSM on trusted bases", &times[0], "the same with its check", &times[1]);

    let folder = tempfile::tempdir().unwrap();
    for (count, mib) in [(4096, 64), (65536, 512)] {
        let (table, inputs) =
            (builder::<G1>(kernel, mib * MIB).build(&G1::bases(count)).unwrap(), Inputs::new(count));
        let path = folder.path().join("table.fxb");
        table.save(&path).unwrap();
        // SAFETY: the folder is private, and a later table replaces the file by renaming.
        let mapped = unsafe { Table::<G1>::map(&path) }.unwrap().with_kernel(kernel).unwrap();
        let times = race_for(duration(count), &mut [&mut job(&mapped, &inputs), &mut job(&table, &inputs)]);
        row(
            &format!("n = {count}, mapped ({})", describe(&table)),
            &times[0],
            "the same in memory",
            &times[1],
        );
    }
}

pub fn short(kernel: Kernel) {
    heading("Short and sparse scalars, on a table for full ones");
    let bases = G1::bases(65536);
    let table = builder::<G1>(kernel, 128 * MIB).build(&bases).unwrap();
    for (name, bits, count) in
        [("bits", 1, 65536), ("32-bit scalars", 32, 65536), ("the first 1024 bases", 384, 1024)]
    {
        let inputs = Inputs::<G1>::with_bits(count, bits);
        let times = race(&mut [&mut job(&table, &inputs), &mut G1::peer_msm(&bases[..count], &inputs)]);
        row(&format!("n = 65536, {name}"), &times[0], G1::PEER, &times[1]);
    }
}

fn curve<C: Peer>(kernel: Kernel) {
    heading(C::NAME);
    against_peer::<C>(4096, &[("no table", builder(kernel, 0)), ("64 MiB", builder(kernel, 64 * MIB))]);
    against_peer::<C>(65536, &[("no table", builder(kernel, 0)), ("512 MiB", builder(kernel, 512 * MIB))]);
}

pub fn curves(kernel: Kernel) {
    curve::<G2>(kernel);
    #[cfg(feature = "ark06")]
    {
        use fixbase::ark06::{Bls12_377, Bn254, Mnt4_298};
        curve::<Bn254>(kernel);
        curve::<Mnt4_298>(kernel);
        curve::<Bls12_377>(kernel);
    }
}
