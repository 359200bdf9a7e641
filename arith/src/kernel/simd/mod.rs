//! The vector fields of x86-64, and the proofs that lead to them.
//!
//! No vector type leaves this module but as the type parameter of a task that a proof runs. So
//! wherever one is in use the CPU has its instructions, which is the reason behind the `unsafe`
//! blocks in these files.
#![allow(unsafe_code)]

/// The array of `L` limbs in which limb `$index` is `$limb`.
///
/// A loop or `from_fn` is unrolled too late for the limbs to stay in registers.
macro_rules! limbwise {
    ($index:ident => $limb:expr) => {{
        let mut limbs = [bytemuck::Zeroable::zeroed(); L];
        #[allow(unused_assignments, reason = "the last limb may set up a next one")]
        { seq_macro::seq!(I in 0..8 { if const { I < L } {
            let $index: usize = I;
            limbs[$index] = $limb;
        }}); }
        limbs
    }};
}

mod doubles;
mod doubles_product;
mod ifma;
mod ifma_product;
mod limbs;
mod vector;
mod ymm;
mod zmm;

use super::float::in_default_state;
use super::task::{Isa, PrimeTask};
use crate::field::{Fp, Prime};

macro_rules! proof {
    ($name:ident, $lanes:ty, $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(std::arch::is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl Isa for $name {
            fn enable<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: only `detect` makes a `Self`, once it has found these features.
                unsafe { enabled(work) }
            }

            fn run<P: Prime<W, L>, const W: usize, const L: usize, T>(self, task: T) -> T::Output
            where
                T: PrimeTask<Fp<P, W, L>>,
            {
                in_default_state(|| self.enable(#[inline(always)] || task.run::<$lanes>()))
            }
        }
    };
}

proof!(Avx2, doubles::Doubles<ymm::Ymm, P, W, L>, "avx2", "fma");
proof!(Avx512f, doubles::Doubles<zmm::Zmm, P, W, L>, "avx512f", "avx512dq");
proof!(Avx512, ifma::Ifma<P, W, L>, "avx512f", "avx512bw", "avx512dq", "avx512ifma", "avx512vbmi");
