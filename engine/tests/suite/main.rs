//! One suite for every group, method, executor and kernel, against blst and arkworks.

mod baselines;
mod files;
mod hard_inputs;
mod known_answers;
mod oracle;
mod planner;
mod properties;
mod vectors;
mod ways;

/// Runs each of some generic functions as a test on every group.
macro_rules! on_every_group {
    ($($test:ident),+ $(,)?) => {
        crate::on_every_group!(@ bls12_381_g1, fixbase::bls12_381::G1, $($test),+);
        crate::on_every_group!(@ bls12_381_g2, fixbase::bls12_381::G2, $($test),+);
        #[cfg(feature = "ark06")]
        crate::on_every_group!(@ bls12_377, fixbase::ark06::Bls12_377, $($test),+);
        #[cfg(feature = "ark06")]
        crate::on_every_group!(@ bn254, fixbase::ark06::Bn254, $($test),+);
        #[cfg(feature = "ark06")]
        crate::on_every_group!(@ mnt4_298, fixbase::ark06::Mnt4_298, $($test),+);
    };
    (@ $group:ident, $curve:ty, $($test:ident),+) => {
        mod $group {$(
            #[test]
            fn $test() {
                super::$test::<$curve>();
            }
        )+}
    };
}
use on_every_group;

/// Tests loop over the kernels that the CPU has, so say which ones they could not cover.
#[test]
fn skipped_kernels_are_named() {
    use std::io::Write;
    assert!(fixbase::Kernel::detect().is_available());
    for &kernel in fixbase::Kernel::ALL.iter().filter(|kernel| !kernel.is_available()) {
        // Writing to the handle gets past the harness, which hides what a passing test prints.
        writeln!(std::io::stderr(), "skipped: this CPU cannot run the {kernel} kernel").unwrap();
        let builder = fixbase::Table::<fixbase::bls12_381::G1>::builder(fixbase::Budget::table_bytes(0));
        assert_eq!(builder.kernel(kernel).build(&[]).unwrap_err().kind(), fixbase::ErrorKind::Options);
    }
}
