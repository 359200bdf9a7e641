//! No call exceeds its scratch budget.
//!
//! The heap is the whole process's, so this has no test harness, whose notice of a slow test would count.

mod heap;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "suite/oracle.rs"]
mod oracle;

use fixbase::bls12_381::{G1, G2};
use fixbase::{Budget, Method, Table};
use oracle::{Bases, Oracle, Random, kernels};

/// Scalars of the kinds that stretch different buffers: random, all equal, bits, and mostly zero.
fn scalars<C: Oracle>(random: &mut Random, count: usize) -> Vec<C::Scalar> {
    let full = random.scalars::<C>(count);
    match random.below(6) {
        // Wide ones crowd one end, so slices overflow.
        5 => (0..count)
            .map(|i| if i > count * 7 / 8 { full[i] } else { C::int(random.below(300) as i128) })
            .collect(),
        0 => vec![full[0]; count],
        1 => (0..count).map(|_| C::int(random.below(2) as i128)).collect(),
        2 => full.into_iter().map(|scalar| if random.below(8) == 0 { scalar } else { C::int(0) }).collect(),
        _ => full,
    }
}

fn check<C: Oracle>(cases: usize) {
    let (mut random, distinct) = (Random::new(7), Bases::<C>::random(64));
    let pools =
        [1, 2, 7].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    // A pool's threads allocate once, when they first look for work.
    pools.iter().for_each(|pool| _ = pool.broadcast(|_| rayon::join(|| (), || ())));
    for _ in 0..cases {
        let method = random.pick(Method::ALL);
        let count =
            if method == Method::Pairs { 1 + random.below(12) } else { random.pick(&[1, 9, 100, 700, 2500]) };
        let scratch = (1024 + random.below(1024)) << random.below(12);
        let budget = Budget::table_bytes(4 << 20).with_scratch_bytes(scratch as u64);
        let builder =
            Table::<C>::builder(budget).method(method).kernel(random.pick(&kernels())).trust_bases();
        let builder = if random.below(4) == 0 { builder.scalar_bits(1) } else { builder };
        let bases = distinct.select((0..count).map(|_| random.below(64)));
        let table = builder.build(&bases.points).unwrap();
        assert!(table.table_bytes() <= budget.table_limit());

        let jobs = if count > 100 { 1 } else { random.pick(&[1, 3, 20]) };
        let batch: Vec<_> = (0..jobs).map(|_| scalars::<C>(&mut random, count)).collect();
        let batch: Vec<_> = batch.iter().map(Vec::as_slice).collect();
        let pool = &pools[random.below(3)];
        let (sums, peak) = pool.install(|| heap::peak_of(|| table.msm_batch(&batch).unwrap()));
        let (peak, threads) = (peak - size_of_val(&sums[..]), pool.current_num_threads());
        assert!(
            peak <= scratch,
            "{table:?}: {jobs} MSMs on {threads} threads took {peak} bytes of {scratch}"
        );
        assert!(batch.iter().zip(sums).all(|(scalars, sum)| sum == bases.sum(scalars)), "{table:?}");
    }
}

/// Calls whose buckets are kept across tiles, and multiples of one base.
fn check_large() {
    let (mut random, distinct) = (Random::new(8), Bases::<G1>::random(64));
    let (bases, scalars) =
        (distinct.select((0..20_000).map(|_| random.below(64))), random.scalars::<G1>(20_000));
    for scratch in [100_000, 400_000, 1_500_000, 3_000_000] {
        let budget = Budget::table_bytes(8 << 20).with_scratch_bytes(scratch as u64);
        let table =
            Table::<G1>::builder(budget).trust_bases().single_threaded().build(&bases.points).unwrap();
        let (sum, peak) = heap::peak_of(|| table.msm(&scalars).unwrap());
        assert!(peak <= scratch && sum == bases.sum(&scalars), "{table:?} took {peak} bytes of {scratch}");
        let (points, peak) = heap::peak_of(|| table.multiples(0, &scalars[..3000]).unwrap());
        assert!(peak - size_of_val(&points[..]) <= scratch, "multiples took {peak} bytes of {scratch}");
    }
}

/// Secrets at each level, with scratch for all of the picked scalars at once, for some, and for none.
fn check_secrets() {
    let (mut random, distinct) = (Random::new(9), Bases::<G1>::random(64));
    let (bases, full) =
        (distinct.select((0..20_000).map(|_| random.below(64))), random.scalars::<G1>(20_000));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.broadcast(|_| rayon::join(|| (), || ()));
    for (scratch, step) in
        [(100_000, 999), (270_000, 999), (270_000, 3), (900_000, 999), (3_000_000, 9), (900_000, 1)]
    {
        let budget = Budget::table_bytes(0).with_scratch_bytes(scratch as u64);
        let table = Table::<G1>::builder(budget).trust_bases().build(&bases.points).unwrap();
        let scalar = |index: usize| {
            if index.is_multiple_of(step) { full[index] } else { G1::int(index as i128 / 7 % 2) }
        };
        let scalars: Vec<_> = (0..full.len()).map(scalar).collect();
        let (sum, peak) = pool.install(|| heap::peak_of(|| table.msm_secret(&scalars).unwrap()));
        assert!(peak <= scratch && sum == bases.sum(&scalars), "secrets took {peak} bytes of {scratch}");
    }
}

fn main() {
    check::<G1>(200);
    check_large();
    check_secrets();
    check::<G2>(25);
    #[cfg(feature = "ark06")]
    {
        check::<fixbase::ark06::Bls12_377>(25);
        check::<fixbase::ark06::Bn254>(25);
    }
    println!("calls keep to their scratch");
}
