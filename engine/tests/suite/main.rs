//! One suite for every group, method, executor and kernel, against blst, arkworks and halo2curves.

mod adapters;
#[cfg(target_pointer_width = "32")]
mod address_space;
mod baselines;
mod encodings;
mod files;
mod hard_inputs;
mod hosts;
mod identities;
mod known_answers;
mod oracle;
mod planner;
mod properties;
mod registry;
mod scalars;
mod secrets;
mod vectors;
mod ways;

/// Runs each of some generic functions as a test on every group.
macro_rules! on_every_group {
    ($($test:ident),+ $(,)?) => {
        crate::on_every_group!(@ bls12_381_g1, fixbase::bls12_381::G1, $($test),+);
        crate::on_every_group!(@ bls12_381_g2, fixbase::bls12_381::G2, $($test),+);
        crate::on_every_group!(@ bls12_377, fixbase::ark06::Bls12_377, $($test),+);
        crate::on_every_group!(@ bn254, fixbase::ark06::Bn254, $($test),+);
        crate::on_every_group!(@ bn254_g2, fixbase::ark06::Bn254G2, $($test),+);
        crate::on_every_group!(@ grumpkin, fixbase::ark06::Grumpkin, $($test),+);
        crate::on_every_group!(@ mnt4_298, fixbase::ark06::Mnt4_298, $($test),+);
        crate::on_every_group!(@ pallas, fixbase::ark06::Pallas, $($test),+);
        crate::on_every_group!(@ vesta, fixbase::ark06::Vesta, $($test),+);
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
