//! Every method, with and without GLV, on every kernel and with little scratch.

use fixbase::{Budget, Builder, Curve, Kernel, Method, Table};

pub fn kernels() -> impl Iterator<Item = Kernel> + Clone {
    Kernel::ALL.iter().copied().filter(|kernel| kernel.is_available())
}

pub fn builder<C: Curve>(method: Method, window: u32) -> Builder<C> {
    Table::builder(Budget::table_bytes(u64::MAX)).method(method).window(window)
}

/// Checks that each way gives the `expected` sum, and says whether any of them had GLV.
pub fn check_every_way<C: Curve>(bases: &[C::Affine], scalars: &[C::Scalar], expected: C::Point) -> bool {
    let mut builders = vec![
        builder::<C>(Method::Pairs, 6).chunks(1).trust_bases(),
        builder(Method::Subsets, 3),
        builder(Method::Cosets, 7).rows(8 * size_of::<C::ScalarBytes>() as u32 / 10),
    ];
    for glv in [false, true] {
        let shapes =
            [(Method::Bare, 4, 1), (Method::Bgmw, 5, 4), (Method::Lfg, 6, 2), (Method::Lookup, 3, 2)];
        builders.extend(shapes.map(|(method, window, rows)| builder(method, window).rows(rows).glv(glv)));
    }
    builders.retain(|builder| builder.plan(bases.len()).is_ok());
    assert!(matches!(builders.len(), 7 | 11), "only GLV may be missing");

    for (builder, kernel) in builders.iter().zip(kernels().cycle()) {
        let mut table = builder.clone().kernel(kernel).build(bases).unwrap();
        for kernel in kernels() {
            table = table.with_kernel(kernel).unwrap();
            assert_eq!(table.msm(scalars).unwrap(), expected, "{table:?}");
        }
        assert_eq!(table.with_scratch_bytes(4096).unwrap().msm(scalars).unwrap(), expected, "{builder:?}");
    }
    builders.len() == 11
}
