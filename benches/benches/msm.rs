//! MSMs on one thread, at several sizes and budgets, beside each group's peer.

use criterion::{BenchmarkId, Criterion};
use fixbase::Kernel;
use fixbase::bls12_381::{G1, G2};
use fixbase_benches::peers::{Inputs, Peer};
use fixbase_benches::tables::{builder, job};

fn group<C: Peer>(criterion: &mut Criterion, counts: &[usize]) {
    let mut group = criterion.benchmark_group(C::NAME);
    for &count in counts {
        let (bases, inputs) = (C::bases(count), Inputs::<C>::new(count));
        let (mut peer, mut counters) = (C::peer_msm(&bases, &inputs), 0..);
        group.bench_function(BenchmarkId::new(C::PEER, count), |bencher| {
            bencher.iter(|| counters.next().map(&mut peer));
        });
        for mib in [0, 16, 64] {
            // A benchmark that the command line filters out builds no table.
            let mut table = None;
            group.bench_function(BenchmarkId::new(format!("fixbase in {mib} MiB"), count), |bencher| {
                let table = table.get_or_insert_with(|| {
                    let table = builder::<C>(Kernel::detect(), mib << 20).build(&bases).unwrap();
                    assert!(job(&table, &inputs)(0) == peer(0), "the results differ");
                    table.single_threaded()
                });
                bencher.iter(|| counters.next().map(job(table, &inputs)));
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    group::<G1>(&mut criterion, &[16, 256, 4096, 65536]);
    group::<G2>(&mut criterion, &[4096]);
    #[cfg(feature = "ark06")]
    {
        group::<fixbase::ark06::Bls12_377>(&mut criterion, &[4096]);
        group::<fixbase::ark06::Bn254>(&mut criterion, &[4096]);
        group::<fixbase::ark06::Mnt4_298>(&mut criterion, &[4096]);
    }
    criterion.final_summary();
}
