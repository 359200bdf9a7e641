//! Every way to run an MSM: each method, on each executor and kernel, on one thread and on several.

use fixbase::{Budget, Builder, Method, Table};

use crate::oracle::{Bases, Oracle, kernels, on_threads};

pub fn unlimited<C: Oracle>() -> Builder<C> {
    Table::builder(Budget::table_bytes(u64::MAX))
}

/// A builder for each method, with and without GLV, and with all rows and few. Only those whose
/// table for `points` bases is under `most_bytes` are kept.
pub fn builders<C: Oracle>(points: usize, most_bytes: u64) -> Vec<Builder<C>> {
    let with = |method, window| unlimited::<C>().method(method).window(window);
    let mut builders = vec![
        Table::builder(Budget::table_bytes(0)),
        with(Method::Pairs, 4).chunks(3),
        with(Method::Subsets, 5),
        with(Method::Cosets, 7).rows(28),
        with(Method::Bgmw, 7).rows(3).edwards(true),
    ];
    for glv in [false, true] {
        builders.extend([
            with(Method::Bare, 5).glv(glv),
            with(Method::Bgmw, 8).rows(4).glv(glv),
            with(Method::Bgmw, 6).glv(glv),
            with(Method::Lfg, 7).rows(1).glv(glv),
            with(Method::Lfg, 9).glv(glv),
            with(Method::Lookup, 3).rows(if glv { 43 } else { 2 }).glv(glv),
        ]);
    }
    builders.retain(|builder| {
        builder.plan(points).is_ok_and(|plan| plan.chosen().layout().table_bytes() <= most_bytes)
    });
    builders
}

/// Checks the sum of each list of scalars in every way.
pub fn check_every_way<C: Oracle>(bases: &Bases<C>, batch: &[Vec<C::Scalar>]) {
    let expected: Vec<_> = batch.iter().map(|scalars| bases.sum(scalars)).collect();
    let batch: Vec<&[C::Scalar]> = batch.iter().map(Vec::as_slice).collect();
    let check = |table: &Table<C>, way: &str| {
        let sums: Vec<_> = batch.iter().map(|scalars| table.msm(scalars).unwrap()).collect();
        assert!(sums == expected, "{table:?}, {way}");
    };
    for (index, builder) in builders::<C>(bases.points.len(), 16 << 20).into_iter().enumerate() {
        let kernels = kernels();
        let mut table = builder.kernel(kernels[index % kernels.len()]).build(&bases.points).unwrap();
        for kernel in kernels {
            table = table.with_kernel(kernel).unwrap();
            on_threads(1, || check(&table, "one thread"));
        }
        assert!(
            on_threads(5, || table.msm_batch(&batch)).unwrap() == expected,
            "{table:?}, a batch on threads"
        );
        table = table.with_scratch_bytes(16 << 10).unwrap().streaming(index % 2 == 0);
        on_threads(2, || check(&table, "streaming"));
    }
}
