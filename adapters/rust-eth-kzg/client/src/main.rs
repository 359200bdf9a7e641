//! Makes its context on first use, from inside a pool, and calls it there under a lock and from hundreds of
//! threads. It prints a commitment, the verdicts on two proofs, and the threads that one call has started.

use std::sync::{LazyLock, Mutex};
use std::{fs, thread};

use rayon::prelude::*;
use rust_eth_kzg::constants::{BYTES_PER_BLOB, RECOMMENDED_PRECOMP_WIDTH};
use rust_eth_kzg::{DASContext, TrustedSetup, UsePrecomp};

static KZG: LazyLock<DASContext> = LazyLock::new(|| {
    DASContext::new(&TrustedSetup::default(), UsePrecomp::Yes { width: RECOMMENDED_PRECOMP_WIDTH })
});

/// Those of rayon's global pool, which inherit the name of the thread that starts it.
fn global_threads() -> usize {
    let names = fs::read_dir("/proc/self/task").unwrap().flat_map(|task| fs::read(task?.path().join("comm")));
    names.filter(|name| name == b"caller\n").count() - 1
}

fn main() {
    let blob: Box<[u8; BYTES_PER_BLOB]> = Box::new(std::array::from_fn(|at| (at % 101) as u8));
    let mutex = Mutex::new(());
    let commit = |task: usize| {
        let _held = task.is_multiple_of(2).then(|| mutex.lock().unwrap());
        KZG.blob_to_kzg_commitment(&blob).unwrap()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let commitments: Vec<_> = pool.install(|| (0..4).into_par_iter().with_max_len(1).map(commit).collect());
    let commitment: [u8; 48] = commitments[0];
    assert_eq!(commitments, [commitment; 4]);
    println!("commitment {:02x?}", &commitment[..4]);

    let open = || (KZG.compute_kzg_proof(&blob, [1; 32]).unwrap(), global_threads());
    let caller = thread::Builder::new().name("caller".into());
    let ((proof, y), threads) =
        thread::scope(|scope| caller.spawn_scoped(scope, open).unwrap().join().unwrap());
    let verify = |z: u8| KZG.verify_kzg_proof(&commitment, [z; 32], y, &proof);
    thread::scope(|scope| (0..200).for_each(|_| _ = scope.spawn(|| verify(1).unwrap())));
    println!("invalid {:?}", [2, 0xff].map(|z| verify(z).unwrap_err().is_proof_invalid()));
    println!("threads {threads}");
}
